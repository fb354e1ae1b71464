package server_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// Programs are generated from these names, so they must outlast a Go type's name and package.
const publishedSchemas = `
	api.Acceptance api.Credentials api.Invitation api.Me api.NewTeam api.NewToken api.Problem api.Registration
	api.RunList api.TaskList api.TokenList api.UploadForm contest.Access contest.Allowance contest.Announcement
	contest.Breakdown contest.CarriedRuns contest.Comparison contest.Entry contest.Errors contest.Leaderboard
	contest.OtherGold contest.Overview contest.Participant contest.Person contest.Phase contest.Reading
	contest.Receipt contest.Run contest.Split contest.Task contest.Team contest.Token contest.TokenRecord`

func TestTheAPIKeepsItsSchemaNames(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	var document struct {
		Components struct{ Schemas map[string]json.RawMessage }
	}
	servertest.Check(t, json.Unmarshal(s.Visitor().Get("/api/v1/openapi.json").Expect(200).Body, &document))
	for name := range strings.FieldsSeq(publishedSchemas) {
		if document.Components.Schemas[name] == nil {
			t.Errorf("the schema %s is gone", name)
		}
	}
}
