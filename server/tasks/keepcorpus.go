package tasks

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file decides whether a task keeps its corpus. It goes by the files'
// digest where it can, since another version of the importer reads them differently.

// CorpusFiles are an organizer's own corpus, yet to be read.
type CorpusFiles struct {
	// Files may be those of test alone, for a task that has its train and dev.
	taskfile.Files
	// Reimport reads the files even if they are unchanged, unless the task has runs.
	Reimport bool
	// Keep takes the organizer's word that the stored corpus stands for these files.
	Keep bool
}

// A corpusPlan is what an edit does with a task's corpus.
type corpusPlan struct {
	// stored is the corpus that was planned for.
	stored goldIDs
	// imported is the new corpus. Nil keeps the stored one, or all of it but the test split.
	imported *newCorpus
	// test is a new test split for the stored train and dev.
	test *newTest
	// digest is the task's FilesDigest from here on.
	digest string
	// why explains a kept corpus that the organizer may not expect.
	why   string
	audit *importer.Audit
	// spec is the task as which the audited files were read.
	spec corpus.Task
}

// testSplit is the one that the plan brings, alone or in a corpus. It may be nil.
func (p corpusPlan) testSplit() *newTest {
	if p.imported != nil {
		return p.imported.test
	}
	return p.test
}

// golds are those that the plan brings.
func (p corpusPlan) golds() []*newGold {
	switch {
	case p.imported != nil:
		return p.imported.golds()
	case p.test != nil:
		return []*newGold{p.test.gold}
	}
	return nil
}

// goldIDs change when a corpus, or its test split, is replaced. Each is 0 while its split is missing.
type goldIDs struct{ train, test int64 }

// corpusIDs takes a task that may be nil.
func corpusIDs(t *contest.Task) (ids goldIDs) {
	if t == nil || !t.Ready() {
		return ids
	}
	ids.train = t.Gold(corpus.Train).ID
	if !t.AwaitsTest() {
		ids.test = t.Gold(corpus.Test).ID
	}
	return ids
}

// readsAs reports whether a definition would read files as the task, which may be nil, read its own.
// The definition may name a test split that the task lacks.
func readsAs(t *contest.Task, d *taskfile.Definition) bool {
	if t == nil || t.Origin.Builtin != d.Corpus.Builtin {
		return false
	}
	sameDev := (len(t.Origin.Dev) > 0) == (len(d.Corpus.Dev) > 0)
	dropsTest := len(t.Origin.Test) > 0 && len(d.Corpus.Test) == 0
	return sameDev && !dropsTest && sameOptions(t, d) &&
		meansSame(d.Directed, t.Directed, t.Spec.Directed) && meansSame(d.MultiLabel, t.MultiLabel, t.Spec.MultiLabel)
}

func sameOptions(t *contest.Task, d *taskfile.Definition) bool {
	return t.Kind == d.Kind && t.Spec.GiveMentions == d.GiveMentions &&
		slices.Equal(t.NoneLabels, d.None) && slices.Equal(t.Labels, d.Labels)
}

// meansSame reports whether a choice surely has the outcome that an earlier one had. Nil leaves it to the files.
func meansSame(choice, earlier *bool, outcome bool) bool {
	if choice == nil {
		return earlier == nil
	}
	return *choice == outcome
}

// namesCorpus reports whether a definition names the very corpus that the task, which may be nil, has.
func namesCorpus(t *contest.Task, d *taskfile.Definition) bool {
	return readsAs(t, d) && d.Corpus.Equal(taskfile.Origin(t.Origin))
}

// holdsGold reports whether the task has, or once had, exactly this split.
func holdsGold(t *contest.Task, wanted *newGold) bool {
	return slices.ContainsFunc(t.Golds, func(g *contest.Gold) bool { return g.Digest == wanted.Digest })
}

// holdsCorpus reports whether the task has, or once had, exactly these splits, and asks the same of them.
func holdsCorpus(t *contest.Task, imported *newCorpus) bool {
	for _, wanted := range imported.golds() {
		if !holdsGold(t, wanted) {
			return false
		}
	}
	return t.AwaitsTest() == (imported.test == nil) &&
		t.Spec.Directed == imported.spec.Directed && t.Spec.MultiLabel == imported.spec.MultiLabel
}

func (s *Service) planCorpus(req *state.Request, edit Edit) (plan corpusPlan, err error) {
	d := edit.Definition
	old := req.TaskBySlug(d.Slug)
	hasFiles := d.Corpus.Builtin == "" && edit.Files != nil
	var files CorpusFiles
	if hasFiles {
		files = *edit.Files
		watch := watcherOf(req.Ctx)
		files.Train.Watch, files.Dev.Watch, files.Test.Watch = watch, watch, watch
	}
	switch {
	case hasFiles && !files.Train.IsEmpty():
		plan, err = planFiles(req, old, d, &files)
	case hasFiles && readsAs(old, d):
		plan, err = planTest(req, old, &files)
	case namesCorpus(old, d):
		plan.digest = old.FilesDigest
	case d.Corpus.Builtin != "":
		plan, err = s.planBuiltin(req, old, d)
	default:
		err = needsFiles(req, old)
	}
	plan.stored = corpusIDs(old)
	return plan, err
}

