package taskfile

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// Files are an organizer's own corpus, yet to be read. Dev and Test may be empty.
type Files struct {
	Train, Dev, Test importer.Source
	// AcceptLoss lets the import go on although some relations cannot be kept as they are.
	AcceptLoss bool
}

// FilesBeside finds the definition's paths, which are relative to its task file.
func (d *Definition) FilesBeside(taskFile string) Files {
	find := func(paths []string) (source importer.Source) {
		for _, path := range paths {
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(taskFile), path)
			}
			source.Paths = append(source.Paths, path)
		}
		return source
	}
	return Files{Train: find(d.Corpus.Train), Dev: find(d.Corpus.Dev), Test: find(d.Corpus.Test)}
}

// Loaded is what a definition makes of its corpus.
type Loaded struct {
	Task corpus.Task
	*corpus.Corpus
	// Audit is nil for a built-in corpus.
	Audit *importer.Audit
}

// Opened is Loaded with splits that need not be in memory.
type Opened struct {
	Task corpus.Task
	corpus.Views
	Audit *importer.Audit
}

// A BuiltinLoader gives the splits of a built-in corpus.
type BuiltinLoader func(builtin.Task) (*corpus.Corpus, error)

// Load is Open for a caller that wants the whole corpus in memory.
func (d *Definition) Load(files Files, loadBuiltin BuiltinLoader) (Loaded, error) {
	opened, err := d.Open(files, loadBuiltin)
	return Loaded{Task: opened.Task, Corpus: opened.Load(), Audit: opened.Audit}, err
}

// Open reads the definition's corpus: a built-in one through loadBuiltin, and else the files.
// Beside an error, the result has the audit of files that were refused.
func (d *Definition) Open(files Files, loadBuiltin BuiltinLoader) (opened Opened, err error) {
	if d.Corpus.Builtin != "" {
		opened, err = d.loadBuiltin(loadBuiltin)
	} else {
		opened, err = d.importFiles(files)
	}
	if err != nil {
		return opened, err
	}
	opened.Task = d.Settle(opened.Task)
	return opened, contest.AsInvalid(scoring.CheckRankBy(opened.Task))
}

// Settle gives a task what the definition says of it whatever its files hold: its name, credit and ranking.
func (d *Definition) Settle(task corpus.Task) corpus.Task {
	task.Name = d.Slug
	task.RankBy = d.RankBy
	task.Credit = d.Credit
	if source, err := contest.BuiltinFor(d.Corpus.Builtin, d.Kind); err == nil {
		task.Credit = strings.TrimSpace(source.Credit + " " + d.Credit)
	}
	return task
}

func (d *Definition) importFiles(files Files) (Opened, error) {
	imported, task, audit, err := importer.ImportViews(files.Train, files.Test, importer.Options{
		Kind: d.Kind, Dev: files.Dev, None: d.None, Labels: d.Labels,
		Directed: d.Directed, MultiLabel: d.MultiLabel, GiveMentions: d.GiveMentions, AcceptLoss: files.AcceptLoss,
	})
	return Opened{Task: task, Views: imported, Audit: audit}, contest.AsInvalid(err)
}

func (d *Definition) loadBuiltin(load BuiltinLoader) (Opened, error) {
	source, err := contest.BuiltinFor(d.Corpus.Builtin, d.Kind)
	if err != nil {
		return Opened{}, err
	}
	splits, err := load(source)
	if err != nil {
		return Opened{}, err
	}
	task := source.Task
	if d.Kind.AsksMentions() && d.Kind.AsksRelations() {
		// The corpus's oddities are its authors', and no organizer can mend them.
		splits, task, _, err = importer.Recast(splits, task, importer.Options{Kind: d.Kind, AcceptLoss: true})
		if err != nil {
			return Opened{Task: task}, contest.AsInvalid(err)
		}
		return Opened{Task: task, Views: splits.Views()}, nil
	}
	// The other kinds ask for a part of the gold as it is.
	if d.Kind != task.Kind {
		task.Kind, task.Types = d.Kind, nil
		if !d.Kind.AsksRelations() {
			task.Types = slices.Sorted(maps.Keys(splits.Train.Stats().ByMentionType))
		}
	}
	return Opened{Task: task, Views: splits.Views()}, nil
}
