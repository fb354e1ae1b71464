package importer

import (
	"maps"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/spool"
)

// A part is the drafts of one split, which wait on disk, and what they show as a whole.
type part struct {
	// present is the version of the split whose order and ids the drafts keep. On a first import it has only its name.
	present corpus.View
	watch   Watcher
	drafts  *spool.List[draft]
	// order has the drafts' indices, as they are to be taken.
	order []int

	vocabulary
	offsets offsetTally
	formats map[format.Name]bool
	folders map[string]bool
	// sources are the folders that name their documents' source.
	sources map[string]bool
	// cutBrat says that a brat text was cut into sentences, and cutAroundMentions that a mention moved a cut.
	cutBrat, cutAroundMentions bool
}

// A vocabulary has the words with which some drafts annotate.
type vocabulary struct {
	labels       map[statedLabel]bool
	mentionTypes map[string]bool
	// ofMentions and ofConcepts say what the relations join.
	ofMentions, ofConcepts bool
	anyWhole               bool
}

type statedLabel struct {
	word     string
	affirmed bool
}

func newPart(present corpus.View, watch Watcher) *part {
	return &part{
		present: present, watch: watch, drafts: spool.NewList(codeDraft), vocabulary: vocabularyOf(),
		formats: map[format.Name]bool{}, folders: map[string]bool{}, sources: map[string]bool{},
	}
}

func (p *part) name() string { return p.present.SplitName() }

func (p *part) isTest() bool { return p.name() == corpus.Test }

// add keeps nothing that the draft points to.
func (p *part) add(d *draft) error {
	if err := p.drafts.Add(d); err != nil {
		return err
	}
	p.order = append(p.order, len(p.order))
	p.vocabulary.add(d)
	p.offsets.add(d.offsets)
	p.formats[d.format] = true
	p.folders[d.folder()] = true
	p.cutBrat = p.cutBrat || d.format == format.Standoff && d.whole == nil
	p.cutAroundMentions = p.cutAroundMentions || d.cutAroundMentions
	return nil
}

// each gives visit a copy of every draft in turn. The step names that to whoever watches.
func (p *part) each(step string, visit func(d *draft, place int) error) error {
	step += " " + p.name()
	for place, index := range p.order {
		if err := p.watch.Tell(step, place, len(p.order)); err != nil {
			return err
		}
		if err := visit(p.drafts.At(index), place); err != nil {
			return err
		}
	}
	return nil
}

// change is each that keeps the drafts as visit leaves them.
func (p *part) change(step string, visit func(d *draft, place int) error) error {
	changed := spool.NewList(codeDraft)
	err := p.each(step, func(d *draft, place int) error {
		if err := visit(d, place); err != nil {
			return err
		}
		return changed.Add(d)
	})
	p.drafts.Close()
	p.drafts, p.order = changed, indices(changed.Len())
	return err
}

func (v *vocabulary) add(d *draft) {
	v.anyWhole = v.anyWhole || d.whole != nil
	for _, r := range d.relations {
		if label := (statedLabel{string(r.Label), r.Affirmed}); !v.labels[label] {
			label.word = strings.Clone(label.word)
			v.labels[label] = true
		}
		v.ofConcepts = v.ofConcepts || r.OfConcepts
		v.ofMentions = v.ofMentions || !r.OfConcepts
	}
	for _, sentence := range d.Sentences {
		for _, m := range sentence.Mentions {
			if name := typeName(m); !v.mentionTypes[name] {
				v.mentionTypes[strings.Clone(name)] = true
			}
		}
	}
}

// vocabularyOf joins those of the parts.
func vocabularyOf(parts ...*part) vocabulary {
	all := vocabulary{labels: map[statedLabel]bool{}, mentionTypes: map[string]bool{}}
	for _, p := range parts {
		maps.Copy(all.labels, p.labels)
		maps.Copy(all.mentionTypes, p.mentionTypes)
		all.ofMentions = all.ofMentions || p.ofMentions
		all.ofConcepts = all.ofConcepts || p.ofConcepts
		all.anyWhole = all.anyWhole || p.anyWhole
	}
	return all
}

// codeDraft passes the fields of a draft that last from one step to the next.
func codeDraft(c *spool.Coder, d *draft) {
	c.SentenceDocument(&d.SentenceDocument)
	spool.Optional(c, &d.whole, func(c *spool.Coder, whole *wholeText) {
		c.Runes(&whole.text)
		spool.Slice(c, &whole.bounds, (*spool.Coder).Span)
	})
	c.String(&d.file)
	c.String((*string)(&d.format))
	spool.Slice(c, &d.relations, codeRelation)
	spool.Slice(c, &d.events, (*spool.Coder).String)
}

func codeRelation(c *spool.Coder, r *relation) {
	c.Int(&r.Sentence)
	c.String(&r.E1)
	c.String(&r.E2)
	c.Bool(&r.OfConcepts)
	spool.Optional(c, &r.Novel, (*spool.Coder).Bool)
	c.Bool(&r.Listed)
	c.String(&r.PairID)
	c.String((*string)(&r.Label))
	c.Bool(&r.Affirmed)
	c.Bool(&r.Negated)
	c.Bool(&r.Unlabelled)
	c.Bool(&r.Directed)
	c.Bool(&r.Ordered)
	c.Bool(&r.leftOut)
}
