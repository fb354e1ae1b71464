package server_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func heavyRun(t *testing.T, seed byte) []byte { return runWeighing(t, seed, 320_000) }

// runWeighing is a run on the sample with a column of noise, which takes about this many bytes when it is stored.
func runWeighing(t *testing.T, seed byte, size int) []byte {
	packed := len(store.Pack(noisyRun(t, seed, size)))
	return noisyRun(t, seed, size*size/packed)
}

func noisyRun(t *testing.T, seed byte, noiseBytes int) []byte {
	t.Helper()
	lines := bytes.Fields(servertest.SampleRun(t, "test", 0))
	random, noise := rand.NewChaCha8([32]byte{seed}), make([]byte, noiseBytes/len(lines))
	run := []byte("sentence,e1,e2,label,noise\n")
	for _, line := range lines {
		_, _ = random.Read(noise)
		cells := bytes.Split(line, []byte("|"))
		run = fmt.Appendf(run, "%s,%s,%s,%s,%x\n", cells[0], cells[1], cells[2], cells[4], noise)
	}
	return run
}

// startBounded has room for three heavy runs of a team, and six of an address.
func startBounded(t *testing.T, at store.Location) *servertest.Server {
	return servertest.Start(t, at, func(config *server.Config) {
		config.DailyStorage = contest.DailyStorage{TeamMiB: 1, AddressMiB: 2}
		config.TrustedProxies = []string{"127.0.0.1"}
	})
}

func TestNothingButANewDayGivesATeamItsRoomBack(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := startBounded(t, at)
		s.Apply(course("runs_total: 4"))
		team, mate := s.Team("Alpha"), s.Person("Mate")
		mate.Submit("/join/" + found(t, team.Get("/team"), `/join/(\w+)`)).Expect(303)
		team.Upload("course", noisyRun(t, 9, 1_100_000)).Expect(413).Has("This run alone is more than the 1 MiB")
		first := team.Run("course", heavyRun(t, 0))
		team.Run("course", heavyRun(t, 1))
		team.Run("sample", heavyRun(t, 2))
		team.Upload("course", heavyRun(t, 3)).Expect(429).Has("your team's runs", "again on 2 Mar 2027, 00:00 UTC")
		team.SubmitFiles("/tasks/course/upload", asRunFile(heavyRun(t, 3)), "do", "upload").Expect(429).Has("1 MiB")

		team.Upload("course", heavyRun(t, 0)).Expect(200)
		small := team.Run("course", servertest.SampleRun(t, "test", 1))
		if left := *small.Allowance.RunsLeft; left != 1 {
			t.Errorf("%d runs are left after three of four", left)
		}
		team.Submit(runPath(first.ID) + "/withdrawal").Expect(303)
		team.Upload("course", heavyRun(t, 3)).Expect(429).Has("1 MiB")
		mate.Submit("/team/leave").Expect(303)
		mate.Submit("/team", "name", "Beta").Expect(303)
		mate.Upload("sample", heavyRun(t, 3)).Expect(429).Has("those that you were in")

		s.Clock.Advance(15 * time.Hour)
		team.Run("course", heavyRun(t, 3))
		mate.Run("sample", heavyRun(t, 3))
	})
}

func TestNewAccountsShareTheRoomOfTheirAddress(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := startBounded(t, at)
		teams := []*servertest.Client{s.Team("Alpha"), s.Team("Beta"), s.Team("Gamma")}
		for _, team := range teams {
			team.Header.Set("X-Forwarded-For", "192.0.2.7")
			team.Run("sample", heavyRun(t, 0))
			team.Run("sample", heavyRun(t, 1))
		}
		late, run := s.Team("Delta"), runWeighing(t, 0, 700_000)
		late.Header.Set("X-Forwarded-For", "192.0.2.7")
		late.Upload("sample", run).Expect(429).Has("your network address", "2 MiB")
		late.SubmitFiles("/tasks/sample/upload", asRunFile(run), "do", "upload").Expect(429)
		late.Header.Set("X-Forwarded-For", "192.0.2.8")
		late.Run("sample", run)
	})
}

func TestUploadsAtOnceOnTwoServersKeepToATeamsRoom(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		servers := []*servertest.Server{startBounded(t, at), startBounded(t, at)}
		token := servers[0].Team("Alpha").Token
		var stored, refused atomic.Int32
		var uploads sync.WaitGroup
		for i := range byte(10) {
			run := heavyRun(t, i)
			uploads.Go(func() {
				switch servers[i%2].As(token).Upload("sample", run).Status {
				case http.StatusCreated:
					stored.Add(1)
				case http.StatusTooManyRequests:
					refused.Add(1)
				}
			})
		}
		uploads.Wait()
		if stored.Load() != 3 || refused.Load() != 7 {
			t.Errorf("%d runs were stored and %d refused, want 3 and 7", stored.Load(), refused.Load())
		}
	})
}
