package corpus

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// storedAs is the sample's test split, as a file with some habit would have it if it were stored as written.
func storedAs(change func(sentence *Sentence, links []link) []link) *Split {
	split := Sample().Test
	rest := split.Labels
	split.Labels = nil
	for _, sentence := range Sentences(split.Documents) {
		var links []link
		for _, pair := range sentence.Pairs {
			links, rest = append(links, link{Pair: pair, label: rest[0]}), rest[1:]
		}
		sentence.Pairs = nil
		for _, l := range change(sentence, links) {
			sentence.Pairs, split.Labels = append(sentence.Pairs, l.Pair), append(split.Labels, l.label)
		}
	}
	return split
}

// tellingSplits are by what Giveaways must say of them.
func tellingSplits() map[string]*Split {
	positives, negatives := 0, 0
	return map[string]*Split{
		`such as "R38"`: storedAs(func(s *Sentence, links []link) []link {
			for i, l := range links {
				links[i].ID = pairID(s.Mentions[l.E1].ID, s.Mentions[l.E2].ID)
				if l.label != None {
					positives++
					links[i].ID = fmt.Sprint("R", positives)
				}
			}
			return links
		}),
		"come all first": storedAs(func(_ *Sentence, links []link) []link {
			slices.SortStableFunc(links, func(a, b link) int { return len(b.label) - len(a.label) })
			return links
		}),
		"comes first in the text in 38 of the 38": storedAs(func(_ *Sentence, links []link) []link {
			for i, l := range links {
				if l.label != None {
					links[i].E1, links[i].E2 = l.E2, l.E1
				}
			}
			return links
		}),
		"38 of the 39 listed pairs interact": storedAs(func(_ *Sentence, links []link) []link {
			return slices.DeleteFunc(links, func(l link) bool {
				if l.label == None {
					negatives++
				}
				return l.label == None && negatives > 1
			})
		}),
	}
}

func TestWhatAStoredSplitGivesAwayIsFoundAndMended(t *testing.T) {
	for want, split := range tellingSplits() {
		before := labelledZip(sampleTasks()[0], JSONL, split)
		if found := strings.Join(split.Giveaways(), " "); !strings.Contains(found, want) {
			t.Errorf("want %q, got %q", want, found)
		}
		mended := must(split.Mended())
		if found := mended.Giveaways(); len(found) > 0 || mended.Digest(Classification) != Sample().Test.Digest(Classification) {
			t.Errorf("%s: mended, it has %q and %+v", want, found, mended.Stats().Counts)
		}
		if !slices.Equal(before, labelledZip(sampleTasks()[0], JSONL, split)) {
			t.Errorf("%s: mending changed the stored split", want)
		}
	}
}

func TestPositivesAtOneEndOfASplitAreFound(t *testing.T) {
	var text strings.Builder
	for i := range 30 {
		text.WriteString(pairsLine(fmt.Sprint("d", i), fmt.Sprintf(`"label":%t`, i < 12)))
	}
	split, _, err := ImportSplit(Task{Kind: Detection}, Test, filesOf("a.jsonl", text.String()), false)
	if err != nil || !strings.Contains(fmt.Sprint(split.Giveaways()), "12 lie together") {
		t.Errorf("%v, %q", err, split.Giveaways())
	}
}

func TestTheBuiltinSplitsGiveNothingAway(t *testing.T) {
	for _, name := range []string{"sample", "ddi2011", "ddi2013"} {
		if _, c := load(t, name); len(c.Test.Giveaways()) > 0 {
			t.Errorf("%s: %q", name, c.Test.Giveaways())
		}
	}
}

func TestACorrectionKeepsWhatAStoredSplitHas(t *testing.T) {
	task := sampleTasks()[0]
	task.Types = append(task.Types, "NA", "Other", "positive")
	splits := tellingSplits()

	odd := Sample().Test
	copy(odd.Labels, []Label{"NA", "Other", "positive"})
	slices.Reverse(odd.Documents[0].Sentences)
	splits["odd types, and sentences out of order"] = odd

	repeated := Sample().Test
	sentence := &repeated.Documents[0].Sentences[0]
	twin := sentence.Mentions[len(sentence.Mentions)-1]
	twin.ID += "x"
	sentence.Mentions = append(sentence.Mentions, twin)
	splits["a repeated mention"] = repeated

	missing := Sample().Test
	for _, sentence := range Sentences(missing.Documents) {
		for i := range sentence.Mentions {
			sentence.Mentions[i].Text += "?"
		}
	}
	splits["offsets that miss"] = missing

	for name, present := range splits {
		want := &Split{Name: Test, Documents: present.Documents, Labels: slices.Clone(present.Labels)}
		want.Labels[len(want.Labels)-1] = "int"
		for _, format := range []Format{XML, JSONL} {
			got, _, err := ImportCorrection(task, present, upload(labelledZip(task, format, want)), false)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s as %s: the split changed: %v", name, format, err)
			}
		}
	}
}

func TestACorrectionsFilesTellNothing(t *testing.T) {
	task := sampleTasks()[0]
	present := must(Sample().Test.Mended())
	for name, written := range tellingSplits() {
		got, audit, err := ImportCorrection(task, present, upload(labelledZip(task, JSONL, written)), false)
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
	present, _, err := ImportSplit(bindingTask(), Test, brat(""), false)
	if err != nil {
		t.Fatal(err)
	}
	got, _, err := ImportCorrection(bindingTask(), present, brat("T0\tProtein 6 11\tAlpha\nT9\tProtein 12 15\tand\n"), false)
	if want := "d.T1-T9 d.T1-T2 d.T1-T3 d.T9-T2 d.T9-T3 d.T2-T3"; err != nil || pairIDs(got) != want {
		t.Errorf("%v, %+v", err, got)
	}
	renumbered := filesOf("d.txt", bratText, "d.ann", strings.NewReplacer("T1", "T2", "T2", "T1").Replace(bratAnn))
	_, audit, err := ImportCorrection(bindingTask(), present, renumbered, false)
	if !errors.Is(err, ErrBlocked) || audit.Count(MentionMoved) != 2 {
		t.Errorf("%v, %+v", err, audit)
	}
}
