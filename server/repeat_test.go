package server_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func asRunFile(content []byte) []servertest.File {
	return []servertest.File{{Field: "file", Name: "run.txt", Content: content}}
}

// noticeOfUpload uploads through the page, and returns what the next page will say.
func noticeOfUpload(t *testing.T, team *servertest.Client, file []byte, fields ...string) string {
	t.Helper()
	reply := team.SubmitFiles("/tasks/sample/upload", asRunFile(file), append(fields, "do", "upload")...).Expect(303)
	notice, err := url.QueryUnescape(strings.Join(reply.Header.Values("Set-Cookie"), "\n"))
	servertest.Check(t, err)
	return notice
}

func TestARepeatReplacesNoDetails(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team, file := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
		team.Run("sample", file, "name", "SVM", "description", "Two pages of text", "outside_data", "DrugBank")
		team.Upload("sample", file, "name", "SVM").Expect(200).Lacks("details_kept")

		reply := team.Upload(
			"sample",
			file,
			"name",
			"x",
			"description",
			"x",
			"outside_data",
			"x",
			"pretrained",
			"BioBERT",
		)
		repeat := servertest.Decode[contest.Receipt](reply.Expect(200))
		want := contest.Details{
			Name:        "SVM",
			Description: "Two pages of text",
			OutsideData: "DrugBank",
			Pretrained:  "BioBERT",
		}
		if repeat.Details != want || !repeat.DetailsKept {
			t.Errorf("the repeat left %+v, and said so: %v", repeat.Details, repeat.DetailsKept)
		}
		if notice := noticeOfUpload(t, team, file, "name", "x"); !strings.Contains(notice, "keeps the name") {
			t.Errorf("the page says %q", notice)
		}
	})
}

func TestAJudgedRunSentAgainIsNotTheLatest(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team, organizer := s.Team("Alpha"), s.Organizer()
		for state, did := range map[string]string{"disqualified": "disqualified", "withdrawn": "withdrew"} {
			file := distinct(servertest.SampleRun(t, "test", 1), len(state))
			run := team.Run("sample", file)
			organizer.Submit(runPath(run.ID)+"/judgement", "state", state, "reason", "Trained on test").Expect(303)
			s.Clock.Advance(time.Minute)

			repeat := servertest.Decode[contest.Receipt](team.Upload("sample", file).Expect(200))
			if string(repeat.State) != state || !repeat.SentAt.Equal(run.SentAt) || repeat.Counted {
				t.Errorf("a %s run, sent again, is %+v", state, repeat.RunView)
			}
			for _, words := range []string{repeat.RepeatInWords(), noticeOfUpload(t, team, file)} {
				if strings.Contains(words, "latest") || !strings.Contains(words, "the organizers "+did) {
					t.Errorf("of a %s run, the team is told %q", state, words)
				}
			}
		}
	})
}
