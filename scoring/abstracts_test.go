package scoring_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

const firstAbstract = "ABC1 is blocked by Zorin.\nVelkan raises subunit B. Alpha and ABC1."

// twoAbstracts is running text with no gold relations. Its mention 101.T4 crosses a cut.
func twoAbstracts() *corpus.Split {
	split := &corpus.Split{Name: corpus.Test}
	add := func(id, text string, pairs []corpus.Pair, mentions ...corpus.Mention) {
		doc := corpus.Document{ID: id, Name: id, Text: text, Pairs: pairs, Mentions: mentions}
		for i, bounds := range corpus.SplitSentences(text) {
			doc.Bounds = append(doc.Bounds, corpus.SentenceBounds{ID: id + ".s" + string(rune('0'+i)), Span: bounds})
		}
		for i := range mentions {
			m := &mentions[i]
			m.ID, m.Text = id+".T"+string(rune('1'+i)), text[m.Spans[0].Start:m.Spans[0].End]
			m.Sentence = doc.SentenceAt(m.Spans[0].Start)
		}
		split.Add(doc, nil)
	}
	chemical := func(start, end int) corpus.Mention { return corpus.Mention{Spans: span(start, end), Type: "Chemical"} }
	gene := func(start, end int) corpus.Mention { return corpus.Mention{Spans: span(start, end), Type: "Gene"} }
	add("101", firstAbstract, []corpus.Pair{{ID: "101.T1-T2", E1: 0, E2: 1}, {ID: "101.T3-T4", E1: 2, E2: 3}},
		gene(0, 4), chemical(19, 24), chemical(26, 32), gene(40, 56), gene(61, 65))
	add("202", "Quarin and DEF3.\n"+
		"Nothing.", []corpus.Pair{{ID: "202.T1-T2", E1: 0, E2: 1}}, chemical(0, 6), gene(11, 15))
	return split
}

func abstractsTask(kind corpus.Kind) corpus.Task {
	task := corpus.Task{Name: "trial", Kind: kind, Dialect: corpus.SemEval, RunningText: true, LabelsChosen: true}
	task.Types, task.Ignored = []string{"Chemical", "Gene"}, []string{"Species"}
	if kind.AsksRelations() {
		task.Types, task.Ignored = []string{"CPR:3", "CPR:4"}, []string{"CPR:2"}
		task.MentionTypes = []string{"Chemical", "Gene"}
		task.ArgumentTypes = [][2]string{{"Chemical", "Gene"}}
		task.Novelty = kind.RelatesConcepts()
		task.Directed, task.AnyPair, task.MultiLabel = !task.Novelty, !task.Novelty, !task.Novelty
	}
	return task
}

func abstractsFixture(kind corpus.Kind, options ...scoring.Option) fixture {
	return newFixture(abstractsTask(kind), twoAbstracts(), options...)
}

// tabbed keeps the tests' files readable: → stands for a tab.
func tabbed(text string) string { return strings.ReplaceAll(text, "→", "\t") }

// checkForms holds each form of a run to the same statements, as fixture.statements words them.
func checkForms(t *testing.T, f fixture, forms map[string]string, want ...string) {
	t.Helper()
	slices.Sort(want)
	for name, file := range forms {
		t.Run(name, func(t *testing.T) {
			run := f.read(t, file)
			if got := f.statements(run.Answers); !slices.Equal(got, want) || run.Suspect != "" {
				t.Errorf("read as %s: %q %s", run.Summary.Layout, got, run.Suspect)
			}
		})
	}
}

func checkNotice(t *testing.T, run *scoring.Run, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(run.Notices, "\n"), want) {
		t.Errorf("the notices are %q, without %q", run.Notices, want)
	}
}

// biocXML and biocJSON wrap annotations of document 101.
func biocXML(annotations string) string {
	return "<collection><document><id>101</id><passage><offset>0</offset><text>" + firstAbstract + "</text>\n" +
		annotations + "</passage></document></collection>"
}

func biocJSON(annotations, relations string) string {
	return `{"documents": [{"id": "101", "passages": [{"offset": 0, "annotations": [` + annotations + `]}],
		"relations": [` + relations + `]}]}`
}
