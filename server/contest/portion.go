package contest

// This file says on which documents a phase ranks.

// Portion names the documents that a score was taken on.
type Portion string

// The whole split, its public share, and the documents outside the share.
const (
	Whole Portion = "whole"
	Share Portion = "share"
	Rest  Portion = "rest"
)

// FinalPortion is the documents that decide the ranks.
func (p *Phase) FinalPortion() Portion {
	switch {
	case p.Feedback == FeedbackPublicShare:
		return Rest
	case p.Feedback == FeedbackNone && p.RanksOnRest:
		return Rest
	}
	return Whole
}

// ChoosingPortion is the documents on which a team's best run is chosen.
func (p *Phase) ChoosingPortion() Portion {
	if p.Feedback == FeedbackPublicShare {
		return Share
	}
	return p.FinalPortion()
}
