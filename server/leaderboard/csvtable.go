package leaderboard

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// writeCSV makes a board's export from the runs' figures, which are cached. Whole scores would have to be decoded.
func (s *Service) writeCSV(req *state.Request, b *Board, t *contest.Task) ([]byte, error) {
	if b.Hidden {
		table := newCSVTable([]string{"team", "runs"})
		for _, r := range b.ranked.rows {
			table.text("team", req.TeamName(r.run.TeamID))
			table.count("runs", r.runs)
			table.endRow()
		}
		return table.finish()
	}
	table := newCSVTable(csvColumns(b))
	if len(b.ranked.rows) > 0 {
		all, err := s.figuresOf(b.index, req, t, b.Portion, runIDs(b.ranked.rows))
		if err != nil {
			return nil, err
		}
		for i, r := range b.ranked.rows {
			table.addRun(b, r, all[i])
		}
	}
	for _, result := range published.OfficialFirst(b.Published) {
		table.addPublished(result)
	}
	return table.finish()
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
		[]string{"paper_url", "code_url", "late_seconds"},
	)
}

// A csvTable is written a row at a time, with cells named by their column. A cell that has no column is dropped.
type csvTable struct {
	data   bytes.Buffer
	out    *csv.Writer
	places map[string]int
	row    []string
}

func newCSVTable(columns []string) *csvTable {
	t := &csvTable{places: map[string]int{}, row: slices.Clone(columns)}
	for i, name := range columns {
		t.places[name] = i
	}
	t.data.WriteString("\ufeff") // without which Excel garbles every name that is not ASCII
	t.out = csv.NewWriter(&t.data)
	t.endRow()
	return t
}

func (t *csvTable) set(column, cell string) {
	if i, found := t.places[column]; found {
		t.row[i] = cell
	}
}

func (t *csvTable) text(column, words string)  { t.set(column, scoring.SpreadsheetText(words)) }
func (t *csvTable) count(column string, n int) { t.set(column, strconv.Itoa(n)) }

func (t *csvTable) figure(column string, value float64) {
	t.set(column, strconv.FormatFloat(value, 'f', -1, 64))
}

func (t *csvTable) endRow() {
	_ = t.out.Write(t.row) // finish reports any error
	clear(t.row)
}

func (t *csvTable) finish() ([]byte, error) {
	t.out.Flush()
	return bytes.Clone(t.data.Bytes()), t.out.Error()
}

func (t *csvTable) addRun(b *Board, r row, f *figures) {
	if r.rank > 0 {
		t.count("rank", r.rank)
	}
	t.text("team", b.catalog.OwnerName(&r.run.Run))
	t.set("kind", "team")
	if r.run.Baseline != "" {
		t.set("kind", "baseline")
	}
	t.text("run", r.run.Name)
	t.count("run_id", int(r.run.ID))
	t.count("runs", r.runs)
	t.set("sent_at", r.run.SentAt.UTC().Format(time.RFC3339))
	t.text("outside_data", r.run.OutsideData)
	t.text("pretrained", r.run.Pretrained)
	t.text("paper_url", r.run.PaperURL)
	t.text("code_url", r.run.CodeURL)
	if late := b.catalog.Lateness(b.phase, &r.run.Run); late > 0 {
		t.count("late_seconds", int(late))
	}
	if tied, known := b.tied[r.run.ID]; known {
		t.set("tied_with_leader", strconv.FormatBool(tied))
	}
	t.addFigures(b, f)
	t.endRow()
}

func (t *csvTable) addFigures(b *Board, f *figures) {
	if subset := b.ranked.subset; subset >= 0 {
		for _, column := range b.Columns {
			t.figure(column.Key, column.OfRanking(f.subsets[subset]))
		}
		t.text("signature", f.signature.Value()+"|"+string(b.ranked.key.order.Subset))
		return
	}
	for i, column := range b.Columns {
		t.figure(column.Key, f.columns[i])
	}
	t.figure("f1_low", f.low)
	t.figure("f1_high", f.high)
	t.text("signature", f.signature.Value())
}

func (t *csvTable) addPublished(result published.Result) {
	t.text("team", result.System)
	t.set("kind", "published")
	t.text("published_kind", string(result.Kind))
	t.text("citation", result.Citation)
	if result.Run > 0 {
		t.count("run", result.Run)
	}
	t.figure("f1", result.F1)
	if result.HasPrecisionRecall() {
		t.figure("precision", result.Precision)
		t.figure("recall", result.Recall)
	}
	if c := result.Counts; c != nil {
		t.count("tp", c.TP)
		t.count("fp", c.FP)
		t.count("fn", c.FN)
		t.count("tn", c.TN)
		t.figure("accuracy", c.Accuracy())
	}
	t.endRow()
}
