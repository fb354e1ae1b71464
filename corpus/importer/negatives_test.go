package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestAWordThatLooksNegativeWaitsToBeSettled(t *testing.T) {
	for _, word := range []string{
		"DDI-negative", "CPR:false", "CPR:0", "not_interacting", "no_association", "NO-INT", "NOTA", "F", "N", "NR",
		"NoAssociation", "notrelated", "N.A.", "None.", "Negative_Class", "Other(e1,e2)", "false_relation", "-",
		"Not a relation", "nothing", "non-covalent binding",
	} {
		if _, _, audit, err := importLabels(Options{}, "effect", word); !errors.Is(err, ErrBlocked) ||
			audit.Count(TypeAmbiguous) != 3 {
			t.Errorf("%s: %v", word, err)
		}
		for want, options := range map[corpus.Label]Options{
			corpus.None:        {None: []string{word}},
			corpus.Label(word): {Labels: []string{"effect", word}},
		} {
			c, _, _, err := importLabels(options, "effect", word, "none")
			if err != nil || !slices.Equal(c.Test.PairLabels(), []corpus.Label{"effect", want, corpus.None}) {
				t.Errorf("%s with %+v: %v, %+v", word, options, err, c)
			}
		}
	}
}

func TestWordsThatNeedNoSettling(t *testing.T) {
	for keys, want := range map[string]corpus.Label{
		`"label":"DDI-none"`:                   corpus.None,
		`"label":"Negative_Correlation"`:       "Negative_Correlation",
		`"label":"notch_binding"`:              "notch_binding",
		`"label":"normalizes"`:                 "normalizes",
		`"label":"CPR:10"`:                     "CPR:10",
		`"label":"2.0"`:                        "2.0",
		`"label":"interaction"`:                "interaction",
		`"ddi":true,"type":"other"`:            "other",
		`"is_ddi":true,"type":"other"`:         "other",
		`"is_ddi":false,"type":"effect"`:       corpus.None,
		`"isRelated":"N","label":"effect"`:     corpus.None,
		`"ddi":0,"label":"effect"`:             corpus.None,
		`"reviewed":false,"label":"effect"`:    "effect",
		`"negated":true,"label":"no_relation"`: corpus.None,
	} {
		line := func(document string) string { return pairsLine(document, `"label":"effect"`, keys, `"label":"none"`) }
		train := filesOf("a.jsonl", line("one")+line("two"))
		c, _, _, err := Import(train, filesOf("b.jsonl", line("three")), Options{})
		if err != nil || !slices.Equal(c.Test.PairLabels(), []corpus.Label{"effect", want, corpus.None}) {
			t.Errorf("%s: %v, %+v", keys, err, c)
		}
	}
}

func TestAFlagOfAnotherNameIsReadInXML(t *testing.T) {
	source := ppi("<!--more-->", `<interaction e1="P.d0.s0.e0" e2="P.d0.s0.e1" is_ddi="false" type="binds"/>`)
	split, audit, err := importTest(bindingTask(), source, false)
	if err != nil || describeGold(split) != bindingGold || audit.Count(FieldIgnored) > 0 {
		t.Errorf("%v, %+v, %+v", err, split, audit)
	}
}

func TestANegatedRelationIsALoss(t *testing.T) {
	for _, source := range []Source{
		lines(`"e1"`, `"negated":true,"e1"`),
		ppi(`type="binds"`, `type="binds" negation="True"`),
	} {
		_, audit, err := importTest(bindingTask(), source, false)
		if !errors.Is(err, ErrLoss) || audit.Count(Negated) == 0 {
			t.Errorf("%v, %+v", err, audit)
		}
	}
}

func TestAMentionTypeThatMayMeanNoneWaitsToBeSettled(t *testing.T) {
	for _, word := range []string{"O", "NA", "none"} {
		typed := strings.NewReplacer(`"id":"a"`, `"id":"a","type":"`+word+`"`)
		train := filesOf("a.jsonl", typed.Replace(pairsLine("one")+pairsLine("two")))
		test := filesOf("b.jsonl", typed.Replace(pairsLine("three")))
		_, _, audit, err := Import(train, test, Options{})
		if !errors.Is(err, ErrBlocked) || audit.Count(MentionAmbiguous) != 3 {
			t.Errorf("%s: %v", word, err)
		}
		for want, labels := range map[int][]string{2: {"entity"}, 3: {"entity", word}} {
			c, _, _, err := Import(train, test, Options{Labels: labels})
			if err != nil || c.Test.Stats().Mentions != want {
				t.Errorf("%s with %q: %v, %+v", word, labels, err, c)
			}
		}
	}
}

func TestASlipInNoneIsReported(t *testing.T) {
	_, _, audit, err := importLabels(Options{None: []string{"fo"}}, "effect", "foo")
	if err != nil || audit.Count(NoneUnused) != 1 {
		t.Errorf("%v, %+v", err, audit)
	}
}

func TestATypeThatTrainLacksIsReported(t *testing.T) {
	train := filesOf("a.jsonl", labelledLine("one", "effect")+labelledLine("two", "effect"))
	test := filesOf("b.jsonl", labelledLine("three", "effect", "rare"))
	_, _, audit, err := Import(train, test, Options{AcceptLoss: true})
	if err != nil || audit.Count(TypeOnlyInTest) != 1 {
		t.Errorf("%v, %+v", err, audit)
	}
	c, task, _, err := Import(train, test, Options{Labels: []string{"effect", "rare"}})
	if err != nil || fmt.Sprint(task.Types) != "[effect rare]" || c.Test.PairLabels()[1] != "rare" {
		t.Errorf("%v, %+v", err, task)
	}
	if _, _, _, err := Import(train, test, Options{Kind: corpus.Detection}); err != nil {
		t.Errorf("a detection task lists no types: %v", err)
	}
}
