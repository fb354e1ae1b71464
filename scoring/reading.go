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
// that checks each record against the split.
type reading struct {
	*Reader
	*Refusal
	notices []string
	// lines counts the predictions on the split's ids, repeated ones included.
	lines, repeated int
	// stray counts the lines on documents that only unofficial copies of the corpus have,
	// and retired those on ids that a correction of the gold removed. Both are left out.
	stray, retired int
	// merged counts the lines on two ids of one mention, which the corpus annotated twice.
	merged       int
	locatorCalls int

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

func newReading(reader *Reader) *reading {
	state := &reading{Reader: reader, Refusal: &Refusal{}, notices: []string{}}
	if reader.task.Kind.AsksRelations() {
		state.pairs = make([]pairAnswer, len(reader.index.pairs))
		return state
	}
	state.mentions.byDocument = reader.blind.NoAnswers()
	state.mentions.perSentence = make([]int, len(reader.index.sentences))
	state.mentions.seen = map[mentionKey]bool{}
	state.documents = map[*corpus.Document]string{}
	return state
}

func (r *reading) notice(format string, args ...any) {
	r.notices = append(r.notices, runfile.Printable(fmt.Sprintf(format, args...)))
}

func (r *reading) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (r *Reader) isStray(id string) bool {
	return slices.ContainsFunc(r.task.Stray, func(document string) bool { return within(id, document) })
}

func (r *Reader) isRemoved(id string) bool {
	return len(r.removed) > 0 && r.removed[strings.ToLower(id)]
}

func (r *reading) Has(kind runfile.IDKind, id string) bool {
	switch kind {
	case runfile.SentenceID:
		return r.index.sentenceIDs.has(id)
	case runfile.MentionID:
		return r.index.mentionIDs.has(id)
	}
	return r.index.pairIDs.has(id)
}

func (r *reading) Excused(id string) bool { return r.isStray(id) || r.isRemoved(id) }

// leaveOut reports whether a line on this unknown id is dropped rather than refused, and if so counts it.
func (r *reading) leaveOut(id string) bool {
	switch {
	case r.isStray(id):
		r.stray++
	case r.isRemoved(id):
		r.retired++
	default:
		return false
	}
	return true
}

// maxLocatorCalls bounds the calls of the locator, which may have to load corpora.
const maxLocatorCalls = 3

func (r *reading) Unknown(at runfile.Place, thing, id string) {
	if r.leaveOut(id) {
		return
	}
	if id == "" {
		r.Add(at, "the %s is missing; a line should look like %s", thing, r.exampleLine())
		return
	}
	r.Add(at, "the %s split of %s has no %s %s%s",
		r.blind.Name(), r.task.Name, thing, runfile.Quoted(id), r.whereItBelongs(id))
}

// whereItBelongs ends the refusal of an unknown id. It has something to say once in a file at most.
func (r *reading) whereItBelongs(id string) string {
	if r.locate == nil || r.locatorCalls >= maxLocatorCalls {
		return ""
	}
	r.locatorCalls++
	split := r.locate(id)
	if split == "" {
		return ""
	}
	r.locatorCalls = maxLocatorCalls
	return "; it belongs to " + split
}

// exampleLine shows the official format on the split's own ids, with a label that owes nothing to gold.
func (r *Reader) exampleLine() string {
	name := "null"
	if len(r.task.Types) > 0 {
		name = r.task.Types[0]
	}
	sentence, e1, e2 := "SENTENCE", "E1", "E2"
	if len(r.index.pairs) > 0 {
		first := r.index.pairs[0]
		sentence, e1, e2 = r.index.sentences[first.sentence].ID, first.e1, first.e2
	}
	switch {
	case !r.task.Kind.AsksRelations():
		return "SENTENCE|START-END|TEXT|" + name
	case uses2011Runs(r.task):
		return e1 + " TAB " + e2 + " TAB 1"
	}
	return strings.Join([]string{sentence, e1, e2, "1", name}, "|")
}

// run is the result of a reading that found no problem.
func (r *reading) run(description runfile.Description) *Run {
	run := &Run{}
	run.Summary.Layout = cmp.Or(description.Layout, "lines on removed ids only")
	run.Summary.Prediction = description.Prediction
	r.notices = append(r.notices, description.Notices...)
	predicted := make([]int, classCount(r.task))
	if r.task.Kind.AsksRelations() {
		r.finishPairs(run, predicted)
	} else {
		r.finishMentions(run, predicted)
	}
	run.Summary.Labels = labelCounts(r.task, predicted)
	if n := predicted[untyped]; n > 0 && r.task.Kind.Typed() {
		r.noticeUntyped(n, allZero(predicted[firstType:]))
	}
	if allZero(predicted[untyped:]) {
		r.noticeNoPositive()
	}
	r.noticeSkippedLines()
	run.Notices = r.notices
	run.Suspect = strings.Join(r.warnings, " ")
	return run
}

// labelCounts lists the labels that the task expects, and any other that the run predicts.
func labelCounts(task corpus.Task, predicted []int) []LabelCount {
	var counts []LabelCount
	for _, c := range shownClasses(task) {
		expected := c >= firstType || !task.Kind.Typed() || (c == none && task.Kind.AsksRelations())
		if expected || predicted[c] > 0 {
			counts = append(counts, LabelCount{c.name(task), predicted[c]})
		}
	}
	return counts
}

func (r *reading) noticeSkippedLines() {
	if r.repeated > 0 {
		r.notice("Counted once: %s.", runfile.Plural(r.repeated, "repeated line"))
	}
	if r.stray > 0 {
		r.notice("Left out: %s on %s, which is in some copies of the corpus but not in the official one.",
			runfile.Plural(r.stray, "line"), strings.Join(r.task.Stray, ", "))
	}
	if r.merged > 0 {
		r.notice("Left out: %s on two ids of the same mention.", runfile.Plural(r.merged, "line"))
	}
	if r.retired > 0 {
		r.notice("Left out: %s on ids that a correction of the gold removed.", runfile.Plural(r.retired, "line"))
	}
}

func allZero(counts []int) bool {
	return !slices.ContainsFunc(counts, func(n int) bool { return n > 0 })
}

func (r *reading) noticeNoPositive() {
	thing := "interaction"
	if !r.task.Kind.AsksRelations() {
		thing = "mention"
	}
	r.notice("The run predicts no %s, so it scores 0.", thing)
	r.warn("The file has no positive prediction at all.")
}

func (r *reading) noticeUntyped(n int, all bool) {
	if r.task.Kind.AsksRelations() {
		r.notice("No type on %s: these count for detection, and are wrong for classification.",
			runfile.Plural(n, "predicted interaction"))
	} else {
		r.notice("No type on %s: these count for exact and partial, and are wrong for strict and type.",
			runfile.Plural(n, "mention"))
	}
	if all {
		r.warn("None of the file's positive predictions has a type, so it would score 0.")
	}
}
