package web

import (
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/runs"
)

type comparePage struct {
	*runs.Comparison
	Subsets []subsetRow
	// Fixes and Breaks are the lengths of the Changes.
	Fixes, Breaks int
	// Shown is one page of what the first run fixes or, if ShowsBroken, of what it breaks.
	Shown       []scoring.Mistake
	ShowsBroken bool
	contest.Paging
}

// A subsetRow is both runs' Figure on one source or type.
type subsetRow struct {
	Figure, Name string
	A, B         float64
}

type compareParams struct {
	A, B int64
	Show string
}

func showComparison(r *request) error {
	params := httpx.BindForm[compareParams](r.http.Request.URL.Query())
	comparison, err := r.Runs.Compare(r, r.viewer, params.A, params.B)
	if err != nil {
		return err
	}
	page := comparePage{Comparison: comparison, ShowsBroken: params.Show == "broken"}
	h := r.runHeading("Two runs compared", &comparison.RunA)
	a, b := comparison.RunA.Score, comparison.RunB.Score
	if a != nil && b != nil && comparison.RunA.Portion == comparison.RunB.Portion {
		for _, subset := range a.Subsets() {
			inA, _ := a.Subset(subset)
			inB, _ := b.Subset(subset)
			row := subsetRow{"F1", subset.Name(), inA.F1, inB.F1}
			if subset.By() == "source" {
				row.Figure = h.Figure()
			}
			page.Subsets = append(page.Subsets, row)
		}
	}
	if comparison.Changes != nil {
		if err := page.readChanges(r.page()); err != nil {
			return err
		}
	}
	return render(r, "compare", h, page)
}

func (page *comparePage) readChanges(number int) (err error) {
	page.Fixes, err = page.Changes.Fixed.Total()
	if err != nil {
		return err
	}
	page.Breaks, err = page.Changes.Broken.Total()
	if err != nil {
		return err
	}
	shown := page.Changes.Fixed
	if page.ShowsBroken {
		shown = page.Changes.Broken
	}
	page.Shown, page.Paging, err = shown.Page(number)
	return err
}
