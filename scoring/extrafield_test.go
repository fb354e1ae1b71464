package scoring_test

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ddiboard/ddiboard/corpus"
)

// A grid is a run before it is saved in some layout.
type grid struct {
	headings []string
	rows     [][]string
	// gold is the right value of each row's label.
	gold []string
}

var extraNames = strings.Fields(`gold gold_label goldType y_true true truth actual expected reference target label
	labels type class
	tag answer output result correct is_correct match ok hit flag ddi interaction relation
	fold seed run2 score confidence index id2 note
	svm bert baseline old x value comment source Label TYPE pred prediction predicted_ok guess pred_score start text`)

func drawPairGrid(t *rapid.T, f fixture) (g grid) {
	name := rapid.SampledFrom([]string{"label", "type", "prediction", "pred"}).Draw(t, "heading")
	g.headings = rapid.SampledFrom([][]string{
		{"id", name}, {"e1", "e2", name}, {"id", "sentence", name}, {"sentence_id", "e1", "e2", "ddi", "type"},
	}).Draw(t, "headings")
	spell := func(label corpus.Label) string {
		if f.task.Kind == corpus.Detection && len(g.headings) < 5 {
			return fmt.Sprint(min(1, len(label)))
		}
		return cmp.Or(strings.Replace(string(label), "true", "effect", 1), "none")
	}
	gold := f.split.Gold(f.task.Kind).PairLabels(f.split.Documents)
	for i, c := range corpus.Candidates(f.split.Documents) {
		// Each kind of error comes often, so that no other field could pass for these answers.
		label := gold[(i*i+i/3+1)%len(gold)]
		e1, e2 := c.Mentions()
		values := map[string]string{
			"id": c.ID, "sentence_id": c.Sentence.ID, "sentence": "Some words", "e1": e1.ID, "e2": e2.ID,
			"ddi": fmt.Sprint(label != corpus.None), "type": spell(label), name: spell(label),
		}
		var row []string
		for _, heading := range g.headings {
			row = append(row, values[heading])
		}
		g.rows = append(g.rows, row)
		g.gold = append(g.gold, spell(gold[i]))
	}
	return g
}

func drawMentionGrid(t *rapid.T, f fixture) (g grid) {
	name := rapid.SampledFrom([]string{"label", "type", "prediction"}).Draw(t, "heading")
	shape := rapid.IntRange(0, 2).Draw(t, "shape")
	g.headings = [][]string{
		{"sentence", "charOffset", "text", name},
		{"sentence", "start", "end", name},
		{"token", "sentence", "offset", name},
	}[shape]
	for i, s := range corpus.Sentences(f.split.Documents) {
		for _, m := range s.Mentions {
			start, end, guess := m.Spans[0].Start, m.Spans[0].End, f.task.Types[i%len(f.task.Types)]
			text := string([]rune(s.Text)[start:end])
			g.rows = append(g.rows, [][]string{
				{s.ID, fmt.Sprint(start, "-", end-1), text, guess},
				{s.ID, fmt.Sprint(start), fmt.Sprint(end), guess},
				{text, s.ID, fmt.Sprint(start), "B-" + guess},
			}[shape])
			g.gold = append(g.gold, []string{"", "", "B-"}[shape]+m.Type)
		}
	}
	return g
}

func (g grid) with(position int, name string, value func(row int) string) grid {
	wider := grid{headings: slices.Insert(slices.Clone(g.headings), position, name)}
	for i, row := range g.rows {
		wider.rows = append(wider.rows, slices.Insert(slices.Clone(row), position, value(i)))
	}
	return wider
}

func joinEach(n int, separator string, part func(i int) string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = part(i)
	}
	return strings.Join(parts, separator)
}

