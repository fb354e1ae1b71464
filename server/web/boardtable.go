package web

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

// A boardTable is a board's figures as text. Runs and published results share its columns and its scale.
type boardTable struct {
	Figures []figureColumn
	Rows    []entryRow
	// PublishedGroups are the official results, the later ones, and those that the organizer lists.
	PublishedGroups [3]publishedGroup
	Citations       []string
	Scale           scale
}

type figureColumn struct {
	Key, Title, Class string
}

// cells are a row's figures, on either side of the drawing that follows F1.
// They are made here, since a template takes longer over them than over the rest of the page.
type cells struct{ ToF1, AfterF1 template.HTML }

type entryRow struct {
	contest.Entry
	To    string
	Cells cells
	F1    float64
	// Interval is nil in a subset, since it is the whole score's.
	Interval *scoring.Interval
	Tied     bool
}

type publishedGroup struct {
	Title string
	Rows  []publishedRow
}

type publishedRow struct {
	published.Result
	Cells cells
	// Source counts Citations from 1. It is 0 for a result that has none.
	Source int
}

func newBoardTable(b *leaderboard.Board, order leaderboard.Order) boardTable {
	t := boardTable{Scale: scale{Low: 1}}
	t.PublishedGroups[0].Title = "The original challenge, not ranked"
	t.PublishedGroups[1].Title = "Later papers, not ranked"
	t.PublishedGroups[2].Title = "Published results, not ranked"
	for _, column := range b.Columns {
		t.Figures = append(t.Figures, figureColumn{column.Key, column.Title, columnClass(column.Key, order.Sort)})
	}
	for _, entry := range b.Entries {
		t.addEntry(b, entry, order.Subset)
	}
	for i, kind := range []published.Kind{published.Official, published.Later, published.Reported} {
		for _, result := range b.Published {
			if result.Kind == kind {
				t.addPublished(&t.PublishedGroups[i], result)
			}
		}
	}
	t.Scale.widen()
	return t
}

// figureTitle heads the figure that ranks a board, which on one type is that type's plain F1.
func figureTitle(b *leaderboard.Board, subset scoring.Subset) string {
	if subset.By() == "type" {
		return "F1"
	}
	return scoring.RankingTitle(b.Task.Spec)
}

// columnClass says how wide a screen must be for a column to show. The one that sorts the board needs only a tablet.
func columnClass(key, sort string) string {
	switch key {
	case "f1":
		return "num main"
	case "precision", "recall":
		return "num"
	case "runs", sort:
		return "num from-tablet"
	case "sent":
		return "num from-wide"
	}
	return "num from-desktop"
}

// runAddress opens a run with the score that this board gives it.
func runAddress(b *leaderboard.Board, entry contest.Entry) string {
	query := url.Values{}
	if b.OtherGold != nil {
		query.Set("gold", strconv.Itoa(b.OtherGold.Version))
	}
	if entry.Baseline && !b.Phase.Default {
		query.Set("phase", b.Phase.Slug)
	}
	address := url.URL{Path: "/runs/" + strconv.FormatInt(entry.RunID, 10), RawQuery: query.Encode()}
	return address.String()
}

func figureText(column scoring.Column, score *scoring.Score) string {
	if column.Count {
		return count(int(column.Of(score)))
	}
	return fmt.Sprintf("%.4f", column.Of(score))
}

func (t *boardTable) cells(text func(column int) string) cells {
	var row cells
	var html strings.Builder
	for i, column := range t.Figures {
		html.WriteString(`<td class="` + column.Class + `">` + template.HTMLEscapeString(text(i)) + "</td>")
		if column.Key == "f1" {
			row.ToF1 = template.HTML(html.String())
			html.Reset()
		}
	}
	row.AfterF1 = template.HTML(html.String())
	return row
}

func (t *boardTable) addEntry(b *leaderboard.Board, entry contest.Entry, subset scoring.Subset) {
	m, _ := entry.Score.Subset(subset)
	row := entryRow{Entry: entry, To: runAddress(b, entry), F1: m.F1, Tied: entry.TiedBelowLeader()}
	row.Cells = t.cells(func(i int) string { return figureText(b.Columns[i], entry.Score) })
	t.Scale.include(m.F1)
	if subset == "" {
		row.Interval = &entry.Score.Interval
		t.Scale.include(row.Interval.Low, row.Interval.High)
	}
	t.Rows = append(t.Rows, row)
}

func (t *boardTable) addPublished(group *publishedGroup, result published.Result) {
	figures := map[string]string{"f1": asPrinted(result, result.F1)}
	if result.HasPrecisionRecall() {
		figures["precision"], figures["recall"] = asPrinted(result, result.Precision), asPrinted(result, result.Recall)
	}
	if c := result.Counts; c != nil {
		figures["tp"], figures["fp"], figures["fn"], figures["tn"] = count(c.TP), count(c.FP), count(c.FN), count(c.TN)
		figures["accuracy"] = fmt.Sprintf("%.4f", c.Accuracy())
	}
	if result.Citation != "" && !slices.Contains(t.Citations, result.Citation) {
		t.Citations = append(t.Citations, result.Citation)
	}
	t.Scale.include(result.F1)
	cells := t.cells(func(i int) string { return figures[t.Figures[i].Key] })
	group.Rows = append(group.Rows, publishedRow{result, cells, slices.Index(t.Citations, result.Citation) + 1})
}

// asPrinted claims no fourth decimal for a figure that was published with three, and without its counts.
// A figure space keeps the column aligned.
func asPrinted(result published.Result, x float64) string {
	if three, subset := strings.CutSuffix(strconv.FormatFloat(x, 'f', 4, 64), "0"); subset && result.Counts == nil {
		return three + "\u2007"
	}
	return strconv.FormatFloat(x, 'f', 4, 64)
}

// A scale places F1 values along the drawing in a row. It starts and ends on a tenth.
type scale struct {
	Low, High float64
}

func (s *scale) include(values ...float64) {
	for _, x := range values {
		s.Low, s.High = min(s.Low, math.Floor(10*x)/10), max(s.High, math.Ceil(10*x)/10)
	}
}

// widen gives a tenth of room to values that all lie on one tenth.
func (s *scale) widen() {
	if s.Low == s.High {
		s.Low = min(s.Low, 0.9)
		s.High = s.Low + 0.1
	}
}

// At is a value's distance from the left.
func (s scale) At(x float64) string {
	return fmt.Sprintf("%.1f%%", 100*(x-s.Low)/(s.High-s.Low))
}
