package scoring_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// crossingForms each have a mention that crosses a cut.
func crossingForms() map[string]string {
	const tags = "O O O O O B-Chemical O B-Gene I-Gene I-Gene O O"
	var tokens, inDocument string
	for i, word := range strings.Fields(firstAbstract) {
		tokens += word + "\t" + strings.Fields(tags)[i] + "\n"
		inDocument += "101\t" + word + "\t" + strings.Fields(tags)[i] + "\n"
	}
	const rest = "Quarin\tO\nand\tO\nDEF3.\tO\nNothing.\tO\n"
	brat := tabbed("T1→Chemical 26 32→Velkan\nT2→Gene 40 56→subunit B. Alpha\n")
	return map[string]string{
		"pubtator": tabbed("101→26→32→Velkan→Chemical→D1\n101→40→56→subunit B. Alpha→Gene\n"),
		"chemprot": tabbed("101→T1→Chemical→26→32→Velkan\n101→T2→Gene→40→56→subunit B. Alpha\n"),
		"table":    "pmid,start,end,type\n101,26,32,Chemical\n101,40,56,Gene\n202,,,\n",
		"ends included": "pmid,start,end,text,type\n101,26,31,Velkan,Chemical\n" +
			"101,40,55,subunit B. Alpha,Gene\n",
		"with commas":   "101,26,32,Velkan,Chemical,D1\n101,40,56,subunit B. Alpha,Gene\n",
		"type for text": tabbed("101→26→32→Chemical→Velkan\n101→40→56→Gene→subunit B. Alpha\n"),
		"by sentence":   "101.s0|26-31|Velkan|Chemical\n101.s1|14-29|subunit B. Alpha|Gene\n",
		"json": `{"id": "101", "sentences": [{"id": "101.s0", "start": 0, "end": 25}], "mentions": [` +
			`{"start": 26, "end": 32, "type": "Chemical"}, {"id": "T2", "spans": [{"start": 40, ` +
			`"end": 56}], "type": "Gene"}]}`,
		"json map":           `{"101": [[26, 32, "Chemical"], [40, 56, "Gene"]], "202": []}`,
		"tokens":             tokens + rest,
		"tokens by document": inDocument + strings.ReplaceAll("\n"+rest, "\n", "\n202\t")[1:len(rest)+17],
		"brat":               zipped("101.ann", brat),
		"brat, other spaces": zipped("101.txt", strings.Replace(firstAbstract, "B. ", "B.\n\n", 1),
			"101.a1", strings.Replace(brat, "56", "57", 1)),
		"bioc": biocXML(`<annotation><infon key="type">Chemical</infon><location offset="26" length="6"/></annotation>
			<annotation><infon key="type">Gene</infon><location offset="40" length="16"/></annotation>`),
	}
}

func TestNoMentionDependsOnTheCuts(t *testing.T) {
	f := abstractsFixture(corpus.Entities)
	checkForms(t, f, crossingForms(), "101 [{26 32}]Chemical", "101 [{40 56}]Gene")
	for name, file := range crossingForms() {
		run := f.read(t, file)
		if m := run.Answers[0].Mentions[1]; m.Sentence != 1 || m.Text != "subunit B. Alpha" || len(run.Notices) > 0 {
			t.Errorf("%s: %+v, with notices %q", name, m, run.Notices)
		}
	}
	checkNotice(t, f.read(t, tabbed("101→26→31→Velkan→Chemical\n")), "They end one character early")

	var many strings.Builder
	for i := range runfile.MaxMentions + 1 {
		fmt.Fprintf(&many, "101\t%d\t%d\tx\tGene\n", i%60, 61+i/60)
	}
	checkRefusals(t, f, []refusalCase{
		{many.String(), `document "101" has more than 500 predicted mentions`},
		{tabbed("101→0→4→ABC1→Gene→Chemical\n"), `"Gene" and "Chemical" could both be the prediction`},
	})
}

