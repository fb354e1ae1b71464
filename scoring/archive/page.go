package archive

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// This file makes the static page of the final board, from the manifest and the gold's size alone.

// pageVersion must rise with any change to the page's bytes. Verify makes a page of this version again and compares
// the two. Of any other it checks only the checksum.
const pageVersion = 1

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New(pageFile).Funcs(template.FuncMap{
	"measure": func(v float64) string { return fmt.Sprintf("%.4f", v) },
	"day":     func(t time.Time) string { return t.UTC().Format("2 January 2006") },
	"moment":  func(t time.Time) string { return t.UTC().Format("2 January 2006, 15:04 UTC") },
}).Parse(pageSource))

type page struct {
	*Manifest
	// Figure heads the column of the measure that ranks, and Counts says which of a team's runs does.
	Figure, Counts    string
	Ranked, Documents int
	Rows              []pageRow
	// Others are the runs that do not count, but have a link.
	Others []pageRow
}

type pageRow struct {
	Row
	Entry       Run
	Affiliation string
}

var countsInWords = map[board.Rule]string{
	board.Best:   "Each team’s best run counts.",
	board.Last:   "Each team’s last run counts.",
	board.Chosen: "The run that each team chose counts, or else its last.",
}

func writePage(w io.Writer, m *Manifest, gold *corpus.Split) error {
	p := page{
		Manifest: m, Figure: scoring.RankingTitle(m.Task), Counts: countsInWords[m.Rule],
		Ranked: m.rankedDocuments(gold), Documents: len(gold.Documents),
	}
	teams := m.teams()
	uncounted := map[int64]Run{}
	for _, run := range m.Runs {
		uncounted[run.ID] = run
	}
	for _, row := range m.Board {
		run := uncounted[row.Run]
		delete(uncounted, row.Run)
		p.Rows = append(p.Rows, pageRow{row, run, teams[run.Team].Affiliation})
	}
	for _, run := range m.Runs {
		_, other := uncounted[run.ID]
		if other && run.State == "" && run.PaperURL+run.CodeURL != "" {
			p.Others = append(p.Others, pageRow{Row: Row{Team: owner(run, teams)}, Entry: run})
		}
	}
	return pageTemplate.Execute(w, p)
}

// checkPage notes a page that is not the one which the manifest gives.
func (c *contents) checkPage(m *Manifest, gold *corpus.Split, result *Result) error {
	if m.Page == 0 {
		return nil
	}
	if m.Page != pageVersion {
		const notice = "Another version of ddiboard made " + pageFile + ", so only its checksum was checked."
		result.Notices = append(result.Notices, notice)
		return nil
	}
	found, made := sha256.New(), sha256.New()
	if err := c.copy(found, pageFile); err != nil {
		return err
	}
	if err := writePage(made, m, gold); err != nil {
		return err
	}
	if !bytes.Equal(found.Sum(nil), made.Sum(nil)) {
		result.Differences = append(result.Differences, pageFile+" does not show what "+manifestFile+" records")
	}
	return nil
}
