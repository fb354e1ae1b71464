package tasks

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file alone decides whether a task keeps its corpus. It goes by the files'
// digest where it can, since another version of the importer reads them differently.

// CorpusFiles are an organizer's own corpus, yet to be read.
type CorpusFiles struct {
	Train, Test importer.Source
	// AcceptLoss is the import's option.
	AcceptLoss bool
	// Reimport reads the files even if they are unchanged, unless the task has runs.
	Reimport bool
	// Keep takes the organizer's word that the stored corpus stands for these files.
	Keep bool
}

// A corpusPlan is what an edit does with a task's corpus.
type corpusPlan struct {
	// storedID is the corpusID of the task that was planned for.
	storedID int64
	// packed is the new corpus. Nil keeps the stored one.
	packed *packedCorpus
	// digest is the task's FilesDigest from here on.
	digest string
	// why explains a kept corpus that the organizer may not expect.
	why   string
	audit *importer.Audit
}

// corpusID changes when the corpus of the task, which may be nil, is replaced.
func corpusID(t *contest.Task) int64 {
	if t == nil || !t.Ready() {
		return 0
	}
	return t.Gold(corpus.Train).ID
}

// readsAs reports whether a definition would read files as the task, which may be nil, read its own.
func readsAs(t *contest.Task, d *taskfile.Definition) bool {
	return t != nil && t.Origin.Builtin == d.Corpus.Builtin && t.Kind == d.Kind &&
		slices.Equal(t.NoneLabels, d.None) && slices.Equal(t.Labels, d.Labels)
}

// namesCorpus reports whether a definition names the very corpus that the task, which may be nil, has.
func namesCorpus(t *contest.Task, d *taskfile.Definition) bool {
	return readsAs(t, d) && t.Origin == contest.Origin(d.Corpus)
}

// holdsCorpus reports whether the task has, or once had, exactly these splits.
func holdsCorpus(t *contest.Task, packed *packedCorpus) bool {
	for _, wanted := range packed.golds {
		if !slices.ContainsFunc(t.Golds, func(g *contest.Gold) bool { return g.Digest == wanted.Digest }) {
			return false
		}
	}
	return t.Kind == packed.spec.Kind
}

func (s *Service) planCorpus(req *state.Request, edit Edit) (plan corpusPlan, err error) {
	d := edit.Definition
	old := req.TaskBySlug(d.Slug)
	switch {
	case d.Corpus.Builtin == "" && edit.Files != nil:
		plan, err = planFiles(req, old, d, edit.Files)
	case d.Corpus.Builtin == "" && edit.Corpus != nil:
		plan, err = planLoaded(old, d, edit.Corpus)
	case namesCorpus(old, d):
		plan.digest = old.FilesDigest
	case d.Corpus.Builtin != "":
		plan, err = s.planBuiltin(req, old, d)
	default:
		err = needsFiles(req, old)
	}
	plan.storedID = corpusID(old)
	return plan, err
}

func needsFiles(req *state.Request, old *contest.Task) error {
	if old == nil {
		return contest.Errorf(contest.Invalid, "The task needs its corpus: give the train and test files.")
	}
	if err := requireReplaceable(req, old); err != nil {
		return err
	}
	const problem = "Another corpus, kind, none or labels needs a new import: give the train and test files."
	return contest.Errorf(contest.Invalid, problem)
}

func (s *Service) planBuiltin(req *state.Request, old *contest.Task, d *taskfile.Definition) (corpusPlan, error) {
	loaded, err := s.builtinCorpus(req, d.Corpus.Builtin, d.Kind)
	if err != nil {
		return corpusPlan{}, err
	}
	return planLoaded(old, d, loaded)
}

// planLoaded replaces the task's corpus, unless that would change nothing.
func planLoaded(old *contest.Task, d *taskfile.Definition, loaded *Corpus) (corpusPlan, error) {
	packed, err := packCorpus(loaded.Task, loaded.Corpus)
	if err != nil {
		return corpusPlan{}, err
	}
	if old != nil && holdsCorpus(old, packed) &&
		slices.Equal(old.NoneLabels, d.None) && slices.Equal(old.Labels, d.Labels) {
		return corpusPlan{}, nil
	}
	return corpusPlan{packed: packed}, nil
}

func planFiles(req *state.Request, old *contest.Task, d *taskfile.Definition, files *CorpusFiles) (corpusPlan, error) {
	train, trainErr := files.Train.Digest()
	test, testErr := files.Test.Digest()
	missing := errors.Is(trainErr, fs.ErrNotExist) && errors.Is(testErr, fs.ErrNotExist)
	if missing && namesCorpus(old, d) && !files.Reimport {
		const why = "The corpus's files are not beside the task file, so the task keeps the corpus it has."
		return corpusPlan{digest: old.FilesDigest, why: why}, nil
	}
	if trainErr != nil {
		return corpusPlan{}, contest.AsInvalid(fmt.Errorf("train: %w", trainErr))
	}
	if testErr != nil {
		return corpusPlan{}, contest.AsInvalid(fmt.Errorf("test: %w", testErr))
	}
	digest := auth.Digest(train + test)
	switch {
	case old == nil:
		return planImport(old, d, files, digest)
	case !readsAs(old, d) && files.Keep:
		const problem = "Another corpus, kind, none or labels needs a new import, so the corpus cannot be kept."
		return corpusPlan{}, contest.Errorf(contest.Invalid, problem)
	case !readsAs(old, d):
		if err := requireReplaceable(req, old); err != nil {
			return corpusPlan{}, err
		}
		return planImport(old, d, files, digest)
	}
	return planSameReading(req, old, d, files, digest)
}

