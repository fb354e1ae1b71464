package training

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// An Attempt is one job's turn at one training. It ends in Finish, Fail or
// Release, each of which returns store.ErrClaimLost if the turn was taken away.
type Attempt struct {
	store.Claim
	Task, Baseline string
	Slow           bool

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
			Slow:     training.Slow,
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

// Finish trains the baseline, and stores its model, its report and its scored run together,
// in place of any earlier ones.
func (a *Attempt) Finish(ctx context.Context, threads int, progress func(model.Progress)) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a baseline panicked", "task", a.Task, "baseline", a.Baseline, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	opts := model.Options{Seed: model.DefaultSeed, Threads: threads, Progress: progress, Checkpoint: a.Claim}
	trained, err := a.train(ctx, opts)
	if err != nil {
		return err
	}
	for err = scores.ErrTaskChanged; errors.Is(err, scores.ErrTaskChanged); {
		err = a.submit(ctx, trained, opts)
	}
	return err
}

func (a *Attempt) train(ctx context.Context, opts model.Options) (*baselines.Trained, error) {
	req, t, err := a.read(ctx)
	if err != nil {
		return nil, err
	}
	b := a.service.baseline(a.Baseline)
	if b == nil {
		const problem = "the ddiboard that took the job has no baseline %q: run the same version everywhere"
		return nil, fmt.Errorf(problem, a.Baseline)
	}
	data := model.Data{Task: t.Spec}
	if data.Train, err = req.DB.Split(a.goldID); err != nil {
		return nil, err
	}
	if data.Dev, err = req.DB.Split(t.Gold(corpus.Dev).ID); err != nil {
		return nil, err
	}
	trained, err := baselines.Train(ctx, b, data, opts)
	if err != nil {
		return nil, err
	}
	test, err := a.service.scores.AnswerKey(req, t, t.Gold(corpus.Test))
	if err != nil {
		return nil, err
	}
	trained.Report.Attention = withoutTestSentences(trained.Report.Attention, data.Dev, test.Blind)
	return trained, nil
}

// withoutTestSentences drops the examples whose sentence recurs in the test split, as they would show its answers.
func withoutTestSentences(
	examples []model.AttentionExample, dev *corpus.Split, test *corpus.Blind,
) []model.AttentionExample {
	inTest := map[string]bool{}
	for _, sentence := range corpus.Sentences(test.Documents()) {
		inTest[sentence.Text] = true
	}
	recurs := map[string]bool{}
	for _, c := range corpus.Candidates(dev.Documents) {
		recurs[c.ID] = inTest[c.Sentence.Text]
	}
	return slices.DeleteFunc(examples, func(example model.AttentionExample) bool { return recurs[example.PairID] })
}

// submit answers the blind test split as it now stands, and has the file read and scored as a team's is.
func (a *Attempt) submit(ctx context.Context, trained *baselines.Trained, opts model.Options) error {
	req, t, err := a.read(ctx)
	if err != nil {
		return err
	}
	key, err := a.service.scores.AnswerKey(req, t, t.Gold(corpus.Test))
	if err != nil {
		return err
	}
	answers, err := trained.Predict(ctx, t.Spec, key.Blind, opts)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := scoring.WriteRun(&file, t.Spec, key.Blind, answers); err != nil {
		return err
	}
	scored, err := a.service.scores.ScoreFile(req, t, nil, file.Bytes(), "")
	if refused, ok := errors.AsType[*contest.Error](err); ok && refused.Refusal != nil {
		return fmt.Errorf("its run was refused: %s", refused.Refusal.Problems[0])
	} else if err != nil {
		return err
	}
	encoded, err := trained.Encode()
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
		if err := tx.SaveModel(&store.Model{TrainingID: training.ID, Data: encoded}); err != nil {
			return err
		}
		if err := tx.DeleteCheckpoint(training.ID); err != nil {
			return err
		}
		training.State = store.TrainingDone
		training.RunID = &runID
		training.Report = trained.Report
		training.Progress = model.Progress{}
		return tx.SaveTraining(training)
	})
}

// Fail ends the training, and keeps the cause for the organizers.
func (a *Attempt) Fail(ctx context.Context, cause error) error {
	// PostgreSQL stores neither NUL nor broken UTF-8.
	text := strings.ReplaceAll(strings.ToValidUTF8(fmt.Sprintf("%.2000s", cause), ""), "\x00", "")
	return a.end(ctx, func(_ *state.Request, tx *store.Tx, training *store.Training) error {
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
