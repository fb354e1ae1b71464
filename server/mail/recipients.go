package mail

import (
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
	t, err := taskOf(req, job.Notice)
	if err != nil || t == nil {
		return err
	}
	people, err := nextRecipients(req, t, job)
	if err != nil || len(people) == 0 {
		return err
	}
	// A job that is run again, after a crash or from a backup, acts once as a form does.
	once := contest.Viewer{Form: contest.Form{ID: fmt.Sprint("notice ", job.ID, " ", job.AfterUserID)}}
	err = s.state.Write(ctx, once, func(req *state.Request, tx *store.Tx) error {
		allowed, err := spend(req, tx, t.Campaign, min(len(people), batch))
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

// taskOf returns a notice's task, or nil if that or the announcement has been removed.
func taskOf(req *state.Request, notice store.Notice) (*contest.Task, error) {
	if notice.AnnouncementID == 0 {
		return req.TaskByID(notice.TaskID), nil
	}
	stands, err := req.DB.HasAnnouncement(notice.AnnouncementID)
	if err != nil || !stands {
		return nil, err
	}
	return req.TaskByID(notice.TaskID), nil
}

// nextRecipients lists the ids of a batch of people, and of one more if there is one.
func nextRecipients(req *state.Request, t *contest.Task, job store.NoticeJob) ([]int64, error) {
	var people []int64
	for _, userID := range slices.Sorted(maps.Keys(t.Campaign.Places)) {
		if userID <= job.AfterUserID {
			continue
		}
		user, err := recipient(req, t, job.Notice, userID)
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
func recipient(req *state.Request, t *contest.Task, notice store.Notice, userID int64) (*store.User, error) {
	theirs := *req
	theirs.Viewer = contest.Viewer{UserID: userID}
	teamID := theirs.TeamIn(t)
	if teamID == 0 || notice.TeamID != 0 && notice.TeamID != teamID || !theirs.SeesTask(t) {
		return nil, nil
	}
	user, err := req.DB.User(userID)
	if err != nil || user == nil || !user.Verified {
		return nil, err
	}
	if notice.TeamID == 0 {
		access, err := theirs.Access(t)
		if err != nil || access.NeedsEnrolment {
			return nil, err
		}
	}
	if notice.AnnouncementID != 0 {
		subscribed, err := req.DB.Subscribed(userID, t.CampaignID)
		if err != nil || !subscribed {
			return nil, err
		}
	}
	return user, nil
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
	t, err := taskOf(req, job.Notice)
	if err != nil || t == nil {
		return err
	}
	user, err := recipient(req, t, job.Notice, job.UserID)
	if err != nil || user == nil {
		return err
	}
	m := message{
		id: fmt.Sprint(job.ID, ".", user.ID), to: user.Email, at: job.At, subject: t.Title + ": " + job.Subject,
	}
	const layout = "%s\n\n%s%s\n\nYou get this mail as a member of team %s.\n"
	team := req.TeamName(t.Campaign.Places[user.ID].TeamID)
	m.body = fmt.Sprintf(layout, job.Body, s.sender.publicURL, job.Path, team)
	if job.AnnouncementID != 0 {
		m.unsubscribe = s.sender.publicURL + "/unsubscribe/" + s.unsubscribeSecret(user.ID, t.CampaignID)
		m.body += "To get no more of these announcements:\n" + m.unsubscribe + "\n"
	}
	return s.sender.send(ctx, m)
}
