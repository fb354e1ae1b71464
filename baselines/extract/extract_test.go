package extract

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/rules"
	"github.com/ddiboard/ddiboard/corpus"
)

func trained(t testing.TB, data model.Data) *Pipeline {
	t.Helper()
	p, err := Complete(t.Context(), nil, nil, data, model.Options{Seed: model.DefaultSeed})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func samplePipeline(t *testing.T, kind corpus.Kind) *Pipeline {
	data, _ := fixture.Sample(t, kind)
	return trained(t, data)
}

const paragraph = "  Ünïcödé 😀 comes first.\r\n\r\nQuenapril should not be\ngiven with opioids. That is all."

func TestExtract(t *testing.T) {
	for kind, want := range map[corpus.Kind]string{corpus.Classification: "advise", corpus.Detection: ""} {
		result, err := samplePipeline(t, kind).Extract(t.Context(), paragraph, PageLimits())
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Sentences) != 3 || len(result.Sentences[1].Mentions) != 2 ||
			len(result.Sentences[1].Interactions) != 1 {
			t.Fatalf("got %+v", result)
		}
		s := result.Sentences[1]
		at := func(span corpus.Span) string {
			return string([]rune(paragraph)[s.Span.Start+span.Start : s.Span.Start+span.End])
		}
		in := s.Interactions[0]
		first, second := s.Mentions[in.E1], s.Mentions[in.E2]
		if at(first.Spans[0]) != "Quenapril" || at(second.Spans[0]) != "opioids" || second.Type != "group" {
			t.Errorf("the mentions are %v", s.Mentions)
		}
		if in.Type != want || in.Confidence < 0.5 || in.Confidence > 1 || len(in.Words) == 0 ||
			len(in.Words) > MaxWords {
			t.Fatalf("the interaction is %+v", in)
		}
		for i, word := range in.Words {
			if at(word.Span) != word.Word || word.Weight > in.Words[max(i-1, 0)].Weight {
				t.Errorf("the words are %v", in.Words)
			}
		}
		if kind == corpus.Classification && in.Words[0].Word != "should" {
			t.Errorf("the heaviest word is %q", in.Words[0].Word)
		}
	}
}

func TestWrappedLinesStayOneSentence(t *testing.T) {
	p := samplePipeline(t, corpus.Classification)
	for text, want := range map[string]int{
		"Opioids should not be given with\nQuenapril.":      1,
		"Opioids should not be given with \r\n  Quenapril.": 1,
		"It is given.\nOpioids are not.":                    2,
		"Warnings\r\n\r\nOpioids are not.":                  2,
		"Avoid these\n- opioids\n • quenapril":              3,
	} {
		if result, err := p.Extract(t.Context(), text, PageLimits()); err != nil || len(result.Sentences) != want {
			t.Errorf("%q: got %v and %v, want %d sentences", text, result, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	p := samplePipeline(t, corpus.Classification)
	const advice = "Quenapril should not be given with opioids. " // 44 characters with its space
	limits := Limits{TextLength: 88, SentenceLength: 43, Mentions: 2, Pairs: 2, Explained: 1}
	result, err := p.Extract(t.Context(), advice+advice, limits)
	if err != nil {
		t.Fatalf("at every limit: %v", err)
	}
	first, second := result.Sentences[0].Interactions[0], result.Sentences[1].Interactions[0]
	if len(first.Words) == 0 || len(second.Words) != 0 {
		t.Errorf("want words for the first alone, got %v and %v", first, second)
	}
	for text, want := range map[string]Reason{
		" \r\n\u00a0":                    Empty,
		"\u200b\u00ad":                   Empty,
		"caf\xe9":                        NotText,
		"a\x00b\x00":                     NotText,
		advice + advice + ".":            TextTooLong,
		strings.Repeat("é", 88):          SentenceTooLong,
		"Quenapril, opioids or opioids.": TooManyMentions,
		strings.Repeat("Quenapril or opioids. ", 3): TooManyPairs,
	} {
		_, err := p.Extract(t.Context(), text, limits)
		if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Reason != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestConcurrentAndCancelledCalls(t *testing.T) {
	p := samplePipeline(t, corpus.Classification)
	results := make([]*Result, 4)
	var calls sync.WaitGroup
	for i := range results {
		calls.Go(func() { results[i], _ = p.Extract(t.Context(), paragraph, PageLimits()) })
	}
	calls.Wait()
	for _, result := range results {
		if result == nil || !reflect.DeepEqual(result, results[0]) {
			t.Errorf("got %v and %v", result, results[0])
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Extract(ctx, paragraph, PageLimits()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestModelsThatDoNotFitAreRefused(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	p := trained(t, data)
	unsure, err := baselines.Train(t.Context(), rules.New(), data, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for want, models := range map[string][2]*baselines.Trained{
		"labels pairs":   {p.relations, p.relations},
		"finds mentions": {p.entities, p.entities},
		"no confidence":  {p.entities, unsure},
	} {
		if _, err := New(models[0], models[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// BenchmarkPage has a common paragraph, and a text near all of PageLimits.
func BenchmarkPage(b *testing.B) {
	data, _ := fixture.Builtin(b, "ddi2013")
	p := trained(b, data)
	long := "Aspirin " + strings.Repeat("may up x or ", 50) + "increase the effect of " +
		strings.Repeat("warfarin, ", 18) + "or heparin. "
	for name, text := range map[string]string{
		"paragraph": strings.Repeat("Ketoconazole raised the plasma levels of midazolam and triazolam. ", 8),
		"limits":    strings.Repeat(long, 5),
	} {
		b.Run(fmt.Sprintf("%s/%d", name, len(text)), func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Extract(b.Context(), text, PageLimits()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
