package cli

import (
	"fmt"
	"io"

	"github.com/ddiboard/ddiboard/server/contest"
)

func printRunHeading(w io.Writer, run *contest.RunView) {
	fmt.Fprintf(w, "Run %d of %s, in phase %s of %s: %s\n", run.ID, terminalText(run.Team), run.Phase, run.Task,
		terminalText(tagged(run.Name, append(stateTags(run), declarationTags(run.OutsideData, run.Pretrained)...))))
	if run.PaperURL != "" {
		fmt.Fprintln(w, "Paper:", terminalText(run.PaperURL))
	}
	if run.CodeURL != "" {
		fmt.Fprintln(w, "Code:", terminalText(run.CodeURL))
	}
}

// printFeedback prints a run's score, or why there is none.
func printFeedback(w io.Writer, run *contest.RunView) {
	fmt.Fprintln(w)
	printHeldBack(w, run.Note, run.Portion)
	if run.Score != nil {
		printScore(w, *run.Score)
	} else {
		printNotices(w, run.Notices)
	}
	if run.Reading != nil {
		printReading(w, run.Reading.Layout, run.Reading.Prediction)
	}
}

func printHeldBack(w io.Writer, note string, portion contest.Portion) {
	if note != "" {
		fmt.Fprintln(w, note)
	}
	if portion == contest.Rest {
		fmt.Fprintln(w, "Scores are on the documents outside the public share.")
	}
}

func stateTags(run *contest.RunView) []string {
	tags := lateTags(run.Late)
	switch {
	case run.Counted:
		return append(tags, "counts")
	case run.Reason != "":
		return append(tags, string(run.State)+": "+run.Reason)
	case run.State != contest.RunScored:
		return append(tags, string(run.State))
	}
	return tags
}

func lateTags(late contest.Lateness) []string {
	if late == 0 {
		return nil
	}
	return []string{late.InWords() + " late"}
}

func declarationTags(outsideData, pretrained string) (tags []string) {
	if outsideData != "" {
		tags = append(tags, "outside data: "+outsideData)
	}
	if pretrained != "" {
		tags = append(tags, "pretrained: "+pretrained)
	}
	return tags
}

func allowanceText(a contest.Allowance) string {
	var text string
	switch {
	case !a.Open:
		return "not open"
	case a.RunsLeft == nil:
		text = "no limit on runs"
	case *a.RunsLeft == 1:
		text = "1 run left"
	default:
		text = fmt.Sprintf("%d runs left", *a.RunsLeft)
	}
	if a.RunsForOthers > 0 {
		const words = " for you (the team has %d more, but your earlier team's runs count against you)"
		text += fmt.Sprintf(words, a.RunsForOthers)
	}
	if a.Renews != nil {
		text += ", more at " + timeText(*a.Renews)
	}
	if a.Late {
		text += "; closed " + timeText(*a.Closes)
	} else if a.Closes != nil {
		text += "; closes " + timeText(*a.Closes)
	}
	if a.LateUntil != nil {
		text += "; takes late runs until " + timeText(*a.LateUntil)
	}
	return text
}
