package web

import (
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

type comparePage struct {
	*contest.Comparison
	Cuts []subsetRow
	// Shown is one page of what the first run fixes or, if ShowsBroken, of what it breaks.
	Shown       []scoring.Mistake
	ShowsBroken bool
	contest.Paging
}

// A subsetRow is both runs' F1 on one source or type.
type subsetRow struct {
	Name string
	A, B float64
}

func showComparison(r *request) error {
	comparison, err := r.contest.Compare(r, r.viewer, number(r.http.Query("a")), number(r.http.Query("b")))
	if err != nil {
		return err
	}
	page := comparePage{Comparison: comparison, ShowsBroken: r.http.Query("show") == "broken"}
	if a, b := comparison.RunA.Score, comparison.RunB.Score; a != nil && b != nil && comparison.RunA.Portion == comparison.RunB.Portion {
		for _, cut := range a.Cuts() {
			inA, _ := a.Cut(cut)
			inB, _ := b.Cut(cut)
			page.Cuts = append(page.Cuts, subsetRow{cut.Name(), inA.F1, inB.F1})
		}
	}
	if changes := comparison.Changes; changes != nil {
		shown := changes.Fixed
		if page.ShowsBroken {
			shown = changes.Broken
		}
		page.Shown, page.Paging = contest.PageOf(shown, r.page(), contest.PageSize)
	}
	return render(r, "compare", r.runHeading("Two runs compared", &comparison.RunA), page)
}
