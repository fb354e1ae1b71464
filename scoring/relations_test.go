package scoring_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// directedForms each have two labels from T2 to T1, against the order of the text, and one across sentences.
func directedForms() map[string]string {
	chemProt := tabbed("101→CPR:3→Arg1:T2→Arg2:T1\n101→CPR:4→Arg1:T2→Arg2:T1\n101→CPR:3→Arg1:T3→Arg2:T5\n")
	relations := tabbed("R1→CPR:3 Arg1:T2 Arg2:T1\nR2→CPR:4 Arg1:T2 Arg2:T1\nR3→CPR:3 Arg1:T3 Arg2:T5\n")
	return map[string]string{
		"chemprot":             chemProt,
		"chemprot, confidence": strings.ReplaceAll(chemProt, "\n", "\t0.0\r\n"),
		"chemprot, arguments turned": tabbed(
			"101→CPR:3→Arg2:T1→Arg1:T2\n101→CPR:4→Arg1:T2→Arg2:T1\n101→CPR:3→Arg1:T3→Arg2:T5\n" +
				"101→CPR:2→Arg1:T3→Arg2:T5\n"),
		"chemprot, numbered afresh": zipped("e.tsv", tabbed("101→T9→Gene→0→4→ABC1\n"+
			"101→T1→Chemical→19→24→Zorin\n"),
			"r.tsv", strings.NewReplacer("T1", "T9", "T2", "T1").Replace(chemProt)),
		"chemprot with commas": "101,CPR:3,Arg1:T2,Arg2:T1\n101,CPR:4,Arg1:T2,Arg2:T1\n" +
			"101,CPR:3,Arg1:T3,Arg2:T5\n",
		"chemprot with headings": tabbed("pmid→label→arg1→arg2\n") + chemProt,
		"mentions": "101.T2,101.T1,CPR:3\n101.T2,101.T1,CPR:4\n101.T3,101.T5,CPR:3\n" +
			"101.T1,101.T2,none\n",
		"tail first": "pmid,tail,head,gold,prediction\n101,T1,T2,none,CPR:3\n" +
			"101,T1,T2,none,CPR:4\n101,T5,T3,none,CPR:3\n",
		"suffix": "101.T1,101.T2,CPR:3(e2,e1)\n101.T2,101.T1,\"CPR:4(e1,e2)\"\n" +
			"101.T5,101.T3,CPR:3(e2,e1)\n",
		"json": `[{"e2": "101.T1", "e1": "101.T2", "label": "CPR:3"}, {"id": "101.T1-T2", "label": "CPR:4(e2,e1)"},
			{"e1": "101.T3", "e2": "101.T5", "label": "CPR:3"}]`,
		"json by document": `{"id": "101", "pairs": [{"id": "101.T1-T2", "e1": "101.T1", ` +
			`"e2": "101.T2"}], "relations": [` +
			`{"head": "T2", "tail": "T1", "label": "CPR:3"}, {"head": "T2", "tail": "T1", "label": "CPR:4"}, ` +
			`{"head": "101.T3", "tail": "101.T5", "label": "CPR:3"}]}` + "\n" + `{"id": "202", "relations": []}`,
		"json map": `{"101": [["T2", "T1", "CPR:3"], ["T2", "T1", "CPR:4"], ["T3", "T5", "CPR:3"]], "202": []}`,
		"a2":       zipped("101.a2", relations),
		"brat": zipped("101.txt", strings.Replace(firstAbstract, "\n", "\n\n", 1), "101.ann",
			tabbed("T7→Gene 62 66→ABC1\n")+strings.ReplaceAll(relations, "T5", "T7")),
		"bioc": biocJSON(
			"",
			`{"infons": {"type": "CPR:3"}, "nodes": [{"refid": "T1", "role": "Arg2"}, {"refid": "T2", "role": "Arg1"}]},
			{"infons": {"type": "CPR:4"}, "nodes": [{"refid": "T2", "role": "Arg1"}, {"refid": "T1", "role": "Arg2"}]},
			{"infons": {"type": "CPR:3"}, "nodes": [{"refid": "T3", "role": "Arg1"}, {"refid": "T5", "role": "Arg2"}]}`,
		),
	}
}

func TestEveryFormOfADirectedRunIsReadTheSame(t *testing.T) {
	checkForms(t, abstractsFixture(corpus.Classification), directedForms(),
		"101 CPR:3 T2 T1", "101 CPR:4 T2 T1", "101 CPR:3 T3 T5")
}

