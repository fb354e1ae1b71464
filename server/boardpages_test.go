package server_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const courseBoard = "/tasks/course/leaderboard"

func startCourse(t *testing.T, phase ...string) *servertest.Server {
	t.Helper()
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	s.Apply(course(phase...))
	return s
}

// exported reads a CSV download, and returns its header and its rows by column name.
func exported(t *testing.T, reply *servertest.Reply) (header string, rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(reply.Expect(200).Text(), "\ufeff"))).ReadAll()
	servertest.Check(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return strings.Join(records[0], ","), rows
}

func TestTiesAreRightAtFirstViewAfterEveryChange(t *testing.T) {
	s := startCourse(t, "feedback: scores")
	task, err := builtin.Find("sample")
	servertest.Check(t, err)
	gold := builtin.Sample().Test
	reader, scorer := scoring.NewReader(task.Task, gold.Blind(task.Task)), scoring.NewScorer(task.Task, gold)
	team, tables, seen := s.Team("Alpha"), map[int64]*scoring.Table{}, map[bool]bool{}
	for _, misses := range []int{20, 19, 12, 22, 1, 2, 0} {
		file := servertest.SampleRun(t, "test", misses)
		run, err := reader.Read(file)
		servertest.Check(t, err)
		tables[team.Run("course", file).ID] = scorer.Count(run.Answers)
		entries := s.Visitor().Board("course", "runs=all").Entries
		if len(entries) < 2 {
			continue
		}
		var ranked []*scoring.Counts
		for _, entry := range entries {
			ranked = append(ranked, tables[entry.RunID].Counts)
		}
		_, rows := exported(t, team.Get(courseBoard+".csv?runs=all"))
		for i, want := range scoring.TiedWithBest(scoring.RankingMeasure(task.Task), ranked) {
			if got := entries[i].TiedWithLeader; got == nil || *got != want ||
				rows[i]["tied_with_leader"] != fmt.Sprint(want) {
				t.Fatalf(
					"after %d misses, row %d is %+v and exports %v, want tied %v",
					misses,
					i,
					entries[i],
					rows[i],
					want,
				)
			}
			seen[want] = true
		}
	}
	if len(seen) != 2 {
		t.Error("the runs should include both ties and clear losses")
	}
	team.Get(courseBoard+"?runs=all").Has("Cannot be told from the leader", "a p-value under 0.05", "counts twice")
	team.Get("/compare?a=1&b=2").Has("a p-value under 0.05")
}

func TestALongBoardKeepsTheLeaderAndTheOwnRowInSight(t *testing.T) {
	s := startCourse(t, "feedback: scores")
	zoe, many := s.Team("Zoe"), s.Team("Émile")
	best := zoe.Run("course", servertest.SampleRun(t, "test", 0))
	first := many.Run("course", servertest.SampleRun(t, "test", 9), "name", "the first")
	var last contest.Receipt
	for i := range 55 {
		last = many.Run("course", distinct(servertest.SampleRun(t, "test", 5), i), "name", fmt.Sprint("try ", i))
	}
	const byTeam = courseBoard + "?runs=all&sort=team"
	row := fmt.Sprintf(`id="run-%d"`, best.ID)
	zoe.Get(byTeam).Lacks(row).Has("<title>Zoe: F1 1.0000", "best run is at <strong>rank 1",
		fmt.Sprintf(`href="?page=2&phase=main&runs=all&sort=team#run-%d"`, best.ID))
	marked := fmt.Sprintf(`data-team="%d"`, s.TeamID(zoe))
	style := fmt.Sprint("/own-row.css?team=", s.TeamID(zoe))
	zoe.Get(byTeam+"&page=2").Has(`<tr `+marked+" "+row, `href="`+style+`"`, fmt.Sprintf(`href="#run-%d"`, best.ID))
	zoe.Get(style).Expect(200).Has("tr[" + marked + "]")
	many.Get(byTeam + "&page=2").Lacks(`href="` + style + `"`)
	zoe.Get("/own-row.css?team=%22]{}body{").Lacks("body")
	many.Get(byTeam + "&reverse=true").Has("best run is at <strong>rank 2")

	for _, cut := range last.Score.Subsets() {
		m, _ := last.Score.Subset(cut)
		many.Get(courseBoard+"?cut="+string(cut)).Has("On "+cut.Name()+", your team is at",
			fmt.Sprintf("F1\u00a0%.4f", m.F1), fmt.Sprintf("<title>Émile: F1 %.4f", m.F1))
	}

	var names []string
	for _, entry := range zoe.Board("course", "runs=all&sort=run").Entries[:5] {
		names = append(names, entry.RunName)
	}
	if want := []string{"run.txt", "the first", "try 0", "try 1", "try 2"}; !slices.Equal(names, want) {
		t.Errorf("sorted by run: %q", names)
	}

	many.Get(runPath(last.ID)).Has("· the first</option>")
	rivals, err := s.Leaderboard.Rivals(t.Context(), s.Viewer(many), &last.RunView)
	servertest.Check(t, err)
	if len(rivals) != 56 || rivals[0].ID != best.ID || rivals[55].ID != first.ID {
		t.Errorf("Compare offers %v, want the leader and the team's 55 other runs", rivals)
	}
}

