package bert

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/baselines/model"
)

// An item is one pair or word that needs a class.
type item struct {
	subject subject
	// leftOut says that the network is not asked, and the class is 0.
	leftOut bool
	// targets are its gold classes, in training.
	targets []int
}

// questions are the windows that ask about the items of some documents.
type questions struct {
	tokenizer *wordpiece.Tokenizer
	shape     network.Shape
	windows   []network.Window
	// addresses says where each item is asked about.
	addresses []address
}

// An address is a window, or -1 for none, and one of its questions.
type address struct{ window, question int }

// add asks about the items of one passage. Those with the same subject share a question, and its target.
func (q *questions) add(text passage, items []item) {
	limit := q.shape.Encoder.Positions - 2 // for [CLS] and [SEP]
	first := len(q.windows)
	asked := map[subject]address{}
	type openWindow struct {
		index int
		held  []int
	}
	open := map[excerpt]openWindow{}
	for _, it := range items {
		if it.leftOut {
			q.addresses = append(q.addresses, address{window: -1})
			continue
		}
		at, ok := asked[it.subject]
		if !ok {
			e := text.excerptFor(it.subject, limit)
			w, isOpen := open[e]
			if !isOpen || len(q.windows[w.index].Markers) == network.MaxMarkerPairs {
				w = openWindow{index: len(q.windows), held: text.indexes(e, limit)}
				open[e] = w
				q.windows = append(q.windows, q.newWindow(text, w.held))
			}
			at = address{window: w.index, question: len(q.windows[w.index].Questions)}
			asked[it.subject] = at
			q.ask(&q.windows[w.index], w.held, it.subject)
		}
		q.addresses = append(q.addresses, at)
		q.count(&q.windows[at.window].Questions[at.question], it.targets)
	}
	for _, window := range q.windows[first:] {
		for _, question := range window.Questions {
			toShares(question.Target)
		}
	}
}

func (q *questions) newWindow(text passage, held []int) network.Window {
	tokens := make([]network.Token, 0, len(held)+2)
	tokens = append(tokens, network.Token{Piece: q.tokenizer.Start})
	for _, i := range held {
		tokens = append(tokens, text[i])
	}
	return network.Window{Text: append(tokens, network.Token{Piece: q.tokenizer.End})}
}

// The runs of tokens that a question reads.
const (
	// wordRanges is the word's first piece.
	wordRanges = 1
	// pairRanges is the two markers, and the text from one mention to the other.
	pairRanges = 3
)

// ask adds a question to a window, which holds these pieces of its passage.
func (q *questions) ask(w *network.Window, held []int, s subject) {
	position := func(piece int) int {
		i, _ := slices.BinarySearch(held, piece)
		return 1 + i
	}
	ranges := []network.Range{{From: position(s.first.From), To: position(max(s.first.To, s.second.To))}}
	if q.shape.Ranges == pairRanges {
		next := w.Len()
		ranges = append(ranges, network.Range{From: next, To: next + 1}, network.Range{From: next + 1, To: next + 2})
		w.Markers = append(w.Markers, [2]network.Marker{
			{Position: position(s.first.From), Kind: s.first.kind},
			{Position: position(s.second.From), Kind: s.second.kind},
		})
	}
	w.Questions = append(w.Questions, network.Question{Ranges: ranges})
}

func (q *questions) count(question *network.Question, targets []int) {
	if len(targets) > 0 && question.Target == nil {
		question.Target = make([]float32, q.shape.Classes)
	}
	for _, class := range targets {
		question.Target[class]++
	}
}

func toShares(counts []float32) {
	var sum float32
	for _, count := range counts {
		sum += count
	}
	for i := range counts {
		counts[i] /= sum
	}
}

// batches cuts windows into runs of at most so many tokens. A window that has more is alone.
func batches(windows []network.Window, tokens int) [][]network.Window {
	var all [][]network.Window
	first, filled := 0, 0
	for i := range windows {
		if i > first && filled+windows[i].Len() > tokens {
			all = append(all, windows[first:i])
			first, filled = i, 0
		}
		filled += windows[i].Len()
	}
	if first < len(windows) {
		all = append(all, windows[first:])
	}
	return all
}

func countTokens(windows []network.Window) (tokens int) {
	for i := range windows {
		tokens += windows[i].Len()
	}
	return tokens
}

// predictionBatch, in tokens, changes only the speed of prediction.
const predictionBatch = 768

// predict gives each item the probability of each class.
func (q *questions) predict(
	ctx context.Context, predictor *network.Predictor, stage string, opts model.Options,
) ([][]float64, error) {
	byWindow := make([][][]float32, 0, len(q.windows))
	for _, batch := range batches(q.windows, predictionBatch) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows, err := predictor.Predict(batch)
		if err != nil {
			return nil, err
		}
		for _, window := range batch {
			byWindow = append(byWindow, rows[:len(window.Questions)])
			rows = rows[len(window.Questions):]
		}
		opts.Notify(model.Progress{Stage: stage, Done: len(byWindow), Total: len(q.windows)})
	}
	probabilities := make([][]float64, len(q.addresses))
	for i, at := range q.addresses {
		probabilities[i] = make([]float64, q.shape.Classes)
		if at.window < 0 {
			probabilities[i][0] = 1
			continue
		}
		for class, p := range byWindow[at.window][at.question] {
			probabilities[i][class] = float64(p)
		}
	}
	return probabilities, nil
}
