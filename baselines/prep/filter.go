package prep

import (
	"errors"
	"slices"
)

// A Reason is why the negative filter rules a pair out.
type Reason string

// The reasons, in the order that they are tried.
const (
	Kept     Reason = ""
	SameName Reason = "same name"
	// SameList is read from the surface, or with parses from the dependency path.
	SameList Reason = "same list"
	// NoPath needs parses.
	NoPath Reason = "no path"
)

func (in *Instance) reason(parsed bool) Reason {
	s := in.Sentence
	switch {
	case s.Names[in.M1] == s.Names[in.M2]:
		return SameName
	case !parsed && s.Lists[s.At[in.M1]] == s.Lists[s.At[in.M2]]:
		return SameList
	case !parsed:
		return Kept
	case in.Path == nil:
		return NoPath
	case !slices.ContainsFunc(in.Path, leavesList):
		return SameList
	}
	return Kept
}

// A Filter says where the negative filter applies. It is a flag.Value.
type Filter string

const (
	// FilterBoth also answers "no interaction" for a dropped pair, which is still scored.
	FilterBoth Filter = "both"
	// FilterTrain leaves dropped pairs out of training only.
	FilterTrain Filter = "train"
	// FilterNone keeps every pair.
	FilterNone Filter = "none"
)

// FilterUsage is the help text of a --filter flag.
const FilterUsage = "where the negative filter applies: `both` training and prediction, train, or none"

// Trains reports whether a model learns from the instance.
func (f Filter) Trains(in *Instance) bool { return f == FilterNone || in.Dropped == Kept }

// Predicts reports whether a model is asked about the instance.
func (f Filter) Predicts(in *Instance) bool { return f != FilterBoth || in.Dropped == Kept }

func (f *Filter) String() string { return string(*f) }

// Set accepts the name of a filter.
func (f *Filter) Set(name string) error {
	if !slices.Contains([]Filter{FilterBoth, FilterTrain, FilterNone}, Filter(name)) {
		return errors.New("want both, train or none")
	}
	*f = Filter(name)
	return nil
}

// leavesList is true of a step that is no coordination or apposition.
func leavesList(step Step) bool { return step.Relation != "conj" && step.Relation != "appos" }
