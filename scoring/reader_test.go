package scoring_test

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// official is the run that every form in savedPairForms must equal.
const official = "$1|$1.e0|$1.e1|1|effect\n$1|$1.e0|$1.e2|0|null\n$1|$1.e1|$1.e2|0|null\n$2|$2.e0|$2.e1|1|advise\n"

// workbook puts each tab-separated text on a sheet of its own.
func workbook(sheets ...string) string {
	book := excelize.NewFile()
	for i, text := range sheets {
		name := "Sheet" + strconv.Itoa(i+1)
		must(book.NewSheet(name))
		for row, line := range strings.Split(text, "\n") {
			cells := strings.Split(line, "\t")
			must(0, book.SetSheetRow(name, must(excelize.CoordinatesToCellName(1, row+1)), &cells))
		}
	}
	return must(book.WriteToBuffer()).String()
}

func utf16(text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	return must(unicode.UTF16(order, mark).NewEncoder().String(text))
}

func savedPairForms() map[string]string {
	with := func(old, replacement string) string { return strings.ReplaceAll(official, old, replacement) }
	forms := map[string]string{
		"official":           official,
		"positives only":     "$1|$1.e0|$1.e1|effect\n$2|$2.e0|$2.e1|advise",
		"mentions and label": "$1.e0\t$1.e1\teffect\n$1.e0\t$1.e2\tno_relation\n$2.e0\t$2.e1\tadvice\n",
		"BLUE": "index\tsentence\tlabel\n$1.p0\t\"A quote opens, no other effect\tDDI-effect\n" +
			"$1.p1\t5\" of | 1\tDDI-false\n$2.p0\tcaf\xe9\"\tDDI-advise\n",
		"pair id":           "$1.p0 effect\n$1.p1   Other\n$2.p0\tADVISE\n",
		"BLUE with spaces":  "$1.p0 one two three effect\n$1.p1 one no effect at all false\n$2.p0 two words advise\n",
		"empty type":        "$1.p0,effect\n$1.p1,\n$1.p2\n$2.p0,advise\n",
		"swapped":           "$1.e1,$1.e0,effect\n$2.e1,$2.e0,advise\n",
		"twice":             official + official,
		"0 with a type":     with("0|null", "0|effect"),
		"commas":            with("|", ","),
		"semicolons":        with("|", "; "),
		"tabs":              with("|", "\t"),
		"spaces, no null":   strings.ReplaceAll(with("|null", ""), "|", "  "),
		"quotes":            `"` + strings.TrimSuffix(strings.ReplaceAll(with("|", `"|"`), "\n", "\"\n\""), `"`),
		"a line a cell":     `"` + strings.TrimSuffix(with("\n", "\"\n\""), `"`),
		"CRLF, blank lines": with("\n", "\r\n\r\n"),
		"CR":                with("\n", "\r"),
		"true and 1.0":      strings.ReplaceAll(with("|1|", "|TRUE|"), "|0|", "|0.0|"),
		"title": "Our \"best run, caf\xe9 v1.2\n\n# seed 3\nsentence,e1,e2,ddi,type\n" +
			with("|", ",") + ",,,,\n",
		"title in brackets": "[run 1]\n" + official,
		"joined files":      "\ufeffid,label\n$1.p0,effect\n\ufeffid,label\n$2.p0,advise\n",
		"any order":         "type,b,ddi,a\neffect,$1.e1,1,$1.e0\nint,$1.e2,0,$1.e0\nadvise,$2.e1,1,$2.e0\n",
		"pandas":            ",0,1\n0,$1.p0,effect\n1,$2.p0,advise\n",
		"confidence":        "$1.p0;effect;0,93\n$1.p1;none;1\n$2.p0;advise;0,5\n",
		"confidence of 1.0": "$1.p0,effect,1.0\n$1.p1,none,1.0\n$2.p0,advise,1.0\n",
		"headed confidence": "id,confidence,label\n$1.p0,1,effect\n$1.p1,1,none\n$2.p0,0,advise\n",
		"flag of 1.0":       "$1|$1.e0|$1.e1|1.0|effect\n$2|$2.e0|$2.e1|1.0|advise\n",
		"text over lines":   "id,text,label\n$1.p0,\"a, \"\"b\"\"\nc\",effect\n$2.p0,d,advise\n",
		"number and name":   "id,pred_id,label\n$1.p0,2,effect\n$1.p1,0,none\n$2.p0,3,advise\n",
		"JSON Lines": `{"id": "$1.p0", "label": "effect", "score": 0.9}` + "\n\n" +
			`{"id": "$1.p1", "label": null}` + "\n" + `{"e1": "$2.e1", "e2": "$2.e0", "label": "Advice"}`,
		"JSON array": "[\n {\"id\": 7, \"e1\": \"$1.e0\", \"e2\": \"$1.e1\",\n" +
			"  \"ddi\": true, \"type\": \"effect\"},\n" +
			" {\"id\": \"$2.p0\", \"e1\": \"tolvex\", \"label\": \"advise\"}\n]\n",
		"JSON sentences": `{"id": "$1", "pairs": [{"id": "$1.p0", "label": "effect"}]}` + "\n" +
			`{"id": "$2", "pairs": [{"id": "$2.p0", "label": 1, "type": "advise"}]}`,
		"XML": `<?xml version="1.0" encoding="ISO-8859-1"?><documents><sentence id="$1" text="caf` + "\xe9" + `">` +
			`<pair id="$1.p0" e1="$1.e0" e2="$1.e1" ddi="true" type="effect"/>` +
			`<pair id="$1.p1" ddi="false"/></sentence><pair e1="$2.e0" e2="$2.e1" ddi="true" type="advise"/>` +
			`</documents>`,
	}
	for name, form := range forms {
		forms[name] = expand(form)
	}
	clean := expand(official)
	forms["types only late"] = expand(strings.Repeat("$1.e0 $1.e2 0\n", 300) +
		"$1.e0 $1.e1 1 effect\n$2.e0 $2.e1 1 advise\n")
	forms["title above JSON"] = "# run 1\n\nseed 3\n" + forms["JSON array"]
	forms["NaN for null"] = strings.ReplaceAll(clean, "null", "NaN")
	forms["ids alone at first"] = expand(strings.Repeat("$1.p1 \n", 100) + "$1.p0 effect\n$2.p0 advise\n")
	forms["upper case"] = strings.ToUpper(clean)
	forms["UTF-16 LE"] = utf16(clean, unicode.LittleEndian, unicode.UseBOM)
	forms["UTF-16 BE"] = utf16(forms["JSON Lines"], unicode.BigEndian, unicode.UseBOM)
	forms["gzip"] = gzipped(clean)
	forms["zip"] = zipped("__MACOSX/a/._run.txt", "\x00\x05", "a/.DS_Store", "\x00", "a/b/", "", "a/b/run.txt", clean,
		"a/b/run.txt~", clean, "README.md", clean, "notes.txt", "tuned on dev")
	forms["zip in a zip"] = zipped("inner.zip", zipped(`runs\run.txt.gz`, gzipped(clean)))
	forms["zip of XML"] = zipped("a.xml", expand(`<document><pair id="$1.p0" type="effect"/></document>`), "b.xml",
		expand(`<document><pair id="$2.p0" ddi="true" type="advise"/></document>`))
	forms["xlsx"] = workbook("Notes on the run", "Run 1\n\n"+forms["tabs"], "")
	forms["xlsx, empty types"] = workbook(expand("$1.p0\tsome text\teffect\t\ta note\n$1.p1\tmore text\n" +
		"$2.p0\ttext\tadvise"))
	forms["comma at the end"] = expand("$1.p0,some text,effect,\n$1.p1,more text,none\n$2.p0,text,advise\n")
	forms["xlsx, all in column A"] = workbook(clean)
	maps.Copy(forms, headedPairForms())
	return forms
}

