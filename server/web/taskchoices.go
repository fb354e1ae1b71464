package web

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// This file has the inputs of the task's form that are neither plain text nor a phase.

// choiceInForm is empty where the files decide.
func choiceInForm(choice *bool) string {
	if choice == nil {
		return ""
	}
	return strconv.FormatBool(*choice)
}

func readChoice(name, text string) (*bool, error) {
	if text == "" {
		return nil, nil
	}
	choice, err := strconv.ParseBool(text)
	if err != nil {
		return nil, fmt.Errorf("%s is %.20q, and must be true, false or empty", name, text)
	}
	return &choice, nil
}

// A rankingChoice is a measure, with the kinds of task that can rank by it.
type rankingChoice struct{ Name, Kinds string }

func rankingChoices() []rankingChoice {
	var choices []rankingChoice
	for _, kind := range corpus.Kinds() {
		for _, measure := range scoring.RankingChoices(corpus.Task{Kind: kind, Novelty: true}) {
			at := slices.IndexFunc(choices, func(c rankingChoice) bool { return c.Name == measure.Name })
			if at < 0 {
				choices = append(choices, rankingChoice{Name: measure.Name, Kinds: string(kind)})
			} else {
				choices[at].Kinds += ", " + string(kind)
			}
		}
	}
	return choices
}

// publishedInForm writes a line of CSV for each result. Bars part the cells, since citations have commas.
func publishedInForm(results []published.Reference) string {
	figure := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	var lines []string
	for _, result := range results {
		cells := []string{result.System, figure(result.F1), result.Source}
		if result.Precision != 0 {
			cells = append(cells, figure(result.Precision), figure(result.Recall))
		}
		for i, cell := range cells {
			cells[i] = cell + " "
			if strings.Contains(cell, "|") || strings.HasPrefix(cell, `"`) {
				cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(cells, "| "), "| "))
	}
	return strings.Join(lines, "\n")
}

func readPublished(text string) ([]published.Reference, error) {
	var results []published.Reference
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		result, err := readResult(strings.TrimSpace(line))
		if err != nil {
			return nil, fmt.Errorf("published result %d: %w", len(results)+1, err)
		}
		results = append(results, result)
	}
	return results, nil
}

func readResult(line string) (published.Reference, error) {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = '|', true, true
	cells, err := reader.Read()
	if err != nil || len(cells) < 2 || len(cells) > 5 {
		return published.Reference{}, errors.New("write it like Winner of 2017 | 0.641 | A citation")
	}
	cells = append(cells, "", "", "")
	result := published.Reference{System: cells[0], Source: cells[2]}
	return result, errors.Join(
		readFigure(cells[1], &result.F1), readFigure(cells[3], &result.Precision), readFigure(cells[4], &result.Recall),
	)
}

func readFigure(text string, figure *float64) (err error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	if *figure, err = strconv.ParseFloat(text, 64); err != nil {
		return fmt.Errorf("%.20q is not a figure such as 0.641", text)
	}
	return nil
}
