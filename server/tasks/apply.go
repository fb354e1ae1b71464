package tasks

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/admission"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// Settings are what an organizer has decided about a task.
type Settings struct {
	*taskfile.Definition
	// Imported is when the task got its own corpus. It is zero for a built-in one.
	Imported time.Time
}

// Settings returns a task as its task file would have it.
func (s *Service) Settings(ctx context.Context, v contest.Viewer, slug string) (*Settings, error) {
	_, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	return settingsFor(t), nil
}

// An Edit asks that a task match a definition.
type Edit struct {
	Definition *taskfile.Definition
	// Files are those that the definition's paths name. Without them, a task keeps the own corpus that it has.
	Files *CorpusFiles
	// New refuses a task that exists.
	New bool
	// Snapshot gives what the sender's form shows of stored settings. It is nil where there is no form.
	Snapshot func(*Settings) contest.Snapshot
	// RefuseLoss refuses, as Unconfirmed, an edit that would destroy something for good.
	RefuseLoss bool
	// DryRun says what would happen, and stores nothing.
	DryRun bool
}

// Applied says what an edit did.
type Applied struct {
	Created bool `json:"created"`
	// Changes is empty if the task was already as defined.
	Changes []string `json:"changes"`
	// Consequences follow from the changes. A page shows them beforehand.
	Consequences []string `json:"consequences"`
	// Warnings are what the organizer should know about the corpus, and about how the phases affect others.
	Warnings []string `json:"warnings"`
	// Kept, if not empty, says why the task kept its corpus although other files may have been meant.
	Kept string `json:"kept,omitempty"`
	// Audit is that of the import, if there was one.
	Audit *importer.Audit `json:"-"`
	// Spec is the task as which that import read the files.
	Spec corpus.Task `json:"-"`
}

var errDryRun = errors.New("a dry run is rolled back")

// Apply creates a task, or changes it to match its definition. Its result
// is never nil: beside an error, it has the audit of files that were refused.
func (s *Service) Apply(ctx context.Context, v contest.Viewer, edit Edit) (*Applied, error) {
	applied := &Applied{Changes: []string{}, Consequences: []string{}, Warnings: []string{}}
	req, campaign, err := s.state.ReadOrganizedCampaign(ctx, v, edit.Definition.Campaign)
	if err != nil {
		return applied, err
	}
	edit.Definition.Campaign = campaign.Name()
	// The transaction checks again. An import is slow, and its refusal would hide these.
	if err := state.RequireFirstSending(v, req.DB); err != nil {
		return applied, err
	}
	if err := checkEdit(req, edit); err != nil {
		return applied, err
	}
	err = s.carryOut(req, edit, applied)
	if errors.Is(err, errDryRun) {
		return applied, nil
	}
	if err != nil {
		return applied, err
	}
	// The phases may rank on other documents than before.
	if err := s.runs.UpdateScores(ctx, v, edit.Definition.Slug); err != nil {
		return applied, err
	}
	req, t, err := s.state.ReadTask(ctx, v, edit.Definition.Slug)
	if err != nil {
		return applied, err
	}
	applied.Warnings, err = s.organizerWarnings(req, t)
	return applied, err
}

// carryOut reads and stores any new corpus, and only then makes the edit, in one short transaction.
func (s *Service) carryOut(req *state.Request, edit Edit, applied *Applied) error {
	release, err := s.state.Reserve(req.Ctx, planningCost(req, edit))
	if err != nil {
		return err
	}
	defer release()
	plan, err := s.planCorpus(req, edit)
	applied.Audit, applied.Spec, applied.Kept = plan.audit, edit.Definition.Settle(plan.spec), plan.why
	if err != nil {
		return err
	}
	change := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		did, err := applyEdit(req, tx, c, edit, plan, applied)
		if err == nil && edit.DryRun {
			return "", errDryRun
		}
		return did, err
	}
	commit := func() error { return s.state.WriteCampaign(req.Ctx, req.Viewer, edit.Definition.Campaign, change) }
	if edit.DryRun {
		return commit()
	}
	return s.storeGolds(req.Ctx, edit.Definition.Settle(plan.spec), plan.golds(), commit)
}

