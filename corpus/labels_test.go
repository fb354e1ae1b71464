package corpus

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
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
	const format = `{"document":%q,"text":"A B C in %[1]s",%s,"pairs":[%s]}` + "\n"
	return fmt.Sprintf(format, document, threeMentions, strings.Join(pairs, ","))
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
func importLabels(options ImportOptions, labels ...string) (*Corpus, Task, *Audit, error) {
	train := labelledLine("one", labels...) + labelledLine("two", labels...)
	return Import(filesOf("train.jsonl", train), filesOf("test.jsonl", labelledLine("three", labels...)), options)
}

func TestTheVocabularyIsOfLabelKeys(t *testing.T) {
	seen := map[string]bool{}
	for _, word := range slices.Concat(NoRelationWords(), DoubtfulWords(), RelationWords()) {
		if LabelKey(word) != word || seen[word] {
			t.Errorf("%q is no key, or is listed twice", word)
		}
		seen[word] = true
	}
}

func TestWordsBecomeTheTasksLabels(t *testing.T) {
	for _, c := range []struct {
		words       string
		options     ImportOptions
		types, gold string
	}{
		{"effect,NA,No-Relation", ImportOptions{}, "effect", "effect,,"},
		{"effect,O,no interaction", ImportOptions{}, "effect", "effect,,"},
		{"Drug-Drug,drug_drug,n/a", ImportOptions{}, "drug_drug", "drug_drug,drug_drug,"},
		{"1,0,0.0", ImportOptions{}, "", "true,,"},
		{"1,2,0", ImportOptions{}, "1,2", "1,2,"},
		{"positive,inhibits,none", ImportOptions{}, "inhibits,positive", "positive,inhibits,"},
		{"pos,neg,neg", ImportOptions{None: []string{"NEG"}}, "", "true,,"},
		{"effect,advise,Other", ImportOptions{None: []string{"other"}}, "advise,effect", "effect,advise,"},
		{"effect,advise,Other", ImportOptions{Labels: []string{"effect"}}, "effect", "effect,,"},
		{"effect,Other,none", ImportOptions{Labels: []string{"effect", "Other"}}, "Other,effect", "effect,Other,"},
		{"effect,NA,none", ImportOptions{Labels: []string{"NA"}}, "NA", ",NA,"},
		{"effect,advise,none", ImportOptions{Kind: Detection, Labels: []string{"advise"}}, "", ",true,"},
		// Positives alone: a type that is left out is no listed negative.
		{"effect,advise", ImportOptions{Labels: []string{"effect"}}, "effect", "effect,,"},
		{"effect,Other", ImportOptions{Labels: []string{"effect"}}, "effect", "effect,,"},
	} {
		words := strings.Split(c.words, ",")
		corpus, task, _, err := importLabels(c.options, words...)
		if err != nil {
			t.Errorf("%s with %+v: %v", c.words, c.options, err)
			continue
		}
		var want []Label
		for label := range strings.SplitSeq(c.gold, ",") {
			want = append(want, Label(label))
		}
		if strings.Join(task.Types, ",") != c.types || !slices.Equal(corpus.Test.Labels, want) {
			t.Errorf("%s with %+v gives %q and %q", c.words, c.options, task.Types, corpus.Test.Labels)
		}
		checkRoundTrip(t, task, corpus.Test)
		for _, source := range []Source{
			filesOf("test.jsonl", labelledLine("three", words...)),
			upload(labelledZip(task, XML, corpus.Test)),
			upload(labelledZip(task, JSONL, corpus.Test)),
		} {
			again, _, err := ImportCorrection(task, corpus.Test, source, false)
			if err != nil || !reflect.DeepEqual(again, corpus.Test) {
				t.Errorf("%s with %+v, as a correction: %v, %+v", c.words, c.options, err, again)
			}
		}
	}
}

func TestADoubtfulWordStopsTheImportEvenAsAMinority(t *testing.T) {
	for _, word := range []string{"Other", "neg", "NEGATIVE", "-1"} {
		for _, kind := range []Kind{"", Detection, Classification} {
			_, _, audit, err := importLabels(ImportOptions{Kind: kind, AcceptLoss: true}, "effect", "none", word)
			if !errors.Is(err, ErrBlocked) || audit.Count(TypeAmbiguous) != 3 || !strings.Contains(err.Error(), word) {
				t.Errorf("%s in a task of %q: %v", word, kind, err)
			}
		}
	}
}

func TestChoicesThatCannotHoldAreRefused(t *testing.T) {
	for want, options := range map[string]ImportOptions{
		`labels has "efect", which no relation`: {Labels: []string{"efect"}},
		`labels has "effect", which no mention`: {Kind: Entities, Labels: []string{"effect"}},
		"both in none and in labels":            {None: []string{"Effect"}, Labels: []string{"effect"}},
		`labels cannot have "none"`:             {Labels: []string{"effect", "none"}},
		`none cannot have "true"`:               {None: []string{"true"}},
		"none is for relations":                 {Kind: Entities, None: []string{"x"}},
	} {
		if _, _, _, err := importLabels(options, "effect", "none"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTheTaskTellsNothingThatTestAloneHas(t *testing.T) {
	train := labelledLine("one", "Effect", "advise") + labelledLine("two", "Effect")
	test := labelledLine("three", "effect", "secret")
	_, task, _, err := Import(filesOf("a.jsonl", train), filesOf("b.jsonl", test), ImportOptions{Labels: []string{"effect"}})
	if err != nil || !task.LabelsChosen || fmt.Sprint(task.Ignored) != "[advise]" {
		t.Errorf("%v, %+v", err, task)
	}
	_, task, _, err = Import(filesOf("a.jsonl", train), filesOf("b.jsonl", labelledLine("three", "effect")), ImportOptions{})
	if err != nil || fmt.Sprint(task.Types) != "[Effect advise]" {
		t.Errorf("%v, %+v", err, task)
	}
}

func TestLabelsChooseMentionTypes(t *testing.T) {
	corpus, task, audit, err := importCase("label-key", ImportOptions{Labels: []string{"drug"}})
	if err != nil {
		t.Fatal(err)
	}
	got := describeMentions(corpus.Test)
	if got != "lumexide:drug zinc:drug" || fmt.Sprint(task.Ignored) != "[brand]" || audit.Count(LabelLeftOut) != 3 {
		t.Errorf("%s, %+v, %+v", got, task, audit)
	}
}
