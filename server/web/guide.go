package web

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
)

// A guide tells a newcomer what a task asks, and how to write a run.
type guide struct {
	Given, Ranking string
	Asked          []string
	// Classic says that the page has its own words for such a run.
	Classic bool
	// Lines says what a run has a line for, Line shows one, and Details are the rules for its fields.
	Lines, Line string
	Details     []string
	// Format is that of the example run.
	Format string
}

func guideTo(task corpus.Task) guide {
	// With no documents, the line has placeholders for ids.
	line := scoring.ExampleLine(task, &corpus.Blind{})
	return guide{
		Given: whatIsGiven(task), Asked: whatIsAsked(task), Ranking: rankingInWords(task), Classic: isClassic(task),
		Lines: linesInWords(task), Line: strings.NewReplacer(" TAB ", "\t", ", or ", "\n").Replace(line),
		Details: fieldsInWords(task, line), Format: scoring.RunFormat(task),
	}
}

// isClassic reports whether a task is laid out as the DDI challenges were: in
// sentences of its own, in which a run finds mentions or gives each pair one label.
func isClassic(task corpus.Task) bool {
	hasOwnRuns := task.Format != "" || task.RunningText
	hasRicherRelations := task.Directed || task.MultiLabel || task.AnyPair
	findsOnlyMentions := task.Kind.AsksMentions() && !task.Kind.AsksRelations()
	return (task.Kind.GivesMentions() || findsOnlyMentions) && !hasOwnRuns && !hasRicherRelations
}

func whatIsGiven(task corpus.Task) string {
	switch {
	case task.GiveMentions:
		return "The text, its mentions, and the ids of the concepts that they name."
	case !task.Kind.GivesMentions():
		return "The text alone."
	case task.AnyPair:
		return "The text and its " + task.Words().Mentions + "."
	}
	return "The text, its " + task.Words().Mentions + ", and the pairs of them to judge."
}

func whatIsAsked(task corpus.Task) []string {
	words := task.Words()
	var asked []string
	switch kind := task.Kind; {
	case kind.AsksConcepts():
		return []string{"The ids of the concepts that each document names" + inBrackets(task.Types) + "."}
	case !kind.AsksRelations():
		return []string{"Every " + words.Mention + ", with its span and its type" + inBrackets(task.Types) + "."}
	case kind.RelatesConcepts():
		asked = append(asked, "Which concepts each document relates, by their ids, and how"+inBrackets(task.Types)+".")
	case kind.AsksMentions():
		asked = append(asked, "The "+words.Mentions+inBrackets(task.MentionTypes)+", and the "+words.Relations+
			" between them"+inBrackets(task.Types)+".")
	case kind.Typed():
		asked = append(asked, "Which "+words.Mentions+" "+words.AreRelated+", and how"+inBrackets(task.Types)+".")
	default:
		asked = append(asked, "Which "+words.Mentions+" "+words.AreRelated+".")
	}
	if task.Directed {
		asked = append(asked, directionInWords(task))
	}
	if task.MultiLabel {
		asked = append(asked, "A pair may have several labels.")
	}
	if task.AnyPair {
		asked = append(asked, "The two need not be in one sentence.")
	}
	if task.Novelty {
		asked = append(asked, "You may also say whether each is a novel finding.")
	}
	return asked
}

// inBrackets leaves a long list to the table of counts.
func inBrackets(types []string) string {
	if len(types) == 0 || len(types) > 12 {
		return ""
	}
	return " (" + strings.Join(types, ", ") + ")"
}

func directionInWords(task corpus.Task) string {
	var heads, tails []string
	for _, types := range task.ArgumentTypes {
		heads = append(heads, types[0])
		tails = append(tails, types[1])
	}
	slices.Sort(heads)
	slices.Sort(tails)
	heads, tails = slices.Compact(heads), slices.Compact(tails)
	if slices.Equal(heads, tails) || len(heads)+len(tails) > 6 {
		return "The direction counts."
	}
	return "The direction counts: in the training data it is from " +
		strings.Join(heads, " or ") + " to " + strings.Join(tails, " or ") + "."
}

func rankingInWords(task corpus.Task) string {
	measure := scoring.RankingMeasure(task)
	figure := "F1."
	switch measure.Name {
	case "mean_f1":
		figure = "The mean of the types’ F1."
	case "macro_f1":
		figure = "The F1 of the types’ mean precision and mean recall."
	}
	if measure.Averages() {
		measure = scoring.RankingChoices(task)[0]
	}
	return figure + " A right answer has " + measureInWords(task, measure.Name) + "."
}

// measureInWords says what a true positive has by a measure.
func measureInWords(task corpus.Task, measure string) string {
	arguments := "the right pair"
	switch {
	case measure == "boundaries":
		arguments = "the spans of both " + task.Words().Mentions
	case task.Kind.AsksMentions():
		arguments = "the spans and types of both " + task.Words().Mentions
	case task.Kind.RelatesConcepts():
		arguments = "the ids of both concepts"
	}
	if task.Directed {
		arguments = strings.Replace(arguments, "the right pair", "the pair", 1) + " in the right order"
	}
	switch measure {
	case "classification", "boundaries":
		return arguments + ", and the label"
	case "novelty":
		return arguments + ", the label and the novelty"
	case "concepts":
		return "an id that the document names, which counts once"
	case "strict":
		return "a mention’s span and type"
	case "exact":
		return "a mention’s span"
	case "partial":
		return "a mention’s span, or for half the credit a part of it"
	case "type":
		return "a mention’s type, and a part of its span"
	}
	return arguments
}

func linesInWords(task corpus.Task) string {
	words := task.Words()
	what := "each pair"
	switch kind := task.Kind; {
	case kind.AsksConcepts():
		what = "each concept of a document"
	case !kind.AsksRelations() && format.Name(task.Format) == format.BIO:
		what = "every token, in the order of the download"
	case !kind.AsksRelations():
		what = "each " + words.Mention + " that you find"
	case kind.AsksMentions():
		what = "each " + words.Mention + " that you find, and one for each " + words.Relation
	case task.AnyPair || kind.RelatesConcepts():
		what = "each " + words.Relation + " that you find"
	}
	return "The simplest run has a line for " + what + "."
}

func fieldsInWords(task corpus.Task, line string) []string {
	var rules []string
	if strings.Contains(line, " TAB ") {
		rules = append(rules, "Put a tab between the fields.")
	}
	own := format.Name(task.Format)
	switch {
	case own == format.BIO && !task.Kind.AsksRelations():
		rules = append(rules, "An empty line ends a sentence. IOB1 and BIOES tags are read too.")
	case own == format.SemEval2010 && task.Kind.GivesMentions():
		rules = append(rules, "Write (e2,e1) if the relation runs from the second to the first, and Other for none.")
	case task.Kind.AsksRelations() && task.Directed:
		rules = append(rules, "Name the two in the order in which the "+task.Words().Relation+" runs.")
	}
	if task.Kind.AsksMentions() && task.RunningText {
		rules = append(rules, "Offsets count characters through the whole document, and exclude the end.")
	}
	if task.MultiLabel {
		rules = append(rules, "A second label is a second line.")
	}
	if task.Novelty {
		rules = append(rules, "A line may end in one more field, Novel or No.")
	}
	return rules
}
