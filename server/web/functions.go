package web

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/internal/english"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
)

// functions are what templates may call.
var functions = template.FuncMap{
	"measure":      func(x float64) string { return fmt.Sprintf("%.4f", x) },
	"signed":       signed,
	"minus":        func(a, b float64) float64 { return a - b },
	"percent":      func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) },
	"next":         func(i int) int { return i + 1 },
	"count":        count,
	"plural":       plural,
	"moment":       func(t time.Time) template.HTML { return timeElement(t, "") },
	"countdown":    func(t time.Time) template.HTML { return timeElement(t, " data-countdown") },
	"fileSize":     fileSize,
	"pathSegment":  url.PathEscape,
	"markdown":     markdown,
	"summary":      summary,
	"link":         func(text, to string, current bool) link { return link{text, template.URL(to), current} },
	"capitalized":  capitalized,
	"join":         strings.Join,
	"inSentence":   chart.InSentence,
	"rankingTitle": scoring.RankingTitle,
	"hasNegatives": scoring.HasNegatives,
	"taskKind":     taskKind,
	"meaning":      measureInWords,
	"formatName":   formatName,
	"kindName":     kindName,
	"feedback":     feedbackInWords,
	"rule":         ruleInWords,
	"quota":        quotaInWords,
	"taggerCredit": func() string { return prep.TaggerCredit },
	"minPassword":  func() int { return accounts.MinPassword },
}

func count(n int) string { return english.Sprintf("%d", n) }

// signed gives no sign to a difference that rounds to nothing.
func signed(x float64) string {
	if math.Abs(x) < 0.00005 {
		return "0.0000"
	}
	return strings.Replace(fmt.Sprintf("%+.4f", x), "-", "−", 1)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return count(n) + " " + noun + "s"
}

// timeElement reads as UTC until the page's script makes it local.
func timeElement(t time.Time, attributes string) template.HTML {
	t = t.UTC()
	const element = `<time datetime="%s"%s>%s</time>`
	return template.HTML(fmt.Sprintf(element, t.Format(time.RFC3339), attributes, t.Format(contest.TimeInWords)))
}
