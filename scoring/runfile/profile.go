package runfile

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// sampledRows settle which columns hold ids, offsets and text. They will not do
// for labels: the first lines may all be negative.
const sampledRows = 64

// A columnProfile counts what a column's values look like.
type columnProfile struct {
	// sampled counts the values that were tried as ids and offsets.
	sampled int
	ids     [idKinds]int
	offsets int // such as 12-19
	// concepts could be a concept's id, and novelties are BioRED's Novel or No.
	concepts, novelties int

	// Each value that is not empty is one of these five.
	yes, no, named, numbers, texts int

	// These are among yes and no.
	decimals int // written as 1.0 or 0.0

	// These are among named.
	missing  int // stand for an empty cell
	positive int // are a type
	tags     int // are a token's tag

	// These are among numbers.
	whole int // have no fraction
	small int // could number the classes

	// These are among texts.
	phrases int // have several words
	wrapped int // wrap a label in other words

	// unordered is set unless the values are rising numbers, like a pandas index.
	unordered bool
	previous  float64
	varies    bool
	// last is the latest value, with its meaning. Most lines repeat it.
	last        string
	lastMeaning meaning
}

// profile counts what each column holds, and returns how many records it took to tell.
func (f *parsing) profile(t *table) (rows int) {
	cells := 0
	for r := range t.rows {
		if r.problem != nil || r.sentence != nil || r.opensDocument {
			continue
		}
		cells += len(r.cells)
		if cells > f.Limits.Fields {
			f.refuseFields()
			return 0
		}
		// Some columns first occur late, as the types do when negative lines leave them out.
		for len(t.columns) < len(r.cells) {
			t.addColumn("")
		}
		f.profileRow(t, r)
		rows++
		if rows%sampledRows == 0 && f.isProfileComplete(t) {
			break
		}
	}
	return rows
}

func (f *parsing) profileRow(t *table, r row) {
	checked, ofSplit := false, false
	for position, value := range r.cells {
		c := t.columns[position]
		if value == absent || c.cannotBeAnswer() {
			continue
		}
		// Lines on ids that a correction removed say nothing of where the ids are.
		if c.sampled < sampledRows && !checked {
			checked = true
			ofSplit = r.nested || r.document != "" || slices.ContainsFunc(r.cells, f.isIDOrTag)
		}
		if c.sampled < sampledRows && ofSplit {
			f.sampleValue(c, value)
		}
		f.profileValue(c, value)
	}
}

func (f *parsing) sampleValue(c *column, value string) {
	for kind, found := range c.ids {
		// Half of the sample settles it either way, and looking up what is no id is slow.
		isOpen := 2*(c.sampled-found) <= sampledRows
		if IDKind(kind) == DocumentID && !f.byDocument {
			continue
		}
		if 2*found >= sampledRows || isOpen && f.receiver.Has(IDKind(kind), value) {
			c.ids[kind]++
		}
	}
	c.sampled++
	if f.wantsMentions() && isOffsets(value) {
		c.offsets++
	}
	if f.wantsConcepts() {
		c.concepts += oneIf(looksLikeConcept(value))
		c.novelties += oneIf(strings.EqualFold(value, "novel") || strings.EqualFold(value, "no"))
	}
}

// meaningIn returns the meaning of a value in a column, which may be nil.
func (f *parsing) meaningIn(c *column, value string) meaning {
	if c == nil || value == "" {
		return f.labels.find(value)
	}
	if value != c.last {
		c.last, c.lastMeaning = value, f.labels.find(value)
	}
	return c.lastMeaning
}

func (f *parsing) profileValue(c *column, value string) {
	c.varies = c.varies || c.last != "" && value != "" && value != c.last
	if !c.unordered {
		n, ok := parseNumber(value)
		c.unordered = !ok || n <= c.previous
		c.previous = n
	}
	switch w := f.meaningIn(c, value); {
	case value == "":
	case w.binary:
		c.yes += oneIf(w.yes)
		c.no += oneIf(!w.yes)
		c.decimals += oneIf(len(value) > 1 && strings.ContainsAny(value, ".,"))
	case w.known:
		c.named++
		c.missing += oneIf(w.missing)
		c.positive += oneIf(w.label != corpus.None)
		c.tags += oneIf(w.tag != format.NoTag)
	default:
		f.profileNonLabel(c, value)
	}
}

func (f *parsing) profileNonLabel(c *column, value string) {
	n, isNumber := parseNumber(value)
	if !isNumber {
		c.texts++
		c.phrases += oneIf(strings.Contains(value, " "))
		isID := looksLikeID(value) && f.isID(value) // cutting every id into words is slow
		c.wrapped += oneIf(value == uncalculated || !isID && f.labels.wrapsLabel(value))
		return
	}
	const fewestClasses = 5
	isWhole := n == float64(int(n))
	c.numbers++
	c.whole += oneIf(isWhole)
	c.small += oneIf(isWhole && int(n) <= max(len(f.task.Types)+2, fewestClasses))
}

func oneIf(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// cannotBeAnswer saves looking up every id, sentence and confidence as a label.
func (c *column) cannotBeAnswer() bool {
	others := c.texts + c.numbers - c.small
	return c.sampled == sampledRows && others >= sampledRows && others > 4*(c.yes+c.no+c.named+c.small)
}

// isProfileComplete ends the profile once a file has shown that it has only its answer
// beside the ids. An odd value further on is then a problem of its line.
func (f *parsing) isProfileComplete(t *table) bool {
	if t.keyed {
		return false
	}
	open := where(t.columns, func(c *column) bool { return !c.cannotBeAnswer() })
	isFlag := func(c *column) bool { return c.holdsFlags() && c.yes > 0 && c.no > 0 }
	switch len(open) {
	case 1:
		return open[0].holdsLabels() || isFlag(open[0]) && f.task.Kind == corpus.Detection
	case 2:
		return isFlag(open[0]) && open[1].holdsLabels()
	}
	return false
}
