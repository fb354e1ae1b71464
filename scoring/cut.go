package scoring

import (
	"maps"
	"slices"
	"strings"
)

// A Cut is a part of a score by which a board can rank: "source:DrugBank" or
// "type:effect". The empty Cut is the whole score.
type Cut string

// SourceCut is the documents of one source.
func SourceCut(source string) Cut { return Cut("source:" + source) }

// TypeCut is the interactions or mentions of one type.
func TypeCut(name string) Cut { return Cut("type:" + name) }

// By is "source" or "type".
func (c Cut) By() string {
	by, _, _ := strings.Cut(string(c), ":")
	return by
}

// Name is the source or the type.
func (c Cut) Name() string {
	_, name, _ := strings.Cut(string(c), ":")
	return name
}

// Cuts lists the parts that the score has, sources before types, each in
// alphabetical order. A lone source is the whole score, and is left out.
func (s Score) Cuts() []Cut {
	var cuts []Cut
	if len(s.BySource) > 1 {
		for _, source := range slices.Sorted(maps.Keys(s.BySource)) {
			cuts = append(cuts, SourceCut(source))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.ByType)) {
		cuts = append(cuts, TypeCut(name))
	}
	return cuts
}

// Cut returns the ranking measure on one part, and whether the score has that part.
func (s Score) Cut(c Cut) (Measures, bool) {
	switch c.By() {
	case "source":
		totals, ok := s.BySource[c.Name()]
		return totals.Ranking(), ok
	case "type":
		measures, ok := s.ByType[c.Name()]
		return measures, ok
	}
	if c != "" {
		return Measures{}, false
	}
	return s.Ranking(), true
}
