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

	goldWord       = oneOf(`(gold|true|truth|correct)\w*|ytrue|ground|groundtruth|gt|actual|expected|reference|ref|real|human|manual|oracle|solution`)
	originalWord   = oneOf(`orig|original`)
	predictedWord  = oneOf(`y?preds?|predict\w*|pred(label|type|class|tag)s?|yhat|hat|guess\w*`)
	confidenceWord = oneOf(`conf|confidence|prob|proba|probs|probability|probabilities|scores?|logits?`)
	answerWord     = oneOf(`labels?|types?|class|category|tags?|ner|bio|iob|ddi|interactions?|interacts?|interacting|` +
		`relation|related|rel|predicate|positive|detection|target|y|entity|group`)
	fillerWord = oneOf(`is|has|binary|flag|name|str|text|id`)
	outputWord = oneOf(`output|response|completion|generation|generated|answer|hyp`)
	// argumentWord names a field that describes one of the pair's mentions.
	argumentWord = oneOf(`e[12]|(arg|drug|entity|mention|ent)[12]|head|tail|subj|subject|obj|object`)
	asideWord    = oneOf(`fold|seed|run|epoch|step|batch|version|rank|weight|split|source|id|idx|index|row|line|no|number|` +
		`sentence|sent|text|document|doc|page|pair|start|end|offset|position|distance|dist|length|len|count|` +
		`notes?|comments?|reason|explanation|rule|cue|trigger|context|prompt|tokens?|words?|sents|error|match|valid|negated|negation`)
	quantityWord = oneOf(`is|has|n|num`)
	// stampWord is in names such as predicted_at, which tell of a prediction and are none.
	stampWord = oneOf(`at|by|id|time|timestamp|date|ms|seconds|file|count|n|num`)
	typeWord  = oneOf(`types?`)
)

func oneOf(words string) *regexp.Regexp { return regexp.MustCompile(`^(` + words + `)\d*$`) }

// A heading is the name of a field: a column's heading, a key or an attribute.
type heading struct {
	name  string
	words []string
	role  role
}

func newHeading(name string) heading {
	if len(name) > 2*longestLabel {
		return heading{name: name, role: unknown}
	}
	h := heading{name: name, words: wordsOf(name)}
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

func (h heading) has(word *regexp.Regexp) bool { return slices.ContainsFunc(h.words, word.MatchString) }

// only reports whether the heading has words, and each is of one of these kinds.
func (h heading) only(kinds ...*regexp.Regexp) bool {
	for _, word := range h.words {
		if !slices.ContainsFunc(kinds, func(kind *regexp.Regexp) bool { return kind.MatchString(word) }) {
			return false
		}
	}
	return len(h.words) > 0
}

// is reports whether the heading is one of these names, which are written with nothing between their words.
func (h heading) is(names ...string) bool { return slices.Contains(names, strings.Join(h.words, "")) }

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
