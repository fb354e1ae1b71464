package server_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

// TestWholeContest plays a shared task from its import to its archive, through pages and the API alone.
func TestWholeContest(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const desk, day = "/organize/tasks/spring", 24 * time.Hour
		sample, organizer, visitor := builtin.Sample(), s.Organizer(), s.Visitor()
		settings := []string{
			"slug",
			"spring",
			"title",
			"Spring term",
			"kind",
			"classification",
			"phase0_slug",
			"practice",
			"phase0_split",
			"dev",
			"phase0_feedback",
			"errors",
			"phase0_unranked",
			"on",
			"phase1_slug",
			"evaluation",
			"phase1_opens",
			"2027-03-08 00:00 UTC",
			"phase1_closes",
			"2027-03-14 23:59 AoE",
			"phase1_runs_total",
			"2",
		}
		organizer.SubmitFiles(
			"/organize/new-task",
			[]servertest.File{corpusFile(t, "train", sample.Train, sample.Dev), corpusFile(t, "test", sample.Test)},
			settings...)
		organizer.Submit(desk+"/announcements", "body", "The **test split** comes on 8 March.").Expect(303)
		visitor.Get("/tasks/spring").Expect(200).Has("<strong>test split</strong>")

		// Practice.
		alpha, beta, gamma := s.Team("Alpha"), s.Team("Beta"), s.Team("Gamma")
		practice := alpha.Run(
			"spring",
			alpha.Get("/tasks/spring/splits/dev/example-run").Expect(200).Body,
			"phase",
			"practice",
		)
		alpha.Get(runPath(practice.ID) + "/errors").Expect(200)
		alpha.Get("/tasks/spring/splits/test").Expect(403)

		// The blind phase. Alpha answers as the gold does; the others miss its first 2 and 3 interactions.
		s.Clock.Advance(7 * day)
		if strings.Contains(unzipped(t, alpha.Get("/tasks/spring/splits/test").Expect(200)), `ddi="`) {
			t.Error("the test download has labels")
		}
		alpha.Run("spring", servertest.SampleRun(t, "test", 9))
		alpha.Run("spring", servertest.SampleRun(t, "test", 0), "description", "Rules & 100% luck")
		alpha.Upload("spring", servertest.SampleRun(t, "test", 4)).Expect(429)
		betas := beta.Run("spring", servertest.SampleRun(t, "test", 2))
		organizer.Submit("/team", "name", "Hosts").Expect(303)
		organizer.Run("spring", servertest.SampleRun(t, "test", 1))
		if board := alpha.Board(
			"spring",
			"",
		); !board.Hidden || len(board.Entries) > 0 || len(board.Participants) != 3 ||
			betas.Score != nil {
			t.Errorf("the blind board is %+v", board)
		}

		// The deadline is at 11:59 UTC on 15 March.
		s.Clock.Advance(7*day + 2*time.Hour + 58*time.Minute)
		beta.Upload("spring", servertest.SampleRun(t, "test", 2)).Expect(200)
		organizer.Submit(desk + "/phases/evaluation/publish").Expect(409).Has("not closed yet")
		s.Clock.Advance(time.Minute)
		gamma.Upload("spring", servertest.SampleRun(t, "test", 3)).Expect(403).Has("closed on 15 Mar 2027, 11:59 UTC")
		beta.Submit(runPath(betas.ID) + "/withdrawal").Expect(403)
		organizer.Submit(desk+"/grants", "team", fmt.Sprint(s.TeamID(gamma)), "phase", "evaluation",
			"closes", "2027-03-15 18:00 UTC").
			Expect(303)
		gamma.Run("spring", servertest.SampleRun(t, "test", 3))
		organizer.Submit(desk + "/phases/evaluation/publish").Expect(409).Has("Gamma has time")
		s.Clock.Advance(day)
		expectPlaces(t, organizer.Board("spring", ""), "1 Alpha, 0 Hosts, 2 Beta, 3 Gamma")

		// The first two interactions turn out to be none, so Beta was right.
		var wrong []string
		for i, pair := range corpus.Candidates(sample.Test.Documents) {
			if sample.Test.PairLabels()[i] != corpus.None && len(wrong) < 2 {
				wrong = append(wrong, pair.ID+" none")
			}
		}
		organizer.Submit(desk+"/gold/labels", "labels", strings.Join(wrong, "\r\n"), "note", "Two are negated").
			Expect(303)
		servertest.Eventually(
			t,
			"the preview is ready",
			func() bool { return strings.Contains(organizer.Get(desk+"/gold").Text(), "2 → 1") },
		)
		expectPlaces(t, organizer.Board("spring", ""), "1 Alpha, 0 Hosts, 2 Beta, 3 Gamma")
		organizer.Submit(desk + "/gold/apply").Expect(303)
		servertest.Eventually(
			t,
			"the new gold is in force",
			func() bool { return organizer.Board("spring", "").GoldVersion == 2 },
		)

		// Publication.
		organizer.Submit(desk+"/release", "release", "true").Expect(409).Has("Publish phase evaluation")
		organizer.Submit(desk + "/phases/evaluation/publish").Expect(303)
		final := visitor.Board("spring", "")
		expectPlaces(t, final, "1 Beta, 0 Hosts, 2 Gamma, 3 Alpha")
		expectPlaces(t, visitor.Board("spring", "gold=1"), "1 Alpha, 0 Hosts, 2 Beta, 3 Gamma")
		if kit := unzipped(
			t,
			organizer.Get(desk+"/phases/evaluation/paper-kit").Expect(200),
		); !strings.Contains(
			kit,
			`Rules \& 100\% luck`,
		) {
			t.Error("the kit lacks Alpha's description")
		}
		expectArchive(t, organizer.Get(desk+"/phases/evaluation/archive").Expect(200).Body, final)

		// Afterwards.
		alpha.Get("/tasks/spring/splits/test?labels=true").Expect(403)
		organizer.Submit(desk+"/release", "release", "true").Expect(303)
		if !strings.Contains(
			unzipped(t, alpha.Get("/tasks/spring/splits/test?labels=true").Expect(200)),
			`ddi="true"`,
		) {
			t.Error("the released gold has no labels")
		}
		organizer.SubmitFiles(desk+"/settings", nil, append(settings, "phase2_slug", "afterwards",
			"phase2_feedback", "errors")...).
			Expect(303)
		if late := gamma.Run(
			"spring",
			servertest.SampleRun(t, "test", 2),
		); late.Phase != "afterwards" ||
			late.Score.Ranking().F1 != 1 {
			t.Errorf("a run after the contest went to %s and scored %+v", late.Phase, late.Score)
		}
		expectPlaces(t, visitor.Board("spring", "phase=evaluation"), places(final))
		organizer.Get("/organize/log").
			Has("Created task spring", "Posted announcement", "Granted team Gamma", "Proposed version 2",
				"Applied version 2", "Published phase evaluation", "Released the test gold", "added phase afterwards")
	})
}

