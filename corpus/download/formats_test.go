package download_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

func upload(name, content string) importer.Source {
	return importer.Source{Files: []importer.File{{Name: name, Content: []byte(content)}}}
}

// A hosted task has one split that the importer made.
type hosted struct {
	task  corpus.Task
	split *corpus.Split
}

// host imports each of several copies of a text as a document, with its number for every # in it.
func host(t *testing.T, text string, options importer.Options) hosted {
	t.Helper()
	var all strings.Builder
	for n := range 6 {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(n+1)))
	}
	c, task, _, err := importer.Import(upload("corpus", all.String()), importer.Source{}, options)
	if err != nil {
		t.Fatal(err)
	}
	return hosted{task, c.Train}
}

const (
	marked = "1#\t\"The <e1>\"fire\"</e1> of day # made <e2>smoke</e2>.\"\nCause(e1,e2)\nComment: a hint\n\n" +
		"2#\t\"<e1>Smoke</e1><e2>fire</e2> # β\"\nCause(e2,e1)\nComment:\n\n" +
		"3#\t\"A <e1>cup</e1> and # <e2>dogs</e2>.\"\nOther\nComment:\n\n"
	tagged = "-DOCSTART- O\n\nGout B-Disease\ngout B-Disease\n, O\n# O\n\nnon-β B-Cell\ncell I-Cell\n\n"
	// crossing has a relation that points back, a pair with two labels, and a relation across sentences.
	crossing = `{"document":"d#","id":"d#.s0","text":"Ab # Cd","mentions":[{"id":"a#","start":0,"end":2},` +
		`{"id":"b#","start":5,"end":7}],"pairs":[{"e1":"b#","e2":"a#","label":"up","directed":true},` +
		`{"e1":"a#","e2":"b#","label":"down","directed":true}]}` + "\n" +
		`{"document":"d#","id":"d#.s1","text":"Ef # Gh","mentions":[{"id":"c#","start":0,"end":2},` +
		`{"id":"e#","start":5,"end":7}],"pairs":[{"e1":"c#","e2":"a#","label":"up","directed":true}]}` + "\n"
	// ownSentences has one that our splitter would cut.
	ownSentences = `<document><id>7#</id><passage><offset>0</offset><sentence><offset>0</offset>` +
		`<text>Gout is bad. It hurts #.</text><annotation id="1"><infon key="type">Disease</infon>` +
		`<location offset="0" length="4"/><location offset="8" length="3"/><text>Gout bad</text></annotation>` +
		`</sentence><sentence><offset>25</offset><text>Flu.</text><annotation id="2">` +
		`<infon key="type">Disease</infon><location offset="25" length="3"/></annotation>` +
		`</sentence></passage></document>`
)

// everyTask has each kind of task in each format that it can come in.
func everyTask(t *testing.T) map[string]hosted {
	t.Helper()
	all := map[string]hosted{
		"SemEval":               host(t, marked, importer.Options{}),
		"SemEval detection":     host(t, marked, importer.Options{Kind: corpus.Detection}),
		"SemEval undirected":    host(t, marked, importer.Options{Directed: new(false)}),
		"BIO":                   host(t, tagged, importer.Options{}),
		"sentences":             host(t, crossing, importer.Options{}),
		"sentences, end to end": host(t, crossing, importer.Options{Kind: corpus.EndToEnd}),
		"BioC's own sentences":  host(t, ownSentences, importer.Options{}),
	}
	add := func(name string, x corpustest.Invented, change func(*corpus.Task), formats ...format.Name) {
		change(&x.Task)
		for _, own := range formats {
			x.Task.Format = string(own)
			all[name+" from "+string(own)] = hosted{x.Task, x.Test}
		}
	}
	same := func(*corpus.Task) {}
	detection := func(task *corpus.Task) { task.Kind, task.Types = corpus.Detection, nil }
	entities := func(task *corpus.Task) {
		*task = corpus.Task{Kind: corpus.Entities, Types: task.MentionTypes, RunningText: true}
	}
	add("classification", corpustest.Directed(), same, format.ChemProt, format.BioCXML)
	add("detection", corpustest.Directed(), detection, format.ChemProt, format.BioCJSON)
	add("end to end", corpustest.EndToEnd(), same, format.ChemProt, format.BioCXML, format.Standoff)
	add("entities", corpustest.EndToEnd(), entities, format.ChemProt, format.PubTator)
	add("concepts", corpustest.Concepts(), same, format.PubTator, format.Standoff)
	add("documents", corpustest.DocumentRelations(), same, format.PubTator)
	textOnly := func(task *corpus.Task) { task.GiveMentions = false }
	add("documents without mentions", corpustest.DocumentRelations(), textOnly, format.PubTator)
	return all
}