// planningCost is the memory that planCorpus may take.
func planningCost(req *state.Request, edit Edit) int64 {
	const builtinCorpus = 48 * memory.MiB
	old := req.TaskBySlug(edit.Definition.Slug)
	switch {
	case edit.Definition.Corpus.Builtin != "" && !namesCorpus(old, edit.Definition):
		return builtinCorpus
	case edit.Files == nil:
		return 0
	}
	cost := importCost(edit.Files.Train, edit.Files.Dev, edit.Files.Test)
	if old != nil {
		cost = max(cost, comparisonCost(old.Gold(corpus.Train))+comparisonCost(old.Gold(corpus.Dev)))
	}
	return cost
}

// importOptions are the keys of a task file that only an import can carry out.
const importOptions = "corpus, kind, none, labels, directed, multi_label or give_mentions"

func needsFiles(req *state.Request, old *contest.Task) error {
	if old == nil {
		return contest.Errorf(contest.Invalid, "The task needs its corpus: give at least the train files.")
	}
	if err := requireReplaceable(req, old); err != nil {
		return err
	}
	const problem = "Another %s needs a new import: give the files of every split."
	return contest.Errorf(contest.Invalid, problem, importOptions)
}

func (s *Service) planBuiltin(req *state.Request, old *contest.Task, d *taskfile.Definition) (corpusPlan, error) {
	load := func(source builtin.Task) (*corpus.Corpus, error) { return s.builtinCorpus(req, source) }
	loaded, err := d.Open(taskfile.Files{}, load)
	if err != nil {
		return corpusPlan{}, err
	}
	return planLoaded(req, old, d, loaded, "")
}

// planLoaded replaces the task's corpus, unless that would change nothing.
func planLoaded(
	req *state.Request, old *contest.Task, d *taskfile.Definition, loaded taskfile.Opened, digest string,
) (corpusPlan, error) {
	imported, err := describeCorpus(req.Ctx, loaded.Task, loaded.Views)
	if err != nil {
		return corpusPlan{}, err
	}
	plan := corpusPlan{digest: digest, audit: loaded.Audit, spec: loaded.Task}
	if old == nil || !holdsCorpus(old, imported) || !sameOptions(old, d) {
		plan.imported = imported
	}
	return plan, nil
}

// digest identifies the files of all the splits. With its error, allMissing says that no split's are there.
func (f *CorpusFiles) digest() (digest string, allMissing bool, err error) {
	allMissing = true
	sources := map[string]importer.Source{corpus.Train: f.Train, corpus.Dev: f.Dev, corpus.Test: f.Test}
	digests := map[string]string{}
	for _, name := range []string{corpus.Test, corpus.Dev, corpus.Train} {
		if sources[name].IsEmpty() {
			continue
		}
		own, problem := sources[name].Digest()
		digests[name] = own
		allMissing = allMissing && errors.Is(problem, fs.ErrNotExist)
		if problem != nil {
			err = contest.AsInvalid(fmt.Errorf("%s: %w", name, problem))
		}
	}
	// Stored digests are of train and test alone.
	all := digests[corpus.Train] + digests[corpus.Test]
	if !f.Dev.IsEmpty() {
		all += " dev " + digests[corpus.Dev]
	}
	return auth.Digest(all), allMissing, err
}

// FilesNotBeside is why a task keeps its corpus when an exported task file is applied.
const FilesNotBeside = "The corpus's files are not beside the task file, so the task keeps the corpus it has."

func planFiles(req *state.Request, old *contest.Task, d *taskfile.Definition, files *CorpusFiles) (corpusPlan, error) {
	if readsAs(old, d) && old.AwaitsTest() && !files.Test.IsEmpty() {
		return planWithTest(req, old, d, files)
	}
	digest, missing, err := files.digest()
	if missing && namesCorpus(old, d) && !files.Reimport {
		return corpusPlan{digest: old.FilesDigest, why: FilesNotBeside}, nil
	}
	switch {
	case err != nil:
		return corpusPlan{}, err
	case old == nil:
		return planImport(req, old, d, files, digest)
	case !readsAs(old, d) && files.Keep:
		const problem = "Another %s needs a new import, so the corpus cannot be kept."
		return corpusPlan{}, contest.Errorf(contest.Invalid, problem, importOptions)
	case !readsAs(old, d):
		if err := requireReplaceable(req, old); err != nil {
			return corpusPlan{}, err
		}
		return planImport(req, old, d, files, digest)
	}
	return planSameReading(req, old, d, files, digest)
}

// planWithTest is for files that bring the test split which a task lacks. The others are judged as if they came alone.
func planWithTest(
	req *state.Request, old *contest.Task, d *taskfile.Definition, files *CorpusFiles,
) (corpusPlan, error) {
	earlier, training := *d, *files
	earlier.Corpus.Test, training.Test = nil, importer.Source{}
	kept, err := planFiles(req, old, &earlier, &training)
	if err != nil {
		return kept, err
	}
	digest, _, unreadable := files.digest()
	if kept.imported != nil {
		return planImport(req, old, d, files, digest)
	}
	plan, err := planTest(req, old, files)
	if unreadable == nil && kept.digest != "" {
		plan.digest = digest
	}
	return plan, err
}

func planImport(
	req *state.Request, old *contest.Task, d *taskfile.Definition, files *CorpusFiles, digest string,
) (corpusPlan, error) {
	imported, err := d.Open(files.Files, nil)
	if err != nil {
		return corpusPlan{audit: imported.Audit, spec: imported.Task}, err
	}
	return planLoaded(req, old, d, imported, digest)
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
			"Task %s has runs, so its corpus, its kind, none and labels cannot change, "+
				"nor can directed, multi_label and give_mentions. To mend the test split, correct its gold.", t.Slug)
	}
	return nil
}