// expectArchive recomputes a board from an archive alone.
func expectArchive(t *testing.T, file []byte, want contest.Leaderboard) {
	t.Helper()
	verdict, err := archive.Verify(t.Context(), bytes.NewReader(file), int64(len(file)))
	servertest.Check(t, err)
	if !verdict.Matches || len(verdict.Board) != len(want.Entries) {
		t.Fatalf("the archive gives %+v", verdict)
	}
	for i, row := range verdict.Board {
		if entry := want.Entries[i]; row.Rank != entry.Rank || row.Team != entry.Team ||
			row.Measures != entry.Score.Ranking() {
			t.Errorf("the archive has %+v where the board has %+v", row, entry)
		}
	}
}

func TestPublicShare(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("feedback: public-share", "counts: best"))
		team, organizer := s.Team("Alpha"), s.Organizer()
		receipt := team.Run("course", servertest.SampleRun(t, "test", 0))
		team.Run("course", servertest.SampleRun(t, "test", 20))
		organizer.Submit("/organize/tasks/course/phases/main/publish").Expect(303)
		final := team.Board("course", "")
		share, rest := receipt.Score.Ranking().TP, final.Entries[0].Score.Ranking().TP
		if whole := builtin.Sample().Test.Stats().Interactions; share+rest != whole || rest == 0 ||
			receipt.Portion != "share" ||
			final.Portion != "rest" {
			t.Errorf(
				"%d interactions in the %s and %d in the %s, of %d",
				share,
				receipt.Portion,
				rest,
				final.Portion,
				whole,
			)
		}
		expectArchive(t, organizer.Get("/organize/tasks/course/phases/main/archive").Body, final)
	})
}

