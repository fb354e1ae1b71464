package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// batch is the most mails that one transaction queues, since uploads wait for it.
const batch = 100

// ErrOverLimit says that a notice must wait, because its campaign has sent all that it may today.
var ErrOverLimit = errors.New("the campaign has reached its limit on mail")

// AddressNotice queues a mail for each of the next people who should hear
// of a notice, as far as their campaign's limit goes, and another job for the rest.
func (s *Service) AddressNotice(ctx context.Context, job store.NoticeJob) error {
	if s.givenUp(job.At, job.Subject) {
		return nil
	}
	req, err := s.state.Read(ctx, contest.Viewer{})
	if err != nil {
		return err
	}
	about, err := standingTopic(req, job.Notice)
	if err != nil || about == nil {
		return err
	}
	people, err := nextRecipients(req, about, job)
	if err != nil || len(people) == 0 {
		return err
	}
	// A job that is run again, after a crash or from a backup, acts once as a form does.
	once := contest.Viewer{Form: contest.Form{ID: fmt.Sprint("notice ", job.ID, " ", job.AfterUserID)}}
	err = s.state.Write(ctx, once, func(req *state.Request, tx *store.Tx) error {
		allowed, err := spend(req, tx, about.campaign, min(len(people), batch))
		if err != nil {
			return err
		}
		for _, userID := range people[:allowed] {
			if _, err := tx.Enqueue(store.NoticeMailJob{Notice: job.Notice, UserID: userID}); err != nil {
				return err
			}
		}
		if allowed < len(people) {
			_, err = tx.Enqueue(store.NoticeJob{Notice: job.Notice, AfterUserID: people[allowed-1]})
		}
		return err
	})
	if errors.Is(err, contest.ErrRepeat) {
		return nil
	}
	return err
}

// spend counts up to this many mails against a campaign's limit, and at least one.
func spend(req *state.Request, tx *store.Tx, c *contest.Campaign, wanted int) (int, error) {
	limit, limited := c.Limit(contest.MailLimit)
	if !limited {
		return wanted, nil
	}
	sent, err := SentToday(req, c)
	if err != nil {
		return 0, err
	}
	if sent >= limit {
		return 0, ErrOverLimit
	}
	allowed := min(wanted, limit-sent)
	if sent+allowed == limit {
		slog.Warn("a campaign has reached its limit on mail, and any more waits", "campaign", c.Slug, "limit", limit)
	}
	return allowed, tx.CountMails(contest.DayOf(req.Now), countName(c), allowed)
}

// SentToday counts the mails that a campaign has spent of its limit.
func SentToday(req *state.Request, c *contest.Campaign) (int, error) {
	return req.DB.MailCount(contest.DayOf(req.Now), countName(c))
}

func countName(c *contest.Campaign) string { return fmt.Sprint("campaign ", c.ID) }

// A topic is the task or the campaign that a notice is about.
type topic struct {
	campaign    *contest.Campaign
	gates       contest.Gates
	title, path string
	draft       bool
}

// topicIn returns a notice's topic, or nil if that has been deleted.
func topicIn(req *state.Request, notice store.Notice) *topic {
	if t := req.TaskByID(notice.TaskID); t != nil {
		return &topic{campaign: t.Campaign, gates: t.Gates(), title: t.Title, path: "/tasks/" + t.Slug, draft: t.Draft}
	}
	c := req.CampaignByID(notice.CampaignID)
	if c == nil || notice.TaskID != 0 {
		return nil
	}
	view := req.DescribeCampaign(c)
	return &topic{campaign: c, gates: contest.Gates{c.Gate()}, title: view.Title, path: cmp.Or(view.Path(), "/")}
}

// standingTopic is topicIn, but nil also if the notice's announcement has been removed.
func standingTopic(req *state.Request, notice store.Notice) (*topic, error) {
	if notice.AnnouncementID == 0 {
		return topicIn(req, notice), nil
	}
	stands, err := req.DB.HasAnnouncement(notice.AnnouncementID)
	if err != nil || !stands {
		return nil, err
	}
	return topicIn(req, notice), nil
}

// nextRecipients lists the ids of a batch of people, and of one more if there is one.
func nextRecipients(req *state.Request, about *topic, job store.NoticeJob) ([]int64, error) {
	var people []int64
	for _, userID := range slices.Sorted(maps.Keys(about.campaign.Places)) {
		if userID <= job.AfterUserID {
			continue
		}
		user, err := recipient(req, about, job.Notice, userID)
		if err != nil {
			return nil, err
		}
		if user != nil {
			people = append(people, userID)
		}
		if len(people) > batch {
			break
		}
	}
	return people, nil
}

// recipient returns a person if they should hear of a notice, as things stand, and else nil.
func recipient(req *state.Request, about *topic, notice store.Notice, userID int64) (*store.User, error) {
	theirs := *req
	theirs.Viewer = contest.Viewer{UserID: userID}
	teamID := theirs.Role(about.campaign).TeamID
	if teamID == 0 || notice.TeamID != 0 && notice.TeamID != teamID {
		return nil, nil
	}
	if about.draft && !theirs.Role(about.campaign).Organizer {
		return nil, nil
	}
	user, err := req.DB.User(userID)
	if err != nil || user == nil || !user.Verified {
		return nil, err
	}
	access, err := theirs.AccessThrough(about.gates...)
	if err != nil || access.OffRoster() || notice.TeamID == 0 && access.NeedsEnrolment {
		return nil, err
	}
	if len(notice.JointTaskIDs) > 0 {
		takesPart, err := takesPartInAny(&theirs, notice.JointTaskIDs)
		if err != nil || !takesPart {
			return nil, err
		}
	}
	if notice.AnnouncementID != 0 {
		subscribed, err := req.DB.Subscribed(userID, about.campaign.ID)
		if err != nil || !subscribed {
			return nil, err
		}
	}
	return user, nil
}

// takesPartInAny reports whether the viewer's team has a place in one of these tasks.
func takesPartInAny(req *state.Request, taskIDs []int64) (bool, error) {
	for _, id := range taskIDs {
		t := req.TaskByID(id)
		if !req.SeesTask(t) {
			continue
		}
		access, err := req.Access(t)
		if err != nil {
			return false, err
		}
		if !access.NeedsEnrolment {
			return true, nil
		}
	}
	return false, nil
}

// SendNotice mails a notice to one person, if they should still hear of it.
func (s *Service) SendNotice(ctx context.Context, job store.NoticeMailJob) error {
	if s.givenUp(job.At, job.Subject) {
		return nil
	}
	req, err := s.state.Read(ctx, contest.Viewer{})
	if err != nil {
		return err
	}
	about, err := standingTopic(req, job.Notice)
	if err != nil || about == nil {
		return err
	}
	user, err := recipient(req, about, job.Notice, job.UserID)
	if err != nil || user == nil {
		return err
	}
	m := message{
		id: fmt.Sprint(job.ID, ".", user.ID), to: user.Email, at: job.At, subject: about.title + ": " + job.Subject,
	}
	const layout = "%s\n\n%s%s\n\nYou get this mail as a member of team %s.\n"
	team := req.TeamName(about.campaign.Places[user.ID].TeamID)
	m.body = fmt.Sprintf(layout, job.Body, s.sender.publicURL, job.Path, team)
	if job.AnnouncementID != 0 {
		m.unsubscribe = s.sender.publicURL + "/unsubscribe/" + s.unsubscribeSecret(user.ID, about.campaign.ID)
		m.body += "To get no more of these announcements:\n" + m.unsubscribe + "\n"
	}
	return s.sender.send(ctx, m)
}
