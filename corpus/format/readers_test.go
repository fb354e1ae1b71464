package format_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/format"
)

const (
	pubTator = "7|t|β-Velm and gout\n7|a|Renal and hepatic harm.\n" +
		"7\t0\t6\tβ-Velm\tChemical\tMESH:D1\n7\t11\t15\tgout\tDisease\t-1\n" +
		"7\t16\t38\tRenal and hepatic harm\tDisease\tD2|D3\tRenal harm|hepatic harm\n" +
		"7\tCID\tMESH:D1\tp|SUB|V|1|M\tNovel\n7\tBind\t12\t12\tNo\t0.5\n"
	biocXML = `<?xml version="1.0"?><!DOCTYPE collection SYSTEM "BioC.dtd"><collection><source>x</source>
<document><id>7</id><infon key="answer">CID</infon>
<passage><offset>0</offset><text>Ab's β</text>
<annotation id="0"><infon key="type">Chemical</infon><infon key="OMIM">12</infon><infon key="hint">yes</infon>
<location offset="5" length="1"/><text>β</text></annotation></passage>
<passage><offset>12</offset><text>Gout.</text>
<annotation id="1"><infon key="type">Disease</infon><infon key="MESH">D2</infon>
<location offset="7" length="4"/><text>Gout</text></annotation>
<annotation id="2"><infon key="CompositeRole">IndividualMention</infon><location offset="7" length="2"/></annotation>
</passage>
<relation id="R0"><infon key="Disease">D2</infon><infon key="relation">CID</infon><infon key="Chemical">D1</infon>
</relation>
<relation id="R1"><infon key="type">up</infon><node refid="0" role="Arg2"/><node refid="1" role="Arg1"/></relation>
<relation id="R2"><node refid="0"/><node refid="1"/><node refid="2"/></relation>
</document></collection>
`
	biocJSON = `{"source": "x", "infons": {}, "documents": [{"id": 7, "passages": [
{"offset": 0, "text": "Ab β", "annotations": [{"id": "0", "text": "β", "locations": [{"offset": 3, "length": 1}],
 "infons": {"type": "Gene", "identifier": "12,13", "other": {"type": "Wrong"}}}]}],
"relations": [{"infons": {"entity1": "12", "entity2": "13", "type": "Bind", "novel": "No"}}]}]}
`
	abstracts = "7\tβ-Velm acts\tOn KRX1.\n"
	entities  = "7\tT1\tCHEMICAL\t0\t6\tβ-Velm\n7\tT2\tGENE\t15\t19\tKRX1\n"
	sixCols   = "7\tCPR:4\tY \tINHIBITOR\tArg1:T1\tArg2:T2\n7\tCPR:4\tY \tDOWNREGULATOR\tArg1:T1\tArg2:T2\n" +
		"7\tCPR:2\tN \tREGULATOR\tArg1:T2\tArg2:T1\n"
	fourCols = "7\tCPR:4\tArg1:T1\tArg2:T2\n"
	semEval  = "1\t\"β <e1>\"smoke\"</e1> of a<e2> fire</e2>.\"\nCause-Effect(e2,e1)\n" +
		"Comment: see <e1>it</e1>\nand more\n\n" +
		"2\t\"<e1>A</e1> <e2>b</e2>\"\nOther\nComment:\n\n3\t\"<e1>A</e1> <e2>c</e2>\"\n"
	bio = "β\tB-X\n#\tI-X\nc\tO\n\nd\tI-X\ne\tI-Y\n"
)

// files takes names and texts in turn.
func files(namesAndTexts ...string) []format.File {
	var all []format.File
	for pair := range slices.Chunk(namesAndTexts, 2) {
		all = append(all, format.File{Name: pair[0], Text: pair[1]})
	}
	return all
}

