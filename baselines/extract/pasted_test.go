package extract

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
)

// findings lists the names and interactions in a text, and checks that their spans point into it.
func findings(t *testing.T, p *Pipeline, text string) string {
	t.Helper()
	result, err := p.Extract(t.Context(), text, PageLimits())
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, s := range result.Sentences {
		written := []rune(text)[s.Span.Start:s.Span.End]
		for _, m := range s.Mentions {
			if at := string(written[m.Spans[0].Start:m.Spans[0].End]); at != m.Text {
				t.Errorf("%q: the span of %q covers %q", text, m.Text, at)
			}
			found = append(found, fmt.Sprintf("%s (%s)", m.Name, m.Type))
		}
		for _, in := range s.Interactions {
			finding := fmt.Sprintf("%s + %s %.4f", s.Mentions[in.E1].Name, s.Mentions[in.E2].Name, in.Confidence)
			found = append(found, finding)
			for _, word := range in.Words {
				if at := string(written[word.Span.Start:word.Span.End]); at != word.Word {
					t.Errorf("%q: the span of %q covers %q", text, word.Word, at)
				}
			}
		}
	}
	return strings.Join(found, ", ")
}

func TestPastedTextReadsAsCleanText(t *testing.T) {
	data, _ := fixture.Builtin(t, "ddi2013")
	p := trained(t, data)
	const softHyphens = "Ci\u00adpro\u00adfloxacin may increase the plasma concentration of theo\u00adphylline.\n"
	const names = "Ciprofloxacin (drug), theophylline (drug), Ciprofloxacin + theophylline"
	if got := findings(t, p, softHyphens); !strings.HasPrefix(got, names) {
		t.Errorf("with soft hyphens: %s", got)
	}
	for pasted, clean := range map[string]string{
		softHyphens: strings.ReplaceAll(softHyphens, "\u00ad", ""),
		"Cipro\ufb02oxacin raises theo-\r\nphylline levels.":  "Ciprofloxacin raises theophylline levels.",
		"Avoid beta-\nblockers with vera\u200bpamil.":         "Avoid beta-blockers with verapamil.",
		"Avoid potassium-\nsparing diuretics with lithium.":   "Avoid potassium-sparing diuretics with lithium.",
		"Warfarin\nRifampin decreases the effect of digoxin.": "Warfarin\n\nRifampin decreases the effect of digoxin.",
	} {
		if got, want := findings(t, p, pasted), findings(t, p, clean); got != want || !strings.Contains(got, " + ") {
			t.Errorf("%q gives %s, want %s", pasted, got, want)
		}
	}
	got := findings(t, p,
		"Clarithromycin increases the levels of simvastatin.[1] Rifampin decreases the effect of warfarin.")
	if strings.Count(got, " + ") != 2 || !strings.Contains(got, "Clarithromycin + simvastatin") ||
		!strings.Contains(got, "Rifampin + warfarin") {
		t.Errorf("with a citation: %s", got)
	}
}