func TestGoldFixThatRemovesADocument(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const gold = "/organize/tasks/sample/gold"
		team, organizer, run := s.Team("Alpha"), s.Organizer(), servertest.SampleRun(t, "test", 0)
		stored := team.Run("sample", run)
		smaller := builtin.Sample().Test.Select("test", func(document int) bool { return document > 0 })
		organizer.SubmitFiles(gold+"/split", []servertest.File{corpusFile(t, "test", builtin.Sample().Train)},
			"split_note", "oops").
			Expect(422).
			Has("not in the test split")
		organizer.SubmitFiles(gold+"/split", []servertest.File{corpusFile(t, "test", smaller)}, "split_note",
			"A duplicate").
			Expect(303)
		team.Get("/tasks/sample/leaderboard?gold=2").Expect(404)
		organizer.Submit(gold + "/apply").Expect(303)
		servertest.Eventually(
			t,
			"the new gold is in force",
			func() bool { return team.Board("sample", "").GoldVersion == 2 },
		)
		reread := servertest.Decode[contest.RunView](team.Get("/api/v1" + runPath(stored.ID)))
		for _, scored := range []contest.RunView{reread, team.Run("sample", distinct(run, 1)).RunView} {
			if m := scored.Score.Ranking(); m.F1 != 1 || m.TP != smaller.Stats().Interactions ||
				len(scored.Notices) != 1 {
				t.Errorf("run %d scores %+v, with the notices %q", scored.ID, m, scored.Notices)
			}
		}
	})
}

func TestAGoldFixThatRenumbersSentencesIsRefused(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		const interaction = "T1\tdrug 36 44\tzolvarin\nT2\tdrug 52 59\tdorexin\nR1\teffect Arg1:T1 Arg2:T2\n"
		brat := func(split, annotations string) (files []servertest.File) {
			for i := range 12 {
				name := fmt.Sprint(split, i)
				files = append(
					files,
					servertest.File{Field: split, Name: name + ".ann", Content: []byte(annotations)},
					servertest.File{
						Field: split,
						Name:  name + ".txt",
						Content: []byte(
							"We gave Hyp. Perforatum daily. Then zolvarin boosts dorexin in " + name + ".\n",
						),
					},
				)
			}
			return files
		}
		organizer := s.Organizer()
		organizer.SubmitFiles(
			"/organize/new-task",
			slices.Concat(brat("train", interaction), brat("test", interaction)),
			"slug",
			"own",
			"title",
			"Own",
			"kind",
			"classification",
			"phase0_slug",
			"main",
			"phase0_at_once",
			"on",
		)
		// A mention over a full stop joins two sentences.
		organizer.SubmitFiles("/organize/tasks/own/gold/split", brat("test",
			interaction+"T3\tdrug 8 23\tHyp. Perforatum\n"), "split_note", "A missed drug").
			Expect(422).
			Has("now name other things")
		organizer.SubmitFiles("/organize/tasks/own/gold/split", brat("test",
			interaction+"T3\tdrug 13 23\tPerforatum\nT4\tdrug 24 29\tdaily\n"), "split_note", "Missed drugs").
			Expect(303)
	})
}
