package contest_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
)

func TestAccess(t *testing.T) {
	type records = contest.AccessRecords
	var (
		open     = contest.TaskRecord{Registration: contest.RegistrationOpen}
		terms    = contest.TaskRecord{Registration: contest.RegistrationOpen, Terms: "Research only."}
		code     = contest.TaskRecord{Registration: contest.RegistrationCode}
		approval = contest.TaskRecord{Registration: contest.RegistrationApproval}
		both     = contest.TaskRecord{Registration: contest.RegistrationCode, Terms: "Research only."}

		accepted        = records{AcceptedTerms: auth.Digest("Research only.")}
		acceptedOld     = records{AcceptedTerms: auth.Digest("Any use.")}
		pending         = records{Enrolment: contest.EnrolmentPending}
		approved        = records{Enrolment: contest.EnrolmentApproved}
		refused         = records{Enrolment: contest.EnrolmentRefused}
		leftRefused     = records{LeftRefusedTeam: true}
		leftForApproved = records{LeftRefusedTeam: true, Enrolment: contest.EnrolmentApproved}
	)
	for name, c := range map[string]struct {
		task    contest.TaskRecord
		viewer  contest.Viewer
		records records
		refusal string // a part of it; empty if the viewer is admitted
	}{
		"open, visitor":                 {open, visitor, records{}, ""},
		"open, once refused":            {open, member, refused, ""},
		"open, left a refused team":     {open, member, leftRefused, ""},
		"terms, visitor":                {terms, visitor, records{}, "Log in"},
		"terms, not accepted":           {terms, member, records{}, "Accept the terms"},
		"terms, accepted":               {terms, teamless, accepted, ""},
		"terms, changed since":          {terms, member, acceptedOld, "Accept the terms"},
		"terms, preview":                {terms, preview, records{}, ""},
		"code, visitor":                 {code, visitor, records{}, "Log in"},
		"code, no team":                 {code, teamless, records{}, "Enrol your team"},
		"code, not entered":             {code, member, records{}, "Enrol your team"},
		"code, entered":                 {code, member, approved, ""},
		"code, refused later":           {code, member, refused, "not admitted your team"},
		"code, does not lift a refusal": {code, member, leftForApproved, "your earlier team"},
		"code, preview of the team":     {code, preview, leftForApproved, ""},
		"approval, waiting":             {approval, member, pending, "waiting for an organizer"},
		"approval, preview, waiting":    {approval, preview, pending, "waiting for an organizer"},
		"approval, admitted":            {approval, member, approved, ""},
		"approval, refused":             {approval, member, refused, "not admitted your team"},
		"approval, left a refused team": {approval, member, leftRefused, "your earlier team"},
		"approval, lifts a refusal":     {approval, member, leftForApproved, ""},
		"both, only the terms accepted": {both, member, accepted, "Enrol your team"},
		"both, only the team enrolled":  {both, member, approved, "Accept the terms"},
		"both, organizer, neither done": {both, organizer, records{}, ""},
		"both, organizer, once refused": {both, organizer, leftRefused, ""},
	} {
		catalog := newCatalog(t, task{TaskRecord: c.task, phases: []phase{scores}})
		policy := policyFor(catalog, c.viewer)
		err := policy.Admit(catalog.Tasks[0], policy.AccessAt(catalog.Tasks[0].Gate(), c.records))
		expect(t, name+", admitted", err == nil, c.refusal == "")
		if err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %q, want %q", name, err, c.refusal)
		}
	}
}

func TestAdmissionGivesNoSplitEarly(t *testing.T) {
	catalog := newCatalog(t, taskWith(comingBlind))
	admit := func(split string, admitted bool) contest.Code {
		access := contest.Access{Admitted: admitted}
		return codeOf(policyFor(catalog, member).AdmitToSplit(catalog.Tasks[0], split, access))
	}
	expect(t, "train", admit(corpus.Train, true), "")
	expect(t, "train, not admitted", admit(corpus.Train, false), contest.Forbidden)
	expect(t, "test", admit(corpus.Test, true), contest.Forbidden)
}
