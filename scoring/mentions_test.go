package scoring_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// names is the gold of tinySplit in the official format.
const names = "$1|0-6|β-Zorin|drug\n$1|15-20|Velkan|brand\n$1|35-45|mirex salts|group\n$2|7-12|tolvex|drug\n" +
	"$2|19-24|quarin|drug\n"

func savedMentionForms() map[string]string {
	with := func(old, replacement string) string { return strings.ReplaceAll(names, old, replacement) }
	const first = "T1\tDRUG 0 7\tβ-Zorin\nT2\tBRAND 15 21\tVelkan\nR1\tEFFECT Arg1:T1 Arg2:T2\n" +
		"T3\tGROUP 35 46\tmirex salts\n"
	const second = "T1\tdrug 7 13\ttolvex\r\nT2\tdrug 19 25\tquarin\r\n"
	forms := map[string]string{
		"official":       names,
		"twice":          names + names,
		"pipe in a name": with("Velkan", "Vel|k|an"),
		"quote in name":  with("Velkan", `"Velkan`),
		"commas":         "sentence,offsets,text,type\n" + strings.ReplaceAll(with("|", ","), "Velkan", "Vel,kan"),
		"spaces":         with("|", " "),
		"confidence":     strings.ReplaceAll(with("|", "\t"), "\n", "\t0.9\r\n"),
		"no text":        "Drug,0-6,$1\nBRAND,15-20,$1\ngroup,35-45,$1\ndrug,7-12,$2\ndrug,19-24,$2\n",
		"JSON Lines": `{"sentence": "$1", "start": 0, "end": 7, "type": "drug"}` + "\n" +
			`{"sentence_id": "$1", "charOffset": "15-20", "label": "brand"}` + "\n" +
			`{"id": "$1", "mentions": [{"id": "m", "spans": [{"start": 35, "end": 46}], ` +
			`"text": "mirex salts", "type": "group"}]}` + "\n" + `{"id": "T.d1.s1", "mentions": []}` + "\n" +
			`{"id": "$2", "entities": [{"start": 7, "end": 13, "label": "drug"}, ` +
			`{"start": 19, "end": 25, "label": "drug"}]}`,
		"XML": `<document><sentence id="$1"><entity charOffset="0-6" type="drug"/>` +
			`<entity charOffset="15-20" type="brand"/><entity charOffset="35-45" type="group"/></sentence>` +
			`<sentence id="$2"><entity charOffset="7-12" type="drug"/><entity charOffset="19-24" type="drug"/>` +
			`</sentence></document>`,
	}
	for name, form := range forms {
		forms[name] = expand(form)
	}
	forms["brat"] = zipped("out/first.ann", first, "out/T.d2.ann", second, "out/annotation.conf", "[entities]")
	forms["brat with texts"] = zipped("first.ann", first, "second.txt", "\r\n=Avoid  tolvex with quarin.", "second.ann",
		"T1\tdrug 10 16\ttolvex\nT2\tdrug 22 28\tquarin\n")
	forms["brat, CR"] = zipped("first.ann", strings.ReplaceAll(first, "\n", "\r"), "second.ann", second)
	forms["brat, CRLF added later"] = zipped("first.ann", first, "second.txt", "=Avoid\r\ntolvex\r\nwith quarin.",
		"second.ann", second)
	maps.Copy(forms, taggerForms())
	return forms
}

func TestSavedFormsOfMentionsReadAsTheCleanFile(t *testing.T) {
	f := tinyFixture(corpus.Entities)
	for name, file := range savedMentionForms() {
		t.Run(name, func(t *testing.T) {
			if got := f.write(f.read(t, file).Answers); got != expand(names) {
				t.Errorf("read as\n%s", got)
			}
		})
	}
}

func TestDiscontinuousMentions(t *testing.T) {
	f := tinyFixture(corpus.Entities)
	for _, file := range []string{
		"$1|30-33;41-45|oral salts|group\n",
		"$1|41-45; 30-33|oral salts|group\n",
		"$1;\"30-33;41-45\";oral salts;group\n",
		"$1;30-33;41-45;oral salts;group\n",
		zipped("first.ann", "T1\tgroup 30 34;41 46\toral salts\n"),
	} {
		if got := f.write(f.read(t, expand(file)).Answers); got != expand("$1|30-33;41-45|oral salts|group\n") {
			t.Errorf("%q reads as %q", file, got)
		}
	}
}

