package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// claiming is a zip whose one entry states an unpacked size, truly or not.
func claiming(size uint64, content string) Source {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	header := &zip.FileHeader{Name: "a.xml", CompressedSize64: uint64(len(content)), UncompressedSize64: size}
	entry := must(archive.CreateRaw(header))
	must(entry.Write([]byte(content)))
	must(0, archive.Close())
	return upload(out.Bytes())
}

func TestLimits(t *testing.T) {
	var crowded strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&crowded, "T%d\tType%[1]d 0 1\tA\n", i)
	}
	for want, source := range map[string]Source{
		"limit of 64 MiB":                 upload(make([]byte, MaxFileSize+1)),
		"limit of 256 MiB":                claiming(1<<62, "small"),
		"not a valid zip":                 claiming(10, ppiXML),
		"more files than the limit":       filesOf("z", "PK\x03\x04"+strings.Repeat("PK\x01\x02", MaxFiles+1)),
		"tags and objects than the limit": filesOf("a.xml", strings.Repeat("<a/>", MaxRecords+1)),
		"nest more than 32 deep":          filesOf("a.xml", strings.Repeat("<a>", format.MaxXMLDepth+1)),
		"tag is longer than 1 MiB":        filesOf("a.xml", "<a"+strings.Repeat(` b=""`, format.MaxXMLTag/4)+"/>"),
		"invalid character entity":        filesOf("a.xml", `<!DOCTYPE a [<!ENTITY x "xx">]><a>&x;</a>`),
		"candidate pairs than the limit":  filesOf("d.txt", "A", "d.ann", crowded.String()),
		"characters, more than the limit": ppi("Nothing", strings.Repeat("a", corpus.MaxSentenceLength)),
	} {
		if _, _, err := importTest(bindingTask(), source, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// checkImported holds whatever an import accepts to what the rest of the program relies on.
func checkImported(t *testing.T, source Source) {
	task := bindingTask()
	task.Dialect = corpus.SemEval
	split, _, err := importTest(task, source, true)
	if err != nil {
		return
	}
	for _, sentence := range corpus.Sentences(split.Documents) {
		for _, m := range sentence.Mentions {
			for _, span := range m.Spans {
				if span.Start < 0 || span.Start >= span.End || span.End > len([]rune(sentence.Text)) {
					t.Fatalf("%v is not in %q", span, sentence.Text)
				}
			}
		}
	}
	corpustest.BlindZip(task, format.TSV, split)
	for _, formatName := range []format.Name{format.XML, format.JSONL} {
		read, err := ReadDownload(upload(corpustest.LabelledZip(task, formatName, split)))
		if err != nil || !reflect.DeepEqual(read.Labelled[corpus.Test].PairLabels(), split.PairLabels()) {
			t.Fatalf("the %s download does not read back: %v", formatName, err)
		}
	}
}

func FuzzXML(f *testing.F) {
	f.Add(ppiXML)
	f.Fuzz(func(t *testing.T, text string) { checkImported(t, filesOf("a.xml", text)) })
}

func FuzzJSONL(f *testing.F) {
	f.Add(jsonLines)
	f.Fuzz(func(t *testing.T, text string) { checkImported(t, filesOf("a.jsonl", text)) })
}

func FuzzBrat(f *testing.F) {
	f.Add(bratText, bratAnn+"T5\tGene 0 5;6 11\tTitle Alpha\n")
	f.Fuzz(func(t *testing.T, text, annotations string) {
		checkImported(t, filesOf("a.txt", text, "a.ann", annotations))
	})
}

func FuzzDownload(f *testing.F) {
	f.Add(`{"kind":"classification","types":["binds"],"format":"xml",`+
		`"splits":[{"name":"dev","files":[{"path":"a"}]}]}`, ppiXML)
	f.Add(`{"kind":"entities","format":"jsonl",`+
		`"splits":[{"name":"dev","blind":true,"files":[{"path":"a"}]}]}`, jsonLines)
	f.Fuzz(func(t *testing.T, description, text string) {
		read, err := ReadDownload(filesOf(download.ManifestName, description, "a", text))
		if err != nil {
			return
		}
		for _, split := range read.Labelled {
			if err := split.BySentence().Check(); err != nil {
				t.Fatal(err)
			}
			corpustest.LabelledZip(read.Task, format.TSV, split)
		}
	})
}
