package corpus

import (
	"reflect"
	"testing"
)

// withOtherGold returns the split with other answers to a task of this kind, and all else the same.
func withOtherGold(split *Split, kind Kind) *Split {
	flat := split.BySentence()
	if !kind.GivesMentions() {
		flat.Labels = nil
		for _, sentence := range flat.Sentences() {
			sentence.Mentions = []Mention{{ID: "other", Spans: []Span{{0, 1}}, Concepts: []string{"D01"}}}
			sentence.Pairs = []Pair{{ID: "other"}}
			flat.Labels = append(flat.Labels, "effect")
		}
	}
	for i, label := range flat.Labels {
		flat.Labels[i] = None
		if label == None {
			flat.Labels[i] = "int"
		}
	}
	return flat.Split()
}

func TestABlindSplitHasNoGold(t *testing.T) {
	for _, kind := range Kinds() {
		changed := 0
		for _, flat := range randomSplits() {
			split := flat.Split()
			other := withOtherGold(split, kind)
			if !reflect.DeepEqual(other.Gold(kind), split.Gold(kind)) {
				changed++
			}
			blind := split.Blind(Task{Kind: kind})
			if !reflect.DeepEqual(other.Blind(Task{Kind: kind}), blind) {
				t.Fatalf("%s: the blind split changes with the gold: %+v", kind, blind)
			}
			for _, annotations := range blind.NoAnswers() {
				if len(annotations.Relations) > 0 || kind.AsksMentions() && len(annotations.Mentions) > 0 {
					t.Fatalf("%s: a run with no answers has %+v", kind, annotations)
				}
			}
			if !reflect.DeepEqual(split.BySentence(), flat) {
				t.Fatalf("%s: making the blind split or the gold changed the split", kind)
			}
		}
		if changed < 100 {
			t.Errorf("%s: only %d splits got other gold", kind, changed)
		}
	}
}

func TestTheGoldHasWhatItsKindAsksFor(t *testing.T) {
	for _, flat := range randomSplits() {
		split := flat.Split()
		detected := split.Gold(Detection).PairLabels(split.Documents)
		named := split.Gold(Entities).PairLabels(split.Documents)
		for i, label := range flat.Labels {
			want := Untyped
			if label == None {
				want = None
			}
			if detected[i] != want || named[i] != None {
				t.Fatalf("%q is %q for detection, and %q for entities", label, detected[i], named[i])
			}
		}
	}
}

func TestNoKindGivesWhatItAsksFor(t *testing.T) {
	for _, kind := range Kinds() {
		if kind.GivesMentions() && kind.AsksMentions() || len(kind.Measures()) == 0 || kind.Check() != nil {
			t.Errorf("%s is %+v", kind, kind.definition())
		}
	}
	if err := Kind("ranking").Check(); err == nil {
		t.Error("an unknown kind was accepted")
	}
}