func TestTheExportKeepsItsColumnsInPlace(t *testing.T) {
	s := startCourse(t, "feedback: scores")
	score := s.Team("Alpha").Run("course", servertest.SampleRun(t, "test", 3)).Score.Classification
	header, rows := exported(t, s.Visitor().Get(courseBoard+".csv"))
	const want = "rank,team,kind,run,run_id,runs,sent_at,tp,fp,fn,precision,recall,f1,detection_f1,macro_f1," +
		"f1_low,f1_high,outside_data,pretrained,signature,citation,tied_with_leader,published_kind,tn,accuracy," +
		"paper_url,code_url,late_seconds"
	if header != want || rows[0]["tn"] != fmt.Sprint(*score.TN) || rows[0]["accuracy"] != fmt.Sprint(*score.Accuracy) {
		t.Errorf("the export is %s %v", header, rows)
	}
	s.Visitor().Get(courseBoard).Has(">TN<", ">Accuracy<", fmt.Sprintf("%.4f", *score.Accuracy))
}

func TestTheExportTellsTheChallengeFromLaterPapers(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t), servertest.WithCorpora(t))
	servertest.Eventually(
		t,
		"the corpus is in",
		func() bool { return len(s.Visitor().Board("ddi2011", "").Published) > 0 },
	)
	_, rows := exported(t, s.Visitor().Get("/tasks/ddi2011/leaderboard.csv"))
	var kinds []string
	for _, row := range rows {
		kinds = append(kinds, row["kind"]+" "+row["published_kind"])
	}
	if kinds = slices.Compact(kinds); !slices.Equal(kinds, []string{"published official", "published later"}) {
		t.Errorf("the rows come as %q", kinds)
	}
	if rows[0]["team"] != "WBI" || !strings.HasPrefix(rows[0]["accuracy"], "0.9194") {
		t.Errorf("the winner is %v", rows[0])
	}
}

func TestTheHomePageNamesOnlyLeadersOfOpenBoards(t *testing.T) {
	s := startCourse(t, "feedback: public-share")
	organizer, alpha, beta := s.Organizer(), s.Team("Alpha"), s.Team("Beta")
	early := beta.Run("sample", servertest.SampleRun(t, "dev", 1), "phase", "practice")
	alpha.Run("course", servertest.SampleRun(t, "test", 1))
	beta.Run("course", servertest.SampleRun(t, "test", 1))
	beta.Run("sample", servertest.SampleRun(t, "test", 0))
	for _, viewer := range []*servertest.Client{s.Visitor(), alpha, beta} {
		viewer.Get("/").Expect(200).Lacks("Alpha", "Beta", runPath(early.ID))
	}
	organizer.Get("/").Lacks("Alpha")

	organizer.Submit("/organize/tasks/course/phases/main/publish").Expect(303)
	s.Visitor().
		Get("/").
		Has("<strong>Alpha</strong> and 1 other team lead with", "<strong>Beta</strong> leads with", "F1\u00a01.0000")
}