func TestADirectionThatIsNotGivenComesFromTheTypesOfTrain(t *testing.T) {
	f := abstractsFixture(corpus.Classification)
	const byID = "101.T1-T2,CPR:4\n101.T3-T4,CPR:3\n202.T1-T2,none\n"
	checkForms(t, f, map[string]string{
		"ids": byID,
		"download": `{"id": "101", "relations": [], "pairs": [` +
			`{"id": "101.T1-T2", "e1": "101.T1", "e2": "101.T2", "label": "CPR:4"}, ` +
			`{"id": "101.T3-T4", "e1": "101.T3", "e2": "101.T4", "label": "CPR:3"}]}`,
	}, "101 CPR:4 T2 T1", "101 CPR:3 T3 T4")
	checkNotice(t, f.read(t, byID), "Read from e2 to e1: 1 relation with no direction")

	f.task.ArgumentTypes = nil
	checkRefusals(t, newFixture(f.task, f.split), []refusalCase{{byID, "write CPR:4(e1,e2) or CPR:4(e2,e1)"}})
}

func TestAWrongGuessIsScoredAndNeverRefused(t *testing.T) {
	f := abstractsFixture(corpus.Classification)
	run := f.read(t, tabbed("101→CPR:3→Arg1:T1→Arg2:T2\n101→CPR:3→Arg1:T1→Arg2:T5\n"+
		"101→CPR:3→Arg1:T1→Arg2:T1\n"))
	if got := f.counts(run.Answers); got != [3]int{0, 3, 0} {
		t.Errorf("counts %v", got)
	}
	checkNotice(
		t,
		run,
		"Scored as written: 1 relation between types of mention that train and dev relate only the other",
	)
	if s := run.Summary; s.Covered != 1 || s.Total != 2 || s.Unit != "documents" || len(s.Labels) != 2 {
		t.Errorf("summary %+v", s)
	}
}

func TestOnlyARunThatGoesThroughThePairsCanBeCutShort(t *testing.T) {
	f := abstractsFixture(corpus.Classification)
	if run := f.read(t, "101.T3-T4,CPR:3\n"); run.Suspect != "" || len(run.Notices) > 0 {
		t.Errorf("a run of positives gets %q %q", run.Suspect, run.Notices)
	}
	if run := f.read(t, "101.T1-T2,none\n101.T3-T4,CPR:3\n"); !strings.Contains(run.Suspect, "cut short") {
		t.Errorf("a run that stops gets %q", run.Suspect)
	}
}

func TestRefusalsOfRelations(t *testing.T) {
	f := abstractsFixture(corpus.Classification, scoring.WithLocator(func(id string) string { return "dev, as " + id }))
	line := tabbed("101→CPR:3→Arg1:T2→Arg2:T1\n")
	checkRefusals(t, f, []refusalCase{
		{tabbed("303→CPR:3→Arg1:T2→Arg2:T1\n"), `no document "303"; it belongs to dev, as 303`},
		{"101,T2,T1,CPR:3\n303,T2,T1,CPR:3\n", `no document "303"; it belongs to dev`},
		{tabbed("202→CPR:3→Arg1:T5→Arg2:T1\n"), `document "202" has no mention "T5"`},
		{"T2,T1,CPR:3\n", "names a mention only within a document"},
		{"101.T2,202.T2,CPR:3\n", "are in different documents"},
		{"101.T2,101.T1,CPR:3\n101.T2,101.T1,none\n", "this pair is none here, but CPR:3 on line 1"},
		{tabbed("101→CPR:3→Arg1:T2→Arg2:T1→CPR:4\n"), `"CPR:3" and "CPR:4" could both be the prediction`},
		{tabbed("101→CPR:3→Arg1:T2→Arg2:T1→0\n"), `"CPR:3" and "0" could both be the prediction`},
		{tabbed("101→CPR:3→Arg1:T2→Arg2:T1→Arg3:T3\n"), "a relation of three"},
		{"101.T1-T2,CPR:3(e1,e2),CPR:3(e2,e1)\n", "could both be the prediction"},
		{zipped("gold.tsv", line, "run.tsv", strings.Replace(line, "101", "202", 1)), "several files hold predictions"},
		{zipped("101.a2", tabbed("E1→Binding:T9 Theme:T1\n")), `"E1" is an event`},
		{zipped("101.a2", tabbed("R1→CPR:3 Arg1:T2 Arg2:T1\n"), "run.tsv", line), "could hold the predictions"},
		{
			zipped("101.ann", tabbed("T1→Gene 5 7→is\nR1→CPR:3 Arg1:T2 Arg2:T1\n")),
			`"T1" is not at the offsets of one mention`,
		},
		{`{"id": "101", "relations": [["T2", "T1", "CPR:3"]], ` +
			`"output": "none"}`, "could both be the prediction"},
	})
	f.task.MultiLabel = false
	checkRefusals(t, newFixture(f.task, f.split), []refusalCase{
		{directedForms()["chemprot"], "line 2: this pair is CPR:4 here, but CPR:3 on line 1"},
	})
}

