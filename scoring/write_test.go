package scoring_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
)

// statements lists what answers say that their task asks for, a line each, whatever their order and ids.
func (f fixture) statements(answers corpus.Answers) []string {
	var lines []string
	for d, a := range answers {
		id := f.split.Documents[d].ID
		name := func(argument corpus.Argument) string {
			if argument.Concept != "" {
				return argument.Concept
			}
			m := a.Mentions[argument.Mention]
			if f.task.GivesMentions() {
				return strings.TrimPrefix(m.ID, id+".")
			}
			return fmt.Sprintf("%v%s", m.Spans, m.Type)
		}
		for i := range a.Mentions {
			if f.task.Kind.AsksMentions() {
				lines = append(lines, id+" "+name(corpus.Argument{Mention: i}))
			}
		}
		for _, concept := range a.Concepts {
			lines = append(lines, id+" "+concept.ID)
		}
		for _, r := range a.Relations {
			line := fmt.Sprintf("%s %s %s %s", id, r.Label, name(r.Head), name(r.Tail))
			if r.Novel {
				line += " novel"
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

// counts are TP, FP and FN by the task's ranking measure.
func (f fixture) counts(answers corpus.Answers) [3]int {
	ranking := f.scorer.Count(answers).Score().Ranking()
	return [3]int{ranking.TP, ranking.FP, ranking.FN}
}

func (f fixture) checkWrittenBack(t *testing.T, answers corpus.Answers) *scoring.Run {
	t.Helper()
	file := f.write(answers)
	run := f.read(t, file)
	if !slices.Equal(f.statements(run.Answers), f.statements(answers)) {
		t.Errorf("written and read again, the answers differ:\n%.600s", file)
	}
	return run
}

func (f fixture) checkExampleRun(t *testing.T) {
	t.Helper()
	run := f.checkWrittenBack(t, scoring.ExampleAnswers(f.task, f.blind))
	if run.Suspect != "" || len(run.Notices) > 0 {
		t.Errorf("the example run gets %q %q", run.Suspect, run.Notices)
	}
}

// inventedFixtures has every kind, under each format that its corpus could have.
func inventedFixtures() map[string]fixture {
	fixtures := map[string]fixture{}
	entities := corpustest.EndToEnd()
	entities.Task.Kind, entities.Task.Types = corpus.Entities, entities.Task.MentionTypes
	for _, x := range append(corpustest.AllInvented(), entities) {
		formats := []string{"", "bioc-xml", "bioc-json"}
		if kind := x.Task.Kind; kind.AsksConcepts() || kind.RelatesConcepts() || !kind.AsksRelations() {
			formats = append(formats, "pubtator")
		}
		if kind := x.Task.Kind; kind.AsksMentions() || kind.GivesMentions() {
			formats = append(formats, "chemprot", "brat")
		}
		for _, own := range formats {
			x.Task.Format = own
			fixtures[string(x.Task.Kind)+" from "+own] = newFixture(x.Task, x.Test)
		}
	}
	// The same gold, as a corpus that lists its sentences has it.
	for _, x := range []corpustest.Invented{corpustest.Directed(), corpustest.EndToEnd()} {
		x.Task.RunningText, x.Task.Format = false, ""
		fixtures[string(x.Task.Kind)+" by sentence"] = newFixture(x.Task, x.Test)
	}
	return fixtures
}

func TestEveryKindsRunReadsBackAsWritten(t *testing.T) {
	for name, f := range inventedFixtures() {
		t.Run(name, func(t *testing.T) {
			if run := f.checkWrittenBack(t, f.split.Gold(f.task.Kind)); run.Suspect != "" {
				t.Errorf("the gold looks broken: %s", run.Suspect)
			}
			f.checkWrittenBack(t, f.blind.NoAnswers())
			f.checkExampleRun(t)
		})
	}
}

func TestTheExampleRunOfTheOlderKinds(t *testing.T) {
	for kind, want := range map[corpus.Kind]string{
		corpus.Detection: "$1.e0\t$1.e1\t0\n$1.e0\t$1.e2\t0\n$1.e1\t$1.e2\t0\n$2.e0\t$2.e1\t1\n",
		corpus.Classification: "$1|$1.e0|$1.e1|0|null\n$1|$1.e0|$1.e2|0|null\n$1|$1.e1|$1.e2|0|null\n" +
			"$2|$2.e0|$2.e1|1|mechanism\n",
		corpus.Entities: "$1|0-6|β-Zorin|drug\n",
	} {
		f := tinyFixture(kind)
		if got := f.write(scoring.ExampleAnswers(f.task, f.blind)); got != expand(want) {
			t.Errorf("%s:\n%s", kind, got)
		}
	}
}

func TestARunsFormatHasANameAndAnExtension(t *testing.T) {
	chemProt := abstractsTask(corpus.Classification)
	chemProt.Format = "chemprot"
	for want, task := range map[string]corpus.Task{
		"DDIExtraction 2011 .txt":       taskOf(corpus.Detection),
		"SemEval-2013 task 9.2 .txt":    taskOf(corpus.Classification),
		"SemEval-2013 task 9.1 .txt":    taskOf(corpus.Entities),
		"PubTator .pubtator":            abstractsTask(corpus.Concepts),
		"JSON Lines .jsonl":             abstractsTask(corpus.EndToEnd),
		"ChemProt or DrugProt TSV .tsv": chemProt,
	} {
		if got := scoring.RunFormat(task) + " " + scoring.RunExtension(task); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMentionsThatTagsCannotHoldAreWrittenWithOffsets(t *testing.T) {
	task := taskOf(corpus.Entities)
	task.Format = "bio"
	f := newFixture(task, tinySplit())
	answers := f.blind.NoAnswers()
	answers[1].Mentions = []corpus.Mention{{Spans: span(7, 18), Type: "drug"}}
	if got := f.write(answers); !strings.HasSuffix(got, "=Avoid\tO\ntolvex\tB-drug\nwith\tI-drug\n"+
		"quarin.\tO\n\n") {
		t.Errorf("wrote %q", got)
	}
	f.checkWrittenBack(t, answers)
	answers[1].Mentions = append(answers[1].Mentions, corpus.Mention{Spans: span(19, 25), Type: "drug"})
	f.checkWrittenBack(t, answers)
}