func endToEndForms() map[string]string {
	entities := tabbed("101→T1→Gene→40→56→subunit B. Alpha\n101→T2→Chemical→19→24→Zorin\n" +
		"202→T1→Gene→11→15→DEF3\n")
	relation := tabbed("101→CPR:3→Arg1:T2→Arg2:T1\n")
	second := `{"id": "202", "mentions": [{"id": "a", "start": 11, "end": 15, "type": "Gene"}]}`
	return map[string]string{
		"one file":  relation + entities,
		"two files": zipped("relations.tsv", relation+tabbed("101→CPR:2→Arg1:T1→Arg2:T2\n"), "entities.tsv", entities),
		"a1 and a2": zipped("101.a2", tabbed("R1→CPR:3 Arg1:T2 Arg2:T1\n"), "202.ann", tabbed("T1→Gene 11 15→DEF3\n"),
			"101.a1", tabbed("T1→Gene 40 56→subunit B. Alpha\nT2→Chemical 19 24→Zorin\n")),
		"json lines": `{"id": "101", "relations": [{"tail": "a", "head": "b", "label": "CPR:3"}], ` +
			`"mentions": [` +
			`{"id": "a", "start": 40, "end": 56, "type": "Gene"}, {"id": "b", "start": 19, ` +
			`"end": 24, "type": "Chemical"}]}` +
			"\n" + second,
		"json beside gold": `[{"id": "101", "gold_relations": [{"head": 0, "tail": 1, "label": "CPR:4"}],
			"relations": [{"head": 1, "tail": 0, "label": "CPR:3"}], "entities": [
			{"id": 0, "start": 40, "end": 56, "label": "Gene"},
			{"id": 1, "start": 19, "end": 24, "label": "Chemical"}]},
			{"id": "202", "entities": [{"id": 0, "start": 11, "end": 15, "label": "Gene"}]}]`,
		"json records": `[{"document": "101", "e1": "b", "e2": "a", "label": "CPR:3"},
			{"document": "101", "id": "a", "start": 40, "end": 56, "type": "Gene"},
			{"document": "101", "id": "b", "start": 19, "end": 24, "type": "Chemical"},
			{"document": "202", "id": "a", "start": 11, "end": 15, "type": "Gene"}]`,
		"xml": `<corpus><sentence id="101.s0"><entity id="b" charOffset="19-23" type="Chemical"/></sentence>
			<sentence id="101.s1"><entity id="a" charOffset="14-29" type="Gene"/>
			<pair e1="b" e2="a" ddi="true" type="CPR:3"/>
			</sentence><sentence id="202.s0"><entity id="c" charOffset="11-14" type="Gene"/></sentence></corpus>`,
	}
}

func TestEveryFormOfAnEndToEndRunIsReadTheSame(t *testing.T) {
	f := abstractsFixture(corpus.EndToEnd)
	checkForms(t, f, endToEndForms(), "101 [{19 24}]Chemical", "101 [{40 56}]Gene", "202 [{11 15}]Gene",
		"101 CPR:3 [{19 24}]Chemical [{40 56}]Gene")
	run := endToEndForms()["one file"]
	checkRefusals(t, f, []refusalCase{
		// The gold's ids are no part of such a task, so the answer is the same whether or not it has them.
		{tabbed("101→CPR:3→Arg1:T2→Arg2:T1\n"), `the run has no mention with the id "T2"`},
		{tabbed("101→CPR:3→Arg1:T9→Arg2:T1\n"), `the run has no mention with the id "T9"`},
		{run + tabbed("101→T1→Gene→0→4→ABC1\n"), `several of the run's mentions have the id "T1"`},
		{run + tabbed("101→T3→Protein→0→4→ABC1\n"), `"Protein" is not a label of trial; write Chemical, Gene`},
		{"101,0,4,Gene\n", "which one table cannot hold"},
	})
}

func FuzzReadEndToEnd(f *testing.F) {
	seeds := endToEndForms()
	for name, seed := range crossingForms() {
		seeds["mentions "+name] = seed
	}
	fuzzFixtures(f, seeds, abstractsFixture(corpus.EndToEnd), abstractsFixture(corpus.Entities))
}
