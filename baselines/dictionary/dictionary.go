// Package dictionary finds the names that it met in the training documents, and
// their concepts. It is the shortest example of a baseline for an entities task.
package dictionary

import (
	"context"
	"strconv"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

const about = "Lists every name that the training documents mark as a mention at least half of the times that it " +
	"occurs, with its commonest type.\n" +
	"In new text it takes the longest listed name at each place, whatever its case and spacing.\n\n" +
	"Asked for concepts, it gives each name its commonest ids, and follows the abbreviations that a document " +
	"defines.\n\n" +
	"It uses no outside list of names and never finds a name that it has not met, so it shows how much of " +
	"the task is memory."

// Baseline is `dictionary`.
type Baseline struct{}

// New returns `dictionary`.
func New() Baseline { return Baseline{} }

// Describe implements model.Baseline.
func (Baseline) Describe() model.Description {
	return model.Description{
		Name:    "dictionary",
		Summary: "Looks up the names of the training documents",
		About:   about,
		Memory:  model.Cost{Sentence: 1500},
		Kinds:   []corpus.Kind{corpus.Entities, corpus.Concepts},
	}
}

// Train implements model.Baseline.
func (Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	var entries []Entry
	m, report, err := model.FitTwice(ctx, data, opts, func(split *corpus.Split) (model.Model, error) {
		var sentences []chunk.Sentence
		for d := range split.Documents {
			sentences = append(sentences, chunk.ReadWords(&split.Documents[d], data.Task.Types)...)
		}
		entries = Collect(sentences)
		if data.Task.Kind.AsksConcepts() {
			return newLinker(link(entries, split)), ctx.Err()
		}
		return lookup{entries, NewLexicon(entries)}, ctx.Err()
	})
	report.Settings = []model.Setting{{Name: "Names", Value: strconv.Itoa(len(entries))}}
	return m, report, err
}

// Load implements model.Baseline.
func (Baseline) Load(task corpus.Task, state []byte) (model.Model, error) {
	if task.Kind.AsksConcepts() {
		var linked []LinkedEntry
		err := model.Unmarshal(state, &linked)
		return newLinker(linked), err
	}
	var entries []Entry
	err := model.Unmarshal(state, &entries)
	return lookup{entries, NewLexicon(entries)}, err
}

type lookup struct {
	entries []Entry
	lexicon *Lexicon
}

func (l lookup) MarshalBinary() ([]byte, error) { return model.Marshal(l.entries) }

func (l lookup) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	return chunk.Answer(ctx, blind, opts, func(sentences []chunk.Sentence) [][]chunk.Chunk {
		found := make([][]chunk.Chunk, len(sentences))
		for i := range sentences {
			for _, match := range l.lexicon.Matches(&sentences[i], Entry.Reliable) {
				found[i] = append(found[i], chunk.Chunk{Range: match.Range, Type: match.Type})
			}
		}
		return found
	})
}
