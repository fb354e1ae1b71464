package scoring_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// The mentions of abstract, by their index.
const (
	zorin = iota
	krx
	dorvase
	zn
	melt
)

// abstract is a running text of three sentences. ZN is another name of β-Zorin.
func abstract() corpus.Document {
	mention := func(n, start, end, sentence int, text, kind, concept string) corpus.Mention {
		return corpus.Mention{
			ID: fmt.Sprint("7.T", n), Spans: span(start, end), Sentence: sentence, Text: text, Type: kind,
			Concepts: []string{concept},
		}
	}
	bounds := func(n, start, end int) corpus.SentenceBounds {
		return corpus.SentenceBounds{ID: fmt.Sprint("7.s", n), Span: corpus.Span{Start: start, End: end}}
	}
	return corpus.Document{
		ID: "7", Name: "7", Text: "β-Zorin blocks KRX and Dorvase. ZN was safe. MELT rose.",
		Bounds: []corpus.SentenceBounds{bounds(0, 0, 31), bounds(1, 32, 44), bounds(2, 45, 55)},
		Mentions: []corpus.Mention{
			mention(1, 0, 7, 0, "β-Zorin", "Chemical", "C1"),
			mention(2, 15, 18, 0, "KRX", "Gene", "G1"),
			mention(3, 23, 30, 0, "Dorvase", "Gene", "G2"),
			mention(4, 32, 34, 1, "ZN", "Chemical", "C1"),
			mention(5, 45, 49, 2, "MELT", "Gene", "G3"),
		},
	}
}

func abstractTask(kind corpus.Kind) corpus.Task {
	task := corpus.Task{Name: "trial", Kind: kind, Types: []string{"up", "down"}, RunningText: true, Format: "pubtator"}
	switch kind {
	case corpus.Concepts, corpus.Entities:
		task.Types = []string{"Chemical", "Gene"}
	case corpus.DocumentRelations:
		task.AnyPair, task.MultiLabel, task.Novelty = true, true, true
	default:
		task.AnyPair, task.MultiLabel, task.Directed = true, true, true
		task.MentionTypes = []string{"Chemical", "Gene"}
	}
	return task
}

func arrow(head, tail int, label corpus.Label) corpus.Relation {
	return corpus.PairIndex{}.Relate(head, tail, label, true)
}

func link(head, tail string, label corpus.Label, novel bool) corpus.Relation {
	r := corpus.RelateConcepts(head, tail, label, false)
	r.Novel = novel
	return r
}

func splitOf(doc corpus.Document, gold ...corpus.Relation) *corpus.Split {
	split := &corpus.Split{Name: corpus.Test}
	split.Add(doc, gold)
	return split
}

func directedGold() *corpus.Split {
	return splitOf(abstract(),
		arrow(zorin, krx, "up"), arrow(zorin, krx, "down"), arrow(zorin, dorvase, "down"), arrow(zn, melt, "up"))
}

func conceptGold() *corpus.Split {
	return splitOf(abstract(),
		link("C1", "G1", "down", true), link("C1", "G2", "down", false), link("C1", "G3", "up", true))
}

func countOne(task corpus.Task, gold *corpus.Split, run corpus.Annotations) *scoring.Table {
	return scoring.NewScorer(task, gold).Count(corpus.Answers{run})
}

// wantLines compares each measure's TP, FP and FN.
func wantLines(t *testing.T, table *scoring.Table, want string) {
	t.Helper()
	var got []string
	for _, line := range table.Score().Lines() {
		got = append(got, fmt.Sprintf("%s %d %d %d", line.Name, line.TP, line.FP, line.FN))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, ", "), want)
	}
}

