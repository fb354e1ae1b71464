package training

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/training/process"
)

// An Attempt is one job's turn at one training. It ends in Finish, Fail or
// Release, each of which returns store.ErrClaimLost if the turn was taken away.
type Attempt struct {
	store.Claim
	Task, Baseline string
	// GivesWay says that it is slow and keeps checkpoints, so that it may be stopped for a quick one.
	GivesWay bool

	service *Service
	goldID  int64
}

// Begin starts a waiting training. It returns nil unless this is its job.
func (s *Service) Begin(ctx context.Context, trainingID, jobID int64) (attempt *Attempt, err error) {
	err = s.state.Write(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) error {
		training, err := tx.Training(trainingID)
		if training == nil || training.JobID != jobID || training.State != store.TrainingWaiting {
			return err
		}
		attempt = &Attempt{
			Claim:    s.state.Store.Claim(trainingID, jobID),
			Task:     req.TaskByTrain(training.GoldID).Slug,
			Baseline: training.Baseline,
			GivesWay: training.Slow && !training.NeedsEncoder,
			service:  s,
			goldID:   training.GoldID,
		}
		training.State = store.TrainingRunning
		return tx.SaveTraining(training)
	})
	return attempt, err
}

func (a *Attempt) read(ctx context.Context) (*state.Request, *contest.Task, error) {
	req, err := a.service.state.Read(ctx, contest.Operator)
	if err != nil {
		return nil, nil, err
	}
	t := req.TaskByTrain(a.goldID)
	if t == nil {
		return nil, nil, store.ErrClaimLost
	}
	return req, t, nil
}

// Finish trains the baseline in a process of its own, and stores its model, its report and
// its scored run together, in place of any earlier ones. Encoder and progress may be nil.
// The model of a baseline that needs an encoder is too large to store.
func (a *Attempt) Finish(ctx context.Context, threads int, encoder *Encoder, progress func(model.Progress)) error {
	ctx = state.Patient(ctx)
	if progress == nil {
		progress = func(model.Progress) {}
	}
	req, t, err := a.read(ctx)
	if err != nil {
		return err
	}
	b := a.service.baseline(a.Baseline)
	if b == nil {
		const problem = "the ddiboard that took the job has no baseline %q: run the same version everywhere"
		return fmt.Errorf(problem, a.Baseline)
	}
	if encoder == nil {
		encoder = &Encoder{}
	}
	room := process.Memory{Limit: memory.Limit(), Need: need(b, t, encoder), Budget: a.service.state.Memory}
	if err := room.Check(); err != nil {
		return err
	}
	if err := room.AwaitRoom(ctx, func() { progress(model.Progress{Stage: "Waiting for memory"}) }); err != nil {
		return err
	}
	child, err := process.Start(ctx, process.Job{
		Baseline: b, Task: t.Spec, Threads: threads, Memory: room, Progress: progress, Checkpoint: a.Claim,
		Encoder: encoder.nameOrFolder,
	})
	if err != nil {
		return err
	}
	defer child.Close()
	if err := child.Train(documents(req, a.goldID), documents(req, t.Gold(corpus.Dev).ID)); err != nil {
		return err
	}
	for err = scores.ErrTaskChanged; errors.Is(err, scores.ErrTaskChanged); {
		err = a.submit(ctx, child)
	}
	return err
}

func documents(req *state.Request, goldID int64) process.Documents {
	return func(yield func(process.Document, error) bool) {
		for stored, err := range req.DB.Documents(goldID) {
			if !yield(process.Document{Document: stored.Document, Relations: stored.Relations}, err) {
				return
			}
		}
	}
}

// need estimates the bytes that a training's process takes.
func need(b model.Baseline, t *contest.Task, encoder *Encoder) int64 {
	counts := func(split string) corpus.Counts {
		if gold := t.Gold(split); gold != nil {
			return gold.Stats.Counts
		}
		return corpus.Counts{}
	}
	return b.Describe().Need(t.Spec, counts(corpus.Train), counts(corpus.Dev), counts(corpus.Test), encoder.weights)
}