func checkEdit(req *state.Request, edit Edit) error {
	if files := edit.Files; files != nil {
		if err := requireUploaded(req.Viewer, files.Train, files.Dev, files.Test); err != nil {
			return err
		}
	}
	old := req.TaskBySlug(edit.Definition.Slug)
	if old == nil {
		if err := req.CampaignBySlug(edit.Definition.Campaign).RequireRoomForTask(); err != nil {
			return err
		}
	}
	if old != nil && (edit.New || !req.Organizes(old)) {
		return contest.Errorf(contest.Conflict, "There is already a task %s. Choose another slug.", old.Slug)
	}
	if old != nil && old.Campaign.Name() != edit.Definition.Campaign {
		const problem = "Task %s belongs to the campaign %s, and cannot move. " +
			"Write \"campaign: %[2]s\" to change it, or choose another slug."
		return contest.Errorf(contest.Conflict, problem, old.Slug, old.Campaign.Slug)
	}
	if old != nil && edit.Snapshot != nil {
		if err := req.RequireUnchanged(edit.Snapshot(settingsFor(old))); err != nil {
			return err
		}
	}
	return contest.AsInvalid(edit.Definition.Normalize())
}

func applyEdit(
	req *state.Request, tx *store.Tx, c *contest.Campaign, edit Edit, plan corpusPlan, applied *Applied,
) (did string, err error) {
	if err := checkEdit(req, edit); err != nil {
		return "", err
	}
	old := req.TaskBySlug(edit.Definition.Slug)
	if corpusIDs(old) != plan.stored {
		const problem = "The task's corpus changed a moment ago, so nothing was done. Try again."
		return "", contest.Errorf(contest.Conflict, problem)
	}
	if old == nil {
		applied.Created = true
		old = newTask(req, c)
	}
	d := matchPhases(definitionOf(old), edit.Definition)
	if !applied.Created {
		applied.Changes = differences(definitionOf(old), d)
	}
	if !applied.Created && plan.imported != nil {
		applied.Changes = append(applied.Changes, "the corpus's documents")
	}
	if plan.test != nil && old.AwaitsTest() {
		applied.Changes = append(applied.Changes, "added the test split")
	} else if plan.test != nil {
		applied.Changes = append(applied.Changes, "replaced the test split")
	}
	if !applied.Created && len(applied.Changes) == 0 {
		return "", recordFiles(tx, old, plan.digest)
	}
	if err := checkPhases(req, old, d); err != nil {
		return "", err
	}
	if err := checkPlan(req, old, d, plan); err != nil {
		return "", err
	}
	if err := refuseReopening(req, old, d, plan); err != nil {
		return "", err
	}
	foreseen, err := forecastEdit(req, old, d, plan)
	if err != nil {
		return "", err
	}
	if err := storeEdit(req, tx, old, d, plan, edit.DryRun); err != nil {
		return "", err
	}
	if applied.Consequences, err = foreseen.confirm(tx, edit); err != nil {
		return "", err
	}
	if applied.Created {
		return "Created task " + d.Slug, nil
	}
	if err := mail.TellDeadlines(req, tx, old, movedDeadlines(old, d)); err != nil {
		return "", err
	}
	kept, err := keepTeamsIn(req, tx, old, d)
	if kept != "" {
		applied.Changes = append(applied.Changes, kept)
	}
	return fmt.Sprintf("Changed task %s: %s", d.Slug, strings.Join(applied.Changes, "; ")), err
}

// newTask is a task of this campaign that has yet to be defined and stored.
func newTask(req *state.Request, c *contest.Campaign) *contest.Task {
	record := contest.TaskRecord{CampaignID: c.ID, Code: admission.NewCode(), CreatedAt: req.Now}
	return &contest.Task{TaskRecord: record, Campaign: c}
}

