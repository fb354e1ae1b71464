package contest

import (
	"cmp"
	"strings"
)

// A Scope is what an enrolment, an acceptance of terms or an announcement is of.
type Scope struct {
	CampaignID int64
	// TaskID is 0 for the whole campaign.
	TaskID int64
}

// A Gate is the terms and the registration of a campaign, or of one task. A task's data lies behind both.
type Gate struct {
	Scope
	// Name is what a sentence calls the campaign or the task.
	Name         string
	Registration Registration
	Code         string
	Terms        string
}

// Gate is the one that all the campaign's tasks share.
func (c CampaignRecord) Gate() Gate {
	return Gate{
		Scope: Scope{CampaignID: c.ID}, Name: cmp.Or(c.Title, "this server"),
		Registration: c.Registration, Code: c.Code, Terms: c.Terms,
	}
}

// Gate is the task's own.
func (t *Task) Gate() Gate {
	return Gate{
		Scope: Scope{t.CampaignID, t.ID}, Name: t.Slug,
		Registration: t.Registration, Code: t.Code, Terms: t.Terms,
	}
}

// Gates are in the order in which people meet them.
type Gates []Gate

// Gates are those before the task's data.
func (t *Task) Gates() Gates { return Gates{t.Campaign.Gate(), t.Gate()} }

// Terms are those of all the gates as one text, which a person accepts at once.
func (gates Gates) Terms() string {
	terms := ""
	for _, gate := range gates {
		terms = joinTerms(terms, gate.Terms)
	}
	return terms
}

func joinTerms(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return strings.Join([]string{first, "---", second}, "\n\n")
}

// EnrolsTeams reports whether each team needs an enrolment. A roster admits people instead.
func (r Registration) EnrolsTeams() bool { return r == RegistrationCode || r == RegistrationApproval }

// TermsSnapshot is what the form that accepts terms shows.
func TermsSnapshot(terms string) Snapshot {
	return Snapshot{Of: "the terms", Fields: []Field{{Label: "Terms", Value: terms}}}
}

// CodeSnapshot is what the form that replaces a code shows.
func CodeSnapshot(code string) Snapshot {
	return Snapshot{Of: "the code", Fields: []Field{{Label: "Code", Value: code}}}
}

// An Enrolment is a team's request to take part, as organizers see it.
type Enrolment struct {
	TeamID      int64          `json:"team_id"`
	Team        string         `json:"team"`
	Affiliation string         `json:"affiliation,omitempty"`
	State       EnrolmentState `json:"state" enum:"pending,approved,refused"`
}

// Snapshot is what the form that decides on an enrolment shows.
func (e Enrolment) Snapshot() Snapshot {
	return Snapshot{Of: "the enrolment of " + e.Team, Fields: []Field{{Label: "State", Value: string(e.State)}}}
}

// CountPending counts the enrolments that wait for an organizer.
func CountPending(enrolments []Enrolment) int {
	pending := 0
	for _, e := range enrolments {
		if e.State == EnrolmentPending {
			pending++
		}
	}
	return pending
}