func (g grid) save(layout string, kind corpus.Kind) string {
	eachRow := func(separator string, part func(i int) string) string { return joinEach(len(g.rows), separator, part) }
	eachField := func(separator string, part func(i int) string) string {
		return joinEach(len(g.headings), separator, part)
	}
	record := func(r int) string {
		return "{" + eachField(", ", func(c int) string {
			return fmt.Sprintf("%q: %q", g.headings[c], g.rows[r][c])
		}) + "}"
	}
	list := func(values []string) string { return strings.ReplaceAll(fmt.Sprintf("%q", values), `" "`, `", "`) }
	lines := func(separator string) string {
		return eachRow("\n", func(r int) string { return strings.Join(g.rows[r], separator) })
	}
	switch layout {
	case "csv":
		return strings.Join(g.headings, ",") + "\n" + lines(",")
	case "tsv":
		return strings.Join(g.headings, "\t") + "\n" + lines("\t")
	case "no headings":
		return lines("|")
	case "lines":
		return eachRow("\n", record)
	case "records":
		return `{"data": [` + eachRow(",\n", record) + "]}"
	case "split":
		return `{"columns": ` + list(g.headings) + `, "data": [` + eachRow(", ",
			func(r int) string { return list(g.rows[r]) }) + "]}"
	case "columns":
		return "{" + eachField(", ", func(c int) string {
			return fmt.Sprintf("%q: {%s}", g.headings[c], eachRow(", ", func(r int) string {
				return fmt.Sprintf(`"%d": %q`, r, g.rows[r][c])
			}))
		}) + "}"
	}
	return "<document>" + eachRow("\n", func(r int) string {
		attributes := eachField(" ", func(c int) string {
			return g.headings[c] + `="` + html.EscapeString(g.rows[r][c]) + `"`
		})
		if kind == corpus.Entities {
			sentence := g.rows[r][slices.Index(g.headings, "sentence")]
			return `<sentence id="` + sentence + `"><entity ` + attributes + "/></sentence>"
		}
		return "<pair " + attributes + "/>"
	}) + "</document>"
}

// isAnotherRun finds the few additions after which the docs give the file another meaning.
func (g grid) isAnotherRun(layout, name string, position int, holdsLabels, holdsFlags bool) bool {
	last := len(g.headings) - 1
	if layout == "no headings" {
		isTypeAfterFlag, isSecondTag := holdsLabels && position == last+1, g.headings[0] == "token"
		return holdsFlags && position == last || isTypeAfterFlag && isSecondTag
	}
	isPrediction := slices.Contains([]string{"pred", "prediction", "predicted_ok", "guess"}, name)
	isFlagOfType := slices.Contains([]string{"ddi", "interaction", "relation", "label", "labels", "Label", "class",
		"tag", "target", "flag"}, name)
	return isPrediction && !strings.HasPrefix(g.headings[last], "pred") && (holdsLabels || holdsFlags) ||
		holdsFlags && isFlagOfType && g.headings[last] == "type" && last < 4
}

func TestAFieldOfGoldFlagsOrNoiseNeverChangesAScore(t *testing.T) {
	forEachKind(t, func(t *rapid.T, f fixture) {
		draw := drawPairGrid
		if f.task.Kind == corpus.Entities {
			draw = drawMentionGrid
		}
		g := draw(t, f)
		layout := rapid.SampledFrom([]string{"csv", "tsv", "no headings", "lines", "records", "split", "columns",
			"xml"}).Draw(t, "layout")
		want := f.read(t, g.save(layout, f.task.Kind)).Answers
		last := len(g.headings) - 1
		contents := map[string]func(row int) string{
			"gold":       func(row int) string { return g.gold[row] },
			"gold flags": func(row int) string { return fmt.Sprint(g.gold[row] != "none" && g.gold[row] != "0") },
			"correct":    func(row int) string { return fmt.Sprint(g.gold[row] == g.rows[row][last]) },
			"coin":       func(row int) string { return fmt.Sprint(row * row / 7 % 2) },
			"ones":       func(int) string { return "1" },
			"zeros":      func(int) string { return "0" },
			"none":       func(int) string { return "none" },
			"empty":      func(int) string { return "" },
			"classes":    func(row int) string { return fmt.Sprint(row % 5) },
			"count":      func(row int) string { return fmt.Sprint(row) },
			"fractions":  func(row int) string { return fmt.Sprint(float64(row%9) / 8) },
			"words":      func(row int) string { return []string{"alpha", "beta gamma"}[row%2] },
			"dressed up": func(row int) string { return "Type: " + g.gold[row] },
		}
		for range 10 {
			content := rapid.SampledFrom(slices.Sorted(maps.Keys(contents))).Draw(t, "content")
			name, position := rapid.SampledFrom(extraNames).Draw(t, "name"),
				rapid.IntRange(0, last+1).Draw(t, "position")
			holdsLabels := content == "gold" || content == "none"
			holdsFlags := slices.Contains([]string{"gold flags", "correct", "coin", "ones", "zeros"}, content)
			if slices.Contains(g.headings, name) || g.isAnotherRun(layout, name, position, holdsLabels, holdsFlags) {
				continue
			}
			file := g.with(position, name, contents[content]).save(layout, f.task.Kind)
			if run, err := f.reader.Read([]byte(file)); err == nil && !reflect.DeepEqual(run.Answers, want) {
				t.Fatalf("%s under %q changes the answers, read from %s:\n%.600s",
					content, name, run.Summary.Prediction, file)
			}
		}
	})
}
