package runfile

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

func (f *tableReader) addPair(r *row) {
	pair := Pair{
		At: r.at, Sentence: f.id(r, f.sentence, SentenceID), ID: f.id(r, f.pair, PairID),
		E1: f.id(r, f.e1, MentionID), E2: f.id(r, f.e2, MentionID),
	}
	// Beside two mentions, an id may be the record's own number; and e1 may be a drug's name.
	if f.table.keyed && pair.ID != "" && pair.E1 != "" {
		if !f.receiver.Has(MentionID, pair.E1) {
			pair.E1, pair.E2 = "", ""
		} else if !f.receiver.Has(PairID, pair.ID) {
			pair.ID = ""
		}
	}
	flag, flagField := f.value(r, f.prediction.flags, f.sameLabel)
	label, labelField := f.value(r, f.prediction.labels, f.sameLabel)
	if label == absent {
		labelField = nil
	}
	ok := !f.ambiguous
	switch {
	case !ok:
	case pair.ID == "" && pair.E1 != "" && pair.E2 == "":
		f.receiver.Unknown(r.at, "mention", "")
		return
	case flag == absent && label == absent || f.table.keyed && pair.ID == "" && pair.E1 == "":
		f.Add(r.at, "%s", f.table.noLabelProblem)
		return
	case flag == absent:
		var w meaning
		w, ok = f.readLabel(r.at, labelField, label)
		pair.Label = w.label
	default:
		pair.Label, ok = f.flagAndType(r, flagField, labelField)
	}
	if ok {
		f.countClassNumbers(r, pair.Label)
		f.receiver.AddPair(pair)
	}
}

// flagAndType reads a field that says whether the pair interacts, with the field of its type, if any.
func (f *tableReader) flagAndType(r *row, flagField, typeField *column) (corpus.Label, bool) {
	value, name := flagField.valueIn(r), ""
	if typeField != nil {
		name = typeField.valueIn(r)
	}
	flag, kind := f.meaningIn(flagField, value), f.meaningIn(typeField, name)
	contradicts := typeField != nil && kind.known && !kind.uncounted && flag.yes != (kind.label != corpus.None)
	switch {
	case value == uncalculated:
		f.Add(r.at, "in %s, %s", flagField, uncalculatedAdvice)
		return corpus.None, false
	case !flag.binary && (value != "" || !f.table.keyed):
		f.Add(r.at, "%s stands where 0 or 1 should say whether the pair interacts", Quoted(value))
		return corpus.None, false
	case contradicts && !f.allowsContradiction(flag.yes, name):
		f.refuseBoth(r.at, flagField, typeField, "they differ here")
		return corpus.None, false
	case !flag.yes:
		return corpus.None, true
	case f.task.Kind == corpus.Detection && !f.task.LabelsChosen:
		return corpus.Untyped, true
	}
	ok := true
	if !kind.known || kind.uncounted {
		kind, ok = f.readLabel(r.at, typeField, name)
	}
	if kind.label == corpus.None && !kind.uncounted {
		return corpus.Untyped, ok
	}
	return kind.label, ok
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
