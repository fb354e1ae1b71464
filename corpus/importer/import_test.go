package importer

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

const (
	bratText = "Title\nAlpha and β-tol bind gamma. Delta\ndoes not.\n"
	bratAnn  = "T1\tProtein 6 11\tAlpha\nT2\tProtein 16 21\tβ-tol\nT4\tGene 34 39\tDelta\nT3\tProtein 27 32\tgamma\n" +
		"R1\tbinds Arg1:T1 Arg2:T3\n#1\tAnnotatorNotes T1\ta note\n"
	ppiXML = `<?xml version="1.0" encoding="UTF-8"?>
<corpus source="PPI">
<document id="P.d0" origId="111"><sentence id="P.d0.s0" text="Alpha and β-tol bind gamma.">
<entity id="P.d0.s0.e0" charOffset="0-4" text="Alpha"/><entity id="P.d0.s0.e1" charOffset="10-14" text="β-tol"/>
<entity id="P.d0.s0.e2" charOffset="21-25" text="gamma"/>
<interaction id="P.d0.s0.i0" e1="P.d0.s0.e2" e2="P.d0.s0.e0" type="binds"/><!--more-->
</sentence></document>
<document id="P.d1" origId="222"><sentence id="P.d1.s0" text="Nothing here."/></document>
</corpus>`
	jsonLines = `{"document":"d","text":"Alpha and β-tol bind gamma.",` +
		`"mentions":[{"id":"a","spans":[{"start":0,"end":5}]},` +
		`{"id":"b","spans":[{"start":10,"end":15}]},{"id":"c","spans":[{"start":21,"end":26}]}],` +
		`"pairs":[{"e1":"a","e2":"c","label":"binds"}]}` + "\n"
)

const bindingGold = "Alpha/β-tol= Alpha/gamma=binds β-tol/gamma="

func TestEveryFormatReadsAlikeHoweverItWasSaved(t *testing.T) {
	exclusive := strings.NewReplacer("0-4", "0-5", "10-14", "10-15", "21-25", "21-26").Replace(ppiXML)
	saves := map[string]func([]byte) []byte{
		"clean": bytes.Clone,
		"CRLF":  func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n")) },
		"BOM":   func(b []byte) []byte { return append([]byte("\ufeff"), b...) },
		"UTF-16": func(b []byte) []byte {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(b))
		},
	}
	for formatName, source := range map[string]Source{
		"brat": brat(""), "PPI": ppi("", ""), "PPI without ends": filesOf("ppi", exclusive),
		"JSON Lines":          filesOf("lines", jsonLines),
		"positive pairs only": ppi("<interaction ", `<pair interaction="True" `),
	} {
		want, _, err := importTest(bindingTask(), source, false)
		if err != nil || describeGold(want) != bindingGold {
			t.Fatalf("%s: %v, %+v", formatName, err, want)
		}
		for name, save := range saves {
			files := []File{
				{"__MACOSX/c/._d.xml", []byte{0, 5}},
				{"c/.DS_Store", nil},
				{"c/old.xml~", []byte(ppiXML)},
				{"c/README.md", nil},
			}
			for _, file := range source.Files {
				files = append(files, File{"c/" + file.Name, save(file.Content)})
			}
			got, audit, err := importTest(bindingTask(), upload(zipOf(files...)), false)
			if err != nil || !reflect.DeepEqual(got, want) || len(audit.Findings) != 1 {
				t.Errorf("%s saved as %s: %v, %+v, %+v", formatName, name, err, got, audit)
			}
		}
	}
}

func TestBratOffsetsMayCountCarriageReturns(t *testing.T) {
	source := filesOf("d.txt", strings.Replace(bratText, "Title\n", "Head\r\n", 1), "d.ann", bratAnn)
	if split, _, err := importTest(bindingTask(), source, false); err != nil || describeGold(split) != bindingGold {
		t.Errorf("%v, %+v", err, split)
	}
}

