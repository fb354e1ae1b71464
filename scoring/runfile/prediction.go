package runfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file is the one rule for which field is the prediction. A heading decides
// what a field is, and values decide only where there is none. A field named as
// gold is never scored, and one named as the prediction comes before any other.
// Fields that could each be the prediction must agree on every row.

// A prediction is the fields that are read as the run's answers.
type prediction struct {
	// labels name a type or none. flags say whether a pair interacts, and come first.
	labels, flags []*column
	// concepts hold the ids of concepts, where to list one is to predict it.
	concepts []*column
	// numbers could be predicted class numbers.
	numbers []*classNumbers
	// tolerance is how far the flags may contradict the labels.
	tolerance tolerance
	// contradictions says whether a 0 with a type, and a 1 with none, have been seen.
	contradictions [2]bool
}

func (p prediction) String() string {
	var names []string
	for _, columns := range [][]*column{p.concepts, p.flags, p.labels} {
		if len(columns) > 0 {
			names = append(names, columns[0].String())
		}
	}
	return Printable(strings.Join(names, " with "))
}

// A tolerance lets a flag and a type be one answer, as in SemEval-2013: a 0 with a
// type is no interaction, and a 1 with none is an interaction of no type.
type tolerance int

const (
	mustAgree tolerance = iota
	// nullTypes allows only a 1 with null, where the column may as well number the run or mark its errors.
	nullTypes
	// oneWay allows either of the two. A column of gold or of noise would have both.
	oneWay
	bothWays
)

// findPrediction chooses among the unassigned columns, and reports whether it could.
func (f *tableReader) findPrediction() bool {
	f.unassigned = preferring(f.unassigned, func(c *column) bool { return c.official })
	labels := withoutConllGold(f.table, where(f.unassigned, (*column).couldBeLabels))
	flags := where(f.unassigned, (*column).couldBeFlag)
	doubtful := where(f.unassigned, (*column).couldBeUnreadable)
	isDetection := f.task.Kind == corpus.Detection

	// What is named as the prediction puts the others out of the running.
	named := func(columns []*column) []*column { return where(columns, (*column).isPredicted) }
	unreadable := where(named(doubtful), func(c *column) bool { return !c.holdsClassNumbers() && !c.isEmpty() })
	// A flag that never varies may only say that there is a prediction.
	namedFlags := where(flags, func(c *column) bool { return c.isPlainlyPredicted() && c.varies })
	switch {
	case len(named(labels)) > 0:
		labels = named(labels)
		flags = where(flags, (*column).isPlainlyPredicted)
		doubtful = nil
	case len(namedFlags) > 0 && isDetection:
		flags = namedFlags
		labels, doubtful = nil, nil
	case len(namedFlags) > 0:
		flags = namedFlags
		doubtful = named(doubtful)
	case len(unreadable) > 0:
		// Each of its lines is then told what is wrong with it.
		labels = unreadable[:1]
		flags, doubtful = nil, nil
	}

	// The answer is labels, flags or both: complete what is left.
	switch {
	case len(labels) > 0:
		flags = f.flagsBeside(labels[0], flags)
	case len(flags) == 0:
		labels, flags = f.fallbackColumns()
	case isDetection:
		doubtful = where(doubtful, func(c *column) bool { return !c.has(typeWord) })
	default:
		labels = f.unreadableTypes(flags[0])
	}
	if len(labels) == 0 && !isDetection {
		labels, flags = flags, nil // 1 may be one of the corpus's own labels
	}
	f.prediction = prediction{labels: labels, flags: flags, tolerance: f.toleranceOf(flags, labels)}
	return f.checkUnreadable(doubtful)
}

// couldBeLabels leaves out a note that happens to be a label, and a fold's number where the labels are numbers.
func (c *column) couldBeLabels() bool {
	if !c.holdsLabels() || c.namesAnswer() {
		return c.holdsLabels()
	}
	_, isNumber := parseNumber(c.last)
	return !c.only(remarkWord) && (!c.endsWith(remarkWord) || c.positive > 0) && (c.role != metadata || !isNumber)
}

// couldBeFlag leaves out an index, and a confidence that happens to be 0 or 1.
func (c *column) couldBeFlag() bool {
	isCertainty := c.no == 0 && c.decimals > 0 && !c.namesAnswer()
	return c.holdsFlags() && c.role != metadata && !c.isIndex() && !isCertainty
}

// scoresByLabel is how TEES lists its confidence in each class, under the name "predictions".
var scoresByLabel = regexp.MustCompile(`^[\w-]+:[-\d.e]+(,[\w-]+:[-\d.e]+)+$`)

// couldBeUnreadable finds a field that holds no labels, and yet may be what the team meant to have scored.
func (c *column) couldBeUnreadable() bool {
	switch {
	case c.holdsLabels() || c.holdsFlags() || c.role == metadata || scoresByLabel.MatchString(c.last):
		return false
	case c.isPlainlyPredicted() || c.role == output && c.texts > 0 && c.varies:
		return true
	}
	return 2*c.wrapped > c.texts+c.numbers || c.holdsClassNumbers() && c.varies
}

// flagsBeside drops the 0/1 fields that nothing says to be part of the answer.
func (f *tableReader) flagsBeside(labels *column, flags []*column) []*column {
	if len(flags) == 0 && labels.role == unnamed && labels.position > 0 {
		// The official column, when every line has 1.0.
		if flag := f.table.columns[labels.position-1]; flag.role == unnamed && flag.holdsFlags() && f.isOfficial(flag) {
			return []*column{flag}
		}
	}
	return where(flags, func(c *column) bool {
		beforeType := c.position+1 == labels.position && (labels.has(typeWord) || labels.role == unknown)
		isOfficial := beforeType && (c.is("flag") || f.isOfficial(c))
		// Where 0 or 1 is a whole answer, the labels beside it may be the gold.
		isRival := f.task.Kind == corpus.Detection
		return c.role != unknown || isOfficial || isRival || labels.positive == 0 && !labels.namesAnswer()
	})
}

