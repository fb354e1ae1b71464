package report

import "fmt"

// A Scope is the documents that a kit's scores are on.
type Scope struct {
	Split string
	// Scored is less than Documents where a public share was left out of the final scores.
	Scored, Documents int
}

func (s Scope) partial() bool { return s.Scored < s.Documents }

// brief fits on a figure, or in a cell.
func (s Scope) brief() string {
	return fmt.Sprintf("%d of the %d %s documents", s.Scored, s.Documents, s.Split)
}

// sentence is for a caption, or the front matter.
func (s Scope) sentence() string {
	if !s.partial() {
		return fmt.Sprintf("Scores are on all %d documents of the %s split.", s.Documents, s.Split)
	}
	percent := 100 * float64(s.Scored) / float64(s.Documents)
	return fmt.Sprintf("Scores are on %s (%.0f%%): those outside the public share.", s.brief(), percent)
}

// noteOnScores makes a table of scores say, in every format, that they are not on the whole split.
func (s Scope) noteOnScores(t *Table) {
	if s.partial() {
		t.Caption += " " + s.sentence()
		t.scoredOn = s.brief()
	}
}

// noteOnCorpus keeps a reader from checking the scores against a table of the whole corpus.
func (s Scope) noteOnCorpus(t *Table) {
	if s.partial() {
		t.Caption += " The public share is counted here. " + s.sentence()
	}
}

func (s Scope) noteOnFigure(f *figure) {
	if s.partial() {
		f.caption += " " + s.sentence()
		f.AddNote("Scored on " + s.brief() + ".")
	}
}
