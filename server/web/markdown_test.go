package web

import (
	"html/template"
	"testing"
)

func TestHeadingsNestUnderTheTitle(t *testing.T) {
	got, err := markdown("# Dates\n### Test\n### Papers\n## Rules\n# Contact")
	want := template.HTML("<h2>Dates</h2>\n<h3>Test</h3>\n<h3>Papers</h3>\n<h3>Rules</h3>\n<h2>Contact</h2>\n")
	if got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSummaryIsTheFirstParagraph(t *testing.T) {
	for source, want := range map[string]template.HTML{
		"# Title\nFirst.\n\nSecond.":                   "<p>First.</p>\n",
		"Title\n=====\n\n- a list\n\nFirst.":           "<p>First.</p>\n",
		"See [it][call].\n\n[call]: //example.org/cfp": "<p>See <a href=\"//example.org/cfp\">it</a>.</p>\n",
		"<script>alert(1)</script>":                    "",
	} {
		if got, err := summary(source); got != want || err != nil {
			t.Errorf("%q: got %q, %v", source, got, err)
		}
	}
}