// isOfficial reports whether a column is the fourth, after a sentence and two mentions.
func (f *tableReader) isOfficial(flag *column) bool {
	return len(f.sentence) > 0 && len(f.e2) > 0 && flag.position == f.e2[0].position+1
}

func (f *tableReader) toleranceOf(flags, labels []*column) tolerance {
	if len(flags) == 0 || len(labels) == 0 {
		return mustAgree
	}
	flag, types := flags[0], preferring(labels, func(c *column) bool { return c.has(typeWord) })[0]
	adjacent := flag.position+1 == types.position
	isUnnamed := flag.name == "" && types.name == "" || !flag.namesAnswer() && flag.role == types.role
	isTyped := types.has(typeWord) && flag.only(answerWord, predictedWord, fillerWord)
	switch {
	case !isUnnamed && !isTyped:
		return mustAgree
	case adjacent && f.isOfficial(flag):
		return bothWays
	case isTyped && flag.has(flagWord) && flag.isPredicted() == types.isPredicted():
		return bothWays
	case adjacent && flag.varies && (isTyped || len(f.e2) > 0):
		return oneWay
	case adjacent:
		return nullTypes
	}
	return mustAgree
}

// unreadableTypes finds the column that was meant as a flag's types, though none of its values is one.
func (f *tableReader) unreadableTypes(flag *column) []*column {
	types := where(f.unassigned, func(c *column) bool {
		isNext := c.role == unnamed && (c.position == flag.position+1 && c.texts > c.phrases || c.holdsClassNumbers())
		isNamed := c.is("type") || c.isPredicted() && c.couldBeUnreadable()
		return !c.holdsFlags() && !c.isEmpty() && (isNext || isNamed)
	})
	return types[:min(1, len(types))]
}

// fallbackColumns is for a table in which nothing looks like an answer. Values that
// are no labels are still read as such, so that each line is told what is wrong with it.
func (f *tableReader) fallbackColumns() (labels, flags []*column) {
	if named := where(f.unassigned, (*column).namesAnswer); len(named) > 0 {
		named = preferring(named, (*column).isPredicted)
		named = preferring(named, func(c *column) bool { return c.is("label", "type") })
		if c := named[0]; f.table.keyed || !c.isEmpty() || c.missing > 0 {
			return named[:1], nil
		}
	}
	if f.gold() != nil || f.table.keyed {
		return nil, nil
	}
	others := where(f.unassigned, func(c *column) bool { return !c.isIndex() })
	flags = where(others, (*column).holdsFlags)
	if len(flags) > 0 {
		return nil, flags
	}
	others = where(others, func(c *column) bool { return c.texts > c.phrases || c.numbers+c.wrapped+c.missing > 0 })
	others = preferring(others, func(c *column) bool { return c.texts > 0 || c.holdsClassNumbers() })
	return others[max(0, len(others)-1):], nil
}

// gold returns a column that is named as gold, or nil.
func (f *tableReader) gold() *column {
	if i := slices.IndexFunc(f.table.columns, func(c *column) bool { return c.role == gold }); i >= 0 {
		return f.table.columns[i]
	}
	return nil
}

// checkUnreadable refuses a file with no prediction, or with a second field that could be it and cannot be read.
func (f *tableReader) checkUnreadable(doubtful []*column) bool {
	read := slices.Concat(f.prediction.labels, f.prediction.flags)
	empty := where(f.unassigned, func(c *column) bool { return c.namesAnswer() && c.isEmpty() })
	switch {
	case len(read) > 0:
	case len(empty) > 0:
		f.Add(Place{}, "%s is empty; fill it in with %s", empty[0], f.labels.choices())
		return false
	case f.gold() != nil:
		f.Add(Place{}, "%s is named as gold, so it is never scored, and no other holds a label; "+
			"add a %s named \"prediction\", with %s", f.gold(), f.table.noun, f.labels.choices())
		return false
	case !f.table.keyed:
		f.Add(Place{}, "no column holds a label; add one with %s", f.labels.choices())
		return false
	default:
		return true // each record is told what it lacks
	}
	for _, c := range doubtful {
		switch {
		case slices.Contains(read, c):
		case c.holdsClassNumbers():
			numbers := &classNumbers{column: c, labels: map[string]map[corpus.Label]int{}}
			f.prediction.numbers = append(f.prediction.numbers, numbers)
		case c.last == uncalculated:
			f.Add(Place{}, "in %s, %s", c, uncalculatedAdvice)
			return false
		default:
			f.refuseBoth(Place{}, read[0], c, "the second holds no labels")
			return false
		}
	}
	return true
}

func (f *tableReader) refuseBoth(at Place, a, b *column, why string) {
	f.ambiguous = true
	advice := adviceToKeepOne(a.isPredicted() || b.isPredicted())
	f.Add(at, "%s and %s could both be the prediction, and %s; %s", a, b, why, advice)
}

// adviceToKeepOne is the advice for two fields, one of which may already be named as the prediction.
func adviceToKeepOne(named bool) string {
	if named {
		return "leave out the one that is not"
	}
	return `leave out the one that is not, or name the other "prediction"`
}
