package scoring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// A reading is the state of one call of Read. It is the runfile.Receiver
// that holds each record against the split.
type reading struct {
	*Reader
	*Refusal
	notices []string
	// lines counts the predictions on the split's ids, repeated ones included.
	lines, repeated int
	// stray and retired count the lines that are left out.
	stray, retired int
	// merged counts the lines on two ids of one mention, which the corpus annotated twice.
	merged int
	// asked counts the calls of the locator.
	asked int

	pairs    []pairAnswer
	nextPair int32
	mentions mentionAnswers
	tokens   tokenAnswers
	// listed follows the records that each list a sentence's mentions.
	listed listedSentences
	// documents has the brat file of each document.
	documents map[*corpus.Document]string
	// warnings say why the file looks broken.
	warnings []string
}

func newReading(r *Reader) *reading {
	g := &reading{Reader: r, Refusal: &Refusal{}, notices: []string{}}
	if r.task.Kind == corpus.Entities {
		g.mentions = mentionAnswers{bySentence: make([][]corpus.Mention, len(r.index.sentences)), seen: map[mentionKey]bool{}}
		g.documents = map[*corpus.Document]string{}
	} else {
		g.pairs = make([]pairAnswer, len(r.index.pairs))
	}
	return g
}

func (g *reading) notice(format string, args ...any) {
	g.notices = append(g.notices, runfile.Printable(fmt.Sprintf(format, args...)))
}

func (g *reading) warn(format string, args ...any) {
	g.warnings = append(g.warnings, fmt.Sprintf(format, args...))
}

func (r *Reader) isStray(id string) bool {
	return slices.ContainsFunc(r.task.Stray, func(document string) bool { return within(id, document) })
}

func (r *Reader) isRemoved(id string) bool {
	return len(r.removed) > 0 && r.removed[strings.ToLower(id)]
}

func (g *reading) Has(kind runfile.IDKind, id string) bool {
	switch kind {
	case runfile.SentenceID:
		return g.index.sentenceIDs.has(id)
	case runfile.MentionID:
		return g.index.mentionIDs.has(id)
	}
	return g.index.pairIDs.has(id)
}

func (g *reading) Excused(id string) bool { return g.isStray(id) || g.isRemoved(id) }

// leaveOut counts a line on an id that is excused, and reports whether it is one.
func (g *reading) leaveOut(id string) bool {
	switch {
	case g.isStray(id):
		g.stray++
	case g.isRemoved(id):
		g.retired++
	default:
		return false
	}
	return true
}

// maxAsked bounds the calls of the locator, which may have to load corpora.
const maxAsked = 3

func (g *reading) Unknown(at runfile.Place, thing, id string) {
	if g.leaveOut(id) {
		return
	}
	if id == "" {
		g.Add(at, "the %s is missing; a line should look like %s", thing, g.exampleLine())
		return
	}
	home := ""
	if g.locate != nil && g.asked < maxAsked {
		g.asked++
		if home = g.locate(id); home != "" {
			home, g.asked = "; it belongs to "+home, maxAsked
		}
	}
	g.Add(at, "the %s split of %s has no %s %s%s", g.blind.Name(), g.task.Name, thing, runfile.Quoted(id), home)
}

// exampleLine shows the official format on the split's own ids, with a label that owes nothing to gold.
func (r *Reader) exampleLine() string {
	name := "null"
	if len(r.task.Types) > 0 {
		name = r.task.Types[0]
	}
	sentence, e1, e2 := "SENTENCE", "E1", "E2"
	if len(r.index.pairs) > 0 {
		s := r.index.pairs[0].sentence
		sentence, e1, e2 = s.ID, s.Mentions[s.Pairs[0].E1].ID, s.Mentions[s.Pairs[0].E2].ID
	}
	switch {
	case r.task.Kind == corpus.Entities:
		return "SENTENCE|START-END|TEXT|" + name
	case r.task.Kind == corpus.Detection && r.task.Dialect == corpus.Unified:
		return e1 + " TAB " + e2 + " TAB 1"
	}
	return strings.Join([]string{sentence, e1, e2, "1", name}, "|")
}

// run is the result of a reading that found no problem.
func (g *reading) run(read runfile.Description) *Run {
	run := &Run{Summary: Summary{Layout: cmp.Or(read.Layout, "lines on removed ids only"), Prediction: read.Prediction}}
	g.notices = append(g.notices, read.Notices...)
	predicted := make([]int, classCount(g.task))
	if g.task.Kind == corpus.Entities {
		g.finishMentions(run, predicted)
	} else {
		g.finishPairs(run, predicted)
	}
	for _, c := range shownClasses(g.task) {
		always := c >= firstType || g.task.Kind == corpus.Detection || c == none && g.task.Kind != corpus.Entities
		if always || predicted[c] > 0 {
			run.Summary.Labels = append(run.Summary.Labels, LabelCount{c.name(g.task), predicted[c]})
		}
	}
	if n := predicted[untyped]; n > 0 && g.task.Kind != corpus.Detection {
		g.noticeUntyped(n, noneOf(predicted[firstType:]))
	}
	if noneOf(predicted[untyped:]) {
		g.noticeNoPositive()
	}
	if g.repeated > 0 {
		g.notice("Counted once: %s.", runfile.Plural(g.repeated, "repeated line"))
	}
	if g.stray > 0 {
		g.notice("Left out: %s on %s, which is in some copies of the corpus but not in the official one.", runfile.Plural(g.stray, "line"), strings.Join(g.task.Stray, ", "))
	}
	if g.merged > 0 {
		g.notice("Left out: %s on two ids of the same mention.", runfile.Plural(g.merged, "line"))
	}
	if g.retired > 0 {
		g.notice("Left out: %s on ids that a correction of the gold removed.", runfile.Plural(g.retired, "line"))
	}
	run.Notices, run.Suspect = g.notices, strings.Join(g.warnings, " ")
	return run
}

func noneOf(counts []int) bool {
	return !slices.ContainsFunc(counts, func(n int) bool { return n > 0 })
}

func (g *reading) noticeNoPositive() {
	thing := "interaction"
	if g.task.Kind == corpus.Entities {
		thing = "mention"
	}
	g.notice("The run predicts no %s, so it scores 0.", thing)
	g.warn("The file has no positive prediction at all.")
}

func (g *reading) noticeUntyped(n int, all bool) {
	if g.task.Kind == corpus.Entities {
		g.notice("No type on %s: these count for exact and partial, and are wrong for strict and type.", runfile.Plural(n, "mention"))
	} else {
		g.notice("No type on %s: these count for detection, and are wrong for classification.", runfile.Plural(n, "predicted interaction"))
	}
	if all {
		g.warn("None of the file's positive predictions has a type, so it would score 0.")
	}
}
