package leaderboard

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/scoring/report"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// CSV returns all the pages of a board as one table, with its published results last.
func (s *Service) CSV(ctx context.Context, v contest.Viewer, taskSlug string, q Query) (*contest.File, error) {
	req, p, err := s.state.ReadPhase(ctx, v, taskSlug, q.Phase)
	if err != nil {
		return nil, err
	}
	q.needsTies = true
	b, err := s.board(req, p, q)
	if err != nil {
		return nil, err
	}
	s.exporting.Lock()
	defer s.exporting.Unlock()
	table := report.Table{Columns: []string{"team", "runs"}}
	if b.Hidden {
		for _, r := range b.ranked.rows {
			table.Add(report.Text(req.TeamName(r.run.TeamID)), report.Count(r.runs))
		}
	} else if table, err = s.boardTable(req, b, q.Subset); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = table.WriteCSV(&data)
	name := b.Task.Slug + "-" + b.Phase.Slug
	if b.OtherGold != nil {
		name += fmt.Sprint("-gold-", b.OtherGold.Version)
	}
	return &contest.File{Name: name + ".csv", ContentType: "text/csv; charset=utf-8", Data: data.Bytes()}, err
}

// csvColumns adds to a board's export only at the end, since programs may read it by position.
func csvColumns(b *Board) []string {
	var figures, last []string
	for _, column := range b.Columns {
		if b.Task.Kind.Typed() && (column.Key == "tn" || column.Key == "accuracy") {
			last = append(last, column.Key)
		} else {
			figures = append(figures, column.Key)
		}
	}
	return slices.Concat(
		[]string{"rank", "team", "kind", "run", "run_id", "runs", "sent_at"},
		figures,
		[]string{"f1_low", "f1_high", "outside_data", "pretrained", "signature", "citation"},
		[]string{"tied_with_leader", "published_kind"},
		last,
	)
}

func (s *Service) boardTable(req *state.Request, b *Board, subset scoring.Subset) (report.Table, error) {
	table := report.Table{Columns: csvColumns(b)}
	add := func(cells map[string]report.Cell) {
		row := make([]report.Cell, len(table.Columns))
		for i, name := range table.Columns {
			row[i] = cells[name]
		}
		table.Add(row...)
	}
	// A few at a time, since whole scores are large.
	for rows := range slices.Chunk(b.ranked.rows, 500) {
		entries, err := s.entriesOf(req, b, rows)
		if err != nil {
			return table, err
		}
		for _, e := range entries {
			add(entryCells(e, b.Columns, subset))
		}
	}
	for _, result := range published.OfficialFirst(b.Published) {
		add(publishedCells(result))
	}
	return table, nil
}

func publishedCells(result published.Result) map[string]report.Cell {
	cells := map[string]report.Cell{
		"team": report.Text(result.System), "run": report.Rank(result.Run), "f1": report.Measure(result.F1),
		"kind": report.Text("published"), "published_kind": report.Text(string(result.Kind)),
		"citation": report.Text(result.Citation),
	}
	if result.HasPrecisionRecall() {
		cells["precision"], cells["recall"] = report.Measure(result.Precision), report.Measure(result.Recall)
	}
	if c := result.Counts; c != nil {
		cells["tp"], cells["fp"] = report.Count(c.TP), report.Count(c.FP)
		cells["fn"], cells["tn"] = report.Count(c.FN), report.Count(c.TN)
		cells["accuracy"] = report.Measure(c.Accuracy())
	}
	return cells
}

func entryCells(e contest.Entry, columns []scoring.Column, subset scoring.Subset) map[string]report.Cell {
	cells := map[string]report.Cell{
		"rank": report.Rank(e.Rank), "team": report.Text(e.Team), "kind": report.Text("team"),
		"run": report.Text(e.RunName), "run_id": report.Count(int(e.RunID)), "runs": report.Count(e.Runs),
		"sent_at": report.Text(e.SentAt.Format(time.RFC3339)), "signature": report.Text(e.Score.Signature),
		"outside_data": report.Text(e.OutsideData), "pretrained": report.Text(e.Pretrained),
	}
	if e.Baseline {
		cells["kind"] = report.Text("baseline")
	}
	if e.TiedWithLeader != nil {
		cells["tied_with_leader"] = report.Text(strconv.FormatBool(*e.TiedWithLeader))
	}
	for _, column := range columns {
		cells[column.Key] = report.Measure(column.Of(e.Score))
	}
	if subset != "" {
		cells["signature"] = report.Text(e.Score.Signature + "|" + string(subset))
	} else {
		cells["f1_low"], cells["f1_high"] = report.Measure(e.Score.Interval.Low), report.Measure(e.Score.Interval.High)
	}
	return cells
}
