package runfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A meaning is what a value in a field of labels stands for.
type meaning struct {
	known bool
	label corpus.Label
	tag   format.Tag
	// direction is set by a word such as Cause-Effect(e2,e1).
	direction Direction
	// binary words, such as 0, 1.0 and true, can also say whether a pair interacts.
	binary, yes bool
	// missing words, such as NaN, are how data frames write an empty cell.
	missing bool
	// uncounted words are labels of the corpus that the task does not count.
	uncounted bool
}

// A vocabulary holds a task's labels and their aliases.
type vocabulary struct {
	task  corpus.Task
	words map[string]meaning
	// takesDirections says that a label may end in (e1,e2) or (e2,e1).
	takesDirections bool
}

func newVocabulary(task corpus.Task) *vocabulary {
	v := &vocabulary{task: task, words: map[string]meaning{}}
	v.takesDirections = task.Kind.AsksRelations() && (task.Directed || task.Format == string(format.SemEval2010))
	if task.Kind.AsksRelations() {
		v.addRelationAliases()
	}
	if task.Kind.AsksConcepts() {
		v.add(meaning{binary: true}, corpus.FalseWords()...)
		v.add(meaning{binary: true, yes: true}, corpus.TrueWords()...)
	}
	v.add(meaning{}, "")
	v.add(meaning{}, corpus.NullWords()...)
	v.add(meaning{missing: true}, corpus.MissingWords()...)
	v.add(meaning{uncounted: true}, task.Ignored...)
	// The corpus's own labels come last, and so before any alias.
	for _, spell := range []func(string) string{corpus.LabelKey, strings.TrimSpace} {
		for _, name := range task.Types {
			alias := v.words[spell(name)]
			v.words[spell(name)] = meaning{known: true, label: corpus.Label(name), binary: alias.binary, yes: alias.yes}
		}
	}
	return v
}

func (v *vocabulary) add(meaning meaning, spellings ...string) {
	meaning.known = true
	for _, spelling := range spellings {
		v.words[corpus.LabelKey(spelling)] = meaning
	}
}

func (v *vocabulary) addRelationAliases() {
	v.add(meaning{}, slices.Concat(corpus.NoRelationWords(), corpus.DoubtfulWords())...)
	v.add(meaning{label: corpus.Untyped}, slices.Concat(corpus.RelationWords(), v.task.Counted)...)
	v.add(meaning{}, v.task.None...)
	v.add(meaning{binary: true}, corpus.FalseWords()...)
	v.add(meaning{label: corpus.Untyped, binary: true, yes: true}, corpus.TrueWords()...)
	if v.task.Kind == corpus.Detection {
		// A system built for 2013 may send its types to a task that has none.
		v.add(meaning{label: corpus.Untyped}, "mechanism", "effect", "advise", "advice", "int")
	}
	for _, name := range v.task.Types {
		if key := corpus.LabelKey(name); key == "advise" || key == "advice" {
			v.add(meaning{label: corpus.Label(name)}, "advise", "advice")
		}
	}
}

// longestLabel saves respelling the sentences in a field of text.
const longestLabel = 64

func (v *vocabulary) find(value string) meaning {
	if w, ok := v.words[value]; ok || len(value) > longestLabel {
		return w
	}
	key := corpus.LabelKey(value)
	if w, ok := v.words[key]; ok {
		return w
	}
	if bare, isBackward, directed := format.CutDirection(value); directed && v.takesDirections {
		w := v.find(bare)
		w.direction = directionOf(isBackward)
		return w
	}
	if bare, prefixed := strings.CutPrefix(key, "ddi_"); prefixed && bare != "" {
		return v.words[bare]
	}
	if n, ok := parseNumber(value); ok {
		return v.words[strconv.FormatFloat(n, 'f', -1, 64)]
	}
	if v.task.Kind == corpus.Entities {
		return v.findTag(value)
	}
	return meaning{}
}

// wrapperWord is what a model writes around a label.
var wrapperWord = newWordSet("label class type answer prediction interaction relation the is it ddi")

// wrapsLabel finds a label among other words, as in "Type: effect", LABEL_1 and a pipeline's list of the best few.
func (v *vocabulary) wrapsLabel(value string) bool {
	if strings.HasPrefix(value, "[{") {
		return strings.Contains(value, `"label"`) || strings.Contains(value, "'label'")
	}
	if len(value) > longestLabel {
		return false
	}
	words := wordsOf(value)
	rest := slices.DeleteFunc(slices.Clone(words), wrapperWord.holds)
	if len(rest) != 1 {
		return false
	}
	if _, isNumber := parseNumber(rest[0]); isNumber {
		return len(words) > 1
	}
	return len(rest[0]) > 1 && v.words[rest[0]].known
}

// parseNumber also takes a decimal comma.
func parseNumber(value string) (float64, bool) {
	if value == "" || !strings.Contains("+-.0123456789", value[:1]) {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
	return n, err == nil
}

// choices lists what a run may write, for a message.
func (v *vocabulary) choices() string {
	if v.task.Kind == corpus.Detection {
		return "0 or 1"
	}
	return strings.Join(v.task.Types, ", ") + " or null"
}

// readLabel returns what a predicted label means, or reports why it has no meaning.
// The field is nil in a layout that has only one place for a label.
func (f *parsing) readLabel(at Place, field *column, value string) (meaning, bool) {
	w := f.meaningIn(field, value)
	if !w.known && f.task.LabelsChosen && value != uncalculated && (field == nil || field.holdsLabels()) {
		w = meaning{known: true, uncounted: true}
	}
	if w.uncounted {
		f.uncounted[value]++
	}
	if w.known {
		return w, true
	}
	where := ""
	if field != nil && field.role != unnamed {
		where = "in " + field.String() + ", "
	}
	switch n, isNumber := parseNumber(value); {
	case value == uncalculated:
		f.Add(at, "%s%s", where, uncalculatedAdvice)
	case isNumber && n > 0 && n < 1:
		f.Add(at, "%s%s looks like a probability; choose a threshold, and write %s",
			where, Quoted(value), f.labels.choices())
	case isNumber:
		f.Add(at, "%sthe class number %s is ambiguous, since systems number their classes differently; write %s",
			where, Quoted(value), f.labels.choices())
	default:
		f.Add(at, "%s%s is not a label of %s; write %s", where, Quoted(value), f.task.Name, f.labels.choices())
	}
	return w, false
}

func (f *parsing) noticeUncounted() {
	total := 0
	for _, n := range f.uncounted {
		total += n
	}
	if total > 0 {
		labels := listNames(slices.Sorted(maps.Keys(f.uncounted)))
		f.notice(fmt.Sprintf("Left out: %s with a label that this task does not count (%s).",
			Plural(total, "prediction"), labels))
	}
}

func (f *parsing) notice(text string) {
	f.description.Notices = append(f.description.Notices, Printable(text))
}

// someType is one to show in an example.
func (v *vocabulary) someType() string {
	if len(v.task.Types) == 0 {
		return "TYPE"
	}
	return v.task.Types[0]
}