// answersOf names mentions by their spans, so that it is the same under any ids.
func answersOf(task corpus.Task, split *corpus.Split) []string {
	var lines []string
	for d, gold := range split.Gold(task.Kind) {
		text := split.Documents[d].Text
		name := func(a corpus.Argument) string {
			if a.Concept != "" {
				return a.Concept
			}
			return fmt.Sprint(gold.Mentions[a.Mention].Spans, gold.Mentions[a.Mention].Type)
		}
		lines = append(lines, text)
		for _, m := range gold.Mentions {
			lines = append(lines, fmt.Sprintln(text, m.Spans, m.Type, m.Concepts))
		}
		for _, r := range gold.Relations {
			lines = append(lines, fmt.Sprintln(text, name(r.Head), name(r.Tail), r.Label, r.Novel))
		}
	}
	slices.Sort(lines)
	return lines
}

// checkEveryFormat reads each download back, and imports each labelled one as a corpus.
func checkEveryFormat(t *testing.T, task corpus.Task, split *corpus.Split) {
	t.Helper()
	for _, name := range format.Writable(task) {
		if name == format.TSV || name == format.CoNLL {
			continue
		}
		served := upload("served.zip", string(corpustest.LabelledZip(task, name, split)))
		options := importer.Options{Kind: task.Kind}
		if task.Directed && strings.HasPrefix(string(name), "bioc") {
			options.Directed = &task.Directed // BioC does not say
		}
		again, _, _, err := importer.Import(served, importer.Source{}, options)
		if err != nil {
			t.Errorf("importing %s: %v", name, err)
		} else if !slices.Equal(answersOf(task, corpus.Join("", again.Train, again.Dev)), answersOf(task, split)) {
			t.Errorf("importing %s changes the gold", name)
		}
		if name.Writer().ReadBack != nil {
			checkReadBack(t, task, name, split)
		}
	}
}

func checkReadBack(t *testing.T, task corpus.Task, name format.Name, split *corpus.Split) {
	t.Helper()
	labelled, err := importer.ReadDownload(upload("a.zip", string(corpustest.LabelledZip(task, name, split))))
	if err != nil {
		t.Errorf("reading %s back: %v", name, err)
		return
	}
	got := labelled.Labelled[split.Name]
	if !reflect.DeepEqual(labelled.Task, task) {
		t.Errorf("%s: the task came back as %+v", name, labelled.Task)
	}
	if got.Digest(task.Kind) != split.Digest(task.Kind) || !slices.Equal(answersOf(task, got), answersOf(task, split)) {
		t.Errorf("%s: the gold changed", name)
	}
	blind, err := importer.ReadDownload(upload("a.zip", string(corpustest.BlindZip(task, name, split))))
	if err != nil {
		t.Errorf("reading blind %s back: %v", name, err)
		return
	}
	for d, want := range split.Blind(task).Documents() {
		if got := blind.Blind[split.Name].Documents()[d]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: a blind document came back as\n%+v, not\n%+v", name, got, want)
			return
		}
	}
}

func TestLabelledDownloadsGiveTheSameGoldAgain(t *testing.T) {
	for name, h := range everyTask(t) {
		t.Run(name, func(t *testing.T) { checkEveryFormat(t, h.task, h.split) })
	}
}

// otherAnswers turns every relation round and changes all else that the task does not give.
func otherAnswers(task corpus.Task, split *corpus.Split) *corpus.Split {
	other := &corpus.Split{Name: split.Name}
	for d, doc := range split.Documents {
		var relations []corpus.Relation
		for _, r := range split.Relations[d] {
			r.Head, r.Tail, r.Novel, r.Label = r.Tail, r.Head, !r.Novel, "other label"
			relations = append(relations, r)
		}
		if !task.GivesMentions() {
			doc.Mentions, doc.Pairs = nil, nil
		}
		if !task.GivesMentions() || d == 0 {
			relations = nil
		}
		other.Add(doc, relations)
	}
	return other
}

func TestNoBlindDownloadDependsOnTheAnswers(t *testing.T) {
	for name, h := range everyTask(t) {
		other := otherAnswers(h.task, h.split)
		for _, as := range format.Writable(h.task) {
			if !bytes.Equal(corpustest.BlindZip(h.task, as, h.split), corpustest.BlindZip(h.task, as, other)) {
				t.Errorf("%s: the blind %s download changes with the gold", name, as)
			}
			if bytes.Equal(corpustest.LabelledZip(h.task, as, h.split), corpustest.LabelledZip(h.task, as, other)) {
				t.Errorf("%s: the labelled %s download does not change with the gold", name, as)
			}
		}
	}
}

func TestCommentsDirectionsAndTagNumbersStayOutOfABlindDownload(t *testing.T) {
	edit := strings.NewReplacer("a hint", "the answer\nin two lines", "(e1,e2)", "(e2,e1)", "Other", "Cause(e1,e2)",
		"<e1>cup</e1>", "<e2>cup</e2>", "<e2>dogs</e2>", "<e1>dogs</e1>")
	a, b := host(t, marked, importer.Options{}), host(t, edit.Replace(marked), importer.Options{})
	for _, as := range format.Writable(a.task) {
		if !bytes.Equal(corpustest.BlindZip(a.task, as, a.split), corpustest.BlindZip(a.task, as, b.split)) {
			t.Errorf("the blind %s download changes", as)
		}
	}
}