// wantErrors compares all that each mistake shows, with its marks in brackets.
func wantErrors(t *testing.T, table *scoring.Table, want ...string) {
	t.Helper()
	var got []string
	for _, m := range table.Errors(scoring.Filter{}) {
		line := fmt.Sprintf("%s %s %s/%s <%s> <%s> ", m.Kind, m.ID, m.Gold, m.Predicted, m.First, m.Second)
		for _, s := range m.Segments {
			if s.Mark == "" {
				line += s.Text
			} else {
				line += fmt.Sprintf("[%s %s]", s.Mark, s.Text)
			}
		}
		got = append(got, strings.TrimSuffix(line+" # "+m.Note, " # "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestDirectedRelationsWithSeveralLabels(t *testing.T) {
	task := abstractTask(corpus.Classification)
	table := countOne(task, directedGold(), corpus.Annotations{
		Mentions:  abstract().Mentions,
		Relations: []corpus.Relation{arrow(zorin, krx, "down"), arrow(dorvase, zorin, "down"), arrow(zn, melt, "down")},
	})
	wantLines(t, table, "classification 1 2 3, detection 2 1 1")
	score := table.Score()
	if score.ByType["down"] != scoring.NewMeasures(1, 2, 1) || score.ByType["up"] != scoring.NewMeasures(0, 0, 2) {
		t.Errorf("by type: %+v", score.ByType)
	}
	if stored := string(must(json.Marshal(score))); strings.Contains(stored, `"tn"`) {
		t.Errorf("true negatives in %s", stored)
	}
	wantErrors(t, table,
		"false-negative 7.T1|7.T2 up/none <β-Zorin> <KRX> [e1 β-Zorin] blocks [e2 KRX] and Dorvase.",
		"wrong-direction 7.T1|7.T3 down/down <β-Zorin> <Dorvase> [e1 β-Zorin] blocks KRX and [e2 Dorvase]. # "+
			"In the gold it goes from “β-Zorin” to “Dorvase”; the run has it the other way.",
		"wrong-type 7.T4|7.T5 up/down <ZN> <MELT> [e1 ZN] was safe. [e2 MELT] rose.")
	if got := fmt.Sprint(table.Confusion()); got != "{[up down none] [[0 1 1] [0 1 1] [0 1 0]]}" {
		t.Errorf("confusion %s", got)
	}
	var exported strings.Builder
	must(0, scoring.WriteErrors(&exported, task, table.Errors(scoring.Filter{Kind: scoring.WrongDirection})))
	if text := exported.String(); !strings.Contains(text, ",note\n") || !strings.HasSuffix(text, "the other way.\n") {
		t.Errorf("exported %s", text)
	}
}

func TestAListedPairInTheWrongDirectionIsOneWrongAnswer(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	f.task.Directed = true
	answers := f.split.Gold(f.task.Kind)
	turned := answers[0].Relations[0]
	turned.Head, turned.Tail = turned.Tail, turned.Head
	answers[0].Relations = []corpus.Relation{turned}
	got := scoring.NewScorer(f.task, f.split).Count(answers).Score().Classification
	if got.Measures != scoring.NewMeasures(1, 1, 1) || *got.TN != 2 || *got.Accuracy != 0.75 {
		t.Errorf("got %+v, TN %d, accuracy %v", got.Measures, *got.TN, *got.Accuracy)
	}
	if undirected := f.scorer.Count(answers).Ranking(); undirected.F1 != 1 {
		t.Errorf("without direction it scores %+v", undirected)
	}
}

func TestConceptsAreScoredByTheirIDs(t *testing.T) {
	table := countOne(abstractTask(corpus.Concepts), splitOf(abstract()), corpus.Annotations{
		Mentions: []corpus.Mention{{Spans: span(39, 43), Concepts: []string{"X1"}}},
		Concepts: []corpus.Concept{{ID: "G1"}, {ID: "G2", Type: "Chemical"}, {ID: "G3"}, {ID: "X1"}, {ID: "X2"}},
	})
	wantLines(t, table, "concepts 3 2 1")
	const first = "β-Zorin blocks KRX and Dorvase. "
	wantErrors(t, table,
		"false-negative 7|C1 concept/none <β-Zorin (C1)> <> "+
			"[gold β-Zorin] blocks KRX and Dorvase. [gold ZN] was safe. MELT rose.",
		"false-positive 7|X1 none/concept <> <safe (X1)> "+first+"ZN was [predicted safe]. MELT rose.",
		"false-positive 7|X2 none/concept <> <X2> "+first+"ZN was safe. MELT rose.")
	if got := ids(table.Errors(scoring.Filter{Word: "x2"})); got != "7|X2" {
		t.Errorf("the filter by id keeps %s", got)
	}
}

func TestRelationsOfConcepts(t *testing.T) {
	task := abstractTask(corpus.DocumentRelations)
	run := corpus.Annotations{Relations: []corpus.Relation{
		link("G1", "C1", "down", false), link("C1", "G2", "down", false), link("C1", "G2", "up", false),
		link("G3", "X1", "up", true),
	}}
	table := countOne(task, conceptGold(), run)
	wantLines(t, table, "classification 2 2 1, detection 2 1 1, novelty 1 3 2")
	wantErrors(t, table,
		"wrong-novelty 7|C1|G1 down/down <β-Zorin (C1)> <KRX (G1)> "+
			"[e1 β-Zorin] blocks [e2 KRX] and Dorvase. [e1 ZN] was safe. MELT rose. # "+
			"It is novel in the gold, but not in the run.",
		"false-positive 7|C1|G2 none/up <β-Zorin (C1)> <Dorvase (G2)> "+
			"[e1 β-Zorin] blocks KRX and [e2 Dorvase]. [e1 ZN] was safe. MELT rose.",
		"false-negative 7|C1|G3 up/none <β-Zorin (C1)> <MELT (G3)> "+
			"[e1 β-Zorin] blocks KRX and Dorvase. [e1 ZN] was safe. [e2 MELT] rose.",
		"false-positive 7|G3|X1 none/up <MELT (G3)> <X1> β-Zorin blocks KRX and Dorvase. ZN was safe. [e1 MELT] rose.")
	if hard := hardest(1, storedTable(task, conceptGold(), corpus.Answers{run})); len(hard) != 3 {
		t.Errorf("novelty does not rank, yet the hardest are %+v", hard)
	}
	distances := table.Slices()[1].Slices
	if len(distances) != 2 || distances[0].Measures != scoring.NewMeasures(2, 1, 1) ||
		distances[1].Name != "not mentioned" {
		t.Errorf("by distance: %+v", distances)
	}

	task.Novelty = false
	wantLines(t, countOne(task, conceptGold(), run), "classification 2 2 1, detection 2 1 1")
}

func TestEndToEnd(t *testing.T) {
	found := func(start, end int, kind string) corpus.Mention {
		return corpus.Mention{Spans: span(start, end), Type: kind}
	}
	// Dorvase has the wrong type, and MELT one letter too few.
	table := countOne(abstractTask(corpus.EndToEnd), directedGold(), corpus.Annotations{
		Mentions: []corpus.Mention{
			found(45, 48, "Gene"), found(32, 34, "Chemical"), found(23, 30, "Chemical"), found(15, 18, "Gene"),
			found(0, 7, "Chemical"),
		},
		Relations: []corpus.Relation{arrow(4, 3, "up"), arrow(4, 3, "down"), arrow(4, 2, "down"), arrow(1, 0, "up")},
	})
	wantLines(t, table, "classification 2 2 2, boundaries 3 1 1, strict 3 2 2, exact 4 1 1, partial 4 1 1, type 4 1 1")
	const first = "<β-Zorin> <Dorvase> [e1 β-Zorin] blocks KRX and [e2 Dorvase]. # "
	wantErrors(t, table,
		"false-positive 7|0-7|23-30 none/down "+first+"The gold gives “Dorvase” the type Gene, not the type Chemical.",
		"false-negative 7|0-7|23-30 down/none "+first+"The run gives “Dorvase” the type Chemical, not the type Gene.",
		"false-positive 7|32-34|45-48 none/up <ZN> <MEL> [e1 ZN] was safe. [e2 MEL]T rose. # "+
			"The gold has no mention with the span of “MEL”.",
		"false-negative 7|32-34|45-49 up/none <ZN> <MELT> [e1 ZN] was safe. [e2 MELT] rose. # "+
			"The run has no mention with the span of “MELT”.")
}

func TestAMentionMayRunOverOneOfOurCuts(t *testing.T) {
	gold := abstract()
	gold.Mentions = gold.Mentions[zn : zn+1]
	run := corpus.Annotations{Mentions: []corpus.Mention{{Spans: span(23, 34), Type: "Chemical"}}}
	table := countOne(abstractTask(corpus.Entities), splitOf(gold), run)
	wantLines(t, table, "strict 0 1 1, exact 0 1 1, partial 0 1 1, type 1 0 0")
	wantErrors(t, table, "wrong-span 7|32-34 Chemical/Chemical <ZN> <Dorvase. ZN> "+
		"β-Zorin blocks KRX and [predicted Dorvase. ][both ZN] was safe.")
}

func TestAVeryLongPassageKeepsItsMarksAndLosesTheRest(t *testing.T) {
	doc := abstract()
	doc.Text += strings.Repeat(" Nothing élse.", 1000)
	table := countOne(abstractTask(corpus.Concepts), splitOf(doc), corpus.Annotations{})
	text := table.Errors(scoring.Filter{})[0].Sentence()
	if !strings.HasPrefix(text, abstract().Text) || !strings.Contains(text, " … ") || len(text) > 400 {
		t.Errorf("the passage is %.500s", text)
	}
}

func TestCorrectionsOfEachKind(t *testing.T) {
	summary := func(kind corpus.Kind, before, after *corpus.Split) string {
		diff := scoring.DiffGold(abstractTask(kind), before, after)
		var changed []string
		for _, c := range diff.Changed {
			changed = append(changed, c.ID+": "+c.Old+" > "+c.New)
		}
		return fmt.Sprint(changed, " -", diff.Removed, " +", diff.Added, " retired", diff.Retired, " moved", diff.Moved)
	}
	edited := func(edit func(*corpus.Document)) *corpus.Split {
		doc := abstract()
		edit(&doc)
		return splitOf(doc)
	}
	plain := splitOf(abstract())
	turned := splitOf(abstract(), arrow(zorin, krx, "up"), arrow(zorin, krx, "down"), arrow(dorvase, zorin, "down"))
	const turn = "down from the first to the second > down from the second to the first]"
	for _, c := range []struct {
		kind          corpus.Kind
		before, after *corpus.Split
		want          string
	}{
		{corpus.Classification, directedGold(), turned, "[7.T1|7.T3: " + turn + " -[7.T4|7.T5] +[] retired[] moved[]"},
		{corpus.EndToEnd, directedGold(), turned, "[7|0-7|23-30: " + turn + " -[7|32-34|45-49] +[] retired[] moved[]"},
		{
			corpus.DocumentRelations, conceptGold(),
			splitOf(abstract(), link("C1", "G1", "down", false), link("C1", "G2", "down", false),
				link("G1", "G3", "up", true)),
			"[7|C1|G1: down, novel > down] -[7|C1|G3] +[7|G1|G3] retired[] moved[]",
		},
		{
			corpus.Concepts, plain, edited(func(d *corpus.Document) { d.Mentions[melt].Concepts = []string{"G4"} }),
			"[] -[7|G3] +[7|G4] retired[] moved[]",
		},
		{
			corpus.Classification, plain, edited(func(d *corpus.Document) { d.Mentions[zorin].Spans = span(2, 7) }),
			"[] -[] +[] retired[] moved[]",
		},
		{
			corpus.Classification, plain, edited(func(d *corpus.Document) {
				d.Mentions = slices.Delete(d.Mentions, zn, zn+1)
				d.Mentions[zn].ID = "7.T4"
			}),
			"[] -[] +[] retired[7.T5] moved[7.T4]",
		},
		{
			corpus.EndToEnd, plain,
			edited(func(d *corpus.Document) { d.Text = strings.Replace(d.Text, "rose", "fell", 1) }),
			"[] -[] +[] retired[] moved[7 7.s2]",
		},
	} {
		if got := summary(c.kind, c.before, c.after); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.kind, got, c.want)
		}
	}
}
