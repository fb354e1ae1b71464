package runfile

import (
	"cmp"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

func (f *tableReader) addPair(r *row) {
	pair := Pair{
		At: r.at, Sentence: f.id(r, f.sentence, SentenceID), ID: f.id(r, f.pair, PairID),
		E1: f.id(r, f.e1, MentionID), E2: f.id(r, f.e2, MentionID), Document: f.documentOf(r),
	}
	if f.endToEnd {
		pair.ID, pair.Sentence = "", r.inSentence
	}
	// Beside two mentions, an id may be the record's own number; and e1 may be a drug's name.
	if f.table.keyed && pair.ID != "" && pair.E1 != "" {
		if !f.receiver.Has(MentionID, pair.E1) {
			pair.E1, pair.E2 = "", ""
		} else if !f.receiver.Has(PairID, pair.ID) {
			pair.ID = ""
		}
	}
	switch {
	case f.ambiguous:
		return
	case pair.ID == "" && pair.E1 != "" && pair.E2 == "":
		f.receiver.Unknown(r.at, "mention", "")
		return
	case f.table.keyed && pair.ID == "" && pair.E1 == "":
		f.Add(r.at, "%s", f.table.noLabelProblem)
		return
	}
	if f.repeatsNegative(r) {
		f.receiver.AddPair(pair)
	} else if w, ok := f.answerOf(r); ok {
		pair.Label, pair.Direction, pair.Uncounted = w.label, w.direction, w.uncounted
		f.receiver.AddPair(pair)
	}
}

// repeatsNegative saves reading again the answer that most lines of an official run give, 0 and null.
func (f *tableReader) repeatsNegative(r *row) bool {
	if f.negative == nil {
		return false
	}
	return f.prediction.flags[0].valueIn(r) == f.negative[0] && f.prediction.labels[0].valueIn(r) == f.negative[1]
}

// answerOf returns what a row predicts of its pair, or refuses it.
func (f *tableReader) answerOf(r *row) (w meaning, ok bool) {
	flag, flagField := f.value(r, f.prediction.flags, f.sameLabel)
	label, labelField := f.value(r, f.prediction.labels, f.sameLabel)
	if label == absent {
		labelField = nil
	}
	switch {
	case f.ambiguous:
	case flag == absent && label == absent:
		f.Add(r.at, "%s", f.table.noLabelProblem)
	case flag == absent:
		w, ok = f.readLabel(r.at, labelField, label)
	default:
		w, ok = f.flagAndType(r, flagField, labelField)
	}
	if ok {
		f.countClassNumbers(r, w.label)
	}
	p := &f.prediction
	isPlain := len(p.flags) == 1 && len(p.labels) == 1 && len(p.numbers) == 0
	if f.negative == nil && ok && isPlain && w == (meaning{}) {
		f.negative = &[2]string{flag, label}
	}
	return w, ok
}

// flagAndType reads a field that says whether the pair is related, with the field of its type, if any.
func (f *tableReader) flagAndType(r *row, flagField, typeField *column) (meaning, bool) {
	value, name := flagField.valueIn(r), ""
	if typeField != nil {
		name = typeField.valueIn(r)
	}
	flag, kind := f.meaningIn(flagField, value), f.meaningIn(typeField, name)
	contradicts := typeField != nil && kind.known && !kind.uncounted && flag.yes != (kind.label != corpus.None)
	switch {
	case value == uncalculated:
		f.Add(r.at, "in %s, %s", flagField, uncalculatedAdvice)
		return meaning{}, false
	case !flag.binary && (value != "" || !f.table.keyed):
		f.Add(r.at, "%s stands where 0 or 1 should say whether the pair %s", Quoted(value), f.isRelated())
		return meaning{}, false
	case contradicts && !f.allowsContradiction(flag.yes, name):
		f.refuseBoth(r.at, flagField, typeField, "they differ here")
		return meaning{}, false
	case !flag.yes:
		return meaning{}, true
	case f.task.Kind == corpus.Detection && !f.task.LabelsChosen:
		return meaning{label: corpus.Untyped, direction: max(flag.direction, kind.direction)}, true
	}
	ok := true
	if !kind.known || kind.uncounted {
		kind, ok = f.readLabel(r.at, typeField, name)
	}
	if kind.label == corpus.None && !kind.uncounted {
		kind.label = corpus.Untyped
	}
	kind.direction = cmp.Or(kind.direction, flag.direction)
	return kind, ok
}

func (f *parsing) isRelated() string {
	if f.task.Drugs {
		return "interacts"
	}
	return "is related"
}

// allowsContradiction is asked of a 1 with no type, and of a 0 with one.
func (f *tableReader) allowsContradiction(yes bool, name string) bool {
	p := &f.prediction
	if yes && corpus.DeniesRelation(name) {
		return false
	}
	p.contradictions[oneIf(yes)] = true
	switch p.tolerance {
	case nullTypes:
		return yes && (isBlank(name) || strings.EqualFold(name, "null"))
	case oneWay:
		return !p.contradictions[oneIf(!yes)]
	}
	return p.tolerance == bothWays
}
