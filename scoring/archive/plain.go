package archive

import (
	"bytes"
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
	all := lines(file)
	for i, line := range all {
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
		isHeading := i == 0 && !hasID && !strings.ContainsAny(line, "{<")
		if !isHeading && (!hasID || !p.answers[strings.Join(rest, "|")]) {
			return false
		}
	}
	return len(all) > 1
}

// isOfficial reports whether each line of a file is one of those that its answers have in the official format.
func (p *plainFiles) isOfficial(file []byte, answers corpus.Answers) bool {
	var official bytes.Buffer
	if scoring.WriteRun(&official, p.task, p.blind, answers) != nil {
		return false
	}
	written := map[string]bool{}
	for _, line := range lines(official.Bytes()) {
		written[line] = true
	}
	for _, line := range lines(file) {
		if !written[line] {
			return false
		}
	}
	return true
}

// lines lists those that are not empty.
func lines(file []byte) []string {
	return strings.FieldsFunc(string(file), func(r rune) bool { return r == '\n' || r == '\r' })
}
