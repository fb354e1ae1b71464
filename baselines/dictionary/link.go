package dictionary

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// A LinkedEntry is a name with the concepts that it stands for.
type LinkedEntry struct {
	Entry
	Concepts []string
}

// A linker is the model for a task that asks for concepts.
type linker struct {
	entries  []LinkedEntry
	lexicon  *Lexicon
	concepts map[string][]string // by name
}

// link gives each entry the concepts that its mentions in the split have most often.
func link(entries []Entry, split *corpus.Split) []LinkedEntry {
	counts := map[string]map[string]int{} // by name, and by ids with a line for each
	for _, doc := range split.Documents {
		for _, mention := range doc.Mentions {
			name := nameOf(mention.Text)
			if counts[name] == nil {
				counts[name] = map[string]int{}
			}
			counts[name][strings.Join(mention.Concepts, "\n")]++
		}
	}
	linked := make([]LinkedEntry, len(entries))
	for i, entry := range entries {
		linked[i].Entry = entry
		most := 0
		for _, ids := range slices.Sorted(maps.Keys(counts[entry.Name])) {
			if count := counts[entry.Name][ids]; ids != "" && count > most {
				most = count
				linked[i].Concepts = strings.Split(ids, "\n")
			}
		}
	}
	return linked
}

// nameOf is as chunk.Sentence.Name.
func nameOf(text string) string {
	var words []string
	for _, token := range prep.Tokenize(text) {
		words = append(words, strings.ToLower(token.Text))
	}
	return strings.Join(words, " ")
}

func newLinker(linked []LinkedEntry) *linker {
	l := &linker{entries: linked, concepts: map[string][]string{}}
	entries := make([]Entry, len(linked))
	for i, entry := range linked {
		entries[i] = entry.Entry
		l.concepts[entry.Name] = entry.Concepts
	}
	l.lexicon = NewLexicon(entries)
	return l
}

func (l *linker) MarshalBinary() ([]byte, error) { return model.Marshal(l.entries) }

func (l *linker) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	documents := blind.Documents()
	answers := make(corpus.Answers, len(documents))
	err := opts.Each(ctx, "Finding concepts", len(documents), func(d int) {
		mentions := l.find(&documents[d])
		answers[d] = corpus.Annotations{Mentions: mentions, Concepts: corpus.ConceptsOf(mentions)}
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
}

// find returns the mentions of a document. An abbreviation that it defines means what it says, whatever is listed.
func (l *linker) find(doc *corpus.Document) []corpus.Mention {
	sentences := chunk.Read(doc, nil)
	defined := l.abbreviations(sentences)
	var mentions []corpus.Mention
	for i := range sentences {
		s := &sentences[i]
		var chunks []chunk.Chunk
		meanings := map[prep.Range]*Entry{}
		for _, match := range l.lexicon.Matches(s, Entry.Reliable) {
			if _, redefined := defined[s.Tokens[match.First].Text]; !redefined || match.First < match.Last {
				chunks = append(chunks, chunk.Chunk{Range: match.Range, Type: match.Type})
				meanings[match.Range] = match.Entry
			}
		}
		for t, token := range s.Tokens {
			if entry := defined[token.Text]; entry != nil {
				alone := prep.Range{First: t, Last: t}
				chunks = append(chunks, chunk.Chunk{Range: alone, Type: entry.Type})
				meanings[alone] = entry
			}
		}
		chunks = s.Disjoint(chunks)
		for c, mention := range s.Mentions(chunks) {
			mention.Concepts = l.concepts[meanings[chunks[c].Range].Name]
			mentions = append(mentions, doc.InDocument(i, mention))
		}
	}
	return mentions
}

// abbreviations finds each "renal failure (RF)", and returns the entry of the long name by the short one.
func (l *linker) abbreviations(sentences []chunk.Sentence) map[string]*Entry {
	defined := map[string]*Entry{}
	for i := range sentences {
		s := &sentences[i]
		for _, match := range l.lexicon.Matches(s, Entry.Reliable) {
			after := s.Tokens[match.Last+1:]
			bracketed := len(after) >= 3 && after[0].Text == "(" && after[2].Text == ")"
			if bracketed && abbreviates(after[1].Text, match.Name) {
				defined[after[1].Text] = match.Entry
			}
		}
	}
	return defined
}

// abbreviates reports whether a word has capitals, and starts as the name does.
func abbreviates(word, name string) bool {
	letters := []rune(word)
	capitals := slices.ContainsFunc(letters[1:], unicode.IsUpper)
	return capitals && strings.HasPrefix(name, strings.ToLower(string(letters[0])))
}
