package corpus

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func labelledZip(task Task, format Format, splits ...*Split) []byte {
	var out bytes.Buffer
	if err := WriteLabelled(&out, task, format, splits...); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func blindZip(task Task, format Format, split *Split) []byte {
	var out bytes.Buffer
	if err := WriteBlind(&out, task, format, split.Blind(task.Kind)); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func upload(content []byte) Source { return Source{Files: []File{{"upload", content}}} }

func openZip(content []byte) *zip.Reader {
	return must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
}

// sampleTasks are the three kinds of task on the sample corpus.
func sampleTasks() []Task {
	return []Task{
		must(FindBuiltin("sample")).Task,
		{Name: "detect", Kind: Detection, Dialect: Unified},
		{Name: "names", Kind: Entities, Types: []string{"brand", "drug", "drug_n", "group"}, Dialect: SemEval},
	}
}

func checkRoundTrip(t *testing.T, task Task, split *Split) {
	t.Helper()
	for _, format := range []Format{XML, JSONL} {
		labelled := must(ReadDownload(upload(labelledZip(task, format, split))))
		got := labelled.Labelled[split.Name]
		if !reflect.DeepEqual(labelled.Task, task) || !reflect.DeepEqual(got.Gold(task.Kind), split.Gold(task.Kind)) {
			t.Errorf("%s %s as %s: the task or its gold changed", task.Name, split.Name, format)
		}
		blind := must(ReadDownload(upload(blindZip(task, format, split))))
		for _, download := range []*Download{labelled, blind} {
			if !reflect.DeepEqual(download.Blind[split.Name], split.Blind(task.Kind)) {
				t.Errorf("%s %s as %s: the documents changed", task.Name, split.Name, format)
			}
		}
		if len(blind.Labelled) > 0 {
			t.Errorf("%s as %s: a blind download was read as gold", task.Name, format)
		}
	}
}

func TestDownloadsReadBack(t *testing.T) {
	split := Sample().Test
	split.Documents[0].Sentences[0].Text += "\r\n\t<b> & 'β' 𝛂 \u2028"
	split.Documents[1].Sentences = append(split.Documents[1].Sentences, Sentence{ID: "empty"})
	split.Documents[2].Name, split.Documents[3].Name, split.Documents[4].Name = "../../Same", "../../same", ".."
	split.Documents[5].Name = "notes.bak"
	split.Documents[6].Source = "__MACOSX"
	split.Labels[0] = Untyped
	for _, task := range sampleTasks() {
		checkRoundTrip(t, task, split)
	}
	seen := map[string]bool{}
	for _, file := range openZip(labelledZip(sampleTasks()[0], XML, split)).File {
		if name := strings.ToLower(file.Name); !fs.ValidPath(name) || seen[name] {
			t.Errorf("%q is not safe to unpack", file.Name)
		}
		seen[strings.ToLower(file.Name)] = true
	}
}

func TestOfficialDownloadsReadBack(t *testing.T) {
	for _, name := range []string{"ddi2011", "ddi2013", "ddi2013-ner"} {
		task, c := load(t, name)
		checkRoundTrip(t, task, c.Test)
		checkRoundTrip(t, task, c.Dev)
	}
}

func TestBlindDownloadsDoNotDependOnGold(t *testing.T) {
	for _, task := range sampleTasks() {
		other := Sample().Test
		slices.Reverse(other.Labels)
		if task.Kind == Entities {
			other.Labels = nil
			for _, sentence := range Sentences(other.Documents) {
				sentence.Mentions, sentence.Pairs = []Mention{{ID: "e", Spans: []Span{{1, 2}}, Text: "x", Type: "drug"}}, nil
			}
		}
		for _, format := range Formats(task.Kind) {
			if !bytes.Equal(blindZip(task, format, Sample().Test), blindZip(task, format, other)) {
				t.Errorf("the blind %s download of a task of %s changes with the gold", format, task.Kind)
			}
			if bytes.Equal(labelledZip(task, format, Sample().Test), labelledZip(task, format, other)) {
				t.Errorf("the labelled %s download of a task of %s does not change with the gold", format, task.Kind)
			}
		}
	}
}

func TestNo2011TestFileIsInTheTrainDownload(t *testing.T) {
	task, c := load(t, "ddi2011")
	served := labelledZip(task, XML, c.Train, c.Dev)
	names := map[string]bool{}
	for _, file := range openZip(served).File {
		names[stem(file.Name)] = true
	}
	if len(c.Test.Documents) != 144 || len(names) < 435 {
		t.Fatalf("%d test documents, and %d files in the download", len(c.Test.Documents), len(names))
	}
	for _, doc := range c.Test.Documents {
		if names[doc.Name] {
			t.Errorf("%s is in the train download", doc.Name)
		}
	}
	download := must(ReadDownload(upload(served)))
	audit := (&Corpus{download.Labelled[Train], download.Labelled[Dev], c.Test}).Audit(task.Kind)
	// Six labels are word for word those of another drug. The official split has them too.
	if byName, byText := audit.Count(TestFileInTrain), audit.Count(TestTextInTrain); byName != 0 || byText != 6 {
		t.Errorf("%d test files are in train, and %d more have the text of a train file", byName, byText)
	}
}

func TestDownloadContents(t *testing.T) {
	split := &Split{Name: Dev, Labels: []Label{None, "effect", Untyped}, Documents: []Document{{ID: "d", Name: "n", Sentences: []Sentence{{
		ID: "s", Text: "β-A or\nB acid, C.",
		Mentions: []Mention{
			{ID: "e0", Spans: []Span{{0, 3}, {9, 13}}, Text: "β-A acid", Type: "drug"},
			{ID: "e1", Spans: []Span{{7, 13}}, Text: "B acid", Type: "drug"},
			{ID: "e2", Spans: []Span{{15, 16}}, Text: "C", Type: "brand"},
		},
		Pairs: []Pair{{"p0", 0, 1}, {"p1", 2, 0}, {"p2", 1, 2}},
	}}}}}
	classify, detect, names := sampleTasks()[0], sampleTasks()[1], sampleTasks()[2]
	for _, c := range []struct {
		task       Task
		format     Format
		file, want string
	}{
		{classify, XML, "README.txt", "model-labelled"},
		{classify, XML, "dev/n.xml", `text="β-A or&#xA;B acid, C."`},
		{classify, XML, "dev/n.xml", `charOffset="0-2;9-12"`},
		{classify, XML, "dev/n.xml", `<pair id="p1" e1="e2" e2="e0" ddi="true" type="effect"/>`},
		{detect, XML, "dev/n.xml", `charOffset="0-3;9-13"`},
		{detect, XML, "dev/n.xml", `<pair id="p1" e1="e2" e2="e0" interaction="true"/>`},
		{classify, JSONL, "dev/dev.jsonl", `{"id":"p0","e1":"e0","e2":"e1","label":"none"}`},
		{classify, TSV, "dev/dev.tsv", "index\tsentence\tlabel\np0\t @DRUG$ or @DRUG$, C.\tDDI-false\n" +
			"p1\t @DRUG$ or B acid, @DRUG$.\tDDI-effect\np2\tβ-A or @DRUG$, @DRUG$.\tDDI-true\n"},
		{names, CoNLL, "dev/dev.conll", "β\tO\n-\tO\nA\tO\nor\tO\nB\tB-drug\nacid\tI-drug\n,\tO\nC\tB-brand\n.\tO\n\n"},
		{names, TSV, "dev/dev.tsv", "B\ts\t7\tB-drug\n"},
	} {
		got := must(fs.ReadFile(openZip(labelledZip(c.task, c.format, split)), c.file))
		if !strings.Contains(string(got), c.want) {
			t.Errorf("%s of a task of %s lacks %q:\n%s", c.file, c.task.Kind, c.want, got)
		}
	}
}

func TestDigestFollowsTheGoldAlone(t *testing.T) {
	split := Sample().Test
	odd, even := split.Select(Test, func(d int) bool { return d%2 == 1 }), split.Select(Test, func(d int) bool { return d%2 == 0 })
	fixed := Sample().Test
	fixed.Labels[0] = None
	fixed.Documents[0].Sentences[0].Mentions[0].Spans[0].End++
	for _, task := range sampleTasks() {
		if Join(Test, odd, even).Digest(task.Kind) != split.Digest(task.Kind) {
			t.Errorf("%s: the order of documents changes the digest", task.Kind)
		}
		if fixed.Digest(task.Kind) == split.Digest(task.Kind) {
			t.Errorf("%s: a gold fix does not change the digest", task.Kind)
		}
	}
}