func TestSavedFormsReadAsTheCleanFile(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	for name, file := range savedPairForms() {
		t.Run(name, func(t *testing.T) {
			if got := f.labels(f.read(t, file)); !slices.Equal(got, f.split.PairLabels()) {
				t.Errorf("read %q, want %q", got, f.split.PairLabels())
			}
		})
	}
}

func TestDetectionForms(t *testing.T) {
	f := tinyFixture(corpus.Detection)
	for _, file := range []string{
		"$1.e0\t$1.e1\t1\n$1.e0\t$1.e2\t0\n$2.e0\t$2.e1\t1\n",
		official,
		"$1.p0,1,0.97\n$1.p1,0,1.0\n$2.p0,1,0.5\n",
		"$1.p0,1.0,1.0\n$1.p1,0.0,1.0\n$2.p0,1.0,1.0\n",
		",id,label\n0,$1.p0,True\n1,$2.p0,True\n",
		"$1.p0 DDI-effect\n$1.p1 DDI-false\n$2.p0 true\n",
		`<document><pair e1="$1.e0" e2="$1.e1" interaction="true"/><interaction e1="$2.e0" e2="$2.e1"/></document>`,
	} {
		if got, want := f.read(t, expand(file)).Answers, f.split.Gold(corpus.Detection); !reflect.DeepEqual(got, want) {
			t.Errorf("%q reads as %v", file, got)
		}
	}
}

