package archive

import (
	"bytes"
	"iter"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// plainFiles recognises files that leave a reader no choice, and so have had the same score from every
// version of the scorer. A board that gives one of them another score is wrong, whoever recorded it.
type plainFiles struct {
	task  corpus.Task
	blind *corpus.Blind
	ids   map[string]bool
	// answers are what may stand beside the ids of a pair, with fields joined by "|".
	answers map[string]bool
}

func newPlainFiles(task corpus.Task, blind *corpus.Blind) *plainFiles {
	p := &plainFiles{task: task, blind: blind, ids: map[string]bool{}, answers: map[string]bool{}}
	for _, doc := range blind.Documents() {
		for _, pair := range doc.Pairs {
			e1, e2 := doc.Mentions[pair.E1], doc.Mentions[pair.E2]
			for _, id := range []string{pair.ID, doc.Bounds[e1.Sentence].ID, e1.ID, e2.ID} {
				p.ids[id] = true
			}
		}
	}
	for _, answer := range []string{"0", "1", "none", "DDI-false", "0|null", "0|none", "1|null"} {
		p.answers[answer] = true
	}
	for _, name := range task.Types {
		for _, answer := range []string{name, "DDI-" + name, "1|" + name} {
			p.answers[answer] = true
		}
	}
	return p
}

// isPlain reports whether a file, which was read as these answers, could have been read in no other way.
func (p *plainFiles) isPlain(file []byte, answers corpus.Answers) bool {
	// A pair's line tells no direction, and can name no other relation.
	if !p.task.Kind.GivesMentions() || p.task.Directed || p.task.RunningText {
		return p.isOfficial(file, answers)
	}
	count := 0
	for line := range lines(file) {
		count++
		var rest []string
		hasID := false
		for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune("|,;\t", r) }) {
			field = strings.TrimSpace(field)
			if p.ids[field] {
				hasID = true
			} else {
				rest = append(rest, field)
			}
		}
		isHeading := count == 1 && !hasID && !strings.ContainsAny(line, "{<")
		if !isHeading && (!hasID || !p.answers[strings.Join(rest, "|")]) {
			return false
		}
	}
	return count > 1
}

// isOfficial reports whether each line of a file is one of those that its answers have in the official format.
func (p *plainFiles) isOfficial(file []byte, answers corpus.Answers) bool {
	var official bytes.Buffer
	if scoring.WriteRun(&official, p.task, p.blind, answers) != nil {
		return false
	}
	written := map[string]bool{}
	for line := range lines(official.Bytes()) {
		written[line] = true
	}
	for line := range lines(file) {
		if !written[line] {
			return false
		}
	}
	return true
}

// lines yields those that are not empty. It copies one at a time, since the file may be larger than the heap.
func lines(file []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range bytes.FieldsFuncSeq(file, func(r rune) bool { return r == '\n' || r == '\r' }) {
			if !yield(string(line)) {
				return
			}
		}
	}
}