var corpora = map[format.Name]struct {
	files []format.File
	want  []string
}{
	format.PubTator: {files("a.xml", pubTator), []string{
		`7 "β-Velm and gout\nRenal and hepatic harm."`,
		`7.0 [{0 6}] Chemical "β-Velm" [D1]`,
		`7.1 [{11 15}] Disease "gout" []`,
		`7.2 [{16 38}] Disease "Renal and hepatic harm" [D2 D3]`,
		"CID(D1, p|SUB|V|1|M) novel=true",
		"Bind(12, 12) novel=false",
	}},
	format.BioCXML: {files("a.xml", biocXML), []string{
		`7 "Ab's β\nGout."`,
		`7.0 [{5 6}] Chemical "β" [OMIM:12]`,
		`7.1 [{7 11}] Disease "Gout" [D2]`,
		"CID(D1, D2)",
		"up(7.1, 7.0)",
		"event 7.R2",
		`unread the infon "hint" of an annotation`,
	}},
	format.BioCJSON: {files("a.jsonl", biocJSON), []string{
		`7 "Ab β"`, `7.0 [{3 4}] Gene "β" [12 13]`, "Bind(12, 13) novel=false",
	}},
	format.ChemProt: {files("a", fourCols, "b", sixCols, "c", entities, "abstracs", abstracts), []string{
		`7 "β-Velm acts\nOn KRX1."`,
		`7.T1 [{0 6}] CHEMICAL "β-Velm" []`,
		`7.T2 [{15 19}] GENE "KRX1" []`,
		"CPR:4(7.T1, 7.T2)",
		"CPR:2(7.T2, 7.T1)",
	}},
	format.SemEval2010: {files("a", semEval), []string{
		`1 "β \"smoke\" of a fire."`, `1.e1 [{2 9}] entity "\"smoke\"" []`, `1.e2 [{15 19}] entity "fire" []`,
		"Cause-Effect(1.e2, 1.e1)",
		`2 "A b"`, `2.e1 [{0 1}] entity "A" []`, `2.e2 [{2 3}] entity "b" []`, "(2.e1, 2.e2)",
		`3 "A c"`, `3.e1 [{0 1}] entity "A" []`, `3.e2 [{2 3}] entity "c" []`, "(3.e1, 3.e2) unlabelled",
	}},
	format.BIO: {files("a", bio), []string{
		`a.d1 "β # c"`, `[{0 3}] X "β #" []`, `a.d2 "d e"`, `[{0 1}] X "d" []`, `[{2 3}] Y "e" []`,
	}},
	format.Standoff: {files(
		"a.a1", "T1\tGene 0 2\tAb\nT2\tGene 9 11\tCd\n",
		"a.a2", "N1\tTaxon Annotation:T1 Referent:9\nT3\tBinding 3 8\tbinds\nE1\tBinding:T3 Theme:T1\n"+
			"R1\tNear Arg1:T2 Arg2:T1\nR2\tJoin Arg1:T1 Arg2:T2 Arg3:T3\n#1\tAnnotatorNotes T1\ta hint\n",
		"a.txt", "Ab binds Cd",
	), []string{
		`a "Ab binds Cd"`, `a.T1 [{0 2}] Gene "Ab" [9]`, `a.T2 [{9 11}] Gene "Cd" []`,
		"Near(a.T2, a.T1)", "event a.E1", "event a.R2",
	}},
}

func TestEachFormatIsReadHoweverItsLinesEnd(t *testing.T) {
	saves := map[string]func(string) string{
		"as written":        func(text string) string { return text },
		"CRLF":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":                func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"blank lines after": func(text string) string { return strings.Replace(text+"\x00", "\n\x00", "\n\n \n", 1) },
		"no last line end":  func(text string) string { return strings.TrimSuffix(text, "\n") },
	}
	for name, c := range corpora {
		for way, save := range saves {
			saved := slices.Clone(c.files)
			for i := range saved {
				saved[i].Text = strings.TrimSuffix(save(saved[i].Text), "\x00")
			}
			documents, err := read(saved...)
			if err != nil {
				t.Errorf("%s, %s: %v", name, way, err)
			} else if got := outline(documents, true); !slices.Equal(got, c.want) || documents[0].Format != name {
				t.Errorf("%s, %s: %s", name, way, firstDifference(got, c.want))
			}
		}
	}
}

