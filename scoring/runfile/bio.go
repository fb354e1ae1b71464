package runfile

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// BIO is a token and its tag on each line. It is read as any table is, and naming it only insists on tags.
const BIO Layout = "bio"

var bioLayout = &layoutReader{
	name: BIO,
	describe: func(t corpus.Task) string {
		return describedIf(t.Kind == corpus.Entities, "Tokens with BIO, IOB1 or BIOES tags")
	},
	read: (*parsing).readBIO,
}

func (f *parsing) readBIO(files []member) {
	areTokens := f.readSeparated(files[0].text, nil)
	if f.description.Prediction != "" && !areTokens {
		f.Add(Place{}, "the layout was given as bio, but no column holds tags such as O and B-%s", f.labels.someType())
	}
}

// findTag reads O, B-drug and the like. A bare B is of the task's type, if it has only one.
func (v *vocabulary) findTag(value string) meaning {
	tag, name := format.ParseTag(value)
	switch {
	case tag == format.NoTag:
		return meaning{}
	case name == "" && tag != format.Outside && len(v.task.Types) == 1:
		return meaning{known: true, tag: tag, label: corpus.Label(v.task.Types[0])}
	case name == "":
		return meaning{known: true, tag: tag}
	}
	w := v.words[corpus.LabelKey(name)]
	if w.known {
		w.tag = tag
	}
	return w
}

// isTag leaves out a bare B or I, which any prose may have.
func (f *parsing) isTag(value string) bool {
	mayBe := value == "O" || len(value) > 2 && (value[1] == '-' || value[1] == '_')
	return mayBe && f.wantsMentions() && f.labels.find(value).tag != format.NoTag
}

// withoutConllGold follows conlleval: where nothing is headed and a line ends
// in two tags, the first is the gold and the second the prediction.
func withoutConllGold(t *table, labels []*column) []*column {
	if t.headerMisaligned || len(labels) != 2 || labels[0].position != len(t.columns)-2 {
		return labels
	}
	for _, c := range labels {
		if c.role != unnamed || !c.holdsTags() {
			return labels
		}
	}
	return labels[1:]
}
