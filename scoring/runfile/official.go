package runfile

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// The layouts of the two DDIExtraction campaigns. They are read as any table is, unless a team names one.
const (
	SemEval Layout = "semeval"
	DDI2011 Layout = "ddi2011"
)

var semEvalLayout = &layoutReader{
	name: SemEval,
	describe: func(t corpus.Task) string {
		if t.Kind.GivesMentions() {
			return "SemEval-2013: sentence, e1, e2, 0 or 1, type"
		}
		return describedIf(t.Kind == corpus.Entities, "SemEval-2013: sentence, offsets, text, type")
	},
	read: func(f *parsing, files []member) {
		columns := &officialColumns{ids: []int{0, 1, 2}, predictions: []int{3, 4}, text: -1}
		if f.wantsMentions() {
			columns = &officialColumns{ids: []int{0}, predictions: []int{1, 3}, text: 2}
		}
		f.readSeparated(files[0].text, columns)
	},
}

var ddi2011Layout = &layoutReader{
	name: DDI2011,
	describe: func(t corpus.Task) string {
		return describedIf(t.Kind.GivesMentions(), "DDIExtraction 2011: e1, e2, 0 or 1")
	},
	read: func(f *parsing, files []member) {
		f.readSeparated(files[0].text, &officialColumns{ids: []int{0, 1}, predictions: []int{2}, text: -1})
	},
}

// officialColumns are where a layout has its fields, counted from 0.
type officialColumns struct {
	ids, predictions []int
	// text is the column of a mention's text, or -1.
	text int
}

// nameOfficialColumns marks the prediction's columns, but for one headed as gold. It reports whether the ids fit.
func (s *separatedFile) nameOfficialColumns(t *table, official *officialColumns) bool {
	if !slices.Equal(s.ids, official.ids) {
		s.Add(Place{Line: s.firstLine}, "the layout was given as %s, but the ids are not in its columns", s.layout.name)
		return false
	}
	if official.text >= 0 {
		s.textColumn, t.textColumn = official.text, official.text
	}
	for _, position := range official.predictions {
		for len(t.columns) <= position {
			t.addColumn("")
		}
		if c := t.columns[position]; c.role != gold {
			c.official = true
			c.role = predicted
			c.words = []string{"predicted", "type"}
		}
	}
	return true
}
