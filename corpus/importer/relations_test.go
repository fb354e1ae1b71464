package importer

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

// describeRelations lists each relation by the text of its mentions, or by its concepts.
func describeRelations(split *corpus.Split) string {
	var all []string
	for d, doc := range split.Documents {
		for _, r := range split.Relations[d] {
			head, tail := r.Head.Concept, r.Tail.Concept
			if !r.OfConcepts() {
				head, tail = doc.Mentions[r.Head.Mention].Text, doc.Mentions[r.Tail.Mention].Text
			}
			text := fmt.Sprintf("%s>%s=%s", head, tail, r.Label)
			if r.Novel {
				text += "!"
			}
			all = append(all, text)
		}
	}
	return strings.Join(all, " ")
}

// bratSplit has a document for each name, with the mentions A, B and, in a second sentence, C.
func bratSplit(relations string, names ...string) Source {
	const mentions = "T1\tP 0 1\tA\nT2\tQ 2 3\tB\n"
	var files []string
	for _, name := range names {
		files = append(files, name+".txt", "A B in "+name+". C too, in "+name+".")
		files = append(files, name+".ann", mentions+"T3\tQ 10 11\tC\n"+relations)
	}
	return filesOf(files...)
}

const (
	forwards  = "R1\tbinds Arg1:T1 Arg2:T2\n"
	backwards = "R2\tbinds Arg1:T2 Arg2:T1\n"
	second    = "R3\tblocks Arg1:T1 Arg2:T2\n"
	across    = "R4\tbinds Arg1:T1 Arg2:T3\n"
)

