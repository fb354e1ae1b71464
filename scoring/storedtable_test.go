package scoring_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
)

// inShare puts every third document in the public share.
func inShare(document int) bool { return document%3 == 0 }

func packTable(task corpus.Task, split *corpus.Split, answers corpus.Answers) scoring.PackedTable {
	shared := make([]bool, len(split.Documents))
	for d := range shared {
		shared[d] = inShare(d)
	}
	return must(scoring.NewScorer(task, split).Count(answers).Pack(answers, shared))
}

func openTable(task corpus.Task, split *corpus.Split, packed scoring.PackedTable) *scoring.StoredTable {
	return &scoring.StoredTable{
		Outline: must(scoring.ReadOutline(task, packed.Outline)),
		Part:    func(n int) ([]byte, error) { return packed.Parts[n], nil },
		Keeps:   func(bool) bool { return true },
		Documents: func(positions []int) (*corpus.Split, error) {
			some := &corpus.Split{}
			for _, d := range positions {
				some.Add(split.Documents[d], split.Relations[d])
			}
			return some, nil
		},
	}
}

func storedTable(task corpus.Task, split *corpus.Split, answers corpus.Answers) *scoring.StoredTable {
	return openTable(task, split, packTable(task, split, answers))
}

func (f fixture) stored(t failer, file string) *scoring.StoredTable {
	t.Helper()
	return storedTable(f.task, f.split, f.read(t, expand(file)).Answers)
}

func hardest(share float64, runs ...*scoring.StoredTable) []scoring.HardItem {
	var items []scoring.HardItem
	for _, place := range must(scoring.Hardest(runs, share)) {
		items = append(items, must(place.Item(runs)))
	}
	return items
}

// copies has this many documents, from two sources. The order of their ids is not that of the split.
func copies(split *corpus.Split, documents int) *corpus.Split {
	large := &corpus.Split{Name: split.Name}
	for d := range documents {
		doc := split.Documents[d%len(split.Documents)]
		doc.ID = fmt.Sprint(d, "-", doc.ID)
		doc.Source = []string{"Labels", "Papers"}[d%2]
		large.Add(doc, split.Relations[d%len(split.Documents)])
	}
	return large
}

func spoiltAnswers(seed uint64, task corpus.Task, split *corpus.Split) corpus.Answers {
	random := rand.New(rand.NewPCG(seed, 0))
	answers := split.Gold(task.Kind)
	for d := range answers {
		answers[d] = spoil(random, task, answers[d])
	}
	return answers
}

// wantList reads a list whole, and in pages whose size is no divisor of anything.
func wantList(t *testing.T, list scoring.ErrorList, want []scoring.Mistake) {
	t.Helper()
	spread := must(list.Spread())
	paged, whole := []scoring.Mistake{}, []scoring.Mistake{}
	for skip := 0; skip < spread.Total(); skip += 37 {
		paged = append(paged, must(list.Page(spread, skip, 37))...)
	}
	must(0, list.Each(func(m scoring.Mistake) error {
		whole = append(whole, m)
		return nil
	}))
	if spread.Total() != len(want) || !reflect.DeepEqual(paged, want) || !reflect.DeepEqual(whole, want) {
		t.Errorf("%d counted, %d in pages and %d in all, unlike the %d wanted",
			spread.Total(), len(paged), len(whole), len(want))
	}
}

func everyKind() []corpustest.Invented {
	entities := corpustest.Concepts()
	entities.Task.Name, entities.Task.Kind = "entities", corpus.Entities
	var pairs corpustest.Invented
	pairs.Task, pairs.Corpus = taskOf(corpus.Classification), builtin.Sample()
	return append(corpustest.AllInvented(), entities, pairs)
}

func TestAStoredTableOfAnyKindTellsWhatItsTableDoes(t *testing.T) {
	for _, invented := range everyKind() {
		task, split := invented.Task, copies(invented.Test, 140)
		choices := scoring.RankingChoices(task)
		for i, portion := range [][]bool{{true, false}, {true}, {false}} {
			task.RankBy = choices[i%len(choices)].Name
			t.Run(fmt.Sprint(task.Name, "/", task.RankBy, portion), func(t *testing.T) {
				var tables [2]*scoring.Table
				var stored [2]*scoring.StoredTable
				for run := range tables {
					answers := spoiltAnswers(uint64(run), task, split)
					stored[run] = storedTable(task, split, answers)
					stored[run].Keeps = func(shared bool) bool { return slices.Contains(portion, shared) }
					keep := func(d int) bool { return slices.Contains(portion, inShare(d)) }
					tables[run] = scoring.NewScorer(task, split).Count(answers).Select(keep)
				}
				wantSameTable(t, task, stored[0], tables[0])
				changes := scoring.Contrast(tables[0], tables[1])
				wantList(t, stored[1].ErrorsNotIn(stored[0]), changes.Fixed)
				wantList(t, stored[0].ErrorsNotIn(stored[1]), changes.Broken)
			})
		}
	}
}

