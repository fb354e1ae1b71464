package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

const byteOrderMark = "\ufeff"

// settleText gives the document its text as its offsets count it. brat counts carriage returns and
// a byte-order mark, but Git or an editor may have added them later. A document's own mentions decide,
// and then those of the others: a text must not show, by how its lines end, that it has no mentions.
func (d *Document) settleText(text File, allFits func() [textForms]int) {
	forms := formsOf(text)
	best := 0
	if slices.Min(forms[:]) != slices.Max(forms[:]) {
		own, all := countFits(forms, d.Unsplit.Mentions), allFits()
		for form := range textForms {
			if cmp.Or(own[form]-own[best], all[form]-all[best]) > 0 {
				best = form
			}
		}
	}
	d.Unsplit.Text = []rune(forms[best])
	d.Unsplit.dropByteOrderMark()
}

const textForms = 4

// formsOf returns the text without and with its carriage returns, and then both without its byte-order mark.
func formsOf(file File) [textForms]string {
	text := file.Text
	if file.HadBOM {
		text = byteOrderMark + text
	}
	bare := strings.ReplaceAll(text, "\r\n", "\n")
	return [...]string{bare, text, strings.TrimPrefix(bare, byteOrderMark), strings.TrimPrefix(text, byteOrderMark)}
}

// countFits counts the mentions whose offsets hold their text in each form.
func countFits(forms [textForms]string, mentions []corpus.Mention) [textForms]int {
	var fits [textForms]int
	for i, form := range forms {
		if same := slices.Index(forms[:i], form); same >= 0 {
			fits[i] = fits[same]
			continue
		}
		runes := []rune(form)
		for _, m := range mentions {
			if spansHold(runes, m.Spans, m.Text) {
				fits[i]++
			}
		}
	}
	return fits
}

// dropByteOrderMark makes the offsets count from after the mark, which a mention at the very start may have taken in.
func (t *RunningText) dropByteOrderMark() {
	if len(t.Text) == 0 || string(t.Text[0]) != byteOrderMark {
		return
	}
	t.Text = t.Text[1:]
	for i := range t.Mentions {
		m := &t.Mentions[i]
		m.Text = strings.TrimPrefix(m.Text, byteOrderMark)
		for j, span := range m.Spans {
			m.Spans[j] = corpus.Span{Start: max(span.Start-1, 0), End: max(span.End-1, 0)}
		}
	}
}
