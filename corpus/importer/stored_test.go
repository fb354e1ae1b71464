package importer

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

type labelledPair struct {
	corpus.Pair
	label corpus.Label
}

func sampleTask() corpus.Task { return corpustest.SampleTasks()[0] }

// storedAs is the sample's test split, as a file with some habit would have it if it were stored as written.
func storedAs(change func(sentence *corpus.Sentence, pairs []labelledPair) []labelledPair) *corpus.Split {
	split := builtin.Sample().Test.BySentence()
	rest := split.Labels
	split.Labels = nil
	for _, sentence := range split.Sentences() {
		var pairs []labelledPair
		for _, pair := range sentence.Pairs {
			pairs = append(pairs, labelledPair{Pair: pair, label: rest[0]})
			rest = rest[1:]
		}
		sentence.Pairs = nil
		for _, l := range change(sentence, pairs) {
			sentence.Pairs = append(sentence.Pairs, l.Pair)
			split.Labels = append(split.Labels, l.label)
		}
	}
	return split.Split()
}

// tellingSplits are by what Giveaways must say of them.
func tellingSplits() map[string]*corpus.Split {
	positives, negatives := 0, 0
	return map[string]*corpus.Split{
		`such as "R38"`: storedAs(func(s *corpus.Sentence, pairs []labelledPair) []labelledPair {
			for i, l := range pairs {
				pairs[i].ID = pairID(s.Mentions[l.E1].ID, s.Mentions[l.E2].ID)
				if l.label != corpus.None {
					positives++
					pairs[i].ID = fmt.Sprint("R", positives)
				}
			}
			return pairs
		}),
		"come all first": storedAs(func(_ *corpus.Sentence, pairs []labelledPair) []labelledPair {
			slices.SortStableFunc(pairs, func(a, b labelledPair) int { return len(b.label) - len(a.label) })
			return pairs
		}),
		"comes first in the text in 38 of the 38": storedAs(func(
			_ *corpus.Sentence, pairs []labelledPair,
		) []labelledPair {
			for i, l := range pairs {
				if l.label != corpus.None {
					pairs[i].E1, pairs[i].E2 = l.E2, l.E1
				}
			}
			return pairs
		}),
		"38 of the 39 listed pairs interact": storedAs(func(_ *corpus.Sentence, pairs []labelledPair) []labelledPair {
			return slices.DeleteFunc(pairs, func(l labelledPair) bool {
				if l.label == corpus.None {
					negatives++
				}
				return l.label == corpus.None && negatives > 1
			})
		}),
	}
}

func TestWhatAStoredSplitGivesAwayIsFoundAndMended(t *testing.T) {
	for want, split := range tellingSplits() {
		before := corpustest.LabelledZip(corpustest.SampleTasks()[0], format.JSONL, split)
		if found := strings.Join(Giveaways(sampleTask(), split), " "); !strings.Contains(found, want) {
			t.Errorf("want %q, got %q", want, found)
		}
		mended := must(mend(sampleTask(), split))
		found := Giveaways(sampleTask(), mended)
		digest := builtin.Sample().Test.Digest(corpus.Classification)
		if len(found) > 0 || mended.Digest(corpus.Classification) != digest {
			t.Errorf("%s: mended, it has %q and %+v", want, found, mended.Stats().Counts)
		}
		if !slices.Equal(before, corpustest.LabelledZip(corpustest.SampleTasks()[0], format.JSONL, split)) {
			t.Errorf("%s: mending changed the stored split", want)
		}
	}
}

func TestPositivesAtOneEndOfASplitAreFound(t *testing.T) {
	var text strings.Builder
	for i := range 30 {
		text.WriteString(pairsLine(fmt.Sprint("d", i), fmt.Sprintf(`"label":%t`, i < 12)))
	}
	split, _, err := importTest(corpus.Task{Kind: corpus.Detection}, filesOf("a.jsonl", text.String()), false)
	if err != nil || !strings.Contains(fmt.Sprint(Giveaways(sampleTask(), split)), "12 lie together") {
		t.Errorf("%v, %q", err, Giveaways(sampleTask(), split))
	}
}

func TestTheBuiltinSplitsGiveNothingAway(t *testing.T) {
	for _, name := range []string{"sample", "ddi2011", "ddi2013"} {
		if _, c := corpustest.Load(t, name); len(Giveaways(sampleTask(), c.Test)) > 0 {
			t.Errorf("%s: %q", name, Giveaways(sampleTask(), c.Test))
		}
	}
}

func TestACorrectionKeepsWhatAStoredSplitHas(t *testing.T) {
	task := corpustest.SampleTasks()[0]
	task.Types = append(task.Types, "NA", "Other", "positive")
	splits := tellingSplits()

	odd := builtin.Sample().Test.BySentence()
	copy(odd.Labels, []corpus.Label{"NA", "Other", "positive"})
	slices.Reverse(odd.Documents[0].Sentences)
	splits["odd types, and sentences out of order"] = odd.Split()

	repeated := builtin.Sample().Test.BySentence()
	sentence := &repeated.Documents[0].Sentences[0]
	twin := sentence.Mentions[len(sentence.Mentions)-1]
	twin.ID += "x"
	sentence.Mentions = append(sentence.Mentions, twin)
	splits["a repeated mention"] = repeated.Split()

	missing := builtin.Sample().Test.BySentence()
	for _, sentence := range missing.Sentences() {
		for i := range sentence.Mentions {
			sentence.Mentions[i].Text += "?"
		}
	}
	splits["offsets that miss"] = missing.Split()

	for name, present := range splits {
		corrected := present.BySentence()
		corrected.Labels[len(corrected.Labels)-1] = "int"
		want := corrected.Split()
		for _, formatName := range []format.Name{format.XML, format.JSONL} {
			got, _, err := correct(task, present, upload(corpustest.LabelledZip(task, formatName, want)), false)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s as %s: the split changed: %v", name, formatName, err)
			}
		}
	}
}

func TestACorrectionsFilesTellNothing(t *testing.T) {
	task := corpustest.SampleTasks()[0]
	present := must(mend(sampleTask(), builtin.Sample().Test))
	for name, written := range tellingSplits() {
		got, audit, err := correct(task, present, upload(corpustest.LabelledZip(task, format.JSONL, written)), false)
		if strings.Contains(name, "listed") {
			if audit.Count(ListTells) != 1 || !errors.Is(err, ErrBlocked) {
				t.Errorf("%s: %v", name, err)
			}
		} else if err != nil || !reflect.DeepEqual(got, present) {
			t.Errorf("%s: the split changed: %v", name, err)
		}
	}
}

func TestWhatACorrectionAddsLeavesTheKnownIDs(t *testing.T) {
	present, _, err := importTest(bindingTask(), brat(""), false)
	if err != nil {
		t.Fatal(err)
	}
	got, _, err := correct(bindingTask(), present, brat("T0\tProtein 6 11\tAlpha\nT9\tProtein 12 15\tand\n"), false)
	if want := "d.T1-T9 d.T1-T2 d.T1-T3 d.T9-T2 d.T9-T3 d.T2-T3"; err != nil || pairIDs(got) != want {
		t.Errorf("%v, %+v", err, got)
	}
	renumbered := filesOf("d.txt", bratText, "d.ann", strings.NewReplacer("T1", "T2", "T2", "T1").Replace(bratAnn))
	_, audit, err := correct(bindingTask(), present, renumbered, false)
	if !errors.Is(err, ErrBlocked) || audit.Count(MentionMoved) != 2 {
		t.Errorf("%v, %+v", err, audit)
	}
}
