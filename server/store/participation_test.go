package store_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestTheFixturesEnrolmentTermsAndAnnouncementStayTheirTasks(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		check(t, restore(t, at, fixture(t)))
		db := storetest.Open(t, at).Read(t.Context())
		const announcing, gated = 4, 5
		for _, taskID := range []int64{0, announcing, gated} {
			scope := contest.Scope{CampaignID: contest.HomeID, TaskID: taskID}
			state, err := db.Enrolment(scope, 1)
			check(t, err)
			digest, err := db.AcceptedTerms(scope, 2)
			check(t, err)
			isGated := taskID == gated
			if (state == contest.EnrolmentApproved) != isGated || (digest != "") != isGated {
				t.Errorf("task %d has the enrolment %q and the acceptance %q", taskID, state, digest)
			}
			shown, err := db.Announcements(scope)
			check(t, err)
			if (len(shown) == 1) != (taskID == announcing) {
				t.Errorf("task %d shows %v", taskID, shown)
			}
		}
	})
}