func TestEachTaskHasItsFormats(t *testing.T) {
	tasks := everyTask(t)
	tasks["DDI"] = hosted{task: corpustest.SampleTasks()[0]}
	tasks["DDI names"] = hosted{task: corpustest.SampleTasks()[2]}
	for name, want := range map[string]string{
		"DDI":                          "[xml jsonl tsv]",
		"DDI names":                    "[xml jsonl tsv conll]",
		"SemEval":                      "[semeval2010 xml jsonl tsv]",
		"BIO":                          "[bio xml jsonl tsv conll]",
		"sentences, end to end":        "[xml jsonl]",
		"classification from chemprot": "[chemprot jsonl tsv]",
		"end to end from brat":         "[brat jsonl]",
		"end to end from bioc-xml":     "[bioc-xml bioc-json jsonl]",
		"documents from pubtator":      "[pubtator bioc-xml bioc-json jsonl]",
	} {
		if got := fmt.Sprint(format.Writable(tasks[name].task)); got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
}

func TestWhatAFormatCannotHoldIsRefusedByName(t *testing.T) {
	tasks := everyTask(t)
	for _, c := range [][3]string{
		{"documents from pubtator", "TSV", "cannot hold relations of concepts: choose from pubtator, bioc-xml"},
		{"concepts from pubtator", "conll", "cannot hold the ids of concepts"},
		{"classification from chemprot", "xml", "cannot hold whole texts"},
		{"classification from chemprot", "pubtator", "cannot hold relations of mentions"},
		{"end to end from chemprot", "tsv", "cannot hold mentions together with their relations"},
		{"sentences", "semeval2010", "cannot hold several labels"},
		{"BIO", "docx", `no format "docx": choose from bio`},
	} {
		if _, err := format.ParseName(tasks[c[0]].task, c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s as %s: %v", c[0], c[1], err)
		}
	}
	x := corpustest.Concepts()
	x.Test.Documents[0].Mentions[0].Spans = corpustest.Spans(0, 2, 3, 5)
	err := download.WriteLabelled(io.Discard, x.Task, format.PubTator, x.Test)
	if refusal, ok := errors.AsType[*format.UnwritableError](err); !ok || refusal.What != "a discontinuous mention" {
		t.Errorf("a discontinuous mention in PubTator: %v", err)
	}
}

func TestWhatTheNewFormatsWrite(t *testing.T) {
	tasks := everyTask(t)
	for _, c := range []struct {
		task       string
		format     format.Name
		file, want string
	}{
		{"SemEval", format.SemEval2010, "train/train.txt", " β\"\nCause(e2,e1)\nComment:\n\n"},
		{"SemEval", format.SemEval2010, "README.txt", "1\tCause(e2,e1)"},
		{"SemEval", format.TSV, "train/train.tsv", "\tA @ENTITY$ and 1 @ENTITY$.\tfalse\n"},
		{"BIO", format.BIO, "train/train.bio", "-DOCSTART-\tO\n\nGout\tB-Disease\ngout\tB-Disease\n,\tO\n"},
		{"BIO", format.BIO, "train/train.bio", "\n\nnon-β\tB-Cell\ncell\tI-Cell\n\n"},
		{"classification from chemprot", format.ChemProt, "test/test_relations.tsv",
			"1062\tactivates\tArg1:T2\tArg2:T1\n"},
		{"classification from chemprot", format.TSV, "test/test.tsv",
			"@GENE$ is activated by @CHEMICAL$ in trial 1062.\tactivates(e2,e1)\n"},
		{"classification from chemprot", format.TSV, "README.txt", "such as those across sentences: 3."},
		// The chemical comes first, though its id is the greater.
		{"documents from pubtator", format.PubTator, "test/test.pubtator", "1061\tinhibits\tD900001\t7001\tNovel\n"},
		{"concepts from pubtator", format.PubTator, "test/test.pubtator", "\tChemical\tD900005|D900006\n"},
	} {
		h := tasks[c.task]
		got := corpustest.FileIn(corpustest.LabelledZip(h.task, c.format, h.split), c.file)
		if !strings.Contains(got, c.want) {
			t.Errorf("%s of %s lacks %q:\n%.900s", c.file, c.task, c.want, got)
		}
	}
}

func TestEveryREADMEShowsARunAndTheCreditAndNoDrugs(t *testing.T) {
	for name, h := range everyTask(t) {
		h.task.Credit = "By its authors."
		for _, as := range format.Writable(h.task) {
			readme := corpustest.FileIn(corpustest.BlindZip(h.task, as, h.split), "README.txt")
			plain := strings.NewReplacer("DrugProt", "", "ddiboard", "").Replace(readme)
			speaksOfDrugs := slices.ContainsFunc([]string{"drug", "interact", "ddi"}, func(word string) bool {
				return strings.Contains(strings.ToLower(plain), word)
			})
			hasCredit := strings.HasSuffix(readme, "By its authors.\n")
			if !strings.Contains(readme, "\nA run ") || !hasCredit || speaksOfDrugs {
				t.Errorf("%s as %s:\n%s", name, as, readme)
			}
		}
	}
}
