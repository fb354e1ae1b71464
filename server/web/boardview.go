package web

import (
	"cmp"
	"html/template"
	"net/url"
	"strconv"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/server/leaderboard"
)

// A boardView is a board laid out. Its HTML is cached for all who see the same board, so it
// must depend on nothing else: not on the viewer, and not on the request.
type boardView struct {
	*leaderboard.Board
	leaderboard.Order
	boardTable
	// Figure heads the figure that ranks.
	Figure                            string
	Phases, Lists, SubsetLinks, Golds []link
	Pager                             pager
	// Query asks for this same board, and InForce for it under the gold in force.
	Query, InForce                template.URL
	PrecisionRecall, BestOverTime template.HTML

	query url.Values
}

// boardQuery asks for the first page of this same board.
func boardQuery(b *leaderboard.Board, order leaderboard.Order) url.Values {
	query := url.Values{"phase": {b.Phase.Slug}, "cut": {string(order.Subset)}, "sort": {order.Sort}}
	if order.AllRuns {
		query.Set("runs", "all")
	}
	if order.Reverse {
		query.Set("reverse", "true")
	}
	if b.OtherGold != nil {
		query.Set("gold", strconv.Itoa(b.GoldVersion))
	}
	return query
}

func newBoardView(b *leaderboard.Board, order leaderboard.Order) *boardView {
	v := &boardView{Board: b, Order: order, boardTable: newBoardTable(b, order), query: boardQuery(b, order)}
	v.Query, v.Pager = queryWith(v.query), pagerOf(v.query, b.Paging)
	v.InForce = queryWith(v.query, "gold", "")
	v.Figure = figureTitle(b, order.Subset)
	v.addLinks()
	points := b.Points()
	for _, r := range b.Published {
		if r.HasPrecisionRecall() {
			point := chart.Point{Name: r.System, Kind: chart.Published, Precision: r.Precision, Recall: r.Recall}
			if scoring.RankingMeasure(b.Task.Spec).Averages() {
				point.F1 = r.F1
			}
			points = append(points, point)
		}
	}
	if len(points) > 0 && !b.Hidden {
		v.PrecisionRecall = chart.PrecisionRecall(points, v.Figure).SVG()
	}
	if len(b.Progress) > 1 && order.Subset == "" {
		v.BestOverTime = chart.BestOverTime(b.Progress, v.Figure).SVG()
	}
	return v
}

func (v *boardView) addLinks() {
	for _, phase := range v.Task.Phases {
		to := queryWith(url.Values{}, "phase", phase.Slug)
		v.Phases = append(v.Phases, link{phase.Slug, to, phase.Slug == v.Phase.Slug})
	}
	v.Lists = []link{
		{"Counted runs", queryWith(v.query, "runs", ""), !v.AllRuns},
		{"All runs", queryWith(v.query, "runs", "all"), v.AllRuns},
	}
	// A subset has fewer columns, so changing it drops the sorting.
	rankOn := func(subset string) template.URL {
		return queryWith(v.query, "cut", subset, "sort", "", "reverse", "")
	}
	v.SubsetLinks = []link{{"Everything", rankOn(""), v.Subset == ""}}
	for _, subset := range v.Subsets {
		v.SubsetLinks = append(v.SubsetLinks, link{subset.Name(), rankOn(string(subset)), subset == v.Subset})
	}
	for _, version := range v.GoldVersions {
		number := strconv.Itoa(version)
		to := queryWith(v.query, "gold", number)
		v.Golds = append(v.Golds, link{"Version " + number, to, version == v.GoldVersion})
	}
}

// Class is the class of the column with this key.
func (v *boardView) Class(key string) string { return columnClass(key, v.Sort) }

// Width counts the table's columns: the figures, and rank, team, the drawing, runs and sent.
func (v *boardView) Width() int { return len(v.Figures) + 5 }

// A columnHead sorts the board by its column, or turns that order round.
type columnHead struct {
	Title, Class string
	To           template.URL
	// Sorted is the value of aria-sort, or empty.
	Sorted string
}

// Head is the head of the column with this key.
func (v *boardView) Head(key, title, class string) columnHead {
	head, reverse := columnHead{Title: title, Class: class}, ""
	if key == cmp.Or(v.Sort, "rank") {
		head.Sorted = "descending"
		if naturallyUp := key == "rank" || key == "team" || key == "run"; naturallyUp != v.Reverse {
			head.Sorted = "ascending"
		}
		if !v.Reverse {
			reverse = "true"
		}
	}
	if key == "rank" {
		key = ""
	}
	head.To = queryWith(v.query, "sort", key, "reverse", reverse)
	return head
}
