package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
)

// This file deals with runs that keep an older scorer's score, and so have no table.

// signature is that of the scores which today's scorer gave. It is empty if there are none.
func (k *Kit) signature() string {
	if i := slices.IndexFunc(k.Runs, func(r Run) bool { return !r.Kept }); i >= 0 {
		return k.Runs[i].Score.Signature
	}
	return ""
}

// keptScores has a paragraph on each kept score.
func (k *Kit) keptScores() []string {
	var paragraphs []string
	for _, r := range k.Runs {
		if r.Kept {
			notices := strings.Join(r.Score.Notices, " ")
			paragraphs = append(paragraphs, fmt.Sprintf("%s, run %q: %s Its signature: %s", r.owner(), r.Name, notices, r.Score.Signature))
		}
	}
	return paragraphs
}

func testable(a, b Run) bool { return !a.Kept && !b.Kept }

// tiedWithWinner is scoring.TiedWithBest among the runs that are not kept.
func tiedWithWinner(ranked []Run) []bool {
	var tables []*scoring.Table
	var places []int
	for i, r := range ranked {
		if !r.Kept {
			tables, places = append(tables, r.Table), append(places, i)
		}
	}
	tied := make([]bool, len(ranked))
	for i, is := range scoring.TiedWithBest(tables) {
		tied[places[i]] = is
	}
	return tied
}
