package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

type corpusAudit struct {
	taskFlags
	train, test  importer.Source
	kind         string
	none, labels []string
	asJSON       bool
}

type auditReport struct {
	Kind  corpus.Kind `json:"kind"`
	Types []string    `json:"types,omitempty"`
	// Splits are absent if the findings stop the import.
	Splits []splitStats `json:"splits,omitempty"`
	*importer.Audit
}

func newCorpusAuditCommand() *cobra.Command {
	var audit corpusAudit
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Find what is amiss in a corpus",
		Long: "Find what is amiss in a corpus: offsets that miss their text, duplicate ids, test text that is\n" +
			"also in train, and relations that a task cannot hold. With --task-file, or --train and --test, it\n" +
			"reads your own corpus exactly as an import would, and fails if the import would.",
		Example: "  ddiboard corpus audit --task ddi2013\n  ddiboard corpus audit --task-file chemprot.yaml\n" +
			"  ddiboard corpus audit --train corpus/train --test test.zip",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return audit.run(cmd) },
	}
	audit.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&audit.train.Paths, "train", nil,
		"`path` of your training data: a folder, zip or file; may be repeated")
	flags.StringArrayVar(&audit.test.Paths, "test", nil, "`path` of your test data, with its gold; may be repeated")
	flags.StringVar(&audit.kind, "kind", "",
		"the kind of task, as in a task file (default: the most that the annotations allow)")
	flags.StringSliceVar(&audit.none, "none", nil, "further `labels` that mean no relation, with commas between them")
	flags.StringSliceVar(&audit.labels, "labels", nil,
		"the `types` that count, with commas between them (default: all)")
	flags.BoolVar(&audit.asJSON, "json", false, "print JSON")
	cmd.MarkFlagsRequiredTogether("train", "test")
	for _, inFile := range []string{"train", "kind", "none", "labels"} {
		cmd.MarkFlagsMutuallyExclusive("task-file", inFile)
	}
	return cmd
}

func (a *corpusAudit) run(cmd *cobra.Command) error {
	c, task, audit, err := a.load(cmd)
	if audit == nil {
		return err
	}
	report := auditReport{Kind: task.Kind, Types: task.Types, Audit: audit}
	if c != nil {
		report.Splits = countSplits(importer.DownloadOf(c, task))
	}
	switch {
	case a.taskFile != "":
		err = withImportAdvice(err, audit)
	case errors.Is(err, importer.ErrLoss):
		err = fmt.Errorf("%w: pass --accept-loss", importer.ErrLoss)
	case audit.Count(importer.TypeAmbiguous) > 0:
		err = fmt.Errorf("%w: settle the doubtful labels with --none or --labels", importer.ErrBlocked)
	case errors.Is(err, importer.ErrBlocked):
		err = fmt.Errorf("%w: correct the blocking findings", importer.ErrBlocked)
	}
	if a.asJSON {
		return errors.Join(err, printJSON(cmd.OutOrStdout(), report))
	}
	report.print(cmd.OutOrStdout(), task)
	return err
}

func (a *corpusAudit) load(cmd *cobra.Command) (*corpus.Corpus, corpus.Task, *importer.Audit, error) {
	if len(a.train.Paths) > 0 {
		options := importer.Options{Kind: corpus.Kind(a.kind), None: a.none, Labels: a.labels, AcceptLoss: a.acceptLoss}
		return importer.Import(a.train, a.test, options)
	}
	if a.taskFile != "" {
		loaded, err := a.loadTaskFile(cmd)
		if err == nil && loaded.Audit == nil {
			loaded.Audit = importer.AuditCorpus(loaded.Corpus, loaded.Task.Kind)
		}
		return loaded.Corpus, loaded.Task, loaded.Audit, err
	}
	if len(a.none)+len(a.labels) > 0 {
		err := errors.New("--none and --labels are for your own corpus: give --train and --test")
		return nil, corpus.Task{}, nil, err
	}
	if !a.namesTask() {
		err := errors.New("name a task with --task, or your own corpus with --task-file, or --train and --test")
		return nil, corpus.Task{}, nil, err
	}
	all, err := a.everySplit(cmd)
	if err != nil {
		return nil, corpus.Task{}, nil, err
	}
	c := &corpus.Corpus{
		Train: all.Labelled[corpus.Train], Dev: all.Labelled[corpus.Dev], Test: all.Labelled[corpus.Test],
	}
	if c.Train == nil || c.Dev == nil || c.Test == nil {
		return nil, corpus.Task{}, nil, errors.New("an audit needs the train download and a test download with gold")
	}
	return c, all.Task, importer.AuditCorpus(c, all.Task.Kind), nil
}

func (r auditReport) print(w io.Writer, task corpus.Task) {
	fmt.Fprintf(w, "Kind: %s\n", r.Kind)
	if len(r.Types) > 0 {
		fmt.Fprintf(w, "Types: %s\n", strings.Join(r.Types, ", "))
	}
	printFound(w, task, r.Found)
	if r.Splits != nil {
		fmt.Fprintln(w)
		printCorpusStats(w, task, r.Splits)
	}
	if r.GivenAway != nil {
		fmt.Fprintf(w, "\n%s\n", r.Summary())
	}
	if len(r.Findings) == 0 && (r.GivenAway == nil || r.GivenAway.Given == 0) {
		fmt.Fprintln(w, "\nNothing is amiss.")
	}
	printFindings(w, r.Findings)
}

func printFindings(w io.Writer, findings []importer.Finding) {
	for _, finding := range findings {
		fmt.Fprintf(w, "\n%s: in %s, %s: %d\n", finding.Severity, finding.Split, finding.Message, finding.Count)
		for _, example := range finding.Examples {
			fmt.Fprintf(w, "    %s\n", example)
		}
		if more := finding.Count - len(finding.Examples); more > 0 {
			fmt.Fprintf(w, "    and %d more\n", more)
		}
	}
}
