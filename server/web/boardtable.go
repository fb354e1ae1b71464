package web

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
)

// A boardTable is a board's figures as text. Runs and published results share its columns and its scale.
type boardTable struct {
	Figures []figureColumn
	Rows    []entryRow
	// PublishedGroups are the official results, and then the later ones.
	PublishedGroups [2]publishedGroup
	Citations       []string
	Scale           scale
	// Marked says that some run beside the leader cannot be told from it.
	Marked bool

	points []chart.Point
}

type figureColumn struct {
	Key, Title, Class string
}

type cell struct {
	Text, Class string
	// Scaled says that the drawing of F1 comes after this cell.
	Scaled bool
}

type entryRow struct {
	contest.Entry
	Cells []cell
	F1    float64
	// Interval is nil in a cut, since it is the whole score's.
	Interval *scoring.Interval
	Tied     bool
}

type publishedGroup struct {
	Title string
	Rows  []publishedRow
}

type publishedRow struct {
	published.Result
	Cells []cell
	// Source counts Citations from 1.
	Source int
}

func newBoardTable(b *contest.Leaderboard, cut scoring.Cut) boardTable {
	t := boardTable{Scale: scale{Low: 1}}
	t.PublishedGroups[0].Title, t.PublishedGroups[1].Title = "The original challenge, not ranked", "Later papers, not ranked"
	for _, column := range b.Columns {
		t.Figures = append(t.Figures, figureColumn{column.Key, column.Title, columnClass(column.Key)})
	}
	for _, entry := range b.Entries {
		t.addEntry(entry, b.Columns, cut)
	}
	for i, kind := range []published.Kind{published.Official, published.Later} {
		for _, result := range b.Published {
			if result.Kind == kind {
				t.addPublished(&t.PublishedGroups[i], result)
			}
		}
	}
	t.Scale.widen()
	return t
}

// columnClass says how wide a screen must be for a column to show.
func columnClass(key string) string {
	switch key {
	case "f1":
		return "num main"
	case "precision", "recall":
		return "num from-tablet"
	}
	return "num from-desktop"
}

func (t *boardTable) cells(text func(column int) string) []cell {
	cells := make([]cell, len(t.Figures))
	for i, column := range t.Figures {
		cells[i] = cell{text(i), column.Class, column.Key == "f1"}
	}
	return cells
}

func (t *boardTable) addEntry(entry contest.Entry, columns []contest.Column, cut scoring.Cut) {
	m, _ := entry.Score.Cut(cut)
	row := entryRow{Entry: entry, F1: m.F1, Tied: entry.TiedWithLeader != nil && *entry.TiedWithLeader && entry.Rank > 1}
	row.Cells = t.cells(func(i int) string {
		if columns[i].Count {
			return count(int(columns[i].Of(entry.Score)))
		}
		return fmt.Sprintf("%.4f", columns[i].Of(entry.Score))
	})
	t.Scale.include(m.F1)
	if cut == "" {
		row.Interval = &entry.Score.Interval
		t.Scale.include(row.Interval.Low, row.Interval.High)
	}
	kind := chart.Team
	if entry.Baseline {
		kind = chart.Baseline
	}
	t.points = append(t.points, chart.Point{Name: entry.Team, Kind: kind, Precision: m.Precision, Recall: m.Recall})
	t.Rows, t.Marked = append(t.Rows, row), t.Marked || row.Tied
}

func (t *boardTable) addPublished(group *publishedGroup, result published.Result) {
	figures := map[string]string{"f1": asPrinted(result, result.F1)}
	if result.HasPrecisionRecall() {
		figures["precision"], figures["recall"] = asPrinted(result, result.Precision), asPrinted(result, result.Recall)
		t.points = append(t.points, chart.Point{Name: result.System, Kind: chart.Published, Precision: result.Precision, Recall: result.Recall})
	}
	if c := result.Counts; c != nil {
		figures["tp"], figures["fp"], figures["fn"], figures["tn"] = count(c.TP), count(c.FP), count(c.FN), count(c.TN)
		figures["accuracy"] = fmt.Sprintf("%.4f", float64(c.TP+c.TN)/float64(c.TP+c.FP+c.FN+c.TN))
	}
	if !slices.Contains(t.Citations, result.Citation) {
		t.Citations = append(t.Citations, result.Citation)
	}
	t.Scale.include(result.F1)
	cells := t.cells(func(i int) string { return figures[t.Figures[i].Key] })
	group.Rows = append(group.Rows, publishedRow{result, cells, slices.Index(t.Citations, result.Citation) + 1})
}

// asPrinted claims no fourth decimal for a figure that was published with three, and without its counts.
// A figure space keeps the column aligned.
func asPrinted(result published.Result, x float64) string {
	if three, cut := strings.CutSuffix(strconv.FormatFloat(x, 'f', 4, 64), "0"); cut && result.Counts == nil {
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
