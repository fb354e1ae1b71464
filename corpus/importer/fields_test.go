package importer

import (
	"errors"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func lines(replacements ...string) Source {
	return filesOf("a.jsonl", strings.NewReplacer(replacements...).Replace(jsonLines))
}

func TestAnnotationsAreReadUnderTheirUsualNames(t *testing.T) {
	const label, negative = `"label":"binds"`, `<interaction e1="P.d0.s0.e0" e2="P.d0.s0.e1" type="No-Relation"/>`
	for name, source := range map[string]Source{
		"a type beside a flag": lines(label, `"label":true,"type":"binds"`),
		"a type beside ddi":    lines(label, `"ddi":1,"type":"binds"`),
		"a type beside null":   lines(label, `"label":null,"type":"binds"`),
		"a type alone":         lines(label, `"type":"binds"`),
		"a flag that says no": lines(label, label+`},{"e1":"a","e2":"b","interaction":false,"type":"binds"},`+
			`{"e1":"b","e2":"c","label":0.0`),
		"relations":                lines(`"pairs"`, `"relations"`, `"e1"`, `"head"`, `"e2"`, `"tail"`),
		"entities":                 lines(`"mentions"`, `"entities"`),
		"offsets on the mention":   lines(`"spans":[{"start":0,"end":5}]`, `"start":0,"end":5`),
		"numbers as ids":           lines(`"d"`, `7`, `"id":"a"`, `"id":1`, `"e1":"a"`, `"e1":1.0`),
		"offsets from a dataframe": lines(`"start":10`, `"start":10.0`, `"end":15`, `"end":"15"`),
		"such offsets in XML":      ppi(`"10-14"`, `"10.0-14.0"`),
		"an XML label":             ppi(`type="binds"`, `label="binds"`),
		"an XML relation":          ppi("<interaction ", "<relation "),
		"an XML pair with no flag": ppi("<interaction ", "<pair "),
		"a negative interaction":   ppi("<!--more-->", negative),
	} {
		split, audit, err := importTest(bindingTask(), source, false)
		if err != nil || describeGold(split) != bindingGold || audit.Count(FieldIgnored) > 0 {
			t.Errorf("%s: %v, %+v, %+v", name, err, split, audit)
		}
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	for want, source := range map[string]Source{
		`"cui" of a mention`:       lines(`"id":"a"`, `"id":"a","cui":"C01","notes":null`),
		`"events" of a sentence`:   lines(`"pairs"`, `"events":[{"trigger":"a"}],"pairs"`),
		`"negated" of a pair`:      lines(`"e1"`, `"negated":false,"e1"`),
		`"blocks" of a pair`:       lines(`"label":"binds"`, `"label":"binds","type":"blocks"`),
		`"label" of a mention`:     lines(`"id":"a"`, `"id":"a","type":"Gene","label":"Protein"`),
		`"entities" beside`:        lines(`"pairs"`, `"entities":[{"start":0,"end":1}],"pairs"`),
		`attribute "mesh"`:         ppi(`text="gamma"`, `text="gamma" mesh="D01"`),
		"element <event>":          ppi("<!--more-->", `<event trigger="P.d0.s0.e0"/>`),
		"attributes (lines that s": brat("A1\tNegation T1\n"),
	} {
		split, audit, err := importTest(bindingTask(), source, false)
		if err != nil || describeGold(split) != bindingGold {
			t.Fatalf("%s: %v, %+v", want, err, split)
		}
		found := audit.find(FieldIgnored, corpus.Test)
		if found == nil || found.Count != 1 || !strings.Contains(found.Examples[0], want) {
			t.Errorf("want %q, got %+v", want, audit)
		}
	}
}

func TestConceptsAreLeftOutOfATaskOnMentions(t *testing.T) {
	split, audit, err := importTest(bindingTask(), brat("N1\tReference T1 MeSH:D01\tAlpha\n"), false)
	if err != nil || describeGold(split) != bindingGold || split.Stats().Concepts > 0 {
		t.Fatalf("%v, %+v", err, split)
	}
	if audit.Count(ConceptsIgnored) != 1 {
		t.Errorf("%+v", audit)
	}
}

func TestFieldsOfTheWrongShapeNameTheCause(t *testing.T) {
	for want, source := range map[string]Source{
		`"pairs.label" cannot be a JSON array`: lines(`"binds"`, `["binds"]`),
		`"10.5" to "15" is not a span`:         lines(`"start":10`, `"start":10.5`),
		`each with a "start" and an "end"`:     lines(`"start":10`, `"begin":10`),
		"a line must be one JSON object":       lines("}\n", "} {}\n"),
	} {
		if _, _, err := importTest(bindingTask(), source, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestEventsAreALossUnlessEntitiesWereAskedFor(t *testing.T) {
	const annotations = "T1\tProtein 0 1\tA\nT2\tBinding 2 7\tbinds\nE1\tBinding:T2 Theme:T1\n"
	train := filesOf("a.txt", "A binds x.", "a.ann", annotations, "b.txt", "A binds y.", "b.ann", annotations)
	test := filesOf("c.txt", "A binds z.", "c.ann", annotations)
	if _, _, audit, err := Import(train, test, Options{}); !errors.Is(err, ErrLoss) || audit.Count(NotAPair) != 3 {
		t.Errorf("with the kind guessed: %v, %+v", err, audit)
	}
	if _, _, _, err := Import(train, test, Options{Kind: corpus.Entities}); err != nil {
		t.Error(err)
	}
}

func TestARepeatedMentionMakesNoContradictoryPairs(t *testing.T) {
	const twin = `{"id":"z","spans":[{"start":0,"end":5}]},`
	const pairs = `{"e1":"a","e2":"z","label":"none"},{"e1":"a","e2":"c","label":"none"},` +
		`{"e1":"z","e2":"c","label":"binds"},` +
		`{"e1":"a","e2":"b","label":"none"},{"e1":"z","e2":"b","label":"none"},{"e1":"b","e2":"c","label":"none"}`
	source := lines(`"mentions":[`, `"mentions":[`+twin, `{"e1":"a","e2":"c","label":"binds"}`, pairs)
	split, audit, err := importTest(bindingTask(), source, false)
	if err != nil || describeGold(split) != bindingGold || audit.Count(MentionRepeated) != 1 {
		t.Errorf("%v, %+v, %+v", err, split, audit)
	}
	split, _, err = importTest(bindingTask(), brat("T9\tGene 6 11\tAlpha\n"), false)
	if err != nil || split.Stats().Mentions != 5 {
		t.Errorf("mentions of two types were merged: %v, %+v", err, split)
	}
}
