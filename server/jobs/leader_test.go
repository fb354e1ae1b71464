package jobs_test

import (
	"testing"
	"time"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"

	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestALeaderThatTrainsNothingSparesAnothersLongJob(t *testing.T) {
	onBoth(t, func(t *testing.T, at store.Location) {
		queue := storetest.Open(t, at).JobDriver().GetExecutor()
		runningFor := func(age time.Duration) int64 {
			began := time.Now().UTC().Add(-age)
			job, err := queue.JobInsertFull(t.Context(), &riverdriver.JobInsertFullParams{
				Kind:        store.SlowTrainJob{}.Kind(),
				Queue:       store.TrainingQueue,
				EncodedArgs: []byte("{}"),
				Metadata:    []byte("{}"),
				State:       rivertype.JobStateRunning,
				Attempt:     1,
				MaxAttempts: 1,
				Priority:    1,
				AttemptedAt: &began,
			})
			servertest.Check(t, err)
			return job.ID
		}
		state := func(id int64) rivertype.JobState {
			job, err := queue.JobGetByID(t.Context(), &riverdriver.JobGetByIDParams{ID: id})
			servertest.Check(t, err)
			return job.State
		}
		long, forgotten := runningFor(3*time.Hour), runningFor(30*24*time.Hour)

		start(t, at, jobs.None)
		servertest.Eventually(t, "the leader clears away the forgotten job", func() bool {
			return state(forgotten) == rivertype.JobStateDiscarded
		})
		if got := state(long); got != rivertype.JobStateRunning {
			t.Errorf("the long job is %s", got)
		}
	})
}
