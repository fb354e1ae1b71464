package importer

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// abstract is a document of PubTator, with these further lines. The tabs are written as spaces.
func abstract(id string, more ...string) string {
	lines := []string{"0 5 Velma Chemical MESH:D1", "13 17 rash Disease D2", "22 26 itch Disease D3|D2"}
	text := fmt.Sprintf("%[1]s|t|Velma causes rash.\n%[1]s|a|an itch in trial %[1]s, too.\n", id)
	for _, line := range append(lines, more...) {
		text += id + "\t" + strings.ReplaceAll(line, " ", "\t") + "\n"
	}
	return text + "\n"
}

// testAbstract shares no sentence with train.
func testAbstract(more ...string) Source {
	return filesOf("test.txt", strings.Replace(abstract("9", more...), "causes", "brings", 1))
}

func trainAbstracts() Source {
	return filesOf("train.txt", abstract("1", "CID D1 D2 Novel", "Treat D1 D3 No")+abstract("2", "CID D1 D3 No"))
}

func TestPubTatorMakesATaskOfEachKindThatItCanHold(t *testing.T) {
	test := testAbstract("CID D2 D1 No", "CID D1 D2 Novel", "Treat D3 D3 No")
	c, task, audit, err := Import(trainAbstracts(), test, Options{GiveMentions: true, RankBy: "novelty"})
	want := corpus.Task{
		Kind: corpus.DocumentRelations, Types: []string{"CID", "Treat"}, AnyPair: true, GiveMentions: true,
		ArgumentTypes: [][2]string{{"Chemical", "Disease"}}, Novelty: true, RunningText: true, RankBy: "novelty",
		Format: "pubtator", Dialect: corpus.SemEval,
	}
	if err != nil || !reflect.DeepEqual(task, want) || len(audit.Findings) > 0 {
		t.Fatalf("%v, %+v, %+v", err, task, audit)
	}
	doc := c.Test.Documents[0]
	if got := describeRelations(c.Test); got != "D1>D2=CID! D3>D3=Treat" || len(doc.Bounds) != 2 {
		t.Errorf("%s in %+v", got, doc)
	}

	c, task, _, err = Import(trainAbstracts(), test, Options{Kind: corpus.Concepts, Labels: []string{"disease"}})
	if err != nil {
		t.Fatal(err)
	}
	gold := c.Test.Gold(task.Kind)[0]
	got := fmt.Sprint(task.Ignored, gold.Concepts, gold.Relations)
	if got != "[Chemical] [{D2 disease} {D3 disease}] []" {
		t.Error(got)
	}

	c, _, _, err = Import(trainAbstracts(), test, Options{Kind: corpus.Entities})
	const mentions = "Velma:Chemical rash:Disease itch:Disease"
	if err != nil || describeMentions(c.Test) != mentions || c.Test.Stats().Concepts > 0 {
		t.Errorf("%v, %+v", err, c)
	}
}

func TestAMentionThatIsWrittenTwiceKeepsAllItsConcepts(t *testing.T) {
	test := testAbstract("13 17 rash Disease D0|D2")
	c, _, _, err := Import(trainAbstracts(), test, Options{Kind: corpus.Concepts})
	if err != nil {
		t.Fatal(err)
	}
	if mentions := c.Test.Documents[0].Mentions; len(mentions) != 3 || fmt.Sprint(mentions[1].Concepts) != "[D0 D2]" {
		t.Errorf("%+v", mentions)
	}
}

func TestWhatRelationsOfConceptsLoseIsNamed(t *testing.T) {
	for _, c := range []struct {
		line  string
		check Check
		want  error
	}{
		{"CID D1 D3", NoveltyMissing, ErrLoss},
		{"Treat D2 D1 No", MultiLabel, ErrLoss},
		{"CID D1 D7 No", ConceptUnmentioned, nil},
		{"Secret D1 D3 No", TypeUnknown, ErrBlocked},
	} {
		_, task, audit, err := Import(trainAbstracts(), testAbstract("CID D1 D2 No", c.line), Options{})
		if !errors.Is(err, c.want) || audit.Count(c.check) != 1 {
			t.Errorf("%s: %v, %+v", c.line, err, audit)
		}
		if fmt.Sprint(task.Types) != "[CID Treat]" || task.MultiLabel {
			t.Errorf("%s in test changes the task: %+v", c.line, task)
		}
	}
}

