package corpus

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// pairID is made of the mentions' ids, so that it names the same pair after a
// gold fix adds a mention: d1.s0.e0 and d1.s0.e2 give d1.s0.e0-e2.
func pairID(e1, e2 string) string {
	return e1 + "-" + strings.TrimPrefix(e2, e1[:strings.LastIndex(e1, ".")+1])
}

// duplicateNumbers matches what uniqueNames adds to an id.
var duplicateNumbers = regexp.MustCompile(`(_\d+)+(-|$)`)

// hasMadeID reports whether pairID gave the id, before or after duplicate ids were numbered.
func (c Candidate) hasMadeID() bool {
	e1, e2 := c.Mentions()
	made := pairID(e1.ID, e2.ID)
	return c.ID == made || duplicateNumbers.ReplaceAllString(c.ID, "$2") == duplicateNumbers.ReplaceAllString(made, "$2")
}

// pairIDsFollowPlaces reports whether every pair's id is its sentence's, alone
// or with the pair's place, as in d1.s0.p2. One rule must give them all, or the
// exceptions would stand out.
func pairIDsFollowPlaces(documents []Document) bool {
	return pairIDsFollow(documents, compareMentions) || pairIDsFollow(documents, compareMentionIDs)
}

// pairIDsFollow counts places in one order of the mentions. The first pair sets the rule.
func pairIDsFollow(documents []Document, order func(a, b Mention) int) bool {
	var rule *placeRule
	for _, sentence := range Sentences(documents) {
		for place, pair := range slices.SortedFunc(slices.Values(sentence.Pairs), sentence.pairOrder(order)) {
			suffix, ok := strings.CutPrefix(pair.ID, sentence.ID)
			if !ok {
				return false
			}
			if rule == nil {
				rule = ruleOf(suffix)
			}
			if !rule.gives(suffix, place) {
				return false
			}
		}
	}
	return true
}

// A placeRule says what follows the sentence's id in a pair's.
type placeRule struct {
	// alone means that nothing does, which leaves room for one pair a sentence.
	alone bool
	mark  string
	// first is the number of a sentence's first pair.
	first int
}

// ruleOf takes the suffix of a sentence's first pair, such as ".p0" or "_1".
func ruleOf(suffix string) *placeRule {
	if suffix == "" {
		return &placeRule{alone: true}
	}
	if mark, ok := strings.CutSuffix(suffix, "1"); ok {
		return &placeRule{mark: mark, first: 1}
	}
	return &placeRule{mark: strings.TrimSuffix(suffix, "0")}
}

func (r *placeRule) gives(suffix string, place int) bool {
	if r.alone {
		return suffix == "" && place == 0
	}
	return suffix == r.mark+strconv.Itoa(r.first+place)
}
