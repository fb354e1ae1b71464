package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// directionCounts are of the relations whose direction calls for a notice.
type directionCounts struct {
	// turned did not state one, and were turned round by their mentions' types. assumed follow their pair.
	turned, assumed int
	// backwards state one that train and dev have only the other way round, the first of them at firstBackwards.
	backwards      int
	firstBackwards runfile.Place
	// stated counts all that state one.
	stated int
}

func reversed(mentions [2]int32) [2]int32 { return [2]int32{mentions[1], mentions[0]} }

// directionsOf lists the heads and tails that a line speaks of: both ways round if it says that a pair is not related.
// It lists none for a line that it refuses. It goes by the line and by train and dev, and never by the split's gold.
func (r *reading) directionsOf(record *runfile.Pair, pair foundPair) [][2]int32 {
	mentions := pair.mentions
	if record.Direction == runfile.Backward {
		mentions = reversed(mentions)
	}
	along, back := r.hasArgumentTypes(mentions), r.hasArgumentTypes(reversed(mentions))
	isPositive := record.Label != corpus.None
	switch {
	case !r.task.Directed:
	case r.statesDirection(record, pair):
		if isPositive {
			r.directions.countStated(record.At, back && !along)
		}
	case !isPositive && mentions[0] != mentions[1]:
		return [][2]int32{mentions, reversed(mentions)}
	case along && !back || !isPositive:
	case back && !along:
		r.directions.turned++
		mentions = reversed(mentions)
	case record.E1 != "":
	case record.Label == corpus.Untyped:
		r.directions.assumed++
	default:
		r.Add(record.At, "%s has no direction; write %[2]s(e1,e2) or %[2]s(e2,e1)",
			runfile.Quoted(record.Label), record.Label)
		return nil
	}
	return [][2]int32{mentions}
}

// statesDirection is false for a download's pair that was given a label and nothing else:
// its mentions are in the order of the text, which says nothing.
func (r *reading) statesDirection(record *runfile.Pair, pair foundPair) bool {
	if record.Direction != runfile.NoDirection || record.ID == "" {
		return true
	}
	return pair.mentions != r.index.pairs[pair.position].mentions
}

func (r *reading) hasArgumentTypes(mentions [2]int32) bool {
	types := [2]string{r.index.mentions[mentions[0]].Type, r.index.mentions[mentions[1]].Type}
	return slices.Contains(r.task.ArgumentTypes, types)
}

func (c *directionCounts) countStated(at runfile.Place, isBackwards bool) {
	c.stated++
	if !isBackwards {
		return
	}
	c.backwards++
	if c.backwards == 1 {
		c.firstBackwards = at
	}
}

func (r *reading) noticeDirections() {
	c, relation := r.directions, r.task.Words().Relation
	if c.turned > 0 {
		r.notice("Read from e2 to e1: %s with no direction, since train and dev relate such mentions only that way.",
			runfile.Plural(c.turned, relation))
	}
	if c.assumed > 0 {
		r.notice("Read from e1 to e2: %s with no direction. Write 1(e2,e1) for the other way.",
			runfile.Plural(c.assumed, relation))
	}
	if c.backwards == 0 {
		return
	}
	r.notice("Scored as written: %s between types of mention that train and dev relate only the other way round, "+
		"the first on %s. Name the head first.", runfile.Plural(c.backwards, relation), c.firstBackwards)
	// A run in the order of the text has many, and a system that learnt the types has next to none.
	if 10*c.backwards > c.stated {
		r.warn("%d of %d %ss seem to point the wrong way.", c.backwards, c.stated, relation)
	}
}
