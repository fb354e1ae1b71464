package importer

import (
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// needsWholeText reports whether a task of this kind keeps a brat corpus's texts whole.
// The other kinds take it as sentences that are cut around the mentions, on which their stored ids rest.
func needsWholeText(kind corpus.Kind) bool {
	return kind.AsksConcepts() || kind.RelatesConcepts() || kind.AsksMentions() && kind.AsksRelations()
}

// cutsTellMentions reports whether a brat corpus's sentences would show where the mentions that a task asks for lie:
// one of them crosses a cut, or may in a test split that comes later.
func cutsTellMentions(parts []part, chosen corpus.Kind) bool {
	var drafts []*draft
	for _, p := range parts {
		drafts = append(drafts, p.drafts...)
	}
	kind, err := inferKind(chosen, drafts)
	if err != nil || !kind.AsksMentions() {
		return false
	}
	hasTest := slices.ContainsFunc(parts, part.isTest)
	return slices.ContainsFunc(drafts, func(d *draft) bool {
		isCutBrat := d.format == format.Standoff && d.whole == nil
		return isCutBrat && (d.cutAroundMentions || !hasTest)
	})
}

// inferKind gives Classification for all relations of mentions. Whether they have types is found later.
func inferKind(chosen corpus.Kind, drafts []*draft) (corpus.Kind, error) {
	var ofMentions, ofConcepts bool
	for _, d := range drafts {
		for _, r := range d.relations {
			ofConcepts = ofConcepts || r.OfConcepts
			ofMentions = ofMentions || !r.OfConcepts
		}
	}
	switch {
	case chosen.RelatesConcepts() && ofMentions && !ofConcepts:
		return "", errors.New("the corpus relates mentions, not concepts: make the task one of classification")
	case chosen.AsksRelations() && !chosen.RelatesConcepts() && ofConcepts && !ofMentions:
		return "", errors.New("the corpus relates concepts, not mentions: make the task one of document-relations")
	case chosen != "":
		return chosen, nil
	case ofConcepts:
		return corpus.DocumentRelations, nil
	case ofMentions:
		return corpus.Classification, nil
	}
	return corpus.Entities, nil
}

// ownFormat is the Format of a task on these drafts.
func ownFormat(training []*draft) string {
	first := training[0]
	bratBySentence := first.format == format.Standoff && first.whole == nil
	if first.format == format.XML || first.format == format.JSONL || bratBySentence {
		return ""
	}
	return string(first.format)
}

// areOfDrugs reports whether the mentions have the types of the DDI corpus, and no others.
func areOfDrugs(training []*draft) bool {
	types := mentionTypes(training, nil)
	others := types.without(spellingsOf([]string{"drug", "brand", "group", "drug_n"}))
	return types.has("drug") && len(others) == 0
}

func anyWhole(drafts []*draft) bool {
	return slices.ContainsFunc(drafts, func(d *draft) bool { return d.whole != nil })
}
