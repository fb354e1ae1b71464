package corpus

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

func realArchives(t testing.TB) Archives {
	t.Helper()
	dir := os.Getenv("DDIBOARD_CORPORA")
	if dir == "" {
		t.Skip("set DDIBOARD_CORPORA to the folder of the official archives")
	}
	return Archives{Dir: dir}
}

var loaded sync.Map

// load returns a built-in corpus that all tests share.
func load(t testing.TB, name string) (Task, *Corpus) {
	t.Helper()
	builtin := must(FindBuiltin(name))
	var archives Archives
	if builtin.Archive != "" {
		archives = realArchives(t)
	}
	if c, ok := loaded.Load(name); ok {
		return builtin.Task, c.(*Corpus)
	}
	c := must(builtin.Load(t.Context(), archives))
	loaded.Store(name, c)
	return builtin.Task, c
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sizes(c Counts) [5]int {
	return [5]int{c.Documents, c.Sentences, c.Mentions, c.Pairs, c.Interactions}
}

func TestOfficialCounts(t *testing.T) {
	_, c2011 := load(t, "ddi2011")
	_, c2013 := load(t, "ddi2013")
	_, names := load(t, "ddi2013-ner")
	for _, c := range []struct {
		name  string
		split *Split
		want  [5]int
	}{
		{"2011 train", Join(Train, c2011.Train, c2011.Dev), [5]int{435, 4267, 11260, 23827, 2402}},
		{"2011 test", c2011.Test, [5]int{144, 1539, 3689, 7026, 755}},
		{"2013 train", Join(Train, c2013.Train, c2013.Dev), [5]int{714, 6976, 14765, 27792, 4021}},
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
	if d, m := test.BySource["DrugBank"], test.BySource["MedLine"]; d.Pairs != 5265 || d.Interactions != 884 || m.Pairs != 451 || m.Interactions != 95 {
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
		_, c := load(t, name)
		exact := 0
		for _, sentence := range Sentences(c.Test.Documents) {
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

// The manual states these figures.
func TestOfficialRepeatsAndOddities(t *testing.T) {
	_, c2011 := load(t, "ddi2011")
	_, c2013 := load(t, "ddi2013")
	if n := c2011.Audit(Detection).Count(TestPairsInTrain); n != 59 {
		t.Errorf("%d of the 2011 test sentences with pairs are in its train, want 59", n)
	}
	if n := (&Corpus{c2013.Train, c2013.Dev, c2011.Test}).Audit(Detection).Count(TestPairsInTrain); n != 935 {
		t.Errorf("%d of the 2011 test sentences with pairs are in the 2013 train, want 935", n)
	}
	training, empty := Join(Train, c2013.Train, c2013.Dev), 0
	for _, sentence := range Sentences(training.Documents) {
		if strings.TrimSpace(sentence.Text) == "" {
			empty++
		}
	}
	untyped := Candidates(training.Documents)[slices.Index(training.Labels, Untyped)].ID
	if empty != 71 || untyped != "DDI-DrugBank.d236.s29.p0" {
		t.Errorf("%d sentences are empty, and %s has no type", empty, untyped)
	}
}

func TestDevIsAFixedBalancedTenth(t *testing.T) {
	_, c := load(t, "ddi2013")
	dev, all := c.Dev.Stats(), Join(Train, c.Train, c.Dev).Stats()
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
		if doc.PairCount() > dev.Pairs/6 {
			t.Errorf("%s holds %d of dev's %d pairs", doc.Name, doc.PairCount(), dev.Pairs)
		}
	}
	// Every figure on dev depends on which documents it holds.
	if got := c.Dev.Digest(Classification)[:12]; got != "e29eb409520a" {
		t.Errorf("dev has changed: its digest is %s", got)
	}
	if _, names := load(t, "ddi2013-ner"); names.Dev.Digest(Entities) != c.Dev.Digest(Entities) {
		t.Error("the two 2013 tasks have different dev splits")
	}
}

func BenchmarkLoadTest2013(b *testing.B) {
	builtin, archives := must(FindBuiltin("ddi2013")), realArchives(b)
	for b.Loop() {
		must(builtin.LoadSplit(b.Context(), archives, Test))
	}
}

func TestTheQuickScannerAgreesWithTheParser(t *testing.T) {
	for name, folder := range map[string]string{archive2011: "DDI2011/", archive2013: "DDICorpus/"} {
		for _, file := range xmlFiles(must(realArchives(t).open(t.Context(), name)), folder) {
			text := must(unzip(file))
			if !reflect.DeepEqual(must(readXML(text, scanOfficialXML)), must(readXML(text, WalkXML))) {
				t.Errorf("they differ on %s", file.Name)
			}
		}
	}
}

// under returns the files of an archive whose names start with a prefix.
func under(t *testing.T, archive, prefix string) (source Source) {
	for _, file := range openZip(must(os.ReadFile(filepath.Join(realArchives(t).Dir, archive)))).File {
		if strings.HasPrefix(file.Name, prefix) && !isLitter(file.Name) && !file.FileInfo().IsDir() {
			source.Files = append(source.Files, File{file.Name, must(unzip(file))})
		}
	}
	return source
}

func TestImportingTheOfficialXMLGivesTheBuiltin(t *testing.T) {
	_, want := load(t, "ddi2013")
	got, _, audit, err := Import(under(t, archive2013, "DDICorpus/Train/"), under(t, archive2013, "DDICorpus/Test/Test for DDI"), ImportOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{Train, Dev, Test} {
		if got.Split(name).Digest(Classification) != want.Split(name).Digest(Classification) {
			t.Errorf("%s differs", name)
		}
	}
	if !strings.HasSuffix(Candidates(got.Test.Documents)[0].ID, ".p0") || *audit.GivenAway != (Overlap{42, 979}) {
		t.Errorf("the pairs lost their ids, or %+v is given away", audit.GivenAway)
	}
	if audit.Count(TestTextInTrain) != 2 || audit.Count(TestPairsInTrain) != 25 || audit.Count(TypeMissing) != 1 {
		t.Errorf("%+v", audit)
	}
}

func TestImportingTheOfficialBrat(t *testing.T) {
	const archive = "DDICorpus-2013-brat.zip"
	c, task, audit, err := Import(under(t, archive, "DDICorpusBrat/Train/"), under(t, archive, "DDICorpusBrat/Test/"), ImportOptions{AcceptLoss: true})
	if err != nil {
		t.Fatal(err)
	}
	all := Join("", c.Train, c.Dev, c.Test).Stats()
	lost := audit.Count(CrossSentence) + audit.Count(MultiLabel) + audit.Count(NotAPair)
	if len(c.Test.Documents) != 303 || all.Mentions != 18491 || all.Interactions+lost != 5000 || lost > 25 || len(all.BySource) != 2 {
		t.Errorf("%+v, with %d relations lost", all, lost)
	}
	if got := strings.Join(task.Types, " "); got != "ADVISE EFFECT INT MECHANISM" {
		t.Errorf("the types are %s", got)
	}
}
