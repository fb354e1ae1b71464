package format_test

import (
	"io"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

func TestTheQuickScannerAgreesWithTheParser(t *testing.T) {
	folders := map[string]string{corpustest.Archive2011: "DDI2011/", corpustest.Archive2013: "DDICorpus/"}
	for name, folder := range folders {
		archive := corpustest.OpenArchive(t, name)
		compared := 0
		for _, file := range archive.File {
			if !strings.HasPrefix(file.Name, folder) || path.Ext(file.Name) != ".xml" {
				continue
			}
			text := string(corpustest.Must(io.ReadAll(corpustest.Must(file.Open()))))
			quick := corpustest.Must(format.ReadOfficialXML(text, corpus.Unified))
			files := []format.File{{Text: text}}
			parsed := corpustest.Must(format.XML.Writer().ReadBack(files, corpus.Task{Dialect: corpus.Unified}))
			for _, d := range quick {
				d.Format, d.Files = format.XML, []string{""}
			}
			if !reflect.DeepEqual(quick, parsed) {
				t.Errorf("they differ on %s", file.Name)
			}
			compared++
		}
		if compared < 700 {
			t.Errorf("%s has %d XML files", name, compared)
		}
	}
}
