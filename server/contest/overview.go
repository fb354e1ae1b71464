package contest

import "time"

// An Overview is all that a task's own page holds.
type Overview struct {
	TaskView
	Splits        []Split        `json:"splits"`
	Announcements []Announcement `json:"announcements"`
	Access        Access         `json:"access"`
	// MaxRunBytes is the most that a run file may weigh, packed or unpacked.
	MaxRunBytes int64 `json:"max_run_bytes"`
	// Allowances has the viewer's team's allowance, by phase.
	Allowances map[string]Allowance `json:"allowances,omitempty"`
	Examples   []Example            `json:"-"`
	// TermsDigest names this wording of the terms, for AcceptTerms.
	TermsDigest string `json:"terms_digest,omitempty"`
}

// A Split is a split's size. Counts that come from hidden gold are absent.
type Split struct {
	Name string `json:"name"`
	// Out says that the split's text can be downloaded, and GoldOut that its labels can.
	Out          bool           `json:"out"`
	GoldOut      bool           `json:"gold_out"`
	Documents    int            `json:"documents"`
	Sentences    int            `json:"sentences"`
	Mentions     *int           `json:"mentions,omitempty"`
	Pairs        *int           `json:"pairs,omitempty"`
	Interactions *int           `json:"interactions,omitempty"`
	Concepts     *int           `json:"concepts,omitempty"`
	ByType       map[string]int `json:"by_type,omitempty"`
	// Note says when a split that is not out will be.
	Note string `json:"note,omitempty"`
}

// An Announcement is a message in Markdown from the organizers.
type Announcement struct {
	ID   int64     `json:"id"`
	Body string    `json:"body"`
	At   time.Time `json:"at"`
	// ToCampaign says that it is not one task's.
	ToCampaign bool `json:"to_campaign,omitempty" doc:"It shows on all the campaign's tasks."`
}

// An Example is a training sentence with its gold: a relation, or every mention.
type Example struct {
	Label string
	// Head and Tail name the arguments of a relation that has a direction, or is of concepts.
	Head, Tail string
	Parts      []Part
}

// A Part is a stretch of a sentence. A mention has a type.
type Part struct {
	Text, Type string
	Concepts   []string
}

// DescribeSplit gives a split's size, without the counts that would tell of hidden gold.
func (policy Policy) DescribeSplit(t *Task, name string) Split {
	stats := t.Gold(name).Stats
	split := Split{
		Name:      name,
		Out:       policy.SeesSplit(t, name),
		GoldOut:   policy.SeesGold(t, name),
		Documents: stats.Documents,
		Sentences: stats.Sentences,
	}
	if t.Spec.GiveMentions && !policy.DownloadBlocked(t, name) {
		split.Mentions = &stats.Mentions
	}
	if t.Kind.GivesMentions() && !policy.DownloadBlocked(t, name) {
		split.Mentions = &stats.Mentions
		split.Pairs = &stats.Pairs
	}
	if !split.Out {
		split.Note = whyNotOut(t, name)
		return split
	}
	if policy.GoldHidden(t, name) && !split.GoldOut {
		return split
	}
	if !t.Kind.GivesMentions() && !t.Spec.GiveMentions {
		split.Mentions = &stats.Mentions
	}
	if t.Kind.AsksConcepts() {
		split.Concepts = &stats.Concepts
	}
	if t.Kind.AsksMentions() {
		split.ByType = stats.ByMentionType
	}
	if t.Kind.AsksRelations() {
		split.Interactions = &stats.Interactions
	}
	if t.Kind.TypesRelations() {
		split.ByType = stats.ByType
	}
	return split
}