// planSameReading is for files that are to be read as the task's were.
func planSameReading(
	req *state.Request, old *contest.Task, d *taskfile.Definition, files *CorpusFiles, digest string,
) (corpusPlan, error) {
	runs, err := req.DB.CountRunsInTask(old.ID)
	if err != nil {
		return corpusPlan{}, err
	}
	if files.Reimport && runs == 0 {
		return planImport(old, d, files, digest)
	}
	kept := corpusPlan{digest: digest}
	if files.Reimport {
		kept.why = "The task has runs, so it keeps the corpus that it made of these files."
	}
	if files.Keep || digest == old.FilesDigest {
		return kept, nil
	}
	imported, audit, refusal := files.read(d)
	likeness := importer.Unsure
	if refusal == nil {
		if likeness, err = compareCorpus(req, old, imported.Corpus, audit); err != nil {
			return corpusPlan{}, err
		}
	}
	switch judgeFiles(likeness, old.FilesDigest != "", namesCorpus(old, d), runs) {
	case keepAndSay:
		kept.why = "The files have changed, but give the same documents, mentions and labels, " +
			"so the task keeps its corpus."
		return kept, nil
	case keepQuietly:
		return kept, nil
	case keepInDoubt:
		// No digest is recorded, so that the doubt is told until the organizer settles it.
		return corpusPlan{why: whyUnsure(refusal, runs)}, nil
	case refuseFiles:
		const text = "These files do not give the corpus that task %s has, and it has runs, " +
			"so its corpus cannot change. To mend the test split, correct its gold. To change only the settings, " +
			"leave the files out of the form, or give task apply --keep-corpus."
		return corpusPlan{}, contest.Errorf(contest.Conflict, text, old.Slug)
	case importFiles:
	}
	if refusal != nil {
		return corpusPlan{audit: audit}, refusal
	}
	return planImported(old, d, imported, audit, digest)
}

// A verdict is what to do with files that are not known to be the task's.
type verdict int

const (
	keepAndSay verdict = iota
	keepQuietly
	keepInDoubt
	refuseFiles
	importFiles
)

// judgeFiles goes by how like the stored corpus the files are. hasDigest says that the task
// knows which files it came from, and samePaths that the definition names them as it did.
func judgeFiles(likeness importer.Likeness, hasDigest, samePaths bool, runs int) verdict {
	switch {
	case likeness == importer.Same && hasDigest:
		return keepAndSay
	case likeness == importer.Same:
		return keepQuietly
	case likeness == importer.Unsure && !hasDigest && samePaths:
		return keepInDoubt
	case runs > 0:
		return refuseFiles
	}
	return importFiles
}

func whyUnsure(refusal error, runs int) string {
	why := "The task keeps its corpus, and any change to the files is ignored. It has no record of its files, and "
	if refusal != nil {
		why += "this version of ddiboard refuses these. " + refusal.Error()
	} else {
		why += "these give other types, mentions, pairs or ids, as they may in another version of ddiboard."
	}
	why += " If they are unchanged, say so once with task apply --keep-corpus."
	if runs > 0 {
		return why + " If the test split needs mending, correct its gold."
	}
	return why + " To import them anew, use --reimport."
}

func planImport(old *contest.Task, d *taskfile.Definition, files *CorpusFiles, digest string) (corpusPlan, error) {
	imported, audit, err := files.read(d)
	if err != nil {
		return corpusPlan{audit: audit}, err
	}
	return planImported(old, d, imported, audit, digest)
}

func planImported(
	old *contest.Task, d *taskfile.Definition, imported *Corpus, audit *importer.Audit, digest string,
) (corpusPlan, error) {
	plan, err := planLoaded(old, d, imported)
	plan.digest, plan.audit = digest, audit
	return plan, err
}

func (f *CorpusFiles) read(d *taskfile.Definition) (*Corpus, *importer.Audit, error) {
	options := importer.Options{Kind: d.Kind, None: d.None, Labels: d.Labels, AcceptLoss: f.AcceptLoss}
	imported, spec, audit, err := importer.Import(f.Train, f.Test, options)
	return &Corpus{Task: spec, Corpus: imported}, audit, contest.AsInvalid(err)
}

// compareCorpus says how like the task's corpus an import is. Any version of the test gold will do.
func compareCorpus(
	req *state.Request, t *contest.Task, imported *corpus.Corpus, audit *importer.Audit,
) (importer.Likeness, error) {
	stored := &corpus.Corpus{}
	test := importer.Edited
	for _, gold := range t.Golds {
		split, err := req.DB.Split(gold.ID)
		if err != nil {
			return 0, err
		}
		switch gold.Split {
		case corpus.Train:
			stored.Train = split
		case corpus.Dev:
			stored.Dev = split
		default:
			test = max(test, importer.Compare(split, imported.Test))
		}
	}
	training := func(c *corpus.Corpus) *corpus.Split { return corpus.Join(corpus.Train, c.Train, c.Dev) }
	likeness := min(test, importer.Compare(training(stored), training(imported)))
	if audit.Count(importer.MultiLabel) > 0 {
		return max(likeness, importer.Unsure), nil // which label a pair keeps is the importer's choice
	}
	return likeness, nil
}

// requireReplaceable refuses a change that needs another corpus, if the task must keep its own.
func requireReplaceable(req *state.Request, t *contest.Task) error {
	if t.IsBuiltin() {
		const problem = "The built-in task %s keeps its corpus and its kind. Give your task another slug."
		return contest.Errorf(contest.Conflict, problem, t.Slug)
	}
	runs, err := req.DB.CountRunsInTask(t.ID)
	if err != nil {
		return err
	}
	if runs > 0 {
		return contest.Errorf(contest.Conflict,
			"Task %s has runs, so its corpus, its kind, none and labels cannot change. "+
				"To mend the test split, correct its gold.", t.Slug)
	}
	return nil
}
