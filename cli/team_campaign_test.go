package cli

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
)

func TestAdviceKnowsThatEachCampaignHasItsTeams(t *testing.T) {
	var printed strings.Builder
	printLoggedIn(&printed, loggedIn{CampaignTeams: []contest.CampaignTeam{{Campaign: "spring", Team: "Alpha"}}})
	if got := printed.String(); !strings.Contains(got, "Team in spring: Alpha") || strings.Contains(got, "create one") {
		t.Errorf("login says %q", got)
	}
	task := &contest.Overview{
		TaskView: contest.TaskView{CampaignName: "spring"}, Access: contest.Access{NeedsEnrolment: true},
	}
	const want = "https://example.org/campaigns/spring/team"
	if got := admissionAdvice("https://example.org", task); !strings.Contains(got, want) {
		t.Errorf("the advice is %q, want one with %s", got, want)
	}
}