func TestLinesOnWhatACorrectionRemovedAreLeftOutInEveryLayout(t *testing.T) {
	removed := scoring.WithRemoved([]string{"303", "101.T9"})
	for file, kind := range map[string]corpus.Kind{
		"303→CPR:3→Arg1:T2→Arg2:T1\n101→CPR:3→Arg1:T9→Arg2:T1\n": corpus.Classification,
		"303→CPR:3→D1→D2\n303→CPR:3→D1→D3\n101→CPR:3→D1→D2→No\n": corpus.DocumentRelations,
		"303,D1\n303,D2\n101,D1\n": corpus.Concepts,
		"303→0→4→ABC1→Gene\n303→5→7→is→Gene\n101→0→4→ABC1→Gene\n": corpus.Entities,
	} {
		checkNotice(
			t,
			abstractsFixture(kind, removed).read(t, tabbed(file)),
			"Left out: 2 lines on ids that a correction",
		)
	}
}

// semEvalFixture has a sentence for each pair, known by its number.
func semEvalFixture() fixture {
	task := corpus.Task{
		Name: "trial", Kind: corpus.Classification, Types: []string{"Cause-Effect", "Part-Whole"},
		Directed: true, Format: "semeval2010", Dialect: corpus.SemEval,
	}
	split := &corpus.Split{Name: corpus.Test}
	for _, id := range []string{"81", "82", "83"} {
		sentence := corpus.Sentence{ID: id, Text: "Rain and mud", Pairs: []corpus.Pair{{ID: id, E1: 0, E2: 1}}}
		sentence.Mentions = []corpus.Mention{{ID: id + ".e1", Spans: span(0, 4)}, {ID: id + ".e2", Spans: span(9, 12)}}
		split.Add(corpus.SentenceDocument{ID: id, Name: id, Sentences: []corpus.Sentence{sentence}}.Document(), nil)
	}
	return newFixture(task, split)
}

func semEvalForms() map[string]string {
	key := tabbed("81→Cause-Effect(e1,e2)\r\n82→Other\r\n83→Part-Whole(e2,e1)\r\n")
	const sentence = "\t\"<e1>Rain</e1> and <e2>mud</e2>\"\n"
	return map[string]string{
		"key":      key,
		"commas":   strings.ReplaceAll(key, "\t", ","),
		"spaces":   strings.NewReplacer("\t", " ", ",", ", ").Replace(key),
		"headings": tabbed("id→gold→pred\n") + strings.ReplaceAll(key, "\t", "\tOther\t"),
		"numbers in the text": tabbed(
			"index→sentence→label\n",
		) + strings.ReplaceAll(
			key,
			"\t",
			"\tIn 82 of 83 towns\t",
		),
		"json": `{"81": "Cause-Effect(e1,e2)", "82": "Other", "83": "Part-Whole(e2,e1)"}`,
		"full": "81" + sentence + "Cause-Effect(e1,e2)\nComment: Other\n\n82" + sentence + "Other\n\n" +
			"83\t\"<e2>Rain</e2> and <e1>mud</e1>\"\nPart-Whole(e1,e2)\n",
	}
}

func TestSemEval2010Runs(t *testing.T) {
	f := semEvalFixture()
	checkForms(t, f, semEvalForms(), "81 Cause-Effect e1 e2", "83 Part-Whole e2 e1")
	key := semEvalForms()["key"]
	if got := f.write(f.read(t, key).Answers); got != strings.ReplaceAll(key, "\r", "") {
		t.Errorf("wrote %q", got)
	}
	checkRefusals(t, f, []refusalCase{
		{"81\tCause-Effect\n", "write Cause-Effect(e1,e2) or Cause-Effect(e2,e1)"},
		{key + "81\tCause-Effect(e2,e1)\n", "line 4: this pair points the other way on line 1"},
		{key + "82\tCause-Effect(e2,e1)\n", "line 4: this pair is Cause-Effect here, but none on line 2"},
		{"81\tOther\n82\tCause-Effect(e1,e2)\tCause-Effect(e2,e1)\n", "could both be the prediction"},
		{"81\tOther\n11\tCause-Effect(e1,e2)\n", `line 2: the test split of trial has no pair "11"`},
	})
}

func TestAnEditorsFilesBesideARunAreNoRuns(t *testing.T) {
	f, clean := tinyFixture(corpus.Classification), expand(official)
	older := strings.Replace(clean, "effect", "int", 1)
	checkForms(t, f, map[string]string{
		"backup":       zipped("run.txt.bak", older, "run.txt", clean),
		"lock":         zipped("run/~$run.csv", "\x05owner\x00\x00"+older, "run/run.csv", clean),
		"backup alone": zipped("run.bak", clean, "notes.txt", "Our best."),
		"mentions":     zipped("first.ann", "T1\tdrug 0 7\tβ-Zorin\n", "run.txt", clean),
	}, f.statements(f.read(t, clean).Answers)...)
	if run := f.read(t, zipped("~$run.csv", "\x05owner\x00", "run.csv", clean)); len(run.Notices) > 0 {
		t.Errorf("notices %q", run.Notices)
	}
}

func FuzzReadRelations(f *testing.F) {
	seeds := directedForms()
	for name, seed := range semEvalForms() {
		seeds["semeval "+name] = seed
	}
	fuzzFixtures(f, seeds, abstractsFixture(corpus.Classification), semEvalFixture())
}
