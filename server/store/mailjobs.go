package store

import (
	"time"

	"github.com/riverqueue/river"
)

// MailQueue is worked on only by servers that have a mail server. Its jobs hold no secret.
const MailQueue = "mail"

// mailOptions leaves more attempts than fit in the time after which a mail is given up.
func mailOptions(priority int) river.InsertOpts {
	return river.InsertOpts{Queue: MailQueue, Priority: priority, MaxAttempts: 500}
}

// A LinkMailJob mails a one-time link, which is made only then.
type LinkMailJob struct {
	Purpose LinkPurpose `json:"purpose"`
	Email   string      `json:"email"`
	At      time.Time   `json:"at"`
}

// Kind names the job to River.
func (LinkMailJob) Kind() string { return "mail_link" }

// InsertOpts puts it before all notices, since someone is waiting for it.
func (LinkMailJob) InsertOpts() river.InsertOpts { return mailOptions(1) }

// A Notice is news of a task or a campaign for its teams.
type Notice struct {
	ID string `json:"id"`
	// CampaignID counts only if there is no TaskID.
	CampaignID int64 `json:"campaign_id,omitempty"`
	TaskID     int64 `json:"task_id"`
	// JointTaskIDs narrow a campaign's notice to the teams that take part in one of these tasks.
	JointTaskIDs []int64 `json:"joint_task_ids,omitempty"`
	// TeamID is the one team that it concerns, or 0 for all that take part.
	TeamID int64 `json:"team_id,omitempty"`
	// AnnouncementID is that of the announcement which it repeats, if any.
	AnnouncementID int64  `json:"announcement_id,omitempty"`
	Subject        string `json:"subject"`
	Body           string `json:"body"`
	// Path is that of the page which says more.
	Path string    `json:"path"`
	At   time.Time `json:"at"`
}

// A NoticeJob queues a NoticeMailJob for each person who should hear of a notice.
type NoticeJob struct {
	Notice
	// AfterUserID is the last person for whom an earlier job has done that.
	AfterUserID int64 `json:"after_user_id,omitempty"`
}

// Kind names the job to River.
func (NoticeJob) Kind() string { return "notice" }

// InsertOpts puts announcements last, so that a campaign's limit goes to its other news first.
func (j NoticeJob) InsertOpts() river.InsertOpts {
	if j.AnnouncementID != 0 {
		return mailOptions(3)
	}
	return mailOptions(2)
}

// A NoticeMailJob mails a notice to one person.
type NoticeMailJob struct {
	Notice
	UserID int64 `json:"user_id"`
}

// Kind names the job to River.
func (NoticeMailJob) Kind() string { return "mail_notice" }

// InsertOpts chooses the queue.
func (NoticeMailJob) InsertOpts() river.InsertOpts { return mailOptions(2) }