func TestAFaultNamesItsFileAndLine(t *testing.T) {
	edited := func(text, old, replacement string) []format.File {
		return files("a", strings.Replace(text, old, replacement, 1))
	}
	withHint := abstracts + "8\tA title\tAn abstract.\ta hint\n"
	oneMore := fourCols + "7\tCPR:4\tArg1:T2\tArg2:T1"
	for want, given := range map[string][]format.File{
		`a: line 3: "0" to "six" is not a span`:        edited(pubTator, "\t6\t", "\tsix\t"),
		`a: line 3: "9" to "6" is not a span`:          edited(pubTator, "\t0\t", "\t9\t"),
		"a: line 4: a mention needs five":              edited(pubTator, "\tDisease\t-1", ""),
		`a: line 6: this is about the document "8"`:    edited(pubTator, "7\tCID", "8\tCID"),
		"a: line 6: a relation needs the ids":          edited(pubTator, "CID\tMESH:D1", "CID\t-1"),
		"a: line 2: a line must be ID|t|title":         edited(pubTator, "7|a|", ""),
		"a: line 2: the text is not UTF-8":             edited(pubTator, "Renal", "R\xe9nal"),
		"a: line 2: a document needs an id":            edited(biocXML, "<id>7", "<id>"),
		"a: line 6: the text starts at 3, inside":      edited(biocXML, ">12</offset", ">3</offset"),
		"a: line 6: the text starts at 999999999, far": edited(biocXML, ">12</offset", ">999999999</offset"),
		"a: line 4: a location needs two numbers":      edited(biocXML, ` length="1"`, ""),
		"a: line 11: a relation needs two nodes":       edited(biocXML, `"Chemical">D1`, `"Drug">D1`),
		"a: line 6: <text> holds an element":           edited(biocXML, "Gout.", "<i>Gout</i>."),
		"a: line 16: the XML ends inside":              edited(biocXML, "</collection>", ""),
		"a: line 4: the JSON ends too soon":            edited(biocJSON, "}]}]}\n", ""),
		"a: line 3: invalid character":                 edited(biocJSON, `"Gene",`, `"Gene"`),
		"a: line 1: lists and objects nest more than":  edited(biocJSON, `"x"`, strings.Repeat("[", 99)),
		"a: line 1: a document has more than 1000000":  edited(biocJSON, `"x"`, "["+strings.Repeat("0,", 1e6)+"0]"),
		"a: line 6: a sentence needs <e1>":             edited(semEval, "</e1> <e2>b", " <e2>b"),
		"a: line 10: a sentence needs <e1>":            edited(semEval, "<e1>A</e1> <e2>c</e2>", "A c"),
		`a: line 2: "Cause-Effect(e2,e2)" is not`:      edited(semEval, "e2,e1", "e2,e2"),
		"a: line 8: a line must be a number":           edited(semEval, "Other\n", "Other\nOther\n"),
		"a: line 6: a column follows the sentence":     edited(semEval, "b</e2>\"", "b</e2>\"\ta hint"),
		"a: line 2: a text has three columns":          files("a", withHint, "b", entities),
		`a: line 3: "Q" is not a tag`:                  edited(bio, "\tO", "\tQ"),
		"a: line 3: a line needs a token and its tag":  edited(bio, "\tO", ""),
		"a: line 5001: the sentence is longer than":    files("a", strings.Repeat("a O\n", 6000)),
		`b: line 1: this is about the document "7"`:    files("b", entities),
		`b: line 1: the document "7" has a text`:       files("a", abstracts, "b", abstracts, "c", entities),
		"b: line 2: a relation needs a document":       files("a", abstracts, "b", fourCols+"7\tCPR:3\tArg1:T1\n"),
		"c: line 2: the other file of relations lacks": files("a", abstracts, "b", sixCols, "c", oneMore),
		"a.a2: its text, a.txt, is missing":            files("a.a2", "R1\tNear Arg1:T2 Arg2:T1\n"),
	} {
		if _, err := read(given...); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestRunsGiveRecords(t *testing.T) {
	for _, c := range []struct {
		format     format.Name
		text, want string
	}{
		{format.PubTator, "7\t0\t4\tGout\tDisease\tMESH:D1\t0.7\n7\tCID\tD2\tMESH:D1\t1e-3\n",
			"1 7 Disease [{0 4}] [D1] |2 7 CID [] [] D2 D1|"},
		{format.ChemProt, "7\tCPR:4\tArg2:T2\tArg1:T1\t0.7\n\n7\tT1\tGENE\t0\t4\n",
			"1 7 CPR:4 [] [] T1 T2|3 7 GENE [{0 4}] [] |"},
		{format.SemEval2010, "8001\tOther\r\n8002 Cause-Effect(e2,e1)\r\n8003\tA(e1,e2)\t0.7\r\n",
			"1 8001 Other [] [] e1 e2|2 8002 Cause-Effect [] [] e2 e1|3 8003 A [] [] e1 e2|"},
		{format.BioCJSON, `{"id":"7","annotations":[{"infons":{"identifier":"MESH:D1"}}]}` + "\n" +
			`{"id":"8","relations":[{"infons":{"type":"CID","entity1":"D1","entity2":"D2"}}]}`,
			"1 7  [] [D1] |2 8 CID [] [] D1 D2|"},
	} {
		got := ""
		for r := range format.Detect(c.text).Records(c.text) {
			arguments := strings.TrimSpace(r.Head + " " + r.Tail)
			got += fmt.Sprintf("%d %s %s %v %v %s|", r.Line, r.Document, r.Type, r.Spans, r.Concepts, arguments)
			if r.Err != nil {
				t.Errorf("%s: line %d: %v", c.format, r.Line, r.Err)
			}
		}
		if got != c.want || format.Detect(c.text) != c.format {
			t.Errorf("%s is read as %q: %s", c.format, format.Detect(c.text), got)
		}
	}
}

func TestOtherFilesAreNoneOfTheseFormats(t *testing.T) {
	for _, text := range []string{
		"", "Read me first.\nPlan B\nis not needed.\n",
		"d1.s0|d1.s0.e0|d1.s0.e1|1|effect\n",
		"index\tsentence\tlabel\nd1.p0\t@DRUG$ and @DRUG$\tDDI-false\nd1.p1\t@DRUG$ or @DRUG$\tDDI-int\n",
		`{"document":"d","text":"\"passages\": ["}`,
		`<collection><document id="d"><sentence id="s" text="a"/></document></collection>`,
	} {
		if got := format.Detect(text); got != "" {
			t.Errorf("%q is taken for %s", text, got)
		}
	}
}

func TestConceptIDs(t *testing.T) {
	for cell, want := range map[string][]string{
		"MESH:D1": {"D1"}, "mesh:D1|MESH:C2|-1|D1": {"D1", "C2"}, "D1|OMIM:2": {"D1", "OMIM:2"}, " CVCL_1": {"CVCL_1"},
		"12, 13": {"12", "13"}, "12;13": {"12", "13"}, "c|DEL|1314_1328|": {"c|DEL|1314_1328|"},
		"p|SUB|V|1763|M,rs1": {"p|SUB|V|1763|M", "rs1"}, "|SUB|C|1|T": {"|SUB|C|1|T"}, "-": nil, "-1": nil, "": nil,
	} {
		if got := format.SplitConcepts(cell); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %q", cell, got)
		}
	}
}

func TestEveryTaggingSchemeGivesTheSameMentions(t *testing.T) {
	want := []string{`a.d1 "a b c d e"`, `[{0 3}] X "a b" []`, `[{4 5}] X "c" []`, `[{8 9}] Y "e" []`}
	for _, tags := range []string{"B-X I-X B-X O B-Y", "I-X I-X B-X O I-Y", "B-X E-X S-X O S-Y", "B-X L-X U-X O U-Y"} {
		text := "-DOCSTART- -X- O\n\n# text = Plan B\n"
		for i, tag := range strings.Fields(tags) {
			text += fmt.Sprintf("%c %s\n", 'a'+i, tag)
		}
		documents, err := read(files("a", text)...)
		if got := outline(documents, true); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v, %q", tags, err, got)
		}
	}
}

