package runfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A role is what a heading or key says that its field is.
type role int

const (
	// unnamed is no heading, or one that a program made up, such as V3.
	unnamed role = iota
	unknown
	gold
	predicted
	// answer is a name such as label, which both the gold and the prediction go by.
	answer
	// output is a name such as response, for text that may or may not be the prediction.
	output
	// metadata is a name such as confidence or fold, for what may look like an answer and is none.
	metadata
)

var (
	madeUpName = regexp.MustCompile(`(?i)^([\d.]*|(col|column|field|var|v|x|f|_c)[ _]?\d+|unnamed.*)$`)

	goldWord = newWordSet("gold* true* truth* correct correctly correctness ytrue ytest ground groundtruth gt " +
		"actual expected gs reference ref real human manual annotated oracle solution answerkey")
	originalWord  = newWordSet("orig original")
	predictedWord = newWordSet("pred ypred predict predicted prediction predlabel predtype predclass " +
		"predtag yhat hat guess guessed")
	confidenceWord = newWordSet("conf confidence prob proba probability probabilities score logit")
	answerWord     = newWordSet("label type class category tag ner bio iob ddi interaction interact interacting " +
		"relation related rel predicate positive detection target y entity group")
	// flagWord is for an answer that only says whether a pair interacts.
	flagWord   = newWordSet("ddi interaction interact interacting relation related rel positive detection binary flag")
	fillerWord = newWordSet("is has binary flag name str text")
	outputWord = newWordSet("output response completion generation generated answer hyp raw")
	// remarkWord is for text about a record, which may happen to be a label.
	remarkWord = newWordSet("note comment reason explanation rationale evidence cue trigger " +
		"error warning status sentence source")
	// stateWord is for what is true or false of a record.
	stateWord = newWordSet("match valid negated negation directed truncated filtered skipped cached parsed error")
	// countWord is for numbers that order or group the records.
	countWord = newWordSet("fold seed run epoch step batch version rank weight split id idx index row line number")
	idWord    = newWordSet("id uid guid uuid index idx key pair sentence sent sid pid example instance item " +
		"e1 e2 arg drug entity mention ent head tail subj subject obj object source target")
	typeWord     = newWordSet("type")
	documentWord = newWordSet("document doc docid pmid pmcid pubmed abstract article")
)

// A wordSet is words that headings use for one thing. Each may have an s or a number after it.
type wordSet struct {
	words    map[string]bool
	prefixes []string
}

// newWordSet makes a set of the words in a list. One with a star stands for all that start so.
func newWordSet(list string) *wordSet {
	set := &wordSet{words: map[string]bool{}}
	for word := range strings.FieldsSeq(list) {
		if prefix, starred := strings.CutSuffix(word, "*"); starred {
			set.prefixes = append(set.prefixes, prefix)
		} else {
			set.words[word], set.words[word+"s"] = true, true
		}
	}
	return set
}

func (s *wordSet) holds(word string) bool {
	if s.words[word] || unicode.IsDigit(rune(word[len(word)-1])) && s.words[strings.TrimRight(word, "0123456789")] {
		return true
	}
	return slices.ContainsFunc(s.prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}

// A heading is the name of a field: a column's heading, a key or an attribute.
type heading struct {
	name  string
	words []string
	// joined is the words with nothing between them.
	joined string
	role   role
}

func newHeading(name string) heading {
	if len(name) > 2*longestLabel {
		return heading{name: name, role: unknown}
	}
	h := heading{name: name, words: wordsOf(name)}
	h.joined = strings.Join(h.words, "")
	h.role = h.findRole()
	return h
}

func (h heading) findRole() role {
	isGold := h.has(goldWord) || goldWord.words[h.joined] || h.has(originalWord) && !h.has(predictedWord)
	switch {
	case madeUpName.MatchString(h.name):
		return unnamed
	case isGold && (h.has(predictedWord) || slices.Contains(h.words, "false")):
		return unknown
	case isGold:
		return gold
	case h.has(confidenceWord) && !h.endsWith(answerWord, predictedWord):
		return metadata
	case h.startsWith("n", "num") && h.has(predictedWord):
		return metadata
	case h.has(predictedWord):
		return predicted
	case h.has(answerWord) && h.only(answerWord, fillerWord):
		return answer
	case h.has(outputWord):
		return output
	case h.startsWith("is", "has") || h.endsWith(stateWord):
		return metadata
	// A number makes a name such as seed2 that of a system.
	case h.only(remarkWord, countWord) && !strings.ContainsAny(h.name, "0123456789"):
		return metadata
	}
	return unknown
}

func (h heading) startsWith(words ...string) bool {
	return len(h.words) > 0 && slices.Contains(words, h.words[0])
}

func (h heading) endsWith(sets ...*wordSet) bool {
	return len(h.words) > 0 && heading{words: h.words[len(h.words)-1:]}.only(sets...)
}

// isPlainlyPredicted tells svm_pred and pred_label from pred_time and prediction_changed, by the last word.
func (h heading) isPlainlyPredicted() bool {
	return h.role == predicted && h.endsWith(predictedWord, answerWord, fillerWord, outputWord)
}

// isPlainAnswer tells "Gold label" from a title's "gold run".
func (h heading) isPlainAnswer() bool {
	return h.namesAnswer() && h.only(goldWord, predictedWord, answerWord, fillerWord)
}

var (
	headWord     = newWordSet("head subject subj source from first")
	tailWord     = newWordSet("tail object obj target to second")
	argumentWord = newWordSet("e arg argument entity ent mention concept c id identifier 1 2")
)

// argumentPlace is 1 for a name such as head or arg1, 2 for one such as tail or e2_id, and otherwise 0.
func (h heading) argumentPlace() int {
	if h.role == gold || h.role == unnamed || !h.only(headWord, tailWord, argumentWord, predictedWord) {
		return 0
	}
	switch {
	case h.has(headWord) || strings.Contains(h.joined, "1"):
		return 1
	case h.has(tailWord) || strings.Contains(h.joined, "2"):
		return 2
	}
	return 0
}

func (h heading) has(set *wordSet) bool { return slices.ContainsFunc(h.words, set.holds) }

// only reports whether the heading has words, and each is in one of these sets.
func (h heading) only(sets ...*wordSet) bool {
	for _, word := range h.words {
		if !slices.ContainsFunc(sets, func(set *wordSet) bool { return set.holds(word) }) {
			return false
		}
	}
	return len(h.words) > 0
}

// is reports whether the heading is one of these names, which are written with nothing between their words.
func (h heading) is(names ...string) bool { return slices.Contains(names, h.joined) }

// namesAnswer reports whether the heading says that the field is the gold, the prediction or either.
func (h heading) namesAnswer() bool { return h.role == gold || h.role == predicted || h.role == answer }

// wordsOf parts "predLabel", "pred_label" and "Pred label" alike, in lower case.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// headingOf remembers headings, which are slow to work out and which every record repeats.
func headingOf(known map[string]heading, name string) heading {
	h, ok := known[name]
	if !ok && len(known) < MaxColumns {
		h = newHeading(name)
		known[name] = h
	}
	return h
}
