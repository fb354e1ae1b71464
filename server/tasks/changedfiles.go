package tasks

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file judges files that may or may not be those of a task's corpus.

// planSameReading is for files that are to be read as the task's were.
func planSameReading(
	req *state.Request, old *contest.Task, d *taskfile.Definition, files *CorpusFiles, digest string,
) (corpusPlan, error) {
	runs, err := req.DB.CountRunsInTask(old.ID)
	if err != nil {
		return corpusPlan{}, err
	}
	if files.Reimport && runs == 0 {
		return planImport(req, old, d, files, digest)
	}
	kept := corpusPlan{digest: digest}
	if files.Reimport {
		kept.why = "The task has runs, so it keeps the corpus that it made of these files."
	}
	if files.Keep || digest == old.FilesDigest {
		return kept, nil
	}
	imported, refusal := d.Open(files.Files, nil)
	training, test := importer.Unsure, importer.Unsure
	if refusal == nil {
		if training, test, err = compareCorpus(req, old, imported); err != nil {
			return corpusPlan{}, err
		}
	}
	likeness := min(training, test)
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
		if training == importer.Same && requireTestReplaceable(req, old) == nil {
			plan, err := planTest(req, old, files)
			plan.digest = digest
			return plan, err
		}
		const text = "These files do not give the corpus that task %s has, and it has runs, " +
			"so its corpus cannot change. To mend the test split, correct its gold. To change only the settings, " +
			"leave the files out of the form, or give task apply --keep-corpus."
		return corpusPlan{}, contest.Errorf(contest.Conflict, text, old.Slug)
	case importFiles:
	}
	if refusal != nil {
		return corpusPlan{audit: imported.Audit, spec: imported.Task}, refusal
	}
	return planLoaded(req, old, d, imported, digest)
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

// compareCorpus says how like the task's an import's train and dev are, and its test split.
func compareCorpus(
	req *state.Request, t *contest.Task, imported taskfile.Opened,
) (training, test importer.Likeness, err error) {
	stored, err := storedTraining(req, t)
	if err != nil {
		return 0, 0, err
	}
	if err := watcherOf(req.Ctx).Tell("Comparing the files with the stored corpus", 0, 0); err != nil {
		return 0, 0, err
	}
	training = importer.Compare(stored.Training(), imported.Training())
	if len(t.Origin.Dev) > 0 {
		training = min(training, importer.Compare(stored.Dev, imported.Dev))
	}
	test, err = compareTest(req, t, imported.Test)
	if imported.Audit.Count(importer.MultiLabel) > 0 {
		// Which label a pair keeps is the importer's choice.
		return max(training, importer.Unsure), max(test, importer.Unsure), err
	}
	return training, test, err
}

// compareTest takes any version of the test gold. The split is nil only for a task that has none.
func compareTest(req *state.Request, t *contest.Task, imported corpus.View) (importer.Likeness, error) {
	if imported == nil {
		return importer.Same, nil
	}
	likeness := importer.Edited
	for _, gold := range t.Golds {
		if gold.Split != corpus.Test {
			continue
		}
		split, err := readGold(req, gold)
		if err != nil {
			return 0, err
		}
		likeness = max(likeness, importer.Compare(split, imported))
	}
	return likeness, nil
}
