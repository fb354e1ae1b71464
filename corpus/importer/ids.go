package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// name gives a document an id and a name, if its file did not. Those of BIO follow from
// the split and the document's place in it, which keeps their order whatever the files are called.
func (d *draft) name(split string, place int) {
	if d.format == format.BIO {
		d.rename(fmt.Sprintf("%s.d%d", split, place+1))
		d.Name = d.ID
	}
	if d.ID == "" {
		d.ID = names.ToID(cmp.Or(d.Name, names.Stem(d.file)))
	}
	d.Name = cmp.Or(d.Name, d.ID)
}

// renumbered names a part of a BIO split as if it had come in a file of its own, as it does in a download.
func renumbered(split corpus.View, task corpus.Task) corpus.View {
	return corpus.NewView(split.SplitName(), split.Len(), func(place int) (*corpus.Document, []corpus.Relation) {
		doc, _ := split.At(place)
		d := draftOf(doc, nil, task)
		d.format = format.BIO
		d.name(split.SplitName(), place)
		return new(d.document()), nil
	})
}

// nameMentions gives the mentions that have no id one from their place. In a whole
// text whose mentions have none, that is T1, T2 and so on, which owe nothing to our cuts.
func (d *draft) nameMentions() {
	hasID := func(m corpus.Mention) bool { return m.ID != "" }
	byDocument := d.whole != nil && !slices.ContainsFunc(d.Sentences, func(s corpus.Sentence) bool {
		return slices.ContainsFunc(s.Mentions, hasID)
	})
	number := 0
	for _, sentence := range d.Sentences {
		for i := range sentence.Mentions {
			number++
			switch m := &sentence.Mentions[i]; {
			case byDocument:
				m.ID = fmt.Sprintf("%s.T%d", d.ID, number)
			case m.ID == "":
				m.ID = fmt.Sprintf("%s.e%d", sentence.ID, i)
			}
		}
	}
}

// takenIDs are those of a split so far, of each sort.
type takenIDs struct {
	wholeTexts, documents, sentences, mentions names.Unique
	report                                     reporter
}

func newTakenIDs(report reporter) takenIDs {
	return takenIDs{names.Unique{}, names.Unique{}, names.Unique{}, names.Unique{}, report}
}

func (t takenIDs) claim(taken names.Unique, id string) string {
	free := taken.Claim(id)
	if free != id {
		t.report(DuplicateID, id)
	}
	return free
}

// numberDraft makes every id of the draft unique.
func (t takenIDs) numberDraft(d *draft) {
	if d.whole != nil {
		if id := t.claim(t.wholeTexts, d.ID); id != d.ID {
			d.rename(id)
		}
	}
	t.number(&d.SentenceDocument)
}

// rename also changes the ids that begin with the document's, since a file of its format leaves that part out.
func (d *draft) rename(id string) {
	renamed := func(inner string) string {
		if rest, ok := strings.CutPrefix(inner, d.ID+"."); ok {
			return id + "." + rest
		}
		return inner
	}
	for s := range d.Sentences {
		sentence := &d.Sentences[s]
		sentence.ID = renamed(sentence.ID)
		for i := range sentence.Mentions {
			m := &sentence.Mentions[i]
			m.ID = renamed(m.ID)
			for j, alias := range m.Aliases {
				m.Aliases[j] = renamed(alias)
			}
		}
	}
	d.ID = id
}

// number adds a number to each id that an earlier document, sentence or mention of its own sort has.
func (t takenIDs) number(doc *corpus.SentenceDocument) {
	doc.ID = t.claim(t.documents, doc.ID)
	for s := range doc.Sentences {
		sentence := &doc.Sentences[s]
		sentence.ID = t.claim(t.sentences, sentence.ID)
		for i := range sentence.Mentions {
			m := &sentence.Mentions[i]
			m.ID = t.claim(t.mentions, m.ID)
			m.Aliases = slices.Clone(m.Aliases) // a view shares them with its document
			for j, alias := range m.Aliases {
				m.Aliases[j] = t.claim(t.mentions, alias)
			}
		}
	}
}

// checkIDs reports the ids that a run would have to name, and could not.
func checkIDs(sentences []corpus.Sentence, report reporter) {
	check := func(id string) {
		if !fitsRunFile(id) || strings.ContainsFunc(id, unicode.IsSpace) {
			report(NameUnusable, fmt.Sprintf("%q", id))
		}
	}
	for _, sentence := range sentences {
		check(sentence.ID)
		for _, m := range sentence.Mentions {
			check(m.ID)
			for _, alias := range m.Aliases {
				check(alias)
			}
			for _, id := range m.Concepts {
				if !fitsColumn(id) {
					report(NameUnusable, fmt.Sprintf("%q", id))
				}
			}
		}
		for _, pair := range sentence.Pairs {
			check(pair.ID)
		}
	}
}

// fitsRunFile says whether a name can be a column of the official run formats.
func fitsRunFile(name string) bool {
	return fitsColumn(name) && !strings.Contains(name, "|")
}

// fitsColumn is all that is asked of a concept's id, which may have bars in it.
func fitsColumn(name string) bool { return !strings.ContainsFunc(name, unicode.IsControl) }
