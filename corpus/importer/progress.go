package importer

import "github.com/ddiboard/ddiboard/internal/english"

// Progress is how far a long piece of work on a corpus has come.
type Progress struct {
	// Step is, for example, "Reading train".
	Step string
	// Done and Total count documents. Total is 0 while it is not known.
	Done, Total int
}

func (p Progress) String() string {
	switch {
	case p.Total > 0:
		return english.Sprintf("%s: %d of %d documents", p.Step, p.Done, p.Total)
	case p.Done > 0:
		return english.Sprintf("%s: %d documents so far", p.Step, p.Done)
	}
	return p.Step
}

// A Watcher is called for every document, so it must be quick. Its error ends the work.
type Watcher func(Progress) error

// Tell calls the watcher, which may be nil.
func (w Watcher) Tell(step string, done, total int) error {
	if w == nil {
		return nil
	}
	return w(Progress{Step: step, Done: done, Total: total})
}