func TestOwnLabelsComeBeforeAliases(t *testing.T) {
	task := taskOf(corpus.Classification)
	task.Types = []string{"Other", "CPR:3", "2", "1"}
	f := newFixture(task, tinySplit())
	for file, want := range map[string][]corpus.Label{
		"$1.p0,other\n$1.p1,none\n$1.p2,cpr:3\n$2.p0,2.0\n": {"Other", "", "CPR:3", "2"},
		"$1.p0,1\n$1.p1,0\n": {"1", "", "", ""},
		"$1.p0|1|1\n$1.p1|0|null\n$1.p2|1|2\n$2.p0|1|Other\n": {"1", "", "2", "Other"},
	} {
		if got := f.labels(f.read(t, expand(file))); !slices.Equal(got, want) {
			t.Errorf("%q reads as %q, want %q", file, got, want)
		}
	}
}

func TestSummaryNoticesAndSuspicion(t *testing.T) {
	task := taskOf(corpus.Classification)
	task.Stray = []string{"Old.d9"}
	f := newFixture(task, tinySplit())
	run := f.read(t, expand("$1.p0|1|effect\n$1.p0|1|effect\n$1.p1|1|null\nOld.d9.s0.p0|0|null\n"))
	want := scoring.Summary{Layout: "pair id and label, separated by pipes", Prediction: "column 2 with column 3",
		Covered: 2, Total: 4, Unit: "pairs", Labels: []scoring.LabelCount{
			{Label: "mechanism"}, {Label: "effect", Count: 1}, {Label: "advise"}, {Label: "int"},
			{Label: "untyped", Count: 1}, {Label: "none", Count: 2},
		}}
	if !reflect.DeepEqual(run.Summary, want) || run.Suspect != "" {
		t.Errorf("summary %+v, suspect %q", run.Summary, run.Suspect)
	}
	notices := []string{
		"2 of the 4 pairs (Labels 1, Papers 1)", "No type on 1 predicted", "1 repeated line", "1 line on Old.d9",
	}
	for i, want := range notices {
		if len(run.Notices) != 4 || !strings.Contains(run.Notices[i], want) {
			t.Fatalf("notices %q lack %q", run.Notices, want)
		}
	}
	for file, want := range map[string]string{
		"$1.p0,effect\n$1.p1,none\n":           "yet omits 2 of the 4 pairs",
		"$1.p0,1\n$1.p1,0\n$1.p2,0\n$2.p0,1\n": "None of the file's positive predictions has a type",
		"$1.p0,0\n$1.p1,0\n$1.p2,0\n$2.p0,0\n": "no positive prediction",
		official:                               "",
	} {
		if got := f.read(t, expand(file)).Suspect; !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q is suspect for %q, want %q", file, got, want)
		}
	}
}

func TestLinesOnRemovedIDsAreLeftOut(t *testing.T) {
	task, fewer := taskOf(corpus.Classification), tinySentences()
	fewer.Documents, fewer.Labels = fewer.Documents[:1], []corpus.Label{"effect", "int"}
	fewer.Documents[0].Sentences[0].Pairs = fewer.Documents[0].Sentences[0].Pairs[:2]
	after := fewer.Split()
	diff := scoring.DiffGold(task, tinySplit(), after)
	if !slices.Equal(diff.Removed, []string{"T.d1.s0.p2", "T.d2.s0.p0"}) ||
		len(diff.Added) != 0 || len(diff.Changed) != 1 ||
		diff.Changed[0].ID != "T.d1.s0.p1" || diff.Changed[0].Old != "none" || diff.Changed[0].New != "int" {
		t.Errorf("diff %+v", diff)
	}
	if !scoring.DiffGold(task, after, after).Empty() || len(scoring.DiffGold(task, after, tinySplit()).Added) != 2 {
		t.Error("the diff with itself is not empty, or the reverse adds nothing")
	}
	f := newFixture(task, after, scoring.WithRemoved(diff.Retired))
	for name, file := range savedPairForms() {
		run := f.read(t, file)
		if !slices.Equal(f.labels(run), []corpus.Label{"effect", ""}) ||
			!strings.Contains(strings.Join(run.Notices, " "), "a correction of the gold removed") {
			t.Errorf("%s reads as %q with notices %q", name, f.labels(run), run.Notices)
		}
	}
	if run := f.read(t, expand("id,label\n$2.p0,advise\n")); run.Summary.Covered != 0 {
		t.Errorf("a run on removed ids only covers %d pairs", run.Summary.Covered)
	}
}

func TestReadersAndScorersCanBeShared(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	var group sync.WaitGroup
	for name, file := range savedPairForms() {
		group.Go(func() {
			if run, err := f.reader.Read([]byte(file)); err != nil || f.scorer.Score(run).Ranking().F1 != 1 {
				t.Errorf("%s does not score 1: %v", name, err)
			}
		})
	}
	group.Wait()
}
