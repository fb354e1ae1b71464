package feature

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A use is how a document names one concept.
type use struct {
	mentionType string
	// sentences has that of each mention, in order.
	sentences []int
}

// documentConcepts are the uses of a document's concepts, by conceptOf.
type documentConcepts struct {
	document *corpus.Document
	uses     map[string]use
}

func conceptOf(m corpus.Mention) string { return strings.Join(m.Concepts, " ") }

func (d *documentConcepts) of(document *corpus.Document) *documentConcepts {
	if d.document == document {
		return d
	}
	*d = documentConcepts{document: document, uses: map[string]use{}}
	for _, m := range document.Mentions {
		d.uses[conceptOf(m)] = use{m.Type, append(d.uses[conceptOf(m)].sentences, m.Sentence)}
	}
	return d
}

// rivals counts the concepts of the same type, and those of them that are named more often.
func (d *documentConcepts) rivals(u use) (all, ahead int) {
	for _, other := range d.uses {
		if other.mentionType == u.mentionType {
			all++
			ahead += int(flag(len(other.sentences) > len(u.sentences)))
		}
	}
	return all, ahead
}

// addConcepts adds what the whole document says of the candidates' concepts. A paper
// mostly relates those that it is about, which it names often, in its title and at its end.
func (p *pair) addConcepts(d *documentConcepts) {
	mentions := p.in.Candidate.Sentence.Mentions
	a, b := mentions[p.in.M1], mentions[p.in.M2]
	if a.Type > b.Type || a.Type == b.Type && conceptOf(a) > conceptOf(b) {
		a, b = b, a
	}
	uses := [2]use{d.uses[conceptOf(a)], d.uses[conceptOf(b)]}
	last := len(d.document.Bounds) - 1
	together, nearest := meetings(uses[0].sentences, uses[1].sentences)
	joined := flag(len(together) == 0)
	types := mix(hash(a.Type), hash(b.Type))

	p.open = conceptUses
	var inTitle, atEnd, ranks [2]key
	for side, u := range uses {
		which := hash(u.mentionType)
		all, ahead := d.rivals(u)
		inTitle[side] = flag(slices.Contains(u.sentences, 0))
		atEnd[side] = flag(slices.Max(u.sentences) >= last-1)
		ranks[side] = key(min(ahead, 3))
		p.add("times", which, bucket(len(u.sentences)))
		p.add("rank", which, ranks[side], joined)
		p.add("rivals", which, bucket(all))
		p.add("places", which, inTitle[side], atEnd[side])
	}
	p.add("titles", types, inTitle[0], inTitle[1], joined)
	p.add("ends", types, atEnd[0], atEnd[1], joined)
	p.add("ranks", types, ranks[0], ranks[1])
	p.add("together", bucket(len(together)))
	p.add("together at the end", flag(slices.Contains(together, last)), flag(slices.Contains(together, last-1)))
	p.add("nearest", bucket(nearest))

	p.open = conceptIDs
	p.add("concept", hash(conceptOf(a)))
	p.add("concept", hash(conceptOf(b)))
	p.add("concepts", hash(conceptOf(a)), hash(conceptOf(b)))
}

// meetings returns the sentences that two lists share, and the least distance between them.
func meetings(a, b []int) (shared []int, nearest int) {
	nearest = max(a[0]-b[0], b[0]-a[0])
	for _, s := range a {
		for _, t := range b {
			nearest = min(nearest, max(s-t, t-s))
			if s == t && !slices.Contains(shared, s) {
				shared = append(shared, s)
			}
		}
	}
	return shared, nearest
}
