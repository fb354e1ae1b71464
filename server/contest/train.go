package contest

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
	"github.com/ddiboard/ddiboard/server/store"
)

// An Attempt is one job's turn at one training. It ends in Finish, Fail or
// Release, each of which returns store.ErrClaimLost if the turn was taken away.
type Attempt struct {
	store.Claim
	Task, Baseline string
	Slow           bool

	contest *Contest
	goldID  int64
}

// BeginTraining starts a waiting training. It returns nil unless this is its job.
func (c *Contest) BeginTraining(ctx context.Context, trainingID, jobID int64) (attempt *Attempt, err error) {
	err = c.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
		training, err := tx.Training(trainingID)
		if training == nil || training.JobID != jobID || training.State != store.TrainingWaiting {
			return err
		}
		attempt = &Attempt{c.store.Claim(trainingID, jobID), s.taskByTrain(training.GoldID).Slug, training.Baseline, training.Slow, c, training.GoldID}
		training.State = store.TrainingRunning
		return tx.SaveTraining(training)
	})
	return attempt, err
}

func (c *catalog) taskByTrain(goldID int64) *task {
	return find(c.tasks, func(t *task) bool { return t.ready() && t.gold(corpus.Train).ID == goldID })
}

func (a *Attempt) look(ctx context.Context) (*scene, *task, error) {
	s, err := a.contest.look(ctx, Operator)
	if err != nil {
		return nil, nil, err
	}
	t := s.taskByTrain(a.goldID)
	if t == nil {
		return nil, nil, store.ErrClaimLost
	}
	return s, t, nil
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
	for err = errRescore; errors.Is(err, errRescore); {
		err = a.submit(ctx, trained, opts)
	}
	return err
}

func (a *Attempt) train(ctx context.Context, opts model.Options) (*baselines.Trained, error) {
	s, t, err := a.look(ctx)
	if err != nil {
		return nil, err
	}
	b := s.baseline(a.Baseline)
	if b == nil {
		return nil, fmt.Errorf("the ddiboard that took the job has no baseline %q: run the same version everywhere", a.Baseline)
	}
	data := model.Data{Task: t.Spec}
	if data.Train, err = s.db.Split(a.goldID); err != nil {
		return nil, err
	}
	if data.Dev, err = s.db.Split(t.gold(corpus.Dev).ID); err != nil {
		return nil, err
	}
	trained, err := baselines.Train(ctx, b, data, opts)
	if err != nil {
		return nil, err
	}
	test, err := s.answerKey(t, t.gold(corpus.Test))
	if err != nil {
		return nil, err
	}
	trained.Report.Attention = withoutTestSentences(trained.Report.Attention, data.Dev, test.blind)
	return trained, nil
}

// withoutTestSentences drops the examples whose sentence recurs in the test split, as they would show its answers.
func withoutTestSentences(examples []model.AttentionExample, dev *corpus.Split, test *corpus.Blind) []model.AttentionExample {
	return slices.DeleteFunc(examples, func(example model.AttentionExample) bool {
		return slices.ContainsFunc(corpus.Candidates(dev.Documents), func(c corpus.Candidate) bool {
			return c.ID == example.PairID &&
				slices.ContainsFunc(corpus.Sentences(test.Documents()), func(s *corpus.Sentence) bool { return s.Text == c.Sentence.Text })
		})
	})
}

// submit answers the blind test split as it now stands, and has the file read and scored as a team's is.
func (a *Attempt) submit(ctx context.Context, trained *baselines.Trained, opts model.Options) error {
	s, t, err := a.look(ctx)
	if err != nil {
		return err
	}
	key, err := s.answerKey(t, t.gold(corpus.Test))
	if err != nil {
		return err
	}
	answers, err := trained.Predict(ctx, t.Spec, key.blind, opts)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := scoring.WriteRun(&file, t.Spec, key.blind, answers); err != nil {
		return err
	}
	scored, err := s.scoreFile(t, nil, file.Bytes(), "")
	if refused, ok := errors.AsType[*Error](err); ok && refused.Refusal != nil {
		return fmt.Errorf("its run was refused: %s", refused.Refusal.Problems[0])
	} else if err != nil {
		return err
	}
	encoded, err := trained.Encode()
	if err != nil {
		return err
	}
	return a.end(ctx, func(s *scene, tx *store.Tx, training *store.Training) error {
		t := s.taskByTrain(a.goldID)
		run := store.Run{
			Baseline: a.Baseline, Name: a.Baseline, Description: s.baseline(a.Baseline).Describe().Summary,
			FileName: a.Task + "-" + a.Baseline + ".txt", CreatedAt: s.now,
		}
		if training.RunID != nil {
			if run.Succession, err = tx.ReplaceRun(*training.RunID, t.publishedPhaseIDs()); err != nil {
				return err
			}
		}
		runID, err := scored.store(tx, t, nil, run)
		if err != nil {
			return err
		}
		if err := tx.SaveModel(&store.Model{TrainingID: training.ID, Data: encoded}); err != nil {
			return err
		}
		if err := tx.DeleteCheckpoint(training.ID); err != nil {
			return err
		}
		training.State, training.RunID, training.Report, training.Progress = store.TrainingDone, &runID, trained.Report, model.Progress{}
		return tx.SaveTraining(training)
	})
}

func (t *task) publishedPhaseIDs() []int64 {
	var ids []int64
	for _, p := range t.phases {
		if p.PublishedAt != nil {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// Fail ends the training, and keeps the cause for the organizers.
func (a *Attempt) Fail(ctx context.Context, cause error) error {
	// PostgreSQL stores neither NUL nor broken UTF-8.
	text := strings.ReplaceAll(strings.ToValidUTF8(fmt.Sprintf("%.2000s", cause), ""), "\x00", "")
	return a.end(ctx, func(_ *scene, tx *store.Tx, training *store.Training) error { return fail(tx, training, text) })
}

// Release puts the training back in the queue, to go on from its checkpoint.
func (a *Attempt) Release(ctx context.Context) error {
	return a.end(ctx, func(s *scene, tx *store.Tx, training *store.Training) error { return s.queue(tx, training) })
}

func (a *Attempt) end(ctx context.Context, do func(*scene, *store.Tx, *store.Training) error) error {
	return a.contest.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
		training, err := a.Training(tx)
		if err != nil {
			return err
		}
		return do(s, tx, training)
	})
}
