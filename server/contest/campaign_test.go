package contest_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

func TestAPrivateCampaignExistsOnlyForThoseInside(t *testing.T) {
	catalog := newCatalog(t, inCourse(taskWith(scores)))
	elsewhere := contest.Viewer{UserID: lecturer.UserID, Preview: preview.Preview}
	for name, c := range map[string]struct {
		viewer contest.Viewer
		want   contest.Code
	}{
		"visitor":                      {visitor, contest.NotFound},
		"another campaign's member":    {member, contest.NotFound},
		"another campaign's organizer": {organizer, contest.NotFound},
		"a preview elsewhere":          {elsewhere, contest.NotFound},
		"student":                      {student, ""},
		"lecturer":                     {lecturer, ""},
		"admin":                        {admin, ""},
	} {
		policy := policyFor(catalog, c.viewer)
		_, err := policy.Campaign("course")
		expect(t, name+", the campaign", codeOf(err), c.want)
		_, err = policy.Task("task1")
		expect(t, name+", its task", codeOf(err), c.want)
	}
}

func TestOrganizersSeeOnlyTheirOwnCampaignsGold(t *testing.T) {
	catalog := newCatalog(t, taskWith(blind), inCourse(taskWith(blind)))
	seesGold := func(v contest.Viewer) [2]bool {
		policy := policyFor(catalog, v)
		return [2]bool{policy.SeesGold(catalog.Tasks[0], corpus.Test), policy.SeesGold(catalog.Tasks[1], corpus.Test)}
	}
	expect(t, "organizer", seesGold(organizer), [2]bool{true, false})
	expect(t, "lecturer", seesGold(lecturer), [2]bool{false, true})
	expect(t, "admin", seesGold(admin), [2]bool{true, true})
}

func TestABlindPhaseSilencesNoOtherCampaign(t *testing.T) {
	open := onSample(taskWith(scores))
	catalog := newCatalog(t, open, inCourse(onSample(taskWith(blind))), inCourse(open))
	expect(t, "at home", policyFor(catalog, student).GoldHidden(catalog.Tasks[0], corpus.Test), false)
	expect(t, "in the course", policyFor(catalog, student).GoldHidden(catalog.Tasks[2], corpus.Test), true)
}
