package format_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

func read(files ...format.File) (documents []*format.Document, err error) {
	err = format.Read(files, func(d *format.Document) { documents = append(documents, d) })
	return documents, err
}

// fieldFiles hides the files' names, which must not matter.
func fieldFiles(t *testing.T, pattern string) []format.File {
	t.Helper()
	var files []format.File
	for i, name := range corpustest.Must(filepath.Glob(filepath.Join(corpustest.Field(t, "."), pattern))) {
		text := string(corpustest.Must(os.ReadFile(name)))
		files = append(files, format.File{Name: string(rune('z' - i)), Text: text})
	}
	return files
}

func readField(t *testing.T, pattern string) []*format.Document {
	t.Helper()
	documents, err := read(fieldFiles(t, pattern)...)
	if err != nil {
		t.Fatal(err)
	}
	return documents
}

func TestThePublishedCorporaHaveTheirPublishedCounts(t *testing.T) {
	type counts struct {
		format                         format.Name
		documents, mentions, relations int
	}
	for pattern, want := range map[string]counts{
		"chemprot/chemprot_training/*":    {format.ChemProt, 1020, 25752, 4157},
		"chemprot/chemprot_development/*": {format.ChemProt, 612, 15567, 2416},
		"chemprot/chemprot_test_gs/*":     {format.ChemProt, 800, 20828, 3458},
		"chemprot/chemprot_sample/*":      {format.ChemProt, 50, 1289, 239},
		"semeval2010/TRAIN_FILE.TXT":      {format.SemEval2010, 8000, 16000, 6590},
		"semeval2010/TEST_FILE_FULL.TXT":  {format.SemEval2010, 2717, 5434, 2263},
		"cdr/CDR_TrainingSet*":            {format.PubTator, 500, 9385, 1038},
		"cdr/CDR_DevelopmentSet*":         {format.PubTator, 500, 9591, 1012},
		"cdr/CDR_TestSet*":                {format.PubTator, 500, 9809, 1066},
		"cdr/CDR_sample.gold.BioC.xml":    {format.BioCXML, 50, 934, 123},
		"biored/Train.PubTator":           {format.PubTator, 400, 13351, 4178},
		"biored/Test.PubTator":            {format.PubTator, 100, 3535, 1163},
		"biored/Dev.BioC.JSON":            {format.BioCJSON, 100, 3533, 1162},
		"ncbi-disease/test.tsv":           {format.BIO, 940, 960, 0},
	} {
		t.Run(pattern, func(t *testing.T) {
			uncounted := map[string]bool{
				"": true, "CPR:0": true, "CPR:1": true, "CPR:2": true, "CPR:7": true, "CPR:8": true, "CPR:10": true,
			}
			var got counts
			for _, d := range readField(t, pattern) {
				got.format = d.Format
				got.documents++
				got.mentions += len(mentionsOf(d))
				for _, r := range d.Relations {
					if !uncounted[string(r.Label)] {
						got.relations++
					}
				}
				if len(d.Unread)+len(d.Events) > 0 {
					t.Fatalf("%s: left out %v %v", d.ID, d.Unread, d.Events)
				}
			}
			if got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestBioCGivesTheGoldThatPubTatorDoes(t *testing.T) {
	for bioc, pubTator := range map[string]string{
		"biored/Dev.BioC.XML":              "biored/Dev.PubTator",
		"biored/Dev.BioC.JSON":             "biored/Dev.PubTator",
		"cdr/CDR_sample.gold.BioC.xml":     "cdr/CDR_sample.gold.PubTator",
		"cdr/CDR_sample.test.CID.BioC.xml": "cdr/CDR_sample.test.CID.PubTator",
	} {
		got, want := outline(readField(t, bioc), false), outline(readField(t, pubTator), false)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s differs from %s: %s", bioc, pubTator, firstDifference(got, want))
		}
	}
}

func TestThePublishedRunsAreRead(t *testing.T) {
	for name, want := range map[string]struct {
		format              format.Name
		mentions, relations int
	}{
		"chemprot/chemprot_sample_predictions.tsv": {format.ChemProt, 0, 142},
		"semeval2010/run.txt":                      {format.SemEval2010, 0, 2717},
		"cdr/CDR_sample.test.DNER.PubTator":        {format.PubTator, 408, 0},
		"cdr/CDR_sample.test.CID.BioC.xml":         {format.BioCXML, 871, 681},
	} {
		text := fieldFiles(t, name)[0].Text
		found := map[format.Kind]int{}
		for record := range format.Detect(text).Records(text) {
			if record.Err != nil {
				t.Fatalf("%s: line %d: %v", name, record.Line, record.Err)
			}
			found[record.Kind]++
		}
		if format.Detect(text) != want.format || found[format.Mention] != want.mentions ||
			found[format.Relation] != want.relations {
			t.Errorf("%s is %s, with %v", name, format.Detect(text), found)
		}
	}
}
