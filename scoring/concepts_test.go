package scoring_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

func conceptForms() map[string]string {
	lines := tabbed("101→19→24→Zorin→Chemical→MESH:D1|D2→0.9\n101→0→4→ABC1→Gene→77\n101→61→65→ABC1→Gene→77\n" +
		"101→5→7→is→Species→9606\n101→26→32→Velkan→Chemical→-1\n")
	return map[string]string{
		"pubtator":          "101|t|ABC1 is blocked by Zorin.\n101|a|Velkan raises\n" + lines,
		"annotations alone": lines,
		"bare":              "101,D1\n101,MESH:D2\n101,77\n",
		"headings": "document,name,concept,score\n101,IL-2,D1,0.5\n101,IL-3,D2,1\n" +
			"101,p53,77.0,0.5\n202,,,\n",
		"typed":        "pmid;type;id\n101;Chemical;D1\n101;chemical;D2\n101;Gene;77\n101;Species;9606\n",
		"beside gold":  "pmid,concept,gold,prediction\n101,D5,D5,D1|D2\n101,D6,D6,77\n",
		"flagged":      "pmid,concept,prediction\n101,D1,1\n101,D2,1\n101,D3,0\n101,77,1\n",
		"printed list": "doc_id,concepts\n101,\"['D1', 'D2', '77']\"\n202,[]\n",
		"json map":     `{"101": ["D1", "MESH:D2", 77], "202": []}`,
		"json records": `[{"document": "101", "concept": "D1|D2"}, {"document": 101, "concept": 77}]`,
		"json lines": `{"id": "101", "concepts": ["D9"], "predicted": ["D1", "D2", "77"]}` + "\n" +
			`{"id": "202", "concepts": ["D9"], "predicted": []}`,
		"json objects": `{"document": "101", "concepts": [{"id": "D1"}, {"id": "D2"}, {"id": "77", ` +
			`"type": "Gene"}]}`,
		"json mentions": `{"id": "101", "text": "", "mentions": [` +
			`{"id": "T1", "spans": [{"start": 0, "end": 4}], "text": "ABC1", "type": "Gene", ` +
			`"concepts": ["77"]},` +
			`{"id": "T2", "spans": [{"start": 19, "end": 24}], "text": "Zorin", ` +
			`"type": "Chemical", "concepts": ["D1", "D2"]},` +
			`{"id": "T3", "spans": [{"start": 26, "end": 32}], "text": "Velkan", "type": "Chemical"}]}`,
		"bioc": biocXML(`<annotation><infon key="type">Chemical</infon><infon key="MESH">D1|D2</infon></annotation>
			<annotation><infon key="type">Gene</infon><infon key="identifier">77</infon>
			<location offset="0" length="4"/></annotation>`),
		"brat": zipped("101.ann", tabbed("T1→Gene 0 4→ABC1\nN1→Reference T1 77\nN2→Reference T2 MESH:D1\n"+
			"T2→Chemical 19 24→Zorin\nN3→Reference T2 D2\nT3→Species 5 7→is\nN4→Reference T3 9606\n")),
	}
}

func TestEveryFormOfARunOfConceptsIsReadTheSame(t *testing.T) {
	f := abstractsFixture(corpus.Concepts)
	checkForms(t, f, conceptForms(), "101 77", "101 D1", "101 D2")
	checkNotice(
		t,
		f.read(t, conceptForms()["pubtator"]),
		`1 prediction with a label that this task does not count ("Species")`,
	)
	if run := f.read(t, "101|t|ABC1 is blocked by Zorin.\n"); run.Suspect == "" {
		t.Error("a file of texts alone does not look broken")
	}
	checkRefusals(t, f, []refusalCase{
		{"101,D1,D2\n", "column 2 and column 3 could both be the prediction"},
		{"document,concept,model_b\n101,D1,D2\n", "could both be the prediction"},
		{"document,gold\n101,D1\n", `column "gold" is named as gold`},
		{`{"id": "101", "gold": ["D1"]}`, "is named as gold"},
		{`{"id": "101", "concepts": ["D1"], "model_b": ["D2"]}`, "could both be the prediction"},
		{`{"id": "303", "concepts": ["D1"]}`, `no document "303"`},
		{"101,D1\n303,D1\n", `line 2: the test split of trial has no document "303"`},
		{"101,D" + strings.Repeat("1", runfile.MaxConceptLength), "longer than 500 bytes"},
		{tabbed("101→0→4→ABC1→Gene→D1→D2\n"), `"D1" and "D2" could both be the prediction`},
		{tabbed("101→0→4→ABC1→Gene→0.9\n"), "looks like a confidence"},
		{"101,D1\x01\n", "cannot be shown"},
		{tabbed("101→0→4→ABC1→Gene→77\n") + strings.Repeat("\t", runfile.MaxLineLength) + "x", "longer than 1 MiB"},
	})
}

func TestAMeSHIDIsReadInAnySpelling(t *testing.T) {
	forms := map[string]string{}
	for _, id := range []string{"D015738", "d015738", "mesh:d015738", "MESH_D015738"} {
		forms[id] = tabbed("101→0→4→ABC1→Gene→" + id + "\n")
	}
	checkForms(t, abstractsFixture(corpus.Concepts), forms, "101 D015738")
}

