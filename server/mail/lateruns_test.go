package mail_test

import "testing"

func TestTeamsHearOfTheTimeForLateRuns(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *site) {
		const open, closes = "registration: open", "closes: 2027-03-02 00:00 UTC"
		s.Apply(course(open, closes))
		s.teams()
		s.Apply(course(open, closes+", late_until: 2027-03-05 00:00 UTC"))
		s.expect(bothTeams, "Phase main now takes late runs until 5 Mar 2027, 00:00 UTC.")
		s.Apply(course(open, closes))
		s.expect(bothTeams, "Phase main now takes no late runs.")
	})
}