func TestGeneratedPairsDoNotDependOnGold(t *testing.T) {
	one, _, _ := importTest(bindingTask(), ppi("", ""), false)
	other, _, _ := importTest(bindingTask(), ppi(`e2="P.d0.s0.e0"`, `e2="P.d0.s0.e1"`), false)
	if !reflect.DeepEqual(one.Documents, other.Documents) || slices.Equal(one.PairLabels(), other.PairLabels()) {
		t.Errorf("%+v\n%+v", one, other)
	}
}

func TestIDsSurviveAGoldFix(t *testing.T) {
	for _, source := range []Source{brat(""), brat("T9\tProtein 12 15\tand\n")} {
		split, _, _ := importTest(bindingTask(), source, false)
		if c := corpus.Candidates(split.Documents)[slices.Index(split.PairLabels(), "binds")]; c.ID != "d.T1-T3" {
			t.Errorf("the interaction is %s", c.ID)
		}
	}
}

func TestFindings(t *testing.T) {
	symmetric := brat("R2\tbinds Arg1:T3 Arg2:T1\n")
	const conf = "binds Arg1:P, Arg2:P, <REL-TYPE>:symmetric-transitive\n"
	symmetric.Files = append(symmetric.Files, File{"annotation.conf", []byte(conf)})
	for _, c := range []struct {
		source Source
		check  Check
		want   error
	}{
		{brat("R2\tbinds Arg1:T3 Arg2:T4\n"), CrossSentence, ErrLoss},
		{brat("R2\tblocks Arg1:T1 Arg2:T3\n"), MultiLabel, ErrLoss},
		{brat("R2\tblocks Arg1:T3 Arg2:T1\n"), Directed, ErrLoss},
		{brat("R2\tbinds Arg1:T1 Arg2:T1\n"), NotAPair, ErrLoss},
		{brat("E1\tBinding:T2 Theme:T1\n"), NotAPair, ErrLoss},
		{ppi(`type="binds"`, `type="binds" directed="True"`), Directed, ErrLoss},
		{filesOf("d.txt", bratText, "d.ann", strings.ReplaceAll(bratAnn, "\n", "\r")), PairsGenerated, nil},
		{symmetric, PairsGenerated, nil},
		{ppi(`text="gamma"`, `text="delta"`), OffsetsMiss, nil},
		{ppi(`"P.d1.s0"`, `"P.d0.s0"`), DuplicateID, nil},
		{filesOf("a", jsonLines, "notes.docx", "?"), FileIgnored, nil},
		{ppi(`<interaction `, `<pair interaction="?" `), PairUnlabelled, ErrBlocked},
		{brat("R2\tbinds Arg1:T1 Arg2:T7\n"), MentionUnknown, ErrBlocked},
		{brat("T3\tProtein 12 15\tand\n"), MentionUnknown, ErrBlocked},
		{ppi(`"10-14"`, `"50-54"`), SpanEmpty, ErrBlocked},
		{ppi(`"P.d1.s0"`, `"P|1"`), NameUnusable, ErrBlocked},
		{ppi(`"binds"`, `"bends"`), TypeUnknown, ErrBlocked},
	} {
		_, audit, err := importTest(bindingTask(), c.source, false)
		if !errors.Is(err, c.want) || audit.Count(c.check) != 1 {
			t.Errorf("%s: %v, %+v", c.check, err, audit)
		}
		split, _, err := importTest(bindingTask(), c.source, true)
		if errors.Is(c.want, ErrBlocked) != (err != nil) || err == nil && describeGold(split) != bindingGold {
			t.Errorf("%s, with the loss accepted: %v, %+v", c.check, err, split)
		}
	}
}

