package prep_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// conllu widens rows of "id form head relation" to the ten columns.
func conllu(rows ...string) string {
	text := "# a comment\n"
	for _, row := range rows {
		f := strings.Fields(row)
		text += strings.Join([]string{f[0], f[1], "_", "_", "_", "_", f[2], f[3], "_", "_"}, "\t") + "\n"
	}
	return text + "\n"
}

func TestDependencyPathsAndTheirFilter(t *testing.T) {
	const marked = "{Iron salts}  don't bind {Ω} and {B}. {C}"
	clean := conllu(
		"1 Iron 2 compound", "2 salts 5 nsubj", "3-4 don't _ _", "3 do 5 aux", "4 not 5 neg",
		"5 bind 0 root", "5.1 bind _ _",
		"6 Ω 5 dobj", "7 and 6 cc", "8 B 6 conj", "9 . 5 punct", "10 C 0 root")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for form, file := range map[string]string{
		"clean": clean, "no last line break": strings.TrimSpace(clean), "UTF-16": utf16,
		"Windows": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	} {
		parses, err := prep.ReadParses(strings.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		instances := prepare(t, marked, parses)
		wantReasons := []prep.Reason{prep.Kept, prep.Kept, prep.NoPath, prep.SameList, prep.NoPath, prep.NoPath}
		if got := reasons(instances); !slices.Equal(got, wantReasons) {
			t.Errorf("%s: got %q, want %q", form, got, wantReasons)
		}
		want := []prep.Step{
			{Relation: "nsubj", Up: true, Word: "bind"},
			{Relation: "dobj", Word: prep.Drug},
			{Relation: "conj", Word: prep.Drug},
		}
		if got := instances[1].Path; !slices.Equal(got, want) {
			t.Errorf("%s: the path is %v, want %v", form, got, want)
		}
		_, err = prep.Prepare(t.Context(), []corpus.Document{fixture.Document("{A} and {B}")}, parses)
		if err == nil || !strings.Contains(err.Error(), "lack sentence d.s0") {
			t.Errorf("%s: for a sentence with no parse, got %v", form, err)
		}
	}
}

func TestBadParsesAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"":                                 "no parsed sentence",
		"1 A _ _ _ _ 0 root _ _":           "line 1: CoNLL-U has 10 columns",
		conllu("1 A _ _"):                  "needs dependency parses",
		conllu("1 A 0 root", "1 B 0 root"): "line 3: want word 2",
		conllu("1 A 2 dep", "2 B 1 dep"):   "lead to no root",
		conllu("1 A 7 dep"):                "lead to no root",
		conllu("1 caf\xe9 0 root"):         "not UTF-8",
	} {
		if _, err := prep.ReadParses(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", file, err, want)
		}
	}
}
