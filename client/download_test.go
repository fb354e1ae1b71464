package client

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
)

func TestAnExampleRunHasTheExtensionOfItsFormatAndNoOther(t *testing.T) {
	extensions := map[string]string{"run.exe": ".txt", "../run": ".txt", "run.tsv/..": ".txt", "run.tsv": ".tsv"}
	for _, own := range []format.Name{format.XML, format.ChemProt, format.BIO, format.BioCXML, format.BioCJSON} {
		for _, kind := range corpus.Kinds() {
			extension := scoring.RunExtension(corpus.Task{Kind: kind, Format: string(own)})
			extensions["example-run"+extension] = extension
		}
	}
	for name, want := range extensions {
		c := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", name))
		})
		if got, err := c.DownloadExampleRun(t.Context(), io.Discard, "task", "test"); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}
