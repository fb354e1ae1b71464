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
func cutsTellMentions(parts []*part, chosen corpus.Kind) bool {
	kind, err := inferKind(chosen, vocabularyOf(parts...))
	if err != nil || !kind.AsksMentions() {
		return false
	}
	hasTest := slices.ContainsFunc(parts, (*part).isTest)
	return slices.ContainsFunc(parts, func(p *part) bool { return p.cutAroundMentions || p.cutBrat && !hasTest })
}

// inferKind gives Classification for all relations of mentions. Whether they have types is found later.
func inferKind(chosen corpus.Kind, stated vocabulary) (corpus.Kind, error) {
	ofMentions, ofConcepts := stated.ofMentions, stated.ofConcepts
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

// ownFormat is the Format of a task on this train split.
func ownFormat(train *part) string {
	first := train.drafts.At(train.order[0])
	bratBySentence := first.format == format.Standoff && first.whole == nil
	if first.format == format.XML || first.format == format.JSONL || bratBySentence {
		return ""
	}
	return string(first.format)
}

// areOfDrugs reports whether the mentions have the types of the DDI corpus, and no others.
func areOfDrugs(training vocabulary) bool {
	types := mentionTypes(training, nil)
	others := types.without(spellingsOf([]string{"drug", "brand", "group", "drug_n"}))
	return types.has("drug") && len(others) == 0
}
