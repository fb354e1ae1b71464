package api_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

type goldHistory struct {
	Versions   []struct{ State string }
	Correction *struct {
		Tag      string
		Unscored int
		Changed  []struct{ ID, Old, New string }
		Boards   []struct {
			Moves []struct {
				OldF1 float64 `json:"old_f1"`
				NewF1 float64 `json:"new_f1"`
			}
		}
	}
}

func TestACorrectionIsPreviewedAndApplied(t *testing.T) {
	s := newSite(t)
	const gold = v1 + "/tasks/own/gold"
	history := func() goldHistory { return servertest.Decode[goldHistory](s.host.Get(gold).Expect(200)) }
	s.host.SubmitFiles(spring+"/tasks", wholeCorpus).Expect(201)
	member, _ := s.team("Alpha")
	member.Run("own", []byte("e1,e2,prediction\nc.e0,c.e1,effect\nd.e0,d.e1,effect\n"), "confirm", "true")

	corrected := []servertest.File{fileOf("test", strings.Replace(string(testFile.Content), "none", "effect", 1))}
	s.host.SubmitFiles(gold+"/split", corrected, "note", "x", "accept_loss", "perhaps").Expect(422)
	s.host.SubmitFiles(gold+"/split", corrected, "note", "A slip").Expect(200).Has(`"findings"`)
	servertest.Eventually(t, "the run is rescored", func() bool { return history().Correction.Unscored == 0 })
	first := history().Correction
	if move := first.Boards[0].Moves[0]; len(first.Changed) != 1 || move.OldF1 > 0.7 || move.NewF1 != 1 {
		t.Fatalf("the preview is %+v", first)
	}

	// Another correction takes its place, under the same number.
	s.host.Delete(gold + "/correction?tag=" + first.Tag).Expect(204)
	s.host.Post(gold+"/labels", `{"labels": "`+first.Changed[0].ID+` effect", "note": "Mended"}`).Expect(204)
	s.host.Post(gold+"/correction/application?tag="+first.Tag, "").Expect(409).Has("since you read it")
	member.Get(v1 + "/tasks/own/leaderboard").Has(`"fp":1`)
	s.host.Post(gold+"/correction/application?tag="+history().Correction.Tag, "").Expect(204)
	servertest.Eventually(t, "it is in force", func() bool { return history().Correction == nil })
	member.Get(v1 + "/tasks/own/leaderboard").Lacks(`"fp":1`)
}
