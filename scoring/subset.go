package scoring

import (
	"maps"
	"slices"
	"strings"
)

// A Subset is a part of a score by which a board can rank: "source:DrugBank" or
// "type:effect". The empty Subset is the whole score.
type Subset string

// SourceSubset is the documents of one source.
func SourceSubset(source string) Subset { return Subset("source:" + source) }

// TypeSubset is the relations or mentions of one type.
func TypeSubset(name string) Subset { return Subset("type:" + name) }

// By is "source" or "type".
func (sub Subset) By() string {
	by, _, _ := strings.Cut(string(sub), ":")
	return by
}

// Name is the source or the type.
func (sub Subset) Name() string {
	_, name, _ := strings.Cut(string(sub), ":")
	return name
}

// Subsets lists the parts that the score has, sources before types, each in
// alphabetical order. A lone source is the whole score, and is left out.
func (s Score) Subsets() []Subset {
	var subsets []Subset
	if len(s.BySource) > 1 {
		for _, source := range slices.Sorted(maps.Keys(s.BySource)) {
			subsets = append(subsets, SourceSubset(source))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.ByType)) {
		subsets = append(subsets, TypeSubset(name))
	}
	return subsets
}

// Subset returns the ranking measure on one part, and whether the score has that part.
func (s Score) Subset(sub Subset) (Measures, bool) {
	switch sub.By() {
	case "source":
		totals, ok := s.BySource[sub.Name()]
		return totals.Ranking(), ok
	case "type":
		measures, ok := s.ByType[sub.Name()]
		return measures, ok
	}
	if sub != "" {
		return Measures{}, false
	}
	return s.Ranking(), true
}
