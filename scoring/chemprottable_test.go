package scoring_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestADataFrameOfChemProtRelationsIsReadAsATable(t *testing.T) {
	const indexed = "0,101,CPR:3,Arg1:T2,Arg2:T1\n1,101,CPR:4,Arg1:T3,Arg2:T5\n"
	const withGold = "101,CPR:4,Arg1:T2,Arg2:T1,CPR:3\n101,none,Arg1:T3,Arg2:T5,CPR:4\n"
	checkForms(t, abstractsFixture(corpus.Classification), map[string]string{
		"index":              indexed,
		"index and headings": ",pmid,label,arg1,arg2\n" + indexed,
		"pandas' headings":   ",0,1,2,3\n" + indexed,
		"index, with tabs":   tabbed("0→101→CPR:3→Arg1:T2→Arg2:T1\n1→101→CPR:4→Arg1:T3→Arg2:T5\n"),
		"gold first":         "pmid,gold,arg1,arg2,prediction\n" + withGold,
		"label, prediction":  "pmid,label,arg1,arg2,prediction\n" + withGold,
		"gold last": "pmid,label,arg1,arg2,gold\n" +
			"101,CPR:3,Arg1:T2,Arg2:T1,none\n101,CPR:4,Arg1:T3,Arg2:T5,CPR:3\n",
		"label last": "101,Arg1:T2,Arg2:T1,CPR:3\n101,Arg1:T3,Arg2:T5,CPR:4\n",
		"tail first": ",pmid,arg2,arg1,label\n0,101,Arg2:T1,Arg1:T2,CPR:3\n1,101,Arg2:T5,Arg1:T3,CPR:4\n",
	}, "101 CPR:3 T2 T1", "101 CPR:4 T3 T5")
}

func TestRefusalsOfADataFrameOfChemProtRelations(t *testing.T) {
	const first = "0,101,CPR:3,Arg1:T2,Arg2:T1\n"
	checkRefusals(t, abstractsFixture(corpus.Classification), []refusalCase{
		{"pmid,gold,arg1,arg2\n101,CPR:3,Arg1:T2,Arg2:T1\n", "is named as gold, so it is never scored"},
		{first + "1,101,CPR:4,Arg2:T5,Arg1:T3\n", "line 2: Arg1 and Arg2 have changed places"},
		{",pmid,label,tail,head\n" + first, "line 2: Arg1 and Arg2 have changed places"},
	})
	checkRefusals(t, abstractsFixture(corpus.EndToEnd), []refusalCase{
		{zipped("e.tsv", tabbed("101→T1→Gene→0→4→ABC1\n"), "r.csv", first), "leave out any index or gold"},
	})
}
