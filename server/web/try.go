package web

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/extract"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/training"
)

const exampleText = "Ketoconazole inhibits the metabolism of midazolam and raises its plasma concentration. " +
	"Aspirin may increase the anticoagulant effect of warfarin. " +
	"Sildenafil should not be taken together with nitrates. " +
	"In a study of healthy volunteers, ranitidine did not alter the clearance of theophylline."

type tryPage struct {
	training.Stages
	Limits           extract.Limits
	Disclaimer, Text string
	// Read says that the text has been read.
	Read                bool
	Sentences           []readSentence
	Drugs, Interactions int
}

type readSentence struct {
	Parts        []sentencePart
	Drugs        int
	Interactions []readInteraction
}

// A sentencePart is a mention if it has a type. Influential marks a word that weighed for some interaction.
type sentencePart struct {
	Text, Type  string
	Influential bool
}

type readInteraction struct {
	extract.Interaction
	First, Second string
}

func showTry(r *request) error { return renderTry(r, tryPage{Text: exampleText}) }

func renderTry(r *request, page tryPage) (err error) {
	if page.Stages, err = r.Training.Stages(r, r.viewer); err != nil {
		return err
	}
	page.Limits, page.Disclaimer = extract.PageLimits(), extract.Disclaimer
	return render(r, "try", heading{Title: "Try it"}, page)
}

func try(r *request) error {
	// A browser counts a line break as one character, and sends it as two.
	text := strings.ReplaceAll(r.form.Get("text"), "\r\n", "\n")
	result, err := r.Training.Try(r, r.viewer, httpx.ClientOf(r).Address, text)
	if err != nil {
		return err
	}
	page := tryPage{Text: text, Read: true}
	for _, s := range result.Sentences {
		read := readSentence{Parts: splitSentence(s), Drugs: len(s.Mentions)}
		for _, in := range s.Interactions {
			first, second := s.Mentions[in.E1].Name, s.Mentions[in.E2].Name
			read.Interactions = append(read.Interactions, readInteraction{in, first, second})
		}
		page.Sentences = append(page.Sentences, read)
		page.Drugs, page.Interactions = page.Drugs+len(s.Mentions), page.Interactions+len(s.Interactions)
	}
	return renderTry(r, page)
}

// splitSentence cuts at the mentions, and between them at the words that weighed most.
func splitSentence(s extract.Sentence) (parts []sentencePart) {
	var words []model.WordWeight
	for _, in := range s.Interactions {
		words = append(words, in.Words...)
	}
	slices.SortFunc(words, func(a, b model.WordWeight) int { return a.Span.Start - b.Span.Start })
	text, at := []rune(s.Text), 0
	addUpTo := func(end int, part sentencePart) {
		part.Text, at = string(text[at:end]), end
		parts = append(parts, part)
	}
	cutUpTo := func(end int) {
		for _, word := range words {
			if word.Span.Start >= at && word.Span.End <= end {
				addUpTo(word.Span.Start, sentencePart{})
				addUpTo(word.Span.End, sentencePart{Influential: true})
			}
		}
		addUpTo(end, sentencePart{})
	}
	for _, mention := range s.Mentions {
		cutUpTo(mention.Spans[0].Start)
		addUpTo(mention.Spans[0].End, sentencePart{Type: mention.Type})
	}
	cutUpTo(len(text))
	return parts
}
