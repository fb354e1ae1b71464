package report

import (
	"fmt"
	"slices"
	"strings"
)

// This file deals with runs that keep an older scorer's score, and so have no counts.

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
			paragraph := fmt.Sprintf("%s, run %q: %s Its signature: %s", r.owner(), r.Name, notices, r.Score.Signature)
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}