func wantSameTable(t *testing.T, task corpus.Task, stored *scoring.StoredTable, table *scoring.Table) {
	t.Helper()
	if got := must(stored.Slices()); !reflect.DeepEqual(got, table.Slices()) {
		t.Errorf("the slices are %+v, want %+v", got, table.Slices())
	}
	if got := stored.Confusion(); !reflect.DeepEqual(got, table.Confusion()) {
		t.Errorf("the confusion is %+v, want %+v", got, table.Confusion())
	}
	all := table.Errors(scoring.Filter{})
	for _, filter := range []scoring.Filter{
		{}, {Kind: scoring.FalseNegative}, {Source: "papers", Label: all[0].Gold}, {Word: "nowhere"},
		{Word: all[0].Segments[0].Text, Kind: all[0].Kind},
	} {
		wantList(t, stored.Errors(filter), table.Errors(filter))
	}
	var got, want bytes.Buffer
	must(0, stored.Errors(scoring.Filter{}).WriteCSV(&got))
	must(0, scoring.WriteErrors(&want, task, all))
	if got.String() != want.String() {
		t.Error("the CSV differs")
	}
}

func TestAPageOfErrorsLoadsOnlyItsOwnDocuments(t *testing.T) {
	task, split := taskOf(corpus.Classification), copies(builtin.Sample().Test, 1000)
	table := storedTable(task, split, spoiltAnswers(1, task, split))
	parts, documents := 0, 0
	part, load := table.Part, table.Documents
	table.Part = func(n int) ([]byte, error) {
		parts++
		return part(n)
	}
	table.Documents = func(positions []int) (*corpus.Split, error) {
		documents += len(positions)
		return load(positions)
	}
	list := table.Errors(scoring.Filter{Kind: scoring.FalseNegative})
	spread := must(list.Spread())
	shown := map[string]bool{}
	for _, m := range must(list.Page(spread, spread.Total()/2, 10)) {
		shown[m.DocumentID] = true
	}
	if parts > 2 || documents != len(shown) || documents == 0 {
		t.Errorf("loaded %d parts and %d documents to show %d", parts, documents, len(shown))
	}

	lost := errors.New("lost")
	table.Part = func(int) ([]byte, error) { return nil, lost }
	if err := list.WriteCSV(new(bytes.Buffer)); !errors.Is(err, lost) {
		t.Errorf("a CSV without its parts gave %v", err)
	}
}

// Documents of different parts, and of one part, here have the same ids for their pairs.
func TestHardItemsAreThoseThatEveryRunLists(t *testing.T) {
	task, split := taskOf(corpus.Classification), copies(builtin.Sample().Test, 140)
	var runs []*scoring.StoredTable
	missed := map[string]int{}
	name := func(m scoring.Mistake) string { return m.DocumentID + " " + m.ID + " " + m.Gold }
	for seed := range uint64(4) {
		answers := split.Gold(task.Kind)
		random := rand.New(rand.NewPCG(seed, 0))
		for d := range answers {
			drop := func(corpus.Relation) bool { return random.IntN(2) == 0 }
			answers[d].Relations = slices.DeleteFunc(slices.Clone(answers[d].Relations), drop)
		}
		runs = append(runs, storedTable(task, split, answers))
		for _, m := range scoring.NewScorer(task, split).Count(answers).Errors(scoring.Filter{}) {
			missed[name(m)]++
		}
	}
	hard := hardest(0.75, runs...)
	for _, item := range hard {
		if item.Wrong < 3 || missed[name(item.Mistake)] != item.Wrong {
			t.Errorf("%s is missed by %d, not %d", name(item.Mistake), missed[name(item.Mistake)], item.Wrong)
		}
		delete(missed, name(item.Mistake))
	}
	for item, wrong := range missed {
		if wrong >= 3 {
			t.Errorf("%s is left out", item)
		}
	}
	if !slices.IsSortedFunc(hard, func(a, b scoring.HardItem) int { return b.Wrong - a.Wrong }) {
		t.Error("the most often missed are not first")
	}
}

// Databases hold such files, and gob would silently drop a field that was renamed.
func TestTablesThatWereStoredEarlierAreReadAlike(t *testing.T) {
	for _, invented := range everyKind() {
		task, split := invented.Task, invented.Test
		answers := spoiltAnswers(0, task, split)
		stem := "testdata/tables/" + task.Name
		packed := scoring.PackedTable{
			Outline: must(os.ReadFile(stem + ".outline")), Parts: [][]byte{must(os.ReadFile(stem + ".part"))},
		}
		wantSameTable(t, task, openTable(task, split, packed), scoring.NewScorer(task, split).Count(answers))
	}
}
