package scoring

import "github.com/ddiboard/ddiboard/corpus"

// A tally sums the outcomes of some documents into all that their Totals need.
type tally struct {
	pairs            int
	missed, spurious int
	// found counts the outcomes with both a gold and a predicted side. The
	// next three count those of them that agree in span, in type, and in both.
	found, sameSpan, sameType, right int
}

func (t *tally) add(r row) {
	t.pairs += r.document.pairs
	t.right += r.counts.tp
	for _, o := range r.outcomes {
		switch {
		case o.predicted == none:
			t.missed++
		case o.gold == none:
			t.spurious++
		default:
			t.found++
			if !o.inexact {
				t.sameSpan++
			}
			if o.gold == o.predicted {
				t.sameType++
			}
		}
	}
}

func (t *tally) totals(kind corpus.Kind) Totals {
	switch kind {
	case corpus.Entities:
		return Totals{
			Strict:  t.mentionMeasures(t.right, 0),
			Exact:   t.mentionMeasures(t.sameSpan, 0),
			Partial: t.mentionMeasures(t.sameSpan, t.found-t.sameSpan),
			Type:    t.mentionMeasures(t.sameType, 0),
		}
	case corpus.Classification:
		return Totals{Detection: t.pairMeasures(t.found), Classification: t.pairMeasures(t.right)}
	}
	return Totals{Detection: t.pairMeasures(t.found)}
}

func (t *tally) pairMeasures(tp int) *PairMeasures {
	wrongType := t.found - tp
	tn := t.pairs - t.found - t.missed - t.spurious
	return &PairMeasures{NewMeasures(tp, t.spurious+wrongType, t.missed+wrongType), tn, ratio(tp+tn, t.pairs)}
}

func (t *tally) mentionMeasures(correct, partial int) *MentionMeasures {
	halves, predicted, gold := 2*correct+partial, t.found+t.spurious, t.found+t.missed
	return &MentionMeasures{
		Correct: correct, Incorrect: t.found - correct - partial, Partial: partial, Missed: t.missed, Spurious: t.spurious,
		Precision: ratio(halves, 2*predicted), Recall: ratio(halves, 2*gold), F1: ratio(halves, predicted+gold),
	}
}
