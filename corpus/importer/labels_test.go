package importer

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

const threeMentions = `"mentions":[{"id":"a","spans":[{"start":0,"end":1}]},` +
	`{"id":"b","spans":[{"start":2,"end":3}]},{"id":"c","spans":[{"start":4,"end":5}]}]`

// pairsLine is a document "A B C" whose pairs a-b, a-c and b-c have these further keys. A pair with "" is not listed.
func pairsLine(document string, keys ...string) string {
	var pairs []string
	for i, ends := range []string{`"e1":"a","e2":"b"`, `"e1":"a","e2":"c"`, `"e1":"b","e2":"c"`}[:len(keys)] {
		if keys[i] != "" {
			pairs = append(pairs, "{"+ends+","+keys[i]+"}")
		}
	}
	const layout = `{"document":%q,"text":"A B C in %[1]s",%s,"pairs":[%s]}` + "\n"
	return fmt.Sprintf(layout, document, threeMentions, strings.Join(pairs, ","))
}

// labelledLine is pairsLine with labels alone.
func labelledLine(document string, labels ...string) string {
	keys := make([]string, len(labels))
	for i, label := range labels {
		keys[i] = fmt.Sprintf(`"label":%q`, label)
	}
	return pairsLine(document, keys...)
}

// importLabels imports a corpus in which every document has these labels.
func importLabels(options Options, labels ...string) (*corpus.Corpus, corpus.Task, *Audit, error) {
	train := labelledLine("one", labels...) + labelledLine("two", labels...)
	return Import(filesOf("train.jsonl", train), filesOf("test.jsonl", labelledLine("three", labels...)), options)
}

func TestTheVocabularyIsOfLabelKeys(t *testing.T) {
	seen := map[string]bool{}
	for _, word := range slices.Concat(corpus.NoRelationWords(), corpus.DoubtfulWords(), corpus.RelationWords()) {
		if corpus.LabelKey(word) != word || seen[word] {
			t.Errorf("%q is no key, or is listed twice", word)
		}
		seen[word] = true
	}
}

func TestWordsBecomeTheTasksLabels(t *testing.T) {
	for _, c := range []struct {
		words       string
		options     Options
		types, gold string
	}{
		{"effect,NA,No-Relation", Options{}, "effect", "effect,,"},
		{"effect,O,no interaction", Options{}, "effect", "effect,,"},
		{"Drug-Drug,drug_drug,n/a", Options{}, "drug_drug", "drug_drug,drug_drug,"},
		{"1,0,0.0", Options{}, "", "true,,"},
		{"1,2,0", Options{}, "1,2", "1,2,"},
		{"positive,inhibits,none", Options{}, "inhibits,positive", "positive,inhibits,"},
		{"pos,neg,neg", Options{None: []string{"NEG"}}, "", "true,,"},
		{"effect,advise,Other", Options{None: []string{"other"}}, "advise,effect", "effect,advise,"},
		{"effect,advise,Other", Options{Labels: []string{"effect"}}, "effect", "effect,,"},
		{"effect,Other,none", Options{Labels: []string{"effect", "Other"}}, "Other,effect", "effect,Other,"},
		{"effect,NA,none", Options{Labels: []string{"NA"}}, "NA", ",NA,"},
		{"effect,advise,none", Options{Kind: corpus.Detection, Labels: []string{"advise"}}, "", ",true,"},
		// Positives alone: a type that is left out is no listed negative.
		{"effect,advise", Options{Labels: []string{"effect"}}, "effect", "effect,,"},
		{"effect,Other", Options{Labels: []string{"effect"}}, "effect", "effect,,"},
	} {
		words := strings.Split(c.words, ",")
		imported, task, _, err := importLabels(c.options, words...)
		if err != nil {
			t.Errorf("%s with %+v: %v", c.words, c.options, err)
			continue
		}
		var want []corpus.Label
		for label := range strings.SplitSeq(c.gold, ",") {
			want = append(want, corpus.Label(label))
		}
		if strings.Join(task.Types, ",") != c.types || !slices.Equal(imported.Test.PairLabels(), want) {
			t.Errorf("%s with %+v gives %q and %q", c.words, c.options, task.Types, imported.Test.PairLabels())
		}
		checkRoundTrip(t, task, imported.Test)
		for _, source := range []Source{
			filesOf("test.jsonl", labelledLine("three", words...)),
			upload(corpustest.LabelledZip(task, format.XML, imported.Test)),
			upload(corpustest.LabelledZip(task, format.JSONL, imported.Test)),
		} {
			again, _, err := correct(task, imported.Test, source, false)
			if err != nil || !reflect.DeepEqual(again, imported.Test) {
				t.Errorf("%s with %+v, as a correction: %v, %+v", c.words, c.options, err, again)
			}
		}
	}
}