func TestChemProtRelationsMayBeSavedByASpreadsheet(t *testing.T) {
	for _, line := range []string{
		"7,CPR:4,Arg1:T1,Arg2:T2\r\n", "7;CPR:4;Arg1:T1;Arg2:T2", "\"7\"\t\"CPR:4\"\t\"Arg1:T1\"\t\"Arg2:T2\"\n",
	} {
		documents, err := read(files("a", abstracts, "b", entities, "c", line)...)
		if got := outline(documents, true); err != nil || !slices.Contains(got, "CPR:4(7.T1, 7.T2)") {
			t.Errorf("%q gives %q, %v", line, got, err)
		}
	}
}

func TestTablesBesideAnotherCorpusAreNotRead(t *testing.T) {
	documents, err := read(files("a.ann", "", "a.conll", bio, "a.txt", "Ab", "titles.tsv", abstracts)...)
	if got := outline(documents, true); err != nil || !slices.Equal(got, []string{`a "Ab"`}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestABratTextDoesNotShowThatItHasNoMentions(t *testing.T) {
	const text = "Ab\r\nCd"
	for annotation, want := range map[string]string{"T1\tGene 4 6\tCd": text, "T1\tGene 3 5\tCd": "Ab\nCd"} {
		documents, err := read(files("a.ann", annotation, "a.txt", text, "b.ann", "", "b.txt", text)...)
		if err != nil || string(documents[0].Unsplit.Text) != want || string(documents[1].Unsplit.Text) != want {
			t.Errorf("%q gives %q, %v", annotation, outline(documents, false), err)
		}
	}
}
