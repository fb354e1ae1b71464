package scoring_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

type refusalCase struct{ file, want string }

func checkRefusals(t *testing.T, f fixture, cases []refusalCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.want, func(t *testing.T) {
			refusal := f.refusal(t, expand(c.file))
			if !strings.Contains(refusal.Error(), expand(c.want)) || errors.Is(refusal, runfile.ErrTooLarge) {
				t.Errorf("refused with: %v", refusal)
			}
		})
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	clean := expand(official)
	checkRefusals(t, tinyFixture(corpus.Classification), []refusalCase{
		{"", "holds no predictions"},
		{"id,label\n", "holds no predictions"},
		{"[]", "holds no predictions"},
		{zipped(), "holds no predictions"},
		{"effect\nnone\nnone\nadvise\n", "labels alone are ambiguous; add the ids"},
		{"$1.p0,2\n$1.p1,0\n$2.p0,3\n", `line 1: the class number "2" is ambiguous`},
		{"$1.p0,0\n$1.p1,0\n$1.p2,1\n$2.p0,4\n", `line 4: the class number "4" is ambiguous`},
		{"$1.p0|1|2\n$1.p1|0|0\n$2.p0|1|3\n", "the class number"},
		{"$1.p0,0.9\n$1.p1,0.2\n", "looks like a probability"},
		{"$1.p0\n$1.p1\n", "no column holds a label"},
		{"$1.p0,effect\n$1.p1,efect\n",
			`line 2: "efect" is not a label of trial; write mechanism, effect, advise, int or null`},
		{"$1.p0|1|synergy\n", `line 1: "synergy" is not a label`},
		{"$1.p0,LABEL_1\n$1.p1,LABEL_0\n", `"LABEL_1" is not a label`},
		{official + "$1|$1.e1|$1.e0|1|int\n", "line 5: this pair is int here, but effect on line 1"},
		{"$1|$1.e0|$1.e9|1|int\n" + official, `line 1: the test split of trial has no mention "$1.e9"`},
		{"X.d1.s0.p0,effect\n$1.p0,effect\n", `line 1: the test split of trial has no pair "X.d1.s0.p0"`},
		{"$1.p1,int\n" + official, "line 1: "},
		{"$1.e0,$2.e0,effect\n", "are not a candidate pair"},
		{"$2|$1.e0|$1.e1|1|effect\n", "this pair is in sentence"},
		{"$1.p0,$1.e0,$1.e2,effect\n", "is not that of"},
		{official + "Done in 3 s\n", `line 5: "Done in 3 s" is not a prediction`},
		{official + "$1|$1.e0", "line 5: the mention is missing"},
		{strings.Replace(official, "|0|null", "|2|null", 1), `line 2: "2" stands where 0 or 1`},
		{strings.Replace(official, "|0|null", "|NaN|null", 1), `line 2: "NaN" stands where 0 or 1`},
		{"id,label,prediction\n$1.p0,effect,3\n$1.p1,none,3\n",
			`column "label" and column "prediction" could both be the prediction, and the second's class numbers`},
		{"Run 1\n" + `{"id": "$1.p0"}`, "line 2: the record lacks"},
		{"$1.p0\ta\tint\n$1.p1\t\"b\nc\"\teffect\n",
			`line 3: "c\"\teffect" seems to be part of a text with a line break`},
		{"$1.p0,effect,int\n$1.p1,none,none\n", "line 1: column 2 and column 3 could both be the prediction"},
		{"$1.p0,effect,1\n$1.p1,none,1\n", "line 2: column 3 and column 2 could both be the prediction"},
		{"$1.p0,\"open,effect\n$1.p1,text,int\n$2.p0,text,int\n", "a quote opens here"},
		{"$1|0-6|β-Zorin|drug\n", "asks about pairs"},
		{`{"id": "$1.p0"}`, "line 1: the record lacks its pair or its label"},
		{`{"id": "$1.p0", "label": "int", "type": "effect"}`, `key "label" and key "type" could both be`},
		{`{"id": "$1.p0", "label": 3}`, "class number"},
		{`{"id": "$1.p0", "label": "int"}` + "\n{'id': 1}", "line 2: \"{'id': 1}\" is not a JSON object"},
		{"[\n{\"id\": \"$1.p0\", \"label\": \"int\"},\n{\"id\": \"$1.p7\", \"label\": \"int\"}]",
			"line 3: the test split"},
		{`[{"id": "$1.p0", "label": "int"}`, "cut short"},
		{`[{"id": "$1.p0", "label": "int"}] [{"id": "$1.p1", "label": "int"}]`, "text follows the end"},
		{"<document>\n<pair id=\"$1.p0\" interaction=\"?\"/></document>", "line 2: the pair is not filled in"},
		{`<document><pair id="$1.p0" ddi="false"/>`, "the XML ends inside <document>"},
		{zipped("a.xml", expand(`<pair id="$1.p0" type="int"/>`), "b.xml", expand(`<pair id="$1.p0" ddi="false"/>`)),
			"b.xml, line 1: this pair is none here, but int on a.xml, line 1"},
		{zipped("1.txt", clean, "2.txt", clean), `several files hold predictions ("1.txt", "2.txt")`},
		{workbook(clean, clean), "several files hold predictions"},
		{zipped("run.txt", clean)[:60], "zip file is damaged"},
		{gzipped(clean)[:40], "gzip file is damaged"},
		{zipped("xl/workbook.xml", "<"), "xlsx file is damaged"},
		{utf16(clean, unicode.LittleEndian, unicode.IgnoreBOM), "UTF-16 with a byte-order mark"},
	})
	checkRefusals(t, tinyFixture(corpus.Detection), []refusalCase{
		{"$1.p0,1\n$1.p1,nan\n$1.p2,0\n", `line 2: "nan" stands where 0 or 1`},
	})
}

