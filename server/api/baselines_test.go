package api_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestMain(m *testing.M) { servertest.Main(m) }

func TestABaselineIsTrainedAgain(t *testing.T) {
	t.Parallel()
	majority, err := baselines.Find("majority")
	servertest.Check(t, err)
	trainMajority := func(config *server.Config) {
		config.Jobs, config.Registry = jobs.Config{Baselines: jobs.All, Threads: 1}, []model.Baseline{majority}
	}
	s := servertest.Start(t, storetest.SQLite(t), trainMajority).HoldToDocument()
	const list = v1 + "/tasks/sample/baselines"
	const training = list + "/majority/training"
	admin := s.Organizer()
	isDone := func() bool { return strings.Contains(s.Visitor().Get(list).Text(), `"state":"done"`) }
	servertest.Eventually(t, "it is trained", isDone)
	s.Visitor().Get(list).Has(`"report"`, `"run"`).Lacks(`"progress"`)
	admin.Delete(training).Expect(409).Has("not under way")
	confirmed(t, posting(admin, ""), training, "replaces the present one").Expect(200).Has(`"name":"majority"`)
	admin.Get(v1 + "/campaigns/home/log").Has("Restarted")
}