// submit has the test split answered as it now stands, and the file read and scored as a team's is.
func (a *Attempt) submit(ctx context.Context, child *process.Process) error {
	req, t, err := a.read(ctx)
	if err != nil {
		return err
	}
	test := t.Gold(corpus.Test)
	if test == nil {
		return errors.New(contest.MissingCorpus(t))
	}
	var run tempfile.Buffer
	defer run.Close()
	if err := child.Answer(documents(req, test.ID), &run); err != nil {
		return err
	}
	file, err := run.Take()
	if err != nil {
		return err
	}
	scored, err := a.service.scores.ScoreFile(req, t, nil, file, "")
	if refused, ok := errors.AsType[*contest.Error](err); ok && refused.Refusal != nil {
		return fmt.Errorf("its run was refused: %s", refused.Refusal.Problems[0])
	} else if err != nil {
		return err
	}
	defer scored.Close()
	return child.Model(func(encoded []byte) error { return a.save(ctx, scored, encoded) })
}

// save ends the training with its run and its model file.
func (a *Attempt) save(ctx context.Context, scored *scores.ScoredFile, encoded []byte) error {
	header, _, err := model.Decode(encoded)
	if err != nil {
		return err
	}
	return a.end(ctx, func(req *state.Request, tx *store.Tx, training *store.Training) error {
		t := req.TaskByTrain(a.goldID)
		run := contest.Run{
			Baseline: a.Baseline, Name: a.Baseline, Description: a.service.baseline(a.Baseline).Describe().Summary,
			FileName: a.Task + "-" + a.Baseline + scoring.RunExtension(t.Spec), CreatedAt: req.Now,
		}
		if training.RunID != nil {
			if run.Succession, err = tx.ReplaceRun(*training.RunID, t.PublishedPhaseIDs()); err != nil {
				return err
			}
		}
		runID, err := scored.Add(tx, t, nil, run)
		if err != nil {
			return err
		}
		if !training.NeedsEncoder {
			if err := tx.SaveModel(&store.Model{TrainingID: training.ID, Data: encoded}); err != nil {
				return err
			}
		}
		if err := tx.DeleteCheckpoint(training.ID); err != nil {
			return err
		}
		training.State = store.TrainingDone
		training.RunID = &runID
		training.Report = header.Report
		training.Progress = model.Progress{}
		return tx.SaveTraining(training)
	})
}

// Fail ends the training, and keeps the cause for the organizers. One that only had to give way
// to the server's own work is queued again, unless it has often done so with no new checkpoint.
func (a *Attempt) Fail(ctx context.Context, cause error) error {
	// PostgreSQL stores neither NUL nor broken UTF-8.
	text := strings.ReplaceAll(strings.ToValidUTF8(fmt.Sprintf("%.2000s", cause), ""), "\x00", "")
	shortage, _ := errors.AsType[*process.Shortage](cause)
	return a.end(ctx, func(_ *state.Request, tx *store.Tx, training *store.Training) error {
		if shortage != nil && shortage.Reason == process.Crowded && training.Deaths+1 < maxDeaths {
			training.Deaths++
			return a.service.queue(tx, training)
		}
		return fail(tx, training, text)
	})
}

// Release puts the training back in the queue, to go on from its checkpoint.
func (a *Attempt) Release(ctx context.Context) error {
	return a.end(ctx, func(_ *state.Request, tx *store.Tx, training *store.Training) error {
		return a.service.queue(tx, training)
	})
}

func (a *Attempt) end(ctx context.Context, do func(*state.Request, *store.Tx, *store.Training) error) error {
	return a.service.state.Write(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) error {
		training, err := a.Training(tx)
		if err != nil {
			return err
		}
		return do(req, tx, training)
	})
}