func TestLimits(t *testing.T) {
	f, long := tinyFixture(corpus.Classification), strings.Repeat("x", runfile.MaxLineLength+1)
	nested := expand(official)
	for range runfile.MaxArchiveNesting + 1 {
		nested = gzipped(nested)
	}
	checkRefusals(t, f, []refusalCase{
		{official + long, "line 5: the line is longer than 1 MiB"},
		{official + strings.Repeat("|x", runfile.MaxColumns), "line 5: the line has more than 4096 fields"},
		{"$1.p0,int\n$1.p1,\"" + strings.Repeat("line\n", runfile.MaxLineLength/2) + "\",int\n",
			"line 2: a quote opens here"},
		{`<pair id="` + long + `"/>`, "the tag is longer"},
		{`[{"id": "` + long + `"}]`, "the record is longer"},
		{strings.Repeat("<a>", format.MaxXMLDepth+1) + "</a>", "elements nest more than 32 deep"},
		{strings.Repeat(`{"pairs":[`, runfile.MaxNesting+2) + strings.Repeat("]}", runfile.MaxNesting+2),
			"the records nest more than 8 deep"},
		{`{"label": [` + strings.Repeat(`"int",`, runfile.MaxFrameValues) + `"int"]}`,
			"the columns have more than 1000000 values"},
		{nested, "archives lie more than 4 deep"},
	})

	half := strings.Repeat("\n", runfile.MaxInHeap/2+1)
	for name, file := range map[string]string{
		"lines":   strings.Repeat("\r", runfile.LeastRecords+1),
		"objects": "[" + strings.Repeat("{},", runfile.LeastRecords+1),
		"fields":  expand(official) + strings.Repeat(strings.Repeat("|", 1000)+"\n", runfile.LeastFields/1000),
		"styles": zipped("xl/workbook.xml", "", "xl/styles.xml",
			strings.Repeat("<xf/>", runfile.MaxWorkbookElements+1)),
		"attributes": zipped("xl/workbook.xml", "<a"+strings.Repeat(` b=""`, 4*runfile.MaxWorkbookElements)),
		"sheets":     workbook(make([]string, runfile.MaxSheets+1)...),
		"file":       half,
		"gzip":       gzipped(half) + gzipped(half),
		"zip":        zipped("a", half, "b", half),
		"files":      zipped("a", "") + strings.Repeat("PK\x01\x02", runfile.LeastFiles),
	} {
		if refusal := f.refusal(t, file); !errors.Is(refusal, runfile.ErrTooLarge) {
			t.Errorf("%s: %v is not ErrTooLarge", name, refusal)
		}
	}
}

func TestARefusalListsTwentyProblemsAndLocatesIDsLazily(t *testing.T) {
	asked := 0
	dev := builtin.Sample().Dev.Blind(corpus.Task{Kind: corpus.Classification})
	f := newFixture(taskOf(corpus.Classification), tinySplit(), scoring.WithLocator(func(id string) string {
		asked++
		if scoring.Holds(dev, id) {
			return "the dev split"
		}
		return ""
	}))
	if f.read(t, expand(official)); asked != 0 {
		t.Errorf("a good file asked the locator %d times", asked)
	}
	var file strings.Builder
	for i := range 25 {
		fmt.Fprintf(&file, "X.d1.s0.p%d,int\n", i)
	}
	refusal := f.refusal(t, file.String())
	if len(refusal.Problems) != 20 || refusal.More != 5 || refusal.Problems[19].Line != 20 || asked > 3 {
		t.Errorf("%d problems and %d more, after %d questions", len(refusal.Problems), refusal.More, asked)
	}
	got := f.refusal(t, corpus.Candidates(dev.Documents())[0].ID+",int\n").Error()
	if !strings.HasSuffix(got, "it belongs to the dev split") {
		t.Errorf("refused with: %s", got)
	}
}

func TestHolds(t *testing.T) {
	pairs, names := tinySplit().Blind(corpus.Task{Kind: corpus.Detection}),
		tinySplit().Blind(corpus.Task{Kind: corpus.Entities})
	for id, want := range map[string][2]bool{
		"T.d1": {true, true}, "$1": {true, true}, "$1.e0": {true, true}, "$1.p2": {true, true},
		"$1.e9": {false, true}, "T.d1.s01": {false, false},
	} {
		if got := [2]bool{scoring.Holds(pairs, expand(id)), scoring.Holds(names, expand(id))}; got != want {
			t.Errorf("%s: %v, want %v", id, got, want)
		}
	}
}