func TestOptionsThatDoNotSuitTheCorpusAreRefused(t *testing.T) {
	for want, options := range map[string]Options{
		"make the task one of document-relations":   {Kind: corpus.EndToEnd},
		"give_mentions would give away":             {Kind: corpus.Concepts, GiveMentions: true},
		"directed is for relations":                 {Kind: corpus.Concepts, Directed: new(true)},
		"multi_label is for relations":              {Kind: corpus.Entities, MultiLabel: new(true)},
		`labels has "CID", which no mention`:        {Kind: corpus.Concepts, Labels: []string{"CID"}},
		"dev has no relations: give the files that": {Dev: filesOf("dev.txt", abstract("3"))},
	} {
		_, _, _, err := Import(trainAbstracts(), testAbstract("CID D1 D2 No"), options)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	for want, kind := range map[string]corpus.Kind{
		"relates mentions, not concepts": corpus.DocumentRelations,
		"train has no concept ids":       corpus.Concepts,
	} {
		_, _, _, err := Import(bratSplit(forwards, "a", "b"), Source{}, Options{Kind: kind})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAnOfficialDevSplitIsKeptAndCounts(t *testing.T) {
	dev := filesOf("dev.txt", abstract("3", "Bind D1 D2 No", "CID D1 D2 No"))
	c, task, _, err := Import(trainAbstracts(), testAbstract("Bind D1 D3 No"), Options{Dev: dev})
	if err != nil || len(c.Train.Documents) != 2 || c.Dev.Documents[0].ID != "3" || c.Dev.Name != corpus.Dev {
		t.Fatalf("%v, %+v", err, c)
	}
	if fmt.Sprint(task.Types) != "[Bind CID Treat]" || !task.MultiLabel {
		t.Errorf("%+v", task)
	}
	_, _, audit, err := Import(trainAbstracts(), Source{}, Options{Dev: trainAbstracts()})
	if err != nil || audit.Count(DevTextInTrain) != 2 {
		t.Errorf("%v, %+v", err, audit)
	}
}

func TestATestSplitMayComeLater(t *testing.T) {
	test := testAbstract("CID D1 D2 No")
	whole, want, _, _ := Import(trainAbstracts(), test, Options{})
	c, task, _, err := Import(trainAbstracts(), Source{}, Options{})
	if err != nil || c.Test != nil || !reflect.DeepEqual(task, want) || !reflect.DeepEqual(c.Dev, whole.Dev) {
		t.Fatalf("%v, %+v, %+v", err, c, task)
	}
	if len(DownloadOf(c, task).Labelled) != 2 || len(AuditCorpus(c, task.Kind).Findings) > 0 {
		t.Error("a corpus with no test split has another download, or findings")
	}
	late, _, err := addTest(task, c, test, false)
	if err != nil || !reflect.DeepEqual(late, whole.Test) {
		t.Errorf("%v, %+v", err, late)
	}
	for check, source := range map[Check]Source{
		TestFileInTrain: trainAbstracts(),
		TextNotWhole:    filesOf("a.jsonl", jsonLines),
	} {
		if _, audit, err := addTest(task, c, source, true); !errors.Is(err, ErrBlocked) || audit.Count(check) == 0 {
			t.Errorf("%s: %v", check, err)
		}
	}
}

func TestTheAuditSaysWhatWasFound(t *testing.T) {
	test := bratSplit(backwards+second+across, "c")
	_, _, audit, err := Import(bratSplit(backwards, "a", "b"), test, Options{Labels: []string{"binds"}})
	if err != nil || len(audit.Found) != 2 {
		t.Fatalf("%v, %+v", err, audit)
	}
	found := audit.Found[1]
	got := fmt.Sprint(found.Split, found.Formats, found.ByType, found.LeftOut, found.Backwards, found.CrossSentence)
	if got != "test[brat] map[binds:2] map[blocks:1] 1 1" {
		t.Error(got)
	}
}

func TestARepeatedDocumentGetsIDsOfItsOwn(t *testing.T) {
	train := filesOf("train.txt", abstract("1", "CID D1 D2"), "more.txt", abstract("1", "CID D1 D3"))
	c, _, audit, err := Import(train, Source{}, Options{Dev: filesOf("dev.txt", abstract("2", "CID D1 D2"))})
	if err != nil {
		t.Fatal(err)
	}
	doc := c.Train.Documents[1]
	if got := doc.ID + " " + doc.Bounds[0].ID + " " + doc.Mentions[0].ID; got != "1_2 1_2.s0 1_2.T1" {
		t.Errorf("%s, with %+v", got, audit)
	}
}

func TestBIOKeepsItsOrderUnderIDsOfItsSplit(t *testing.T) {
	tagged := func(word string, n int, between string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "%s%s%d\tB-Disease\nagain\tO\n\nThen\tO\n%[2]s\tO\n%[3]d\tO\n\n", between, word, n-i)
		}
		return text.String()
	}
	train := filesOf("gold.tsv", tagged("ache", 12, ""))
	c, task, _, err := Import(train, filesOf("gold.tsv", tagged("pain", 11, "-DOCSTART-\tO\n\n")), Options{})
	if err != nil || task.Kind != corpus.Entities || task.Format != string(format.BIO) || task.RunningText {
		t.Fatalf("%v, %+v", err, task)
	}
	for i, doc := range c.Test.Documents {
		want := fmt.Sprintf("test.d%d test.d%[1]d.s1 pain%d again\nThen pain %[2]d", i+1, 11-i)
		if got := doc.ID + " " + doc.Bounds[1].ID + " " + doc.Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	last := c.Train.Documents[len(c.Train.Documents)-1]
	if last.ID != "train.d22" || len(c.Dev.Documents) != 2 || c.Dev.Documents[1].Bounds[0].ID != "dev.d2.s0" {
		t.Errorf("train ends with %s, and dev is %+v", last.ID, c.Dev.Documents)
	}
}

func TestRecastingKeepsSplitsAndGold(t *testing.T) {
	for _, name := range []string{"sample", "ddi2013"} {
		from, c := corpustest.Load(t, name)
		for _, kind := range []corpus.Kind{corpus.EndToEnd, corpus.Entities, corpus.Detection, corpus.Classification} {
			recast, task, _, err := Recast(c, from, Options{Kind: kind})
			if err != nil || task.Kind != kind || task.Credit != from.Credit || !task.Drugs || task.Directed {
				t.Fatalf("%s as %s: %v, %+v", name, kind, err, task)
			}
			for _, want := range c.Splits() {
				got := recast.Split(want.Name)
				if !reflect.DeepEqual(textOf(got), textOf(want)) || got.Check() != nil {
					t.Errorf("%s as %s: the text of %s changed", name, kind, want.Name)
				}
				if kind.GivesMentions() && (got.Digest(kind) != want.Digest(kind) || pairIDs(got) != pairIDs(want)) {
					t.Errorf("%s as %s: the pairs of %s changed", name, kind, want.Name)
				}
			}
			got, want := recast.Test.Stats(), c.Test.Stats()
			if got.Mentions != want.Mentions || kind.TypesRelations() && !maps.Equal(got.ByType, want.ByType) {
				t.Errorf("%s as %s: %+v", name, kind, got)
			}
		}
	}
}

func TestRecastingTakesTheOptions(t *testing.T) {
	from, c := corpustest.Load(t, "sample")
	options := Options{Kind: corpus.EndToEnd, Labels: []string{"effect"}, RankBy: "boundaries"}
	recast, task, _, err := Recast(c, from, options)
	types := fmt.Sprint(task.Types, task.MentionTypes)
	if err != nil || types != "[effect] [brand drug drug_n group]" || !task.AnyPair {
		t.Fatalf("%v, %+v", err, task)
	}
	if got, want := recast.Test.Stats().Interactions, c.Test.Stats().ByType["effect"]; got != want {
		t.Errorf("%d relations are left, want %d", got, want)
	}
	if _, _, _, err := Recast(c, from, Options{Kind: corpus.Concepts}); err == nil {
		t.Error("a corpus without concepts was recast")
	}
	from, c = corpustest.Load(t, "ddi2011")
	if _, _, _, err := Recast(c, from, Options{Kind: corpus.Entities}); err != nil {
		t.Error(err)
	}
}

func TestStoredSplitsOfEveryKindNeedNoMending(t *testing.T) {
	for _, x := range corpustest.AllInvented() {
		mended, err := mend(x.Task, x.Test)
		if err != nil || !reflect.DeepEqual(mended, x.Test) || len(Giveaways(x.Task, x.Test)) > 0 {
			t.Errorf("%s: %v, %q", x.Task.Name, err, Giveaways(x.Task, x.Test))
		}
	}
}

func TestCompareSeesEveryKindOfAnswer(t *testing.T) {
	for i, x := range corpustest.AllInvented() {
		if got := Compare(x.Test, corpustest.AllInvented()[i].Test); got != Same {
			t.Errorf("%s is %d to itself", x.Task.Name, got)
		}
		for name, edited := range x.Edits() {
			if got := Compare(x.Test, edited); got != Edited {
				t.Errorf("%s with %s: %d", x.Task.Name, name, got)
			}
		}
	}
}