func TestNoIsNoveltyOnlyInATaskThatHasIt(t *testing.T) {
	f := abstractsFixture(corpus.DocumentRelations)
	f.task.Novelty = false
	f = newFixture(f.task, f.split)
	f.read(t, tabbed("101→CPR:3→D2→D1→Novel\n"))
	checkRefusals(t, f, []refusalCase{
		{tabbed("101→CPR:3→D2→D1→False\n"), "could both be the prediction"},
		{tabbed("101→CPR:3→D2→D1→no\n"), "could both be the prediction"},
	})
}

func conceptRelationForms() map[string]string {
	lines := tabbed("101→CPR:3→MESH:D2→D1→Novel\n101→CPR:4→77→D1→No\n101→CPR:2→77→D1→No\n")
	return map[string]string{
		"pubtator":        tabbed("101|t|ABC1 is blocked\n101→0→4→ABC1→Gene→77\n") + lines,
		"relations alone": lines,
		"confidences":     strings.ReplaceAll(lines, "\n", "\t1\n"),
		"commas":          strings.ReplaceAll(lines, "\t", ","),
		"headings": "pmid,head,head_type,tail,gold,pred,novel\n101,D1,Chemical,D2,none,CPR:3,true\n" +
			"101,D1,Chemical,77,CPR:3,CPR:4,false\n101,D2,Chemical,77,CPR:3,none,false\n",
		"json records": `[{"pmid": 101, "entity1": "D1", "entity2": "D2", "type": "CPR:3", "novel": "Novel"},
			{"pmid": 101, "entity1": 77, "entity2": "D1", "type": "CPR:4", "novel": "No"}]`,
		"json lines": `{"id": "101", "mentions": [{"id": "T1", "type": "Gene"}], "relations": [` +
			`{"head": "D1", "tail": "D2", "label": "CPR:3", "novel": true}, {"head": "D1", ` +
			`"tail": "77", "label": "CPR:4"}]}`,
		"json map": `{"101": [["D1", "D2", "CPR:3", "Novel"], ["D1", "77", "CPR:4", "No"]]}`,
		"bioc": biocJSON("", `{"infons": {"type": "CPR:3", "entity1": "D2", "entity2": "D1", "novel": "Novel"}},
			{"infons": {"type": "CPR:4", "entity1": "77", "entity2": "D1", "novel": "No", "score": 0.5}}`),
	}
}

func TestEveryFormOfARunOfConceptRelationsIsReadTheSame(t *testing.T) {
	f := abstractsFixture(corpus.DocumentRelations)
	checkForms(t, f, conceptRelationForms(), "101 CPR:3 D1 D2 novel", "101 CPR:4 77 D1")
	checkNotice(t, f.read(t, tabbed("101→CPR:3→D1→D2\n")), "No novelty on 1 relation")
	checkRefusals(t, f, []refusalCase{
		{tabbed("101→CPR:3→D1→D2\n101→CPR:4→D2→D1\n"), "line 2: this pair is CPR:4 here, but CPR:3 on line 1"},
		{tabbed("101→CPR:3→D1→D2→No\n101→CPR:3→D2→D1→Novel\n"), "with another novelty"},
		{tabbed("101→CPR:3→D1→D2→No→Novel\n"), "could both be the prediction"},
		{tabbed("101→CPR:3→D1→D2→none\n"), "could both be the prediction"},
		{"101,D1,D2,D3,CPR:3\n", "exactly two concepts"},
		{tabbed("#N/A→CPR:3→D1→D2\n101→CPR:4→D3→D1\n"), `line 1: the test split of trial has no document "#N/A"`},
		{"pmid,head,tail,label\nNaN,D1,D2,CPR:3\n101,D1,D3,CPR:3\n", `line 2: "NaN,D1,D2,CPR:3" is not a prediction`},
		{"101,D1,D2\n", "no column holds a label"},
		{biocJSON("", `{"infons": {"type": "CPR:3", "prediction": "CPR:4", "entity1": "D2", "entity2": "D1"}}`),
			`the infon "prediction" of a relation is named as the prediction`},
	})

	f.task.Types, f.task.Novelty = []string{"CID"}, false
	checkForms(t, newFixture(f.task, f.split), map[string]string{
		"listed":  "pmid,chemical,disease,score\n101,D2,D1,0.7\n",
		"flagged": "pmid,chemical,disease,label\n101,D2,D1,1\n101,D2,D3,0\n",
	}, "101 CID D1 D2")
}

func TestARunMayHaveOnlySoManyConceptsAndRelations(t *testing.T) {
	var concepts, relations strings.Builder
	for i := range runfile.MaxConcepts + 1 {
		fmt.Fprintf(&concepts, "101,D%d\n", i)
	}
	for i := range runfile.MaxRelations + 1 {
		fmt.Fprintf(&relations, "101\tCPR:3\tC1\tD%d\n", i)
	}
	checkRefusals(t, abstractsFixture(corpus.Concepts), []refusalCase{{concepts.String(), "more than 250000 concepts"}})
	checkRefusals(t, abstractsFixture(corpus.DocumentRelations),
		[]refusalCase{{relations.String(), "more than 250000 relations"}})
}

func FuzzReadConcepts(f *testing.F) {
	seeds := conceptForms()
	for name, seed := range conceptRelationForms() {
		seeds["relations "+name] = seed
	}
	fuzzFixtures(f, seeds, abstractsFixture(corpus.Concepts), abstractsFixture(corpus.DocumentRelations))
}
