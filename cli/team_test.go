package cli

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/tasks"
)

const testPassword = "correct horse"

// A liveServer answers on loopback, with a clock that only its script moves.
type liveServer struct {
	*server.Server
	clock servertest.Clock
}

// TestTeamScripts runs testdata/team. Each script has its own server at $SERVER, whose database is
// that of the commands, and whose clock starts on 1 March 2027 at noon.
func TestTeamScripts(t *testing.T) {
	testscript.Run(
		t,
		testscript.Params{Dir: filepath.Join("testdata", "team"), Setup: setUpServers, Cmds: serverScriptCommands},
	)
}

var serverScriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"member": onServer(addMember), "token": onServer(writeToken), "clock": onServer(moveClock),
	"publish": onServer(publishPhase), "crowd": onServer(addRuns), "code": onServer(readCode),
	"regroup": onServer(regroup), "extend": onServer(grantTime),
}

func setUpServers(env *testscript.Env) error {
	env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
	env.Setenv("AppData", filepath.Join(env.WorkDir, ".home"))
	env.Setenv("DDIBOARD_OFFLINE", "true")
	live, err := startServer(env, "SERVER", "ddiboard-data")
	if err != nil {
		return err
	}
	env.Values["server"] = live
	if _, err := startServer(env, "OTHER", "other-data"); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(env.WorkDir, "password"), []byte(testPassword+"\n"), 0o600)
}

func listen(env *testscript.Env, variable string, handler http.Handler) {
	listening := httptest.NewServer(handler)
	env.Defer(listening.Close)
	env.Setenv(variable, listening.URL)
}

func startServer(env *testscript.Env, variable, dataDir string) (*liveServer, error) {
	ctx, live := context.Background(), &liveServer{}
	live.clock.Advance(3 * time.Hour)
	var err error
	live.Server, err = server.New(ctx, server.Config{
		Database: store.Location{DataDir: filepath.Join(env.WorkDir, dataDir)},
		Now:      live.clock.Now,
	})
	if err != nil {
		return nil, err
	}
	env.Defer(func() { _ = live.Close() })
	// Only the sample needs no archive, so the others' failure is expected.
	_ = live.Tasks.ImportBuiltins(ctx, builtin.Archives{Dir: env.WorkDir})
	listen(env, variable, live)
	return live, nil
}

func onServer(
	do func(context.Context, *testscript.TestScript, *liveServer, []string) error,
) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(do(context.Background(), ts, ts.Value("server").(*liveServer), args))
	}
}

func (s *liveServer) viewer(ctx context.Context, email string) (contest.Viewer, error) {
	login, err := s.Accounts.LogIn(ctx, email, email, testPassword)
	if err != nil {
		return contest.Viewer{}, err
	}
	return s.Accounts.Authenticate(ctx, login.Token)
}

// member EMAIL TEAM makes an account and its team.
func addMember(ctx context.Context, _ *testscript.TestScript, s *liveServer, args []string) error {
	if err := s.Accounts.AddUser(
		ctx,
		contest.Operator,
		accounts.Account{Email: args[0], Name: "Member", Password: testPassword},
		false,
	); err != nil {
		return err
	}
	v, err := s.viewer(ctx, args[0])
	if err == nil {
		err = s.Accounts.CreateTeam(ctx, v, "", args[1], "")
	}
	return err
}

// token EMAIL puts a new API token in the file token and in $TOKEN.
func writeToken(ctx context.Context, ts *testscript.TestScript, s *liveServer, args []string) error {
	v, err := s.viewer(ctx, args[0])
	if err != nil {
		return err
	}
	token, err := s.Accounts.NewAPIToken(ctx, v, "cluster")
	if err != nil {
		return err
	}
	ts.Setenv("TOKEN", token.Token)
	return os.WriteFile(ts.MkAbs("token"), []byte(token.Token+"\r\n"), 0o600)
}

// clock DAYS moves the clock on.
func moveClock(_ context.Context, _ *testscript.TestScript, s *liveServer, args []string) error {
	days, err := strconv.ParseInt(args[0], 10, 64)
	s.clock.Advance(time.Duration(days) * 24 * time.Hour)
	return err
}

// publish TASK PHASE publishes a blind phase.
func publishPhase(ctx context.Context, _ *testscript.TestScript, s *liveServer, args []string) error {
	return s.Tasks.Publish(ctx, contest.Operator, args[0], args[1])
}

// code TASK puts the task's code in $CODE.
func readCode(ctx context.Context, ts *testscript.TestScript, s *liveServer, args []string) error {
	desk, err := s.Tasks.Desk(ctx, contest.Operator, args[0])
	if err == nil {
		ts.Setenv("CODE", desk.Code)
	}
	return err
}

// crowd EMAIL TASK N sends N different runs.
func addRuns(ctx context.Context, ts *testscript.TestScript, s *liveServer, args []string) error {
	n, err := strconv.Atoi(args[2])
	ts.Check(err)
	v, err := s.viewer(ctx, args[0])
	for i := 0; i < n && err == nil; i++ {
		_, err = s.Runs.Submit(
			ctx,
			v,
			args[1],
			contest.Upload{File: fmt.Appendf(nil, "# %d\n%s", i, builtin.SampleRun())},
		)
	}
	return err
}

// regroup EMAIL TEAM takes a person out of their team, and into a new one.
func regroup(ctx context.Context, _ *testscript.TestScript, s *liveServer, args []string) error {
	v, err := s.viewer(ctx, args[0])
	if err != nil {
		return err
	}
	if err := s.Accounts.LeaveTeam(ctx, v, ""); err != nil {
		return err
	}
	err = s.Accounts.CreateTeam(ctx, v, "", args[1], "")
	return err
}

// extend EMAIL TASK PHASE TIME gives a person's team extra time.
func grantTime(ctx context.Context, ts *testscript.TestScript, s *liveServer, args []string) error {
	closes, err := time.Parse(time.RFC3339, args[3])
	ts.Check(err)
	v, err := s.viewer(ctx, args[0])
	ts.Check(err)
	team, err := s.Accounts.MyTeam(ctx, v, "")
	ts.Check(err)
	return s.Tasks.Grant(ctx, contest.Operator, args[1], tasks.Grant{Phase: args[2], TeamID: team.ID, Closes: &closes})
}
