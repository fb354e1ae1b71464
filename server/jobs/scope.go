package jobs

import (
	"errors"

	"github.com/ddiboard/ddiboard/baselines/model"
)

// A Scope says which baselines a process trains. It is the value of a flag.
type Scope string

// The scopes. The empty one is None.
const (
	None  Scope = "none"
	Quick Scope = "quick"
	All   Scope = "all"
)

func (s Scope) trains() bool { return s == Quick || s == All }

// covers reports whether a process trains the baseline unasked.
func (s Scope) covers(about model.Description) bool {
	if about.NeedsEncoder {
		return false
	}
	return s == All || s == Quick && !about.Slow
}

func (s *Scope) String() string { return string(*s) }

// Type is what a flag's help shows.
func (*Scope) Type() string { return "all|quick|none" }

// Set accepts the name of a scope.
func (s *Scope) Set(name string) error {
	if scope := Scope(name); scope != None && !scope.trains() {
		return errors.New("want all, quick or none")
	}
	*s = Scope(name)
	return nil
}