func TestThePaperKitAgreesWithAPublicShareBoard(t *testing.T) {
	s := startCourse(t, "feedback: public-share")
	team := s.Team("Alpha")
	withdrawn := team.Run("course", servertest.SampleRun(t, "test", 2))
	team.Run("course", servertest.SampleRun(t, "test", 1))
	servertest.Check(t, s.Runs.Withdraw(t.Context(), s.Viewer(team), withdrawn.ID, ""))
	organizer := s.Organizer()
	entry := organizer.Board("course", "").Entries[0]
	_, documents, _ := strings.Cut(entry.Score.Signature, "|documents:")
	kit := unzipped(t, organizer.Get("/organize/tasks/course/phases/main/paper-kit").Expect(200))
	for _, want := range []string{
		"Scores are on " + strings.Replace(documents, "/", " of the ", 1) + " test documents",
		fmt.Sprintf("| Alpha | %d | 1 |", entry.Runs),
	} {
		if !strings.Contains(kit, want) {
			t.Errorf("the kit lacks %q", want)
		}
	}
}

func TestAnOldGoldsBoardIsMarkedAndOpensItsOwnScores(t *testing.T) {
	s := startCourse(t, "feedback: errors")
	organizer, team := s.Organizer(), s.Team("Alpha")
	run := team.Run("course", servertest.SampleRun(t, "test", 0))
	gold := builtin.Sample().Test
	negative := corpus.Candidates(gold.Documents)[slices.Index(gold.PairLabels(), corpus.None)]
	organizer.Submit("/organize/tasks/course/gold/labels", "labels", negative.ID+" int", "note", "A miss").Expect(303)
	servertest.Eventually(
		t,
		"the run is rescored",
		func() bool { return len(organizer.Board("course", "gold=2").Entries) > 0 },
	)
	organizer.Get(courseBoard + "?gold=2").Has("This board is a preview")
	team.Get(runPath(run.ID) + "?gold=2").Expect(404)

	organizer.Submit("/organize/tasks/course/gold/apply").Expect(303)
	servertest.Eventually(
		t,
		"the correction is in force",
		func() bool { return team.Board("course", "").GoldVersion == 2 },
	)
	later := team.Run("course", servertest.SampleRun(t, "test", 4))
	team.Get(courseBoard).Lacks("superseded", "?gold=2\"")
	team.Get(courseBoard+"?gold=1").
		Has("This board is superseded", runPath(run.ID)+"?gold=1").
		Lacks(runPath(run.ID) + `"`)
	if name := team.Get(
		courseBoard + ".csv?gold=1",
	).Header.Get(
		"Content-Disposition",
	); !strings.Contains(
		name,
		"gold-1",
	) {
		t.Errorf("the old board's export is %s", name)
	}
	const perfect = "<dt>F1</dt><dd>1.0000"
	team.Get(runPath(run.ID)+"?gold=1").
		Has("This score is superseded", perfect).
		Lacks("Browse its errors", "Compare with")
	team.Get(runPath(run.ID)).Has("Browse its errors", "Compare with", "counts twice").Lacks("superseded", perfect)
	team.Get(runPath(later.ID) + "?gold=1").Expect(404).Has("no score under version 1")
}

func TestABaselinesRowOpensTheScoreOfItsBoard(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t), trainingTinyNetwork)
	s.Apply(course("feedback: public-share") + "\n  - slug: after\n    feedback: scores")
	page := runPath(awaitBaseline(t, s, "course", "bilstm").Run.ID) + "?phase=main"
	organizer := s.Organizer()
	organizer.Get(courseBoard + "?phase=main").Has(page)
	organizer.Get(page).Has(organizer.Board("course", "phase=main").Entries[0].Score.Signature, "|documents:")
	s.Visitor().Get(page).Expect(404)
}
