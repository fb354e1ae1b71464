package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

const courseSettings = "/organize/tasks/course/settings"

func settingsForm(organizer *servertest.Client) *servertest.Form {
	return organizer.Get(courseSettings).Expect(200).Form(courseSettings)
}

// editTask applies a task file as the command does.
func editTask(t *testing.T, s *servertest.Server, file string, edit tasks.Edit) (*tasks.Applied, error) {
	t.Helper()
	var err error
	edit.Definition, err = taskfile.Parse([]byte(file))
	servertest.Check(t, err)
	return s.Tasks.Apply(t.Context(), contest.Operator, edit)
}

func expectWords(t *testing.T, texts []string, words string) {
	t.Helper()
	if !strings.Contains(strings.Join(texts, "\n"), words) {
		t.Errorf("%q lacks %q", texts, words)
	}
}

func grantsOf(t *testing.T, s *servertest.Server) string {
	t.Helper()
	desk, err := s.Tasks.Desk(t.Context(), contest.Operator, "course")
	servertest.Check(t, err)
	var grants []string
	for _, g := range desk.Grants {
		grants = append(grants, fmt.Sprint(g.Phase, ":", g.Runs))
	}
	return strings.Join(grants, " ")
}

func TestTheFormAsksWhenABlindPhaseOpens(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		organizer := s.Organizer()
		form := organizer.Get("/organize/new-task").Form("/organize/new-task")
		fields := []string{"slug", "course", "title", "Course", "corpus", "sample", "draft", ""}
		form.Send(fields...).Expect(422).Has("give its opening time, or tick")
		fields = append(fields, "phase1_opens", "2027-03-08 00:00 UTC")
		form.Send(fields...).Expect(303)
		form.Send(fields...).Expect(303) // a double click
		s.Visitor().Get("/tasks/course/splits/test").Expect(403)

		settingsForm(organizer).Send("phase1_opens", "").Expect(422)
		settingsForm(organizer).Send("phase0_split", "test", "phase0_feedback", "scores").
			Expect(422).Has("before the blind phase evaluation opens")
		s.Visitor().Get("/tasks/course/splits/test").Expect(403)
		settingsForm(organizer).Send("phase1_opens", "", "phase1_at_once", "on").Expect(303)
		s.Visitor().Get("/tasks/course/splits/test").Expect(200)
		settingsForm(organizer).Send("title", "The tick stays").Expect(303)
	})
}

func TestStaleSettingsKeepBothOrganizersWork(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const head = "slug: course\nkind: classification\ncorpus: sample\n"
		s.Apply(head + "title: Course\nphases: [{slug: gone, split: dev}, {slug: main, feedback: scores}]")
		organizer := s.Organizer()
		stale := settingsForm(organizer)
		const theirs = "registration: code\nphases: [{slug: warm-up, split: dev, feedback: errors, unranked: true}, " +
			"{slug: main, feedback: scores, closes: 2027-03-14 23:59 AoE%s}%s]"
		s.Apply(head + "title: Course\n" + fmt.Sprintf(theirs, "", ""))

		refused := stale.Send("title", "Mine", "phase1_runs_total", "7", "phase2_slug", "extra", "phase2_split", "dev").
			Expect(409).Has("changed while this page was open", "Phase main: closes", `value="Mine"`)
		organizer.Get("/organize/tasks/course/task.yaml").Lacks("Mine")
		refused.Form(courseSettings).Send().Expect(303)
		both := head + "title: Mine\n" + fmt.Sprintf(theirs, ", runs_total: 7", ", {slug: extra, split: dev}")
		if changes := s.Apply(both).Changes; len(changes) > 0 {
			t.Errorf("the second save differs from both edits by %q", changes)
		}
	})
}

func TestRenamingAPhaseKeepsItsGrants(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		file := func(phases string) string {
			return "{slug: course, title: Course, kind: classification, corpus: sample, phases: [" + phases + "]}"
		}
		expectGrants := func(want string) {
			t.Helper()
			if got := grantsOf(t, s); got != want {
				t.Fatalf("the grants are %q, want %q", got, want)
			}
		}
		s.Apply(file("{slug: a, runs_total: 1}, {slug: b, runs_total: 2}"))
		organizer, team := s.Organizer(), fmt.Sprint(s.TeamID(s.Team("Alpha")))
		organizer.Submit("/organize/tasks/course/grants", "team", team, "phase", "a", "runs", "3").Expect(303)

		settingsForm(organizer).Send("phase0_slug", "b", "phase1_slug", "a", "phase0_runs_total", "5").Expect(303)
		expectGrants("b:3")
		organizer.Get("/organize/log").Has("renamed phase a to b", "runs_total 5 in phase b")

		applied, err := editTask(
			t,
			s,
			file("{slug: a, runs_total: 2}, {slug: c, runs_total: 5}"),
			tasks.Edit{RefuseLoss: true},
		)
		servertest.Check(t, err)
		expectWords(t, applied.Changes, "renamed phase b to c")
		expectGrants("c:3")

		// With another quota too, it may as well be another phase.
		other := file("{slug: a, runs_total: 2}, {slug: d, runs_total: 6}")
		_, err = editTask(t, s, other, tasks.Edit{RefuseLoss: true})
		expectWords(t, state.Explain(err).Consequences, "extra runs or time of Alpha")
		applied, err = editTask(t, s, other, tasks.Edit{DryRun: true})
		servertest.Check(t, err)
		expectWords(t, applied.Consequences, "extra runs or time of Alpha")
		asked := settingsForm(organizer).Send("phase1_remove", "on").Expect(422).Has("extra runs or time of Alpha")
		expectGrants("c:3")
		asked.Confirm().Expect(303)
		expectGrants("")
	})
}

