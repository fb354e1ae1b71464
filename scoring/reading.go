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
	*runfile.Refusal
	// hasOneLabelForEachPair says that pairs is all the run's answers, and relations is not used.
	hasOneLabelForEachPair bool

	notices []string
	// strings has the names of files and the ids of concepts.
	strings stringTable
	// lines counts the predictions on the split's ids, repeated ones included.
	lines, repeated int
	// stray counts the lines on documents that only unofficial copies of the corpus have,
	// and retired those on ids that a correction of the gold removed. Both are left out.
	stray, retired int
	// merged counts the lines on two ids of one mention, which the corpus annotated twice.
	merged       int
	locatorCalls int

	// covered says which documents have a line.
	covered []bool
	// pairs has the answer on each of the index's pairs.
	pairs    []pairAnswer
	nextPair int32
	// deniesByID says that a line gave a pair's id and no relation, as runs do that answer every pair.
	deniesByID bool
	relations  relationAnswers
	directions directionCounts
	mentions   mentionAnswers
	named      namedMentions
	concepts   map[conceptKey]string
	tokens     tokenAnswers
	// listed follows the records that each list a sentence's mentions.
	listed listedSentences
	// bratFiles has the name of each document's.
	bratFiles map[int]string
	// warnings say why the file looks broken.
	warnings []string
}

func newReading(reader *Reader) *reading {
	state := &reading{
		Reader:    reader,
		Refusal:   &runfile.Refusal{},
		notices:   []string{},
		covered:   make([]bool, len(reader.index.documents)),
		pairs:     make([]pairAnswer, len(reader.index.pairs)),
		relations: newRelationAnswers(),
		named:     namedMentions{},
		concepts:  map[conceptKey]string{},
		bratFiles: map[int]string{},
	}
	if reader.task.Kind.AsksMentions() {
		state.mentions = newMentionAnswers(reader.index)
	}
	state.hasOneLabelForEachPair = hasOneLabelForEachPair(reader.task)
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
		return r.index.mentionIDs.has(id) || r.named.has(id) || r.task.AnyPair && r.index.localIDs()[id]
	case runfile.DocumentID:
		_, found := r.index.findDocument(id)
		return found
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
		r.Add(at, "the %s is missing; a line should look like %s", thing, r.example)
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

// findDocument returns a position in the index's documents, and counts that one as covered.
// A line on a document that the split lacks is refused, or counted as left out.
func (r *reading) findDocument(at runfile.Place, id string) (int, bool) {
	d, found := r.index.findDocument(id)
	if !found {
		r.Unknown(at, "document", id)
		return 0, false
	}
	r.covered[d] = true
	return int(d), true
}

func (r *reading) BeginDocument(at runfile.Place, id string) bool {
	_, found := r.findDocument(at, id)
	if found {
		r.lines++ // that a document has no annotations is a prediction too
	}
	return found
}

// run is the result of a reading that found no problem.
func (r *reading) run(description runfile.Description) *Run {
	run := &Run{Answers: r.blind.NoAnswers()}
	run.Summary = Summary{
		Layout:     cmp.Or(description.Layout, "lines on removed ids only"),
		Prediction: description.Prediction,
		Covered:    countTrue(r.covered),
		Total:      len(r.covered),
		Unit:       "documents",
	}
	r.notices = append(r.notices, description.Notices...)
	if r.task.Kind.AsksConcepts() {
		r.finishConcepts(run)
	} else {
		r.finishLabelled(run)
	}
	r.noticeSkippedLines()
	run.Notices = r.notices
	run.Suspect = strings.Join(r.warnings, " ")
	return run
}

// finishLabelled fills in the run's mentions and relations, and counts the labels of those that rank it.
func (r *reading) finishLabelled(run *Run) {
	predicted := make([]int, classCount(r.task))
	switch kind := r.task.Kind; {
	case !kind.AsksRelations():
		r.finishMentions(run, predicted)
	case kind.AsksMentions():
		r.finishEndToEnd(run, predicted)
	case kind.RelatesConcepts():
		r.finishRelations(run, predicted)
		r.noticeNovelty()
	default:
		r.finishPairs(run, predicted)
	}
	run.Summary.Labels = labelCounts(r.task, predicted)
	if n := predicted[untyped]; n > 0 && r.task.Kind.Typed() {
		r.noticeUntyped(n, allZero(predicted[firstType:]))
	}
	switch {
	case !allZero(predicted[untyped:]):
	case r.task.Kind.AsksRelations():
		r.noticeNoPositive(r.task.Words().Relation)
	default:
		r.noticeNoPositive("mention")
	}
}

// labelCounts lists the labels that the task expects, and any other that the run predicts.
func labelCounts(task corpus.Task, predicted []int) []LabelCount {
	listsPairs := task.Kind.GivesMentions() && !task.AnyPair
	var counts []LabelCount
	for _, c := range shownClasses(task) {
		expected := c >= firstType || c == untyped && !task.Kind.Typed() || c == none && listsPairs
		if expected || predicted[c] > 0 {
			counts = append(counts, LabelCount{c.name(task), predicted[c]})
		}
	}
	return counts
}

func countTrue(flags []bool) int {
	n := 0
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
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

func (r *reading) noticeNoPositive(thing string) {
	r.notice("The run predicts no %s, so it scores 0.", thing)
	r.warn("The file has no positive prediction at all.")
}

func (r *reading) noticeUntyped(n int, all bool) {
	relations := runfile.Plural(n, "predicted "+r.task.Words().Relation)
	switch {
	case !r.task.Kind.AsksRelations():
		r.noticeUntypedMentions(n)
	case r.task.Kind.AsksMentions():
		r.notice("No type on %s: these are wrong by every measure of %s.", relations, r.task.Words().Relations)
	default:
		r.notice("No type on %s: these count for detection, and are wrong for classification.", relations)
	}
	if all {
		r.warn("None of the file's positive predictions has a type, so it would score 0.")
	}
}
