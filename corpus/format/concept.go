package format

import (
	"regexp"
	"slices"
	"strings"
)

// maxConcepts bounds the ids of one mention. What follows stays in the last.
const maxConcepts = 1000

var (
	meshPrefix = regexp.MustCompile(`(?i)(^|\|)\s*mesh:\s*`)
	// meshID is one in any letter case, with the prefix that ontologies give it or none.
	meshID = regexp.MustCompile(`^(?i:mesh_)?([cdCD]\d{6}(?:\d{3})?)$`)
	// listedID is one that a bar or a semicolon can part from others. BioRED has bars inside
	// the ids of variants, as in p|SUB|V|1763|M, whose first part is never such an id.
	listedID = regexp.MustCompile(`^\s*(?:[CD]\d+|-?\d+|[A-Za-z]+:[A-Z]?\d+)\s*$`)
)

// NormalConcept gives the spellings of an id one form: MESH:D003866 and d003866 are D003866.
// It is empty for -1 and -, by which corpora say that a mention has no id.
func NormalConcept(id string) string {
	if strings.Contains(id, ":") {
		id = meshPrefix.ReplaceAllString(id, "$1")
	}
	id = strings.TrimSpace(id)
	if id == "-1" || id == "-" {
		return ""
	}
	if found := meshID.FindStringSubmatch(id); found != nil {
		return strings.ToUpper(found[1])
	}
	return id
}

// IsListedID reports whether a cell has the form of an id in MeSH, OMIM or the like, and is no bare number.
func IsListedID(cell string) bool { return listedID.MatchString(cell) && !isNumber(cell) }

// SplitConcepts returns the ids of one mention, in normal form and each once.
func SplitConcepts(list string) []string {
	var ids []string
	for _, item := range strings.SplitN(list, ",", maxConcepts) {
		parts := strings.SplitN(strings.ReplaceAll(item, ";", "|"), "|", maxConcepts)
		if len(parts) == 1 || slices.ContainsFunc(parts, isPartOfID) {
			parts = []string{item}
		}
		for _, part := range parts {
			if id := NormalConcept(part); id != "" {
				ids = append(ids, id)
			}
		}
	}
	return withoutRepeats(ids)
}

func isPartOfID(part string) bool { return !listedID.MatchString(part) }

func withoutRepeats(ids []string) []string {
	if len(ids) < 2 {
		return ids
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(ids, func(id string) bool {
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

// parseNovelty reads BioRED's Novel and No, and other words for yes and no. It is nil for any other word.
func parseNovelty(word string) *bool {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "novel", "yes", "true":
		return new(true)
	case "no", "false":
		return new(false)
	}
	return nil
}