func TestRelationsAreKeptAsTrainShowsThem(t *testing.T) {
	yes, no := new(true), new(false)
	type traits struct{ directed, multiLabel, anyPair bool }
	for _, c := range []struct {
		name, train, test string
		options           Options
		want              traits
		gold              string
		lost              Check
	}{
		{"plain", forwards, forwards, Options{}, traits{}, "A>B=binds", ""},
		{"directed", backwards, backwards, Options{}, traits{true, false, true}, "B>A=binds", ""},
		{"both ways", forwards + backwards, backwards + forwards, Options{}, traits{true, true, true},
			"A>B=binds B>A=binds", ""},
		{"two labels", forwards + second, second + forwards + forwards, Options{}, traits{false, true, true},
			"A>B=binds A>B=blocks", ""},
		{"across", across, across + forwards, Options{}, traits{false, false, true}, "A>B=binds A>C=binds", ""},
		{"two labels in detection", forwards + second, forwards + second, Options{Kind: corpus.Detection}, traits{},
			"A>B=true", ""},
		{"direction turned off", backwards, backwards + forwards, Options{Directed: no}, traits{}, "A>B=binds", ""},
		{"direction turned on", forwards, backwards, Options{Directed: yes}, traits{true, false, true},
			"B>A=binds", ""},
		{"labels turned on", second, forwards + second, Options{MultiLabel: yes}, traits{false, true, true},
			"A>B=binds A>B=blocks", ""},
		{"labels turned off", forwards + second, second + forwards, Options{MultiLabel: no}, traits{},
			"A>B=blocks", MultiLabel},
		{"directed in test alone", forwards, backwards, Options{}, traits{}, "A>B=binds", Directed},
		{"two labels in test alone", forwards, forwards + second, Options{}, traits{}, "A>B=binds", MultiLabel},
		{"across in test alone", forwards, forwards + across, Options{}, traits{}, "A>B=binds", CrossSentence},
	} {
		train, test := bratSplit(c.train, "a", "b"), bratSplit(c.test, "c")
		_, _, audit, err := Import(train, test, c.options)
		if (c.lost == "") != (err == nil) || err != nil && (!errors.Is(err, ErrLoss) || audit.Count(c.lost) == 0) {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		c.options.AcceptLoss = true
		imported, task, _, _ := Import(train, test, c.options)
		got := traits{task.Directed, task.MultiLabel, task.AnyPair}
		if got != c.want || describeRelations(imported.Test) != c.gold || imported.Test.Check() != nil {
			t.Errorf("%s gives %+v and %s", c.name, got, describeRelations(imported.Test))
		}
		if ids := pairIDs(imported.Test); ids != "c.T1-T2" || imported.Test.Documents[0].Pairs[0].E1 != 0 {
			t.Errorf("%s has the pairs %s", c.name, ids)
		}
	}
}

// A server must not take unchanged files for edited ones because it once kept less of them.
func TestASplitThatLostRelationsIsNotTakenForEdited(t *testing.T) {
	all := forwards + backwards + second + across
	lossy, _, err := importTest(bindingTask(), bratSplit(all, "c"), true)
	if err != nil {
		t.Fatal(err)
	}
	c, _, _, err := Import(bratSplit(all, "a", "b"), bratSplit(forwards+second+across, "c"), Options{})
	if err != nil || Compare(lossy, c.Test) != Unsure {
		t.Errorf("%v, %+v", err, c)
	}
}

func TestSomeDirectedRelationsWaitToBeSettled(t *testing.T) {
	line := func(document string) string {
		return pairsLine(document, `"label":"binds"`, `"label":"blocks","directed":true`, `"label":"none"`)
	}
	train, test := filesOf("a.jsonl", line("one")+line("two")), filesOf("b.jsonl", line("three"))
	if _, _, _, err := Import(train, test, Options{}); !strings.Contains(fmt.Sprint(err), `set "directed"`) {
		t.Error(err)
	}
	_, task, _, err := Import(train, test, Options{Directed: new(true)})
	if err != nil || !task.Directed || task.AnyPair {
		t.Errorf("%v, %+v", err, task)
	}
}

func TestWhereAnyPairMayBeNamedTheTestsListHasNoSay(t *testing.T) {
	task := bindingTask()
	task.AnyPair = true
	for _, labels := range [][]string{{"binds"}, {"binds", "none"}, {"none", "binds", "none"}} {
		split, _, err := importTest(task, filesOf("a.jsonl", labelledLine("d", labels...)), false)
		if err != nil || pairIDs(split) != "a-b a-c b-c" {
			t.Errorf("%q: %v, %+v", labels, err, split)
		}
	}
}

func TestANegativeBesideARelationIsALoss(t *testing.T) {
	source := lines(`{"e1":"a"`, `{"e1":"a","e2":"c","label":"none"},{"e1":"a"`)
	if _, audit, err := importTest(bindingTask(), source, false); !errors.Is(err, ErrLoss) || audit.Count(Denied) != 1 {
		t.Errorf("%v, %+v", err, audit)
	}
}

func TestEndToEndKeepsABratTextWhole(t *testing.T) {
	// The mention has a full stop in it, at which the text is cut all the same.
	const text = " Alpha binds Vit. K twice.\n\nC too."
	const annotations = "T1\tP 1 6\tAlpha\nT2\tQ 13 19\tVit. K\n" + forwards
	train := bratSplit(forwards, "a", "b")
	c, task, _, err := Import(train, filesOf("c.txt", text, "c.ann", annotations), Options{Kind: corpus.EndToEnd})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(task.Format, task.MentionTypes, task.ArgumentTypes)
	if got != "brat[P Q] [[P Q]]" || !task.Directed {
		t.Errorf("%+v", task)
	}
	doc := c.Test.Documents[0]
	if doc.Text != text || len(doc.Bounds) != 3 || doc.Mentions[1].Spans[0] != (corpus.Span{Start: 13, End: 19}) {
		t.Errorf("%+v", doc)
	}
	moved := strings.Replace(annotations, "13 19\tVit. K", "20 25\ttwice", 1)
	other, _, err := addTest(task, c, filesOf("c.txt", text, "c.ann", moved), false)
	if err != nil || !reflect.DeepEqual(other.Blind(task), c.Test.Blind(task)) {
		t.Errorf("%v, %+v", err, other)
	}
}

func TestRelabel(t *testing.T) {
	c, task, _, err := Import(bratSplit(backwards+second, "a", "b"), bratSplit(backwards+across, "c"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for lines, want := range map[string]string{
		"c.T1-T2 none":            "A>C=binds",
		"\nc.T1-T2 blocks(e1,e2)": "A>B=blocks A>C=binds",
		"c.T1-T2 blocks(e2,e1)\r\nc.T1-T2 binds(e1,e2)\nc.T1-T2 binds(e1,e2)": "A>B=binds B>A=blocks A>C=binds",
		"c.T1-T2 blocks": "line 1: write blocks(e1,e2) if it runs from the mention that comes first, " +
			"and else blocks(e2,e1)",
		"\nc.T1-T2 bends": "line 2: after the id, write one of binds, blocks, none",
		"c.T1-T3 none":    `line 1: the test split has no pair "c.T1-T3"`,
	} {
		split, err := relabel(task, c.Test, lines)
		got := fmt.Sprint(err)
		if err == nil {
			got = describeRelations(split)
		}
		if got != want {
			t.Errorf("%q gives %s", lines, got)
		}
	}
	if got := describeRelations(c.Test); got != "B>A=binds A>C=binds" {
		t.Errorf("the present split has become %s", got)
	}
	c, task, _, _ = Import(bratSplit(forwards, "a", "b"), bratSplit(forwards, "c"), Options{Kind: corpus.Detection})
	split, err := relabel(task, c.Test, "c.T1-T2 none\nc.T1-T2 interaction")
	if err != nil || !slices.Equal(split.PairLabels(), []corpus.Label{corpus.Untyped}) {
		t.Errorf("%v, %+v", err, split)
	}
}