func TestSettingsShowTheConsequenceFirst(t *testing.T) {
	for _, c := range []struct {
		name, before, words string
		fields              []string
		// after is the task file that makes the same edit, and loss says that the command stops at it.
		after string
		loss  bool
	}{
		{"share to none", course("feedback: public-share"), "never have its public share back",
			[]string{"phase0_feedback", "none"}, course("feedback: none"), true},
		{"blind to scores", course("feedback: none"), "stops being blind",
			[]string{"phase0_feedback", "scores"}, course("feedback: scores"), false},
		{"blind after errors", course("feedback: errors"), "has shown teams their errors",
			[]string{"phase0_feedback", "none"}, course("feedback: none"), false},
		{"new terms", course("feedback: scores"), "accepted the new terms",
			[]string{"terms", "Cite us."}, "terms: Cite us.\n" + course("feedback: scores"), false},
		{"open to code", course("feedback: scores"), "teams that have runs stay in",
			[]string{"registration", "code"}, "registration: code\n" + course("feedback: scores"), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *servertest.Server) {
				s.Apply(c.before)
				organizer := s.Organizer()
				// With no runs, the edit can be undone and touches nobody.
				settingsForm(organizer).Send(c.fields...).Expect(303)
				s.Apply(c.before)
				s.Team("Alpha").Run("course", servertest.SampleRun(t, "test", 1))

				applied, err := editTask(t, s, c.after, tasks.Edit{DryRun: true})
				servertest.Check(t, err)
				expectWords(t, applied.Consequences, c.words)
				if _, err := editTask(
					t,
					s,
					c.after,
					tasks.Edit{DryRun: true, RefuseLoss: true},
				); (err != nil) != c.loss {
					t.Errorf("refusing loss gave %v", err)
				}
				asked := settingsForm(organizer).Send(c.fields...).Expect(422).Has(applied.Consequences...)
				if changes := s.Apply(c.before).Changes; len(changes) > 0 {
					t.Errorf("%q changed before the confirmation", changes)
				}
				asked.Confirm().Expect(303)
				if changes := s.Apply(c.after).Changes; len(changes) > 0 {
					t.Errorf("the confirmation left out %q", changes)
				}
			})
		})
	}
}

func TestABlindPhaseOnGoldThatWasReleased(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: scores"))
		for _, release := range []bool{true, false} {
			servertest.Check(t, s.Tasks.ReleaseGold(t.Context(), contest.Operator, "course", release))
		}
		const words = "its gold was released in task course"
		organizer := s.Organizer()
		settingsForm(
			organizer,
		).Send("phase1_slug", "final", "phase1_at_once", "on").
			Expect(422).
			Has(words).
			Confirm().
			Expect(303)
		settingsForm(organizer).Send("title", "Asked only once").Expect(303)
		expectWords(
			t,
			s.Apply(strings.Replace(course("feedback: none"), "slug: course", "slug: sequel", 1)).Consequences,
			words,
		)
	})
}

func TestClosingRegistrationKeepsInTheTeamsWithRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		file := course("feedback: scores")
		s.Apply(file)
		alpha, beta, idle := s.Team("Alpha"), s.Team("Beta"), s.Team("Idle")
		alpha.Run("course", servertest.SampleRun(t, "test", 1))
		beta.Run("course", servertest.SampleRun(t, "test", 1))
		expectWords(
			t,
			s.Apply("registration: approval\n"+file).Changes,
			"kept in the teams that have runs (Alpha, Beta)",
		)
		alpha.Run("course", servertest.SampleRun(t, "test", 2))
		idle.Upload("course", servertest.SampleRun(t, "test", 2)).Expect(403)

		servertest.Check(
			t,
			s.Tasks.DecideEnrolment(t.Context(), contest.Operator, "course", s.TeamID(beta), false),
		)
		expectWords(t, s.Apply(file).Consequences, "Anyone can download")
		expectWords(t, s.Apply("registration: code\n"+file).Changes, "(Alpha)")
		beta.Upload("course", servertest.SampleRun(t, "test", 2)).Expect(403)
	})
}

// The two files may have one name, and swapping them would hand out the test gold.
func TestAConfirmationKeepsEachFileInItsSplit(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		sample := builtin.Sample()
		files := []servertest.File{corpusFile(t, "train", sample.Train), corpusFile(t, "test", sample.Test)}
		files[0].Name, files[1].Name = "data.zip", "data.zip"
		s.Apply(course("feedback: none"))
		settingsForm(s.Organizer()).
			SendFiles(files, "corpus", "").
			Expect(422).Lacks("Choose data.zip again").
			Confirm().Expect(200)
		if documents := storedCourse(t, s).Gold("test").Stats.Documents; documents != len(sample.Test.Documents) {
			t.Errorf("test has %d documents", documents)
		}
	})
}
