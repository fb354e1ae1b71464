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

// Access says what stands between a viewer and a task's data.
type Access struct {
	Admitted bool `json:"admitted"`
	// NeedsTerms says that the viewer has yet to accept the terms as they now read.
	NeedsTerms bool `json:"needs_terms,omitempty"`
	// NeedsEnrolment says that the viewer's team has no place in the task.
	// Enrolment is the state of its request, if any.
	NeedsEnrolment bool           `json:"needs_enrolment,omitempty"`
	Enrolment      EnrolmentState `json:"enrolment,omitempty"`
	// LeftRefusedTeam says that the viewer is refused because a team that they left was.
	LeftRefusedTeam bool `json:"left_refused_team,omitempty"`
}

// AccessRecords are what is stored of a viewer's place in a task.
type AccessRecords struct {
	// AcceptedTerms is the digest of the wording that the viewer accepted, if any.
	AcceptedTerms string
	// Enrolment is that of the viewer's team, if any.
	Enrolment EnrolmentState
	// LeftRefusedTeam says that the viewer left a team while the task refused it.
	LeftRefusedTeam bool
}

// AccessTo says what stands between the viewer and a task's data.
func (policy Policy) AccessTo(t *Task, records AccessRecords) Access {
	if policy.Organizes(t) {
		return Access{Admitted: true}
	}
	a := policy.enrolmentIn(t, records)
	// A preview is of a team, and terms are accepted by people.
	if t.Terms != "" && !policy.Viewer.Previewing() {
		a.NeedsTerms = records.AcceptedTerms != auth.Digest(t.Terms)
	}
	a.Admitted = !a.NeedsTerms && !a.NeedsEnrolment
	return a
}

// enrolmentIn is the part of an Access that depends on the viewer's team.
func (policy Policy) enrolmentIn(t *Task, records AccessRecords) Access {
	approved := records.Enrolment == EnrolmentApproved
	switch {
	case t.Registration == RegistrationOpen:
		return Access{}
	case policy.TeamIn(t) == 0:
		return Access{NeedsEnrolment: true}
	case approved && t.Registration == RegistrationApproval:
		// An organizer's decision lifts an earlier team's refusal. The code does not.
		return Access{Enrolment: EnrolmentApproved}
	case records.LeftRefusedTeam && !policy.Viewer.Previewing():
		return Access{NeedsEnrolment: true, Enrolment: EnrolmentRefused, LeftRefusedTeam: true}
	}
	return Access{NeedsEnrolment: !approved, Enrolment: records.Enrolment}
}

// Admit refuses a viewer who, with this access, may not have a task's data.
func (policy Policy) Admit(t *Task, a Access) error {
	switch {
	case a.Admitted:
		return nil
	case !policy.Viewer.LoggedIn():
		return ErrLogIn
	case a.NeedsTerms:
		return Errorf(Forbidden, "Accept the terms of %s first, on its page.", t.Slug)
	case a.Enrolment == EnrolmentPending:
		return Errorf(Forbidden, "Your team's request to take part in %s is waiting for an organizer.", t.Slug)
	case a.Enrolment == EnrolmentRefused:
		return a.Refusal(t)
	}
	return Errorf(Forbidden, "Enrol your team in %s first, on its page.", t.Slug)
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

// Refusal is the answer to a viewer whose enrolment is refused.
func (a Access) Refusal(t *Task) error {
	if a.LeftRefusedTeam {
		const words = "The organizers did not admit your earlier team to %s, and that still holds for you."
		return Errorf(Forbidden, words, t.Slug)
	}
	return Errorf(Forbidden, "The organizers have not admitted your team to %s.", t.Slug)
}

func whyNotOut(t *Task, split string) string {
	if split == corpus.Test && t.AwaitsTest() {
		return MissingCorpus(t)
	}
	if t.BlockedBy[split] != nil {
		const words = "The %s split comes out when a blind phase on the same documents has been published."
		return fmt.Sprintf(words, split)
	}
	return fmt.Sprintf("The %s split comes out when its first phase opens.", split)
}
