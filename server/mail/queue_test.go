package mail_test

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riverqueue/river/rivertype"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail/mailtest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func (s *site) isSending() bool {
	isRunning := func(job *rivertype.JobRow) bool { return job.State == rivertype.JobStateRunning }
	return slices.ContainsFunc(s.unfinishedJobs(), isRunning)
}

func (s *site) awaitFailure() {
	s.t.Helper()
	servertest.Eventually(s.t, "the mail server has failed", func() bool { return s.smtp.Failures() > 0 })
}

func TestARefusedMailIsTriedAgainUnlessThatIsFinal(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.smtp.Fail(mailtest.Recipient, 451)
		person := s.Person("Ada")
		s.awaitFailure()
		s.smtp.Mend()
		person.Submit(s.link("Ada")).Expect(303)

		s.smtp.Fail(mailtest.Recipient, 550)
		s.Person("Nobody")
		s.expect(nil)
		if attempts := s.smtp.Failures(); attempts != 1 {
			t.Errorf("there were %d attempts", attempts)
		}

		s.smtp.Fail(mailtest.Hello, 421)
		s.Person("Late")
		s.awaitFailure()
		s.Clock.Advance(6 * 24 * time.Hour)
		s.expect(nil)
	})
}

func TestAMailServerThatHangsDelaysNoPageAndLosesNoMail(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := start(t, at)
		alpha, _ := s.teams()
		s.smtp.Fail(mailtest.Data, mailtest.Hang)
		s.announce("sample", "News")
		s.awaitFailure()
		s.Visitor().Submit("/forgot", "email", servertest.Email("Member of Alpha")).Expect(200)
		alpha.Run("sample", servertest.SampleRun(t, "test", 1))
		if !s.isSending() {
			t.Error("the pages waited for the mail server")
		}
		s.Stop()

		var backup bytes.Buffer
		_, err := store.Backup(t.Context(), at, &backup)
		servertest.Check(t, err)
		elsewhere := storetest.SQLite(t)
		_, err = store.Restore(t.Context(), elsewhere, &backup)
		servertest.Check(t, err)
		for _, location := range []store.Location{at, elsewhere} {
			start(t, location).expect([]string{"Member of Alpha", "Member of Alpha", "Member of Beta"})
		}
	})
}

func TestNoSecretOfALinkIsStored(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	s := start(t, at)
	s.Visitor().Submit("/register", "email", ada).Expect(200)
	secret := path.Base(s.link("Ada"))
	var backup bytes.Buffer
	_, err := store.Backup(t.Context(), at, &backup)
	servertest.Check(t, err)
	text, err := store.Packed(backup.Bytes()).Unpack()
	servertest.Check(t, err)
	job, err := s.queue.JobGet(t.Context(), 1)
	servertest.Check(t, err)
	for _, stored := range []string{string(text), string(job.EncodedArgs)} {
		if strings.Contains(stored, secret) || !strings.Contains(stored, ada) {
			t.Errorf("with the secret %s, this is stored: %.300s", secret, stored)
		}
	}
}

func TestEveryoneInALargeCampaignHearsOnce(t *testing.T) {
	t.Parallel()
	s := start(t, storetest.SQLite(t))
	team := &contest.Team{ID: s.TeamID(s.Team("Crowd")), CampaignID: contest.HomeID}
	s.mails()
	var names []string
	servertest.Check(t, s.store.Write(t.Context(), func(tx *store.Tx) error {
		for i := range 105 {
			names = append(names, fmt.Sprint("Person ", i))
			user := store.User{Email: servertest.Email(names[i]), Verified: true, CreatedAt: servertest.Epoch}
			servertest.Check(t, tx.AddUser(&user))
			servertest.Check(t, tx.JoinTeam(user.ID, team))
		}
		return nil
	}))
	// As after a crash, the job runs twice.
	notice := store.Notice{ID: "twice", TaskID: s.taskID("sample"), Subject: "News", At: servertest.Epoch}
	for range 2 {
		servertest.Check(t, s.Mail.AddressNotice(t.Context(), store.NoticeJob{Notice: notice}))
	}
	s.expect(names, "News")
}

func (s *site) taskID(slug string) int64 {
	s.t.Helper()
	_, task, err := s.State.ReadTask(s.t.Context(), contest.Operator, slug)
	servertest.Check(s.t, err)
	return task.ID
}
