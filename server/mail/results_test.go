package mail_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestResultsThatAppearTogetherAreOneMail(t *testing.T) {
	t.Parallel()
	s := start(t, storetest.SQLite(t))
	for slug, setting := range map[string]string{
		"first": "registration: approval", "second": "registration: approval", "planned": "draft: true",
	} {
		s.Apply(strings.NewReplacer("course", slug, "Course", "The "+slug).Replace(course(setting, "feedback: none")))
	}
	for team, slugs := range map[string][]string{"Both": {"first", "second"}, "Second": {"second"}, "None": nil} {
		member := s.Team(team)
		s.verify(member)
		for _, slug := range slugs {
			member.Post("/api/v1/tasks/"+slug+"/enrolment", "{}").Expect(204)
			servertest.Check(t, s.Tasks.DecideEnrolment(t.Context(), contest.Operator, slug, s.TeamID(member), true))
		}
	}
	s.mails()
	names := contest.ParsePhaseNames([]string{"planned", "first", "second"})
	servertest.Check(t, s.Tasks.PublishTogether(t.Context(), contest.Operator, "", names))
	mails := s.expect([]string{"Member of Both", "Member of Second"},
		"ddiboard: The results are out", "The first, phase main", "The second, phase main")
	if strings.Contains(mails[0].Body, "planned") {
		t.Errorf("the mail names a draft:\n%s", mails[0].Body)
	}
}
