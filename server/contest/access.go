package contest

import (
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/auth"
)

// EnrolmentState is where a team's request to take part stands.
type EnrolmentState string

// The states of an enrolment.
const (
	EnrolmentPending  EnrolmentState = "pending"
	EnrolmentApproved EnrolmentState = "approved"
	EnrolmentRefused  EnrolmentState = "refused"
)

// Access says what stands between a viewer and a task's data, or what lies behind a campaign's gate.
type Access struct {
	Admitted bool `json:"admitted"`
	// NeedsTerms says that the viewer has yet to accept the terms as they now read. Terms are those alone.
	NeedsTerms bool   `json:"needs_terms,omitempty"`
	Terms      string `json:"-"`
	// NeedsEnrolment says that the viewer's team has no place, or that a roster does not admit the viewer.
	// Enrolment is the state of the team's request, if any.
	NeedsEnrolment bool           `json:"needs_enrolment,omitempty"`
	Enrolment      EnrolmentState `json:"enrolment,omitempty"`
	// LeftRefusedTeam says that the viewer is refused because a team that they left was.
	LeftRefusedTeam bool `json:"left_refused_team,omitempty"`
	// Registration, ToCampaign and gateName are of the first gate at which the viewer needs enrolment.
	Registration Registration `json:"registration,omitempty" doc:"How to enrol: by code, approval or roster."`
	ToCampaign   bool         `json:"to_campaign,omitempty" doc:"The enrolment is for all the campaign's tasks."`
	gateName     string
}

// AccessRecords are what is stored of a viewer at one gate.
type AccessRecords struct {
	// AcceptedTerms is the digest of the wording that the viewer accepted, if any.
	AcceptedTerms string
	// Enrolment is that of the viewer's team, if any.
	Enrolment EnrolmentState
	// LeftRefusedTeam says that the viewer left a team while it was refused here.
	LeftRefusedTeam bool
	// OnRoster says that the roster admits the viewer.
	OnRoster bool
}

// AccessAt says what keeps the viewer from passing one gate.
func (policy Policy) AccessAt(gate Gate, records AccessRecords) Access {
	role := policy.Role(policy.CampaignByID(gate.CampaignID))
	if role.Organizer {
		return Access{Admitted: true}
	}
	a := policy.enrolmentAt(gate, role, records)
	if a.NeedsEnrolment {
		a.Registration, a.ToCampaign, a.gateName = gate.Registration, gate.TaskID == 0, gate.Name
	}
	// A preview is of a team, and terms are accepted by people.
	if gate.Terms != "" && !policy.Viewer.Previewing() && records.AcceptedTerms != auth.Digest(gate.Terms) {
		a.NeedsTerms, a.Terms = true, gate.Terms
	}
	a.Admitted = !a.NeedsTerms && !a.NeedsEnrolment
	return a
}

// enrolmentAt is the part of an Access that depends on the gate's registration.
func (policy Policy) enrolmentAt(gate Gate, role Role, records AccessRecords) Access {
	approved := records.Enrolment == EnrolmentApproved
	switch {
	case gate.Registration == RegistrationOpen:
		return Access{}
	case gate.Registration == RegistrationRoster && policy.Viewer.Previewing():
		return Access{NeedsEnrolment: !role.Inside}
	case gate.Registration == RegistrationRoster:
		return Access{NeedsEnrolment: !records.OnRoster}
	case role.TeamID == 0:
		return Access{NeedsEnrolment: true}
	case approved && gate.Registration == RegistrationApproval:
		// An organizer's decision lifts an earlier team's refusal. The code does not.
		return Access{Enrolment: EnrolmentApproved}
	case records.LeftRefusedTeam && !policy.Viewer.Previewing():
		return Access{NeedsEnrolment: true, Enrolment: EnrolmentRefused, LeftRefusedTeam: true}
	}
	return Access{NeedsEnrolment: !approved, Enrolment: records.Enrolment}
}

// Then is the access through two gates in turn. It has the terms of both, and the first enrolment that is lacking.
func (a Access) Then(next Access) Access {
	both := next
	if a.NeedsEnrolment || !next.NeedsEnrolment && next.Enrolment == "" {
		both = a
	}
	both.Admitted = a.Admitted && next.Admitted
	both.NeedsTerms = a.NeedsTerms || next.NeedsTerms
	both.Terms = joinTerms(a.Terms, next.Terms)
	return both
}

// OffRoster reports whether it is a roster that keeps the viewer out.
func (a Access) OffRoster() bool { return a.Registration == RegistrationRoster }

// Admit refuses a viewer who, with this access, may not have a task's data.
func (policy Policy) Admit(t *Task, a Access) error {
	switch {
	case a.Admitted:
		return nil
	case !policy.Viewer.LoggedIn():
		return ErrLogIn
	case a.OffRoster():
		return a.Refusal()
	case a.NeedsTerms:
		return Errorf(Forbidden, "Accept the terms of %s first, on its page.", t.Slug)
	case a.Enrolment == EnrolmentPending:
		return Errorf(Forbidden, "Your team's request to take part in %s is waiting for an organizer.", a.gateName)
	case a.Enrolment == EnrolmentRefused:
		return a.Refusal()
	}
	return Errorf(Forbidden, "Enrol your team in %s first, on its page.", a.gateName)
}

// AdmitToSplit is Admit for one split, whose text must also be out.
func (policy Policy) AdmitToSplit(t *Task, split string, a Access) error {
	if err := policy.Admit(t, a); err != nil {
		return err
	}
	if !policy.SeesSplit(t, split) {
		return Errorf(Forbidden, "%s", whyNotOut(t, split))
	}
	return nil
}

// Refusal is the answer to a viewer whose enrolment is refused, or whom a roster does not admit.
// It is the same whether or not their address is listed, since anyone can make an account under any address.
func (a Access) Refusal() error {
	switch {
	case a.OffRoster():
		const words = "Only those on the roster of %s take part. Open the personal link that the organizers " +
			"gave you or, if they gave none, use an account whose verified address is the one that they have."
		return Errorf(Forbidden, words, a.gateName)
	case a.LeftRefusedTeam:
		const words = "The organizers did not admit your earlier team to %s, and that still holds for you."
		return Errorf(Forbidden, words, a.gateName)
	}
	return Errorf(Forbidden, "The organizers have not admitted your team to %s.", a.gateName)
}

func whyNotOut(t *Task, split string) string {
	if split == corpus.Test && t.AwaitsTest() {
		return MissingCorpus(t)
	}
	if split == corpus.Test && t.Wait != nil {
		return whyWaiting(t)
	}
	if t.BlockedBy[split] != nil {
		const words = "The %s split comes out when a blind phase on the same documents has been published."
		return fmt.Sprintf(words, split)
	}
	return fmt.Sprintf("The %s split comes out when its first phase opens.", split)
}
