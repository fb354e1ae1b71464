package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

// pairID is made of the mentions' ids, so that it names the same pair after a
// gold fix adds a mention: d1.s0.e0 and d1.s0.e2 give d1.s0.e0-e2.
func pairID(e1, e2 string) string {
	prefix := e1[:strings.LastIndex(e1, ".")+1]
	return e1 + "-" + strings.TrimPrefix(e2, prefix)
}

// duplicateNumbers matches what names.Unique adds to an id.
var duplicateNumbers = regexp.MustCompile(`(_\d+)+(-|$)`)

// hasMadeID reports whether pairID gave the id, before or after duplicate ids were numbered.
func hasMadeID(doc *corpus.Document, pair corpus.Pair) bool {
	made := pairID(doc.Mentions[pair.E1].ID, doc.Mentions[pair.E2].ID)
	return pair.ID == made || unnumbered(pair.ID) == unnumbered(made)
}

func unnumbered(id string) string { return duplicateNumbers.ReplaceAllString(id, "$2") }

// An idTally counts the sentences whose pairs' ids are not the sentence's own,
// alone or with the pair's place, as in d1.s0.p2. One rule must give them all,
// or the exceptions stand out. Places follow the text, or the mentions' ids.
type idTally struct{ byText, byID ruleTally }

func (t *idTally) add(sentence *corpus.Sentence) {
	if len(sentence.Pairs) > 0 {
		t.byText.add(sentence, compareMentions)
		t.byID.add(sentence, compareMentionIDs)
	}
}

func (t *idTally) exceptions() int { return min(t.byText.exceptions, t.byID.exceptions) }

// A ruleTally counts places in one order of the mentions. The first pair sets the rule.
type ruleTally struct {
	rule       *placeRule
	exceptions int
}

func (t *ruleTally) add(sentence *corpus.Sentence, order func(a, b corpus.Mention) int) {
	pairs := slices.Clone(sentence.Pairs)
	slices.SortFunc(pairs, pairOrder(sentence, order))
	for place, pair := range pairs {
		suffix, ok := strings.CutPrefix(pair.ID, sentence.ID)
		if ok && t.rule == nil {
			t.rule = ruleOf(suffix)
		}
		if !ok || !t.rule.gives(suffix, place) {
			t.exceptions++
			return
		}
	}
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
	// Without a mark between them, s1 with 10 would be s11 with 0.
	parted := strings.TrimRightFunc(r.mark, unicode.IsDigit) == r.mark && r.mark != ""
	return parted && suffix == r.mark+strconv.Itoa(r.first+place)
}