func TestAWordForNoInteractionNeverBecomesOne(t *testing.T) {
	for word, want := range map[string]error{
		"no": nil, "DDI-false": nil, "unrelated": nil, "negative": ErrBlocked, "Other": ErrBlocked,
	} {
		pairs := fmt.Sprintf(`[{"e1":"a","e2":"b","label":%q},{"e1":"a","e2":"c","label":"yes"},`+
			`{"e1":"b","e2":"c","label":%[1]q}]`, word)
		line := jsonLines[:strings.Index(jsonLines, `[{"e1"`)] + pairs + "}"
		split, _, err := importTest(corpus.Task{Kind: corpus.Detection}, filesOf("a.jsonl", line), true)
		gold := []corpus.Label{corpus.None, corpus.Untyped, corpus.None}
		if !errors.Is(err, want) || err == nil && !slices.Equal(split.PairLabels(), gold) {
			t.Errorf("%s: %v, %+v", word, err, split)
		}
	}
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	for want, source := range map[string]Source{
		"ppi: line 7: malformed XML":           ppi("</sentence>", "</s>"),
		"is the file cut short":                ppi("</corpus>", ""),
		"line 5: entity P.d0.s0.e2":            ppi("21-25", "25-21"),
		"d.ann: line 7: a mention needs":       brat("T5 Protein 0 5 Title\n"),
		"d.T5 ends at 99":                      brat("T5\tProtein 0 99\tTitle\n"),
		"its text, d.txt, is missing":          filesOf("d.ann", bratAnn),
		"d.txt: line 2: the text is not UTF-8": filesOf("d.txt", "a\n\xb5g", "d.ann", ""),
		`line 2: "text" cannot be a JSON`:      filesOf("a", jsonLines+`{"text":1}`),
		"this is a JSON array":                 filesOf("a.json", "[\n"+jsonLines+"]"),
		"found no documents":                   filesOf("a.csv", "a,b"),
		"two files are called a":               filesOf("a", jsonLines, "a", jsonLines),
		"not a valid zip file":                 upload(zipOf(brat("").Files...)[:99]),
		"has no relations":                     ppi("<interaction ", "<note "),
	} {
		if _, _, err := importTest(bindingTask(), source, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestImportingDownloadsGivesTheirCorpus(t *testing.T) {
	sample := builtin.Sample()
	training := corpus.Join(corpus.Train, sample.Train, sample.Dev)
	for _, want := range corpustest.SampleTasks() {
		for _, formatName := range []format.Name{format.XML, format.JSONL} {
			train := corpustest.LabelledZip(want, formatName, sample.Train, sample.Dev)
			test := corpustest.LabelledZip(want, formatName, sample.Test)
			c, task, audit, err := Import(upload(train), upload(test), Options{})
			if err != nil || len(audit.Findings) > 0 {
				t.Fatalf("%s as %s: %v, %+v", want.Kind, formatName, err, audit)
			}
			if task.Kind != want.Kind || !slices.Equal(task.Types, slices.Sorted(slices.Values(want.Types))) {
				t.Errorf("got %+v, want %+v", task, want)
			}
			if c.Test.Digest(task.Kind) != sample.Test.Digest(task.Kind) || len(c.Test.Stats().BySource) != 2 ||
				corpus.Join(corpus.Train, c.Train, c.Dev).Digest(task.Kind) != training.Digest(task.Kind) ||
				len(c.Dev.Documents) != 3 {
				t.Errorf("%s as %s: the corpus changed", want.Kind, formatName)
			}
			blind := corpustest.BlindZip(want, formatName, sample.Test)
			if _, _, _, err := Import(upload(train), upload(blind), Options{}); err == nil {
				t.Errorf("%s as %s: a blind split was taken for gold", want.Kind, formatName)
			}
		}
	}
}

func TestATestFileInTrainBlocksUnderAnyName(t *testing.T) {
	task, sample := corpustest.SampleTasks()[0], builtin.Sample()
	for name, want := range map[string]Check{sample.Test.Documents[0].Name: TestFileInTrain, "other": TestTextInTrain} {
		leaked := builtin.Sample().Test.Select(corpus.Train, func(d int) bool { return d == 0 })
		leaked.Documents[0].ID, leaked.Documents[0].Name = "renumbered", name
		train := corpustest.LabelledZip(task, format.XML, corpus.Join(corpus.Train, sample.Train, leaked))
		test := corpustest.LabelledZip(task, format.JSONL, sample.Test)
		_, _, audit, err := Import(upload(train), upload(test), Options{AcceptLoss: true})
		if !errors.Is(err, ErrBlocked) || audit.Count(want) != 1 ||
			audit.Count(TestPairsInTrain) != 5 || audit.Count(AnswersInTrain) != 6 {
			t.Errorf("named %s: %v, %+v", name, err, audit)
		}
	}
}