// checkPlan refuses what the runs that have come in by now rule out.
func checkPlan(req *state.Request, old *contest.Task, d *taskfile.Definition, plan corpusPlan) error {
	switch {
	case old.ID == 0:
		return nil
	case plan.imported != nil:
		return requireReplaceable(req, old)
	case plan.test != nil:
		if err := requireTestReplaceable(req, old); err != nil {
			return err
		}
	}
	return checkRanking(req, old, d)
}

// recordFiles notes which files a corpus that was kept stands for.
func recordFiles(tx *store.Tx, t *contest.Task, digest string) error {
	if t.FilesDigest == digest {
		return nil
	}
	row := t.TaskRecord
	row.FilesDigest = digest
	return tx.SaveTask(&row)
}

// storeEdit leaves the golds alone in a dry run, which has staged none.
func storeEdit(
	req *state.Request, tx *store.Tx, old *contest.Task, d *taskfile.Definition, plan corpusPlan, dryRun bool,
) error {
	t := *old
	t.FilesDigest = plan.digest
	switch {
	case plan.imported != nil:
		t.Spec = plan.imported.spec
		takeTest(&t, plan.imported.test)
	case plan.test != nil:
		takeTest(&t, plan.test)
	}
	if dryRun {
		return define(req, tx, &t, d)
	}
	if err := clearGolds(tx, old, d, plan); err != nil {
		return err
	}
	if err := define(req, tx, &t, d); err != nil {
		return err
	}
	if err := addFirstGolds(req, tx, t.ID, plan.golds()...); err != nil || len(plan.golds()) == 0 {
		return err
	}
	return state.RequireStorage(tx, t.Campaign, "This corpus")
}

// clearGolds removes the golds that an edit replaces, and the scores that it makes wrong.
func clearGolds(tx *store.Tx, old *contest.Task, d *taskfile.Definition, plan corpusPlan) error {
	if plan.imported != nil {
		return removeCorpus(tx, old)
	}
	kept := old.Golds
	if plan.test != nil {
		kept = []*contest.Gold{old.Gold(corpus.Train), old.Gold(corpus.Dev)}
		if err := removeTest(tx, old); err != nil {
			return err
		}
	}
	switch {
	case changesRanking(old, d):
		return forgetScores(tx, old, kept...)
	case plan.test != nil && !old.AwaitsTest():
		return forgetScores(tx, old, old.Gold(corpus.Train)) // the baselines must answer the new split
	}
	return nil
}

// define stores a definition, whose phases have been matched, in t, which is a private copy.
func define(req *state.Request, tx *store.Tx, t *contest.Task, d *taskfile.Definition) error {
	t.Slug, t.Title, t.Description, t.Kind = d.Slug, d.Title, d.Description, d.Kind
	t.Origin, t.NoneLabels, t.Labels = contest.Origin(d.Corpus), d.None, d.Labels
	t.Directed, t.MultiLabel, t.Credit, t.Published = d.Directed, d.MultiLabel, d.Credit, d.Published
	t.Spec = d.Settle(t.Spec)
	t.Draft, t.Registration, t.Terms = d.Draft, d.Registration, d.Terms
	if err := tx.SaveTask(&t.TaskRecord); err != nil {
		return err
	}
	return definePhases(req, tx, t, d)
}

// Delete removes an organizer's task in which no team has a run.
func (s *Service) Delete(ctx context.Context, v contest.Viewer, slug string) error {
	err := s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		runs, err := tx.CountRunsInTask(t.ID)
		if err != nil {
			return "", err
		}
		if runs > 0 || t.IsBuiltin() {
			const problem = "A built-in task, or one with runs, cannot be deleted. Make it a draft to hide it."
			return "", contest.Errorf(contest.Conflict, problem)
		}
		if err := tx.DeleteTask(t.ID); err != nil {
			return "", err
		}
		sequence, err := req.SettleSequence(tx, t.Campaign)
		if err != nil {
			return "", err
		}
		forGood := fmt.Sprintf("Task %s will be deleted for good, with its corpus.", t.Slug)
		return "Deleted task " + t.Slug, req.RequireConfirmedBeyond(forGood, sequence.Consequences...)
	})
	if err == nil {
		s.sweepGolds(context.WithoutCancel(ctx))
	}
	return err
}
