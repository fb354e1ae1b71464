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
	// aside is a name such as confidence or fold, for what may look like an answer and is none.
	aside
)

var (
	madeUpName = regexp.MustCompile(`(?i)^([\d.]*|(col|column|field|var|v|x|f|_c)[ _]?\d+|unnamed.*)$`)

	goldWord       = oneOf("gold* true* truth* correct* ytrue ground groundtruth gt actual expected reference ref real human manual oracle solution")
	originalWord   = oneOf("orig original")
	predictedWord  = oneOf("pred ypred predict* predlabel predtype predclass predtag yhat hat guess*")
	confidenceWord = oneOf("conf confidence prob proba probability probabilities score logit")
	answerWord     = oneOf("label type class category tag ner bio iob ddi interaction interact interacting " +
		"relation related rel predicate positive detection target y entity group")
	fillerWord = oneOf("is has binary flag name str text id")
	outputWord = oneOf("output response completion generation generated answer hyp")
	// argumentWord names a field that describes one of the pair's mentions.
	argumentWord = oneOf("e1 e2 arg1 arg2 drug1 drug2 entity1 entity2 mention1 mention2 ent1 ent2 head tail subj subject obj object")
	asideWord    = oneOf("fold seed run epoch step batch version rank weight split source id idx index row line no number " +
		"sentence sent text document doc page pair start end offset position distance dist length len count " +
		"note comment reason explanation rule cue trigger context prompt token word error match valid negated negation")
	quantityWord = oneOf("is has n num")
	// stampWord is in names such as predicted_at, which tell of a prediction and are none.
	stampWord = oneOf("at by id time timestamp date ms seconds file count n num")
	typeWord  = oneOf("type")
)

// A wordSet is words that headings use for one thing. Each may have an s or a number after it.
type wordSet struct {
	words    map[string]bool
	prefixes []string
}

// oneOf makes a set of the words in a list. One with a star stands for all that start so.
func oneOf(list string) *wordSet {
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
	switch {
	case madeUpName.MatchString(name):
		h.role = unnamed
	case h.has(goldWord) || h.has(originalWord) && !h.has(predictedWord):
		h.role = gold
	case h.has(confidenceWord):
		h.role = aside
	case h.has(predictedWord):
		h.role = predicted
	case h.has(answerWord) && h.only(answerWord, fillerWord):
		h.role = answer
	case h.has(outputWord):
		h.role = output
	// A number makes a name such as seed2 that of a system.
	case h.has(argumentWord) || h.has(quantityWord) || h.only(asideWord) && !strings.ContainsAny(name, "0123456789"):
		h.role = aside
	default:
		h.role = unknown
	}
	return h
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