func TestTwoEncodingsOfAnAccentAreOneType(t *testing.T) {
	const composed, decomposed = "inhib\u00e9", "inhibe\u0301"
	imported, task, _, err := importLabels(Options{}, composed, decomposed, "none")
	if err != nil || !slices.Equal(task.Types, []string{composed}) {
		t.Fatalf("%v, %+q", err, task.Types)
	}
	if got := imported.Test.PairLabels(); !slices.Equal(got, []corpus.Label{composed, composed, corpus.None}) {
		t.Errorf("%+q", got)
	}
}

func TestADoubtfulWordStopsTheImportEvenAsAMinority(t *testing.T) {
	for _, word := range []string{"Other", "neg", "NEGATIVE", "-1"} {
		for _, kind := range []corpus.Kind{"", corpus.Detection, corpus.Classification} {
			_, _, audit, err := importLabels(Options{Kind: kind, AcceptLoss: true}, "effect", "none", word)
			if !errors.Is(err, ErrBlocked) || audit.Count(TypeAmbiguous) != 3 || !strings.Contains(err.Error(), word) {
				t.Errorf("%s in a task of %q: %v", word, kind, err)
			}
		}
	}
}

func TestChoicesThatCannotHoldAreRefused(t *testing.T) {
	for want, options := range map[string]Options{
		`labels has "efect", which no relation`: {Labels: []string{"efect"}},
		`labels has "effect", which no mention`: {Kind: corpus.Entities, Labels: []string{"effect"}},
		"both in none and in labels":            {None: []string{"Effect"}, Labels: []string{"effect"}},
		`labels cannot have "none"`:             {Labels: []string{"effect", "none"}},
		`none cannot have "true"`:               {None: []string{"true"}},
		"none is for relations":                 {Kind: corpus.Entities, None: []string{"x"}},
	} {
		if _, _, _, err := importLabels(options, "effect", "none"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTheTaskTellsNothingThatTestAloneHas(t *testing.T) {
	train := labelledLine("one", "Effect", "advise") + labelledLine("two", "Effect")
	test := labelledLine("three", "effect", "secret")
	_, task, _, err := Import(filesOf("a.jsonl", train), filesOf("b.jsonl", test), Options{Labels: []string{"effect"}})
	if err != nil || !task.LabelsChosen || fmt.Sprint(task.Ignored) != "[advise]" {
		t.Errorf("%v, %+v", err, task)
	}
	_, task, _, err = Import(filesOf("a.jsonl", train), filesOf("b.jsonl", labelledLine("three", "effect")), Options{})
	if err != nil || fmt.Sprint(task.Types) != "[Effect advise]" {
		t.Errorf("%v, %+v", err, task)
	}
}

func TestLabelsChooseMentionTypes(t *testing.T) {
	imported, task, audit, err := importCase("label-key", Options{Labels: []string{"drug"}})
	if err != nil {
		t.Fatal(err)
	}
	got := describeMentions(imported.Test)
	if got != "lumexide:drug zinc:drug" || fmt.Sprint(task.Ignored) != "[brand]" || audit.Count(LabelLeftOut) != 3 {
		t.Errorf("%s, %+v, %+v", got, task, audit)
	}
}
