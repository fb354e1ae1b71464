package web

import (
	"net/http"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file says a task's settings, and an answer's status, as people read them.

func kindName(kind corpus.Kind) string {
	switch {
	case kind.AsksConcepts():
		return "Concept recognition"
	case !kind.AsksRelations():
		return "Name recognition"
	case kind.RelatesConcepts():
		return "Relation extraction by document"
	case kind.AsksMentions():
		return "Relation extraction, end to end"
	case kind.Typed():
		return "Relation classification"
	}
	return "Relation detection"
}

// taskKind is kindName in a task's own words.
func taskKind(task corpus.Task) string {
	return strings.Replace(kindName(task.Kind), "Relation", capitalized(task.Words().Relation), 1)
}

// capitalized is for our own words, which are ASCII.
func capitalized(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

func formatName(fileFormat format.Name) string {
	switch fileFormat {
	case format.JSONL:
		return "JSON Lines"
	case format.CoNLL:
		return "CoNLL BIO"
	case format.PubTator:
		return "PubTator"
	case format.BioCXML:
		return "BioC XML"
	case format.BioCJSON:
		return "BioC JSON"
	case format.ChemProt:
		return "ChemProt TSV"
	case format.SemEval2010:
		return "SemEval-2010"
	case format.Standoff:
		return "brat"
	}
	return strings.ToUpper(string(fileFormat))
}

func feedbackInWords(feedback contest.Feedback) string {
	switch feedback {
	case contest.FeedbackPublicShare:
		return "scores on a public share until published"
	case contest.FeedbackScores:
		return "scores show at once"
	case contest.FeedbackErrors:
		return "scores and errors show at once"
	}
	return "no scores until published"
}

func ruleInWords(rule board.Rule) string {
	if rule == board.Chosen {
		return "a team’s chosen run counts, or its last"
	}
	return "a team’s " + string(rule) + " run counts"
}

func quotaInWords(p contest.PhaseView) string {
	switch {
	case p.RunsTotal > 0 && p.RunsPerDay > 0:
		return plural(p.RunsTotal, "run") + " in all, " + count(p.RunsPerDay) + " a day (UTC)"
	case p.RunsTotal > 0:
		return plural(p.RunsTotal, "run") + " in all"
	case p.RunsPerDay > 0:
		return plural(p.RunsPerDay, "run") + " a day (UTC)"
	}
	return "any number of runs"
}

func statusInWords(status int) string {
	switch {
	case status == http.StatusNotFound:
		return "Not found"
	case status == http.StatusForbidden:
		return "Not open to you"
	case status < http.StatusInternalServerError:
		return "That did not work"
	}
	return "The server has a problem"
}