func TestNoticesNameTheCauseOfWrongOffsets(t *testing.T) {
	f := tinyFixture(corpus.Entities)
	for file, want := range map[string]string{
		"$2|7-13|tolvex|drug\n$2|19-25|quarin|drug\n": "2 of 2 spans miss their own text, " +
			"and are scored as written. They end one character late",
		"$2|8-13|tolvex|drug\n": "count from 1",
		`{"sentence": "$2", "start": 7, "end": 12, "text": "tolvex", "type": "drug"}`: "add 1 to each end",
		"$1|16-21|Velkan|brand\n":                     "count bytes",
		"$2|7-12|tolvex|drug\n$2|19-99|quarin|drug\n": "1 span past the end of the sentence, the first on line 2",
		"$2|7-12|tolvex|null\n":                       "No type on 1 mention",
		names + "$2|1-5|Avoid|drug\n":                 "",
		names + "$2|2-4|Avoid|drug\n": `1 of 6 spans miss their own text, and are scored as written. ` +
			`On line 6, the offsets of "Avoid" cover "voi".`,
		"$1|30-33;41-45|other salts|group\n": "1 of 1 spans miss",
		"$2|6-12|tolvex|drug\n":              "start at a space",
	} {
		got := strings.Join(f.read(t, expand(file)).Notices, " ")
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q has notices %q, want %q", file, got, want)
		}
	}
}

func TestRefusalsOfMentions(t *testing.T) {
	var crowd strings.Builder
	for i := range runfile.MaxMentions + 1 {
		fmt.Fprintf(&crowd, "$1|0-%d|x|drug\n", i)
	}
	checkRefusals(t, tinyFixture(corpus.Entities), []refusalCase{
		{names + "$1|-1-6|x|drug\n", "line 6: the mention has a negative offset"},
		{"$1|6-2|x|drug\n", "reversed"},
		{names + "$1|six|x|drug\n", `line 6: "six" stands where offsets`},
		{names + "$1|1-2|x|protein\n", `"protein" is not a label`},
		{"$1|15-20|Velkan\n", `"Velkan" is not a label`},
		{names + "$2|1-5|Avo", "line 6: "},
		{names + "T.d7.s0|1-2|x|drug\n", `has no sentence "T.d7.s0"`},
		{"sentence,b,e,type\n$1,15,20,brand\n", "in columns headed start and end"},
		{official, "asks for mentions"},
		{crowd.String(), "line 501: sentence"},
		{"$1|" + strings.Repeat("1-2;", runfile.MaxSpans) + "1-2|x|drug\n", "more than 32 parts"},
		{`{"sentence": "$1", "start": 1.5, "end": 7, "type": "drug"}`, "whole numbers"},
		{`{"sentence": "$1", "type": "drug"}`, "no offsets"},
		{`{"sentence": "$1", "start": 0, "end": 7}`, "no type"},
		{"T1\tdrug 0 7\tβ-Zorin\n", "a brat file is known by its name"},
		{zipped("third.ann", ""), `third.ann: the test split of trial has no document "third"`},
		{zipped("second.ann", "T1\tdrug 8 14\ttolvex\n"), "add the .txt file"},
		{zipped("second.ann", "T1\tdrug 0 3\tAny\n", "second.txt", "Any text"), "is not the text of document"},
	})
}

func TestMentionMeasures(t *testing.T) {
	// Right; wrong type; right type, wrong span; spurious; and two gold mentions missed.
	table := tinyFixture(corpus.Entities).count(t, "$1|0-6|x|drug\n$1|15-20|x|drug\n$1|35-39|x|group\n$2|1-5|x|brand\n")
	score := table.Score()
	got := fmt.Sprintf("%.3v %.3v %.3v %.3v", *score.Strict, *score.Exact, *score.Partial, *score.Type)
	const want = "{001 002 000 002 001 0.25 0.2 0.222} {002 001 000 002 001 0.5 0.4 0.444} " +
		"{002 000 001 002 001 0.625 0.5 0.556} {002 001 000 002 001 0.5 0.4 0.444}"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if score.ByType["drug"] != scoring.NewMeasures(1, 1, 2) ||
		score.BySource["Papers"].Ranking() != scoring.NewMeasures(0, 1, 2) {
		t.Errorf("by type %+v, by source %+v", score.ByType, score.BySource["Papers"].Ranking())
	}
	near := table.Errors(scoring.Filter{Kind: scoring.WrongSpan})
	got = fmt.Sprint(near)
	if len(near) != 1 || !strings.Contains(got, "{mirex both} { salts gold} {. }") || near[0].ID != "T.d1.s0|35-45" {
		t.Errorf("wrong spans: %s", got)
	}
}

func TestMentionsArePairedOneToOne(t *testing.T) {
	f := tinyFixture(corpus.Entities)
	for file, want := range map[string][3]int{ // correct in exact and in type, and spurious
		"$1|35-45|x|brand\n$1|35-45|x|group\n": {1, 1, 1},
		"$1|35-44|x|group\n$1|35-45|x|brand\n": {1, 0, 1},
		"$1|35-36|x|group\n$1|37-45|x|brand\n": {0, 0, 1},
		"$1|0-45|x|group\n":                    {0, 1, 0},
	} {
		score := f.count(t, file).Score()
		if got := [3]int{score.Exact.Correct, score.Type.Correct, score.Type.Spurious}; got != want {
			t.Errorf("%q: %v, want %v", file, got, want)
		}
	}
}
