package server_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestAPrivateCampaignsImportAndIDsAreItsOwn(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	host, lecturer := s.Person("Host"), s.Person("Lecturer")
	const hidden = "slug: hidden\ntitle: Hidden\norganizers: [host@example.org]\n"
	s.ApplyCampaign(hidden + "visibility: private")
	s.ApplyCampaign("slug: seminar\ntitle: Seminar\norganizers: [lecturer@example.org]")
	const newTask = "/campaigns/hidden/organize/new-task"
	form := host.Get(newTask).Form(newTask)
	form.Values.Del("draft")
	files := []servertest.File{manyDocuments("train", 20, -1), manyDocuments("test", 10_002, -1)}
	sent := form.SendFiles(files, "slug", "exam", "title", "Exam", "phase1_at_once", "on")

	progress := sent.Header.Get("Location")
	theirs, unknown := lecturer.Get(progress).Expect(404), lecturer.Get("/organize/progress/unknown")
	if wholeAnswer(t, theirs) != wholeAnswer(t, unknown) {
		t.Error("another campaign's organizer can tell that the import exists")
	}
	host.Get(progress).Has(`aria-label="Campaign"`, "/campaigns/hidden/organize")
	awaitOutcome(t, host, sent).Expect(200).Has("saved, with its corpus")

	stray := asRunFile([]byte(`{"e1": "test0.a", "e2": "test0.b", "label": "effect"}`))
	lecturer.SubmitFiles("/api/v1/tasks/sample/checks", stray).Expect(422).Lacks("belongs to", "of exam")
	s.ApplyCampaign(hidden)
	lecturer.SubmitFiles("/api/v1/tasks/sample/checks", stray).Has("belongs to the test split of exam")
}

func TestAPersonsRunsInOneCampaignTakeNoRoomInAnother(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := startBounded(t, at)
		s.ApplyCampaign("slug: seminar\ntitle: Seminar")
		s.Apply("campaign: seminar\n" + course("feedback: scores"))
		member := s.Team("Alpha")
		member.Submit("/campaigns/seminar/team", "name", "Alpha").Expect(303)
		for seed := range byte(3) {
			member.Run("sample", heavyRun(t, seed))
		}
		member.Upload("sample", heavyRun(t, 3)).Expect(429)
		member.Run("course", heavyRun(t, 3))
	})
}
