package builtin_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func sizes(c corpus.Counts) [5]int {
	return [5]int{c.Documents, c.Sentences, c.Mentions, c.Pairs, c.Interactions}
}

func TestOfficialCounts(t *testing.T) {
	_, c2011 := corpustest.Load(t, "ddi2011")
	_, c2013 := corpustest.Load(t, "ddi2013")
	_, names := corpustest.Load(t, "ddi2013-ner")
	for _, c := range []struct {
		name  string
		split *corpus.Split
		want  [5]int
	}{
		{"2011 train", corpus.Join(corpus.Train, c2011.Train, c2011.Dev), [5]int{435, 4267, 11260, 23827, 2402}},
		{"2011 test", c2011.Test, [5]int{144, 1539, 3689, 7026, 755}},
		{"2013 train", corpus.Join(corpus.Train, c2013.Train, c2013.Dev), [5]int{714, 6976, 14765, 27792, 4021}},
		{"2013 test", c2013.Test, [5]int{191, 1299, 3040, 5716, 979}},
	} {
		if got := sizes(c.split.Stats().Counts); got != c.want {
			t.Errorf("%s has %v, want %v", c.name, got, c.want)
		}
	}
	test := c2013.Test.Stats()
	if !maps.Equal(test.ByType, map[string]int{"effect": 360, "mechanism": 302, "advise": 221, "int": 96}) {
		t.Errorf("2013 test types: %v", test.ByType)
	}
	d, m := test.BySource["DrugBank"], test.BySource["MedLine"]
	if d.Pairs != 5265 || d.Interactions != 884 || m.Pairs != 451 || m.Interactions != 95 {
		t.Errorf("2013 test sources: %v", test.BySource)
	}
	test = names.Test.Stats()
	if test.Documents != 112 || test.Sentences != 665 ||
		!maps.Equal(test.ByMentionType, map[string]int{"drug": 351, "group": 155, "drug_n": 121, "brand": 59}) {
		t.Errorf("drug-name test: %v", test.Counts)
	}
}

func TestOfficialSpansCoverTheirText(t *testing.T) {
	for name, want := range map[string]float64{"ddi2011": 0.95, "ddi2013": 0.99} {
		_, c := corpustest.Load(t, name)
		exact := 0
		for _, sentence := range corpus.Sentences(c.Test.Documents) {
			text := []rune(sentence.Text)
			for _, m := range sentence.Mentions {
				if s := m.Spans[0]; s.End <= len(text) && strings.EqualFold(string(text[s.Start:s.End]), m.Text) {
					exact++
				}
			}
		}
		if all := c.Test.Stats().Mentions; float64(exact) < want*float64(all) {
			t.Errorf("%s: only %d of %d spans cover their text", name, exact, all)
		}
	}
}

func TestDevIsAFixedBalancedTenth(t *testing.T) {
	_, c := corpustest.Load(t, "ddi2013")
	dev, all := c.Dev.Stats(), corpus.Join(corpus.Train, c.Train, c.Dev).Stats()
	for name, n := range all.ByType {
		if share := float64(dev.ByType[name]) / float64(n); share < 0.085 || share > 0.115 {
			t.Errorf("dev holds %.3f of the %s pairs", share, name)
		}
	}
	for source, counts := range all.BySource {
		if share := float64(dev.BySource[source].Pairs) / float64(counts.Pairs); share < 0.085 || share > 0.115 {
			t.Errorf("dev holds %.3f of the pairs of %s", share, source)
		}
	}
	for _, doc := range c.Dev.Documents {
		if len(doc.Pairs) > dev.Pairs/6 {
			t.Errorf("%s holds %d of dev's %d pairs", doc.Name, len(doc.Pairs), dev.Pairs)
		}
	}
	// Every figure on dev depends on which documents it holds.
	if got := c.Dev.Digest(corpus.Classification)[:12]; got != "e29eb409520a" {
		t.Errorf("dev has changed: its digest is %s", got)
	}
	_, names := corpustest.Load(t, "ddi2013-ner")
	if names.Dev.Digest(corpus.Entities) != c.Dev.Digest(corpus.Entities) {
		t.Error("the two 2013 tasks have different dev splits")
	}
}

func BenchmarkLoadTest2013(b *testing.B) {
	task, archives := corpustest.Must(builtin.Find("ddi2013")), corpustest.Archives(b)
	for b.Loop() {
		corpustest.Must(task.LoadSplit(b.Context(), archives, corpus.Test))
	}
}
