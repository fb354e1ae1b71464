package mail

import (
	"bytes"
	"context"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/mail/mailtest"
)

const publicURL = "https://tasks.example.org"

func TestTheURLSaysWhereAndHowToConnect(t *testing.T) {
	for _, c := range []struct {
		url, address string
		encryption   encryption
		from         string
	}{
		{"smtp://mx.example.org", "mx.example.org:587", startTLS, "noreply@tasks.example.org"},
		{"smtp://me%40example.org:pw@mx.example.org:25/", "mx.example.org:25", startTLS, "me@example.org"},
		{"smtps://me@example.org:pw@mx.example.org", "mx.example.org:465", implicitTLS, "me@example.org"},
		{"smtp://relay?tls=off", "relay:25", noTLS, "noreply@tasks.example.org"},
		{"smtp://me:pw@localhost", "localhost:25", noTLS, "noreply@tasks.example.org"},
		{"smtp://[::1]:1025", "[::1]:1025", noTLS, "noreply@tasks.example.org"},
		{"smtp://127.0.0.1?tls=on", "127.0.0.1:587", startTLS, "noreply@tasks.example.org"},
		{"smtp://localhost.example.org", "localhost.example.org:587", startTLS, "noreply@tasks.example.org"},
	} {
		s := newSender(t, Config{URL: c.url})
		if s.address != c.address || s.encryption != c.encryption || s.from.Address != c.from {
			t.Errorf("%s gives %s with encryption %d, from %s", c.url, s.address, s.encryption, s.from)
		}
	}
}

func TestABadConfigurationIsExplainedWithoutItsPassword(t *testing.T) {
	for _, c := range []struct{ url, from, public, want string }{
		{"smtp://me:hunter2@mx.example.org", "", "", "needs --public-url"},
		{"smtp://me:hunter2@mx.example.org?tls=off", "", publicURL, "unencrypted"},
		{"smtps://me:hunter2@mx.example.org?tls=off", "", publicURL, "with smtps"},
		{"smtp://me:hunter2@mx.example.org?tls=maybe", "", publicURL, "no option but"},
		{"smtp://me:hunter2/x@mx.example.org", "", publicURL, "percent-encoded"},
		{"smtp://me:hunter2%@mx.example.org", "", publicURL, "percent-encoded"},
		{"smtp://me:12#hunter2@mx.example.org", "", publicURL, "percent-encoded"},
		{"me:hunter2@mx.example.org", "", publicURL, "must be smtp://"},
		{"smtp://hunter2@mx.example.org", "", publicURL, "both a user and a password"},
		{"smtp://me:hunter2@mx.example.org:70000", "", publicURL, "port"},
		{"smtp://mx.example.org", "tasks", publicURL, "--mail-from"},
		{"", "tasks@example.org", publicURL, "needs --smtp-url"},
	} {
		_, err := NewSender(Config{URL: c.url, From: c.from}, c.public)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", c.url, err, c.want)
		}
	}
}

func newSender(t *testing.T, config Config) *Sender {
	t.Helper()
	s, err := NewSender(config, publicURL)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var greeting = message{id: "1", to: "ada@example.org", subject: "Hello", body: "Hello.\n", at: time.Now()}

func TestAPasswordGoesOnlyToATrustedServerOverTLS(t *testing.T) {
	for _, c := range []struct {
		name, url      string
		offer          mailtest.TLS
		trusted, sends bool
	}{
		{"STARTTLS", "smtp://me:p%2Fw@HOST?tls=on", mailtest.StartTLS, true, true},
		{"TLS", "smtps://me:p%2Fw@HOST", mailtest.ImplicitTLS, true, true},
		{"STARTTLS is not offered", "smtp://me:p%2Fw@HOST?tls=on", mailtest.NoTLS, true, false},
		{"STARTTLS with a stranger", "smtp://me:p%2Fw@HOST?tls=on", mailtest.StartTLS, false, false},
		{"TLS with a stranger", "smtps://me:p%2Fw@HOST", mailtest.ImplicitTLS, false, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			server := mailtest.Start(t, c.offer)
			config := Config{URL: strings.Replace(c.url, "HOST", server.Address, 1)}
			if c.trusted {
				config.Roots = server.Roots
			}
			err := newSender(t, config).send(t.Context(), greeting)
			mails, logins := server.Take(), server.Logins()
			sent := err == nil && len(mails) == 1 && mails[0].Encrypted && slices.Equal(logins, []string{"me:p/w"})
			heldBack := err != nil && len(mails)+len(logins) == 0
			if c.sends && !sent || !c.sends && !heldBack {
				t.Errorf("got %v, with logins %q and mails %v", err, logins, mails)
			}
		})
	}
}

func TestOnlyARefusalOfTheMailItselfIsFinal(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for _, c := range []struct {
		step  mailtest.Step
		code  int
		again bool
	}{
		{mailtest.Hello, 421, true},
		{mailtest.Hello, 554, true},
		{mailtest.Login, 535, true},
		{mailtest.Sender, 553, true},
		{mailtest.Recipient, 450, true},
		{mailtest.Recipient, 530, true},
		{mailtest.Recipient, 550, false},
		{mailtest.Data, 451, true},
		{mailtest.Data, 554, false},
	} {
		server := mailtest.Start(t, mailtest.NoTLS)
		server.Fail(c.step, c.code)
		err := newSender(t, Config{URL: "smtp://me:hunter2@" + server.Address}).send(t.Context(), greeting)
		if (err != nil) != c.again || server.Failures() == 0 || len(server.Take()) > 0 {
			t.Errorf("%d at %s: got %v, want another attempt: %t", c.code, c.step, err, c.again)
		}
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error holds the password: %v", err)
		}
	}
	text := logged.String()
	if strings.Contains(text, "hunter2") || !strings.Contains(text, "refused a mail for good") {
		t.Errorf("the log is:\n%s", text)
	}
}

func TestAServerThatHangsIsLeft(t *testing.T) {
	steps := []mailtest.Step{mailtest.Hello, mailtest.Login, mailtest.Recipient, mailtest.Data, mailtest.Goodbye}
	for _, step := range steps {
		server := mailtest.Start(t, mailtest.NoTLS)
		server.Fail(step, mailtest.Hang)
		ctx, stop := context.WithCancel(t.Context())
		sender := newSender(t, Config{URL: "smtp://me:pw@" + server.Address, Timeout: time.Hour})
		outcome := make(chan error)
		go func() { outcome <- sender.send(ctx, greeting) }()
		for server.Failures() == 0 {
			time.Sleep(time.Millisecond)
		}
		stop()
		if err := <-outcome; (err == nil) != (step == mailtest.Goodbye) {
			t.Errorf("a hang at %s gives %v, and only a mail that was taken is done with", step, err)
		}
	}
}

func TestSilenceEndsAtTheTimeout(t *testing.T) {
	server := mailtest.Start(t, mailtest.NoTLS)
	server.Fail(mailtest.Data, mailtest.Hang)
	sender := newSender(t, Config{URL: "smtp://" + server.Address, Timeout: 50 * time.Millisecond})
	if sender.send(t.Context(), greeting) == nil {
		t.Error("the mail counts as sent")
	}
}

func TestTextStaysTextInHeaders(t *testing.T) {
	server := mailtest.Start(t, mailtest.NoTLS)
	sender := newSender(t, Config{URL: "smtp://" + server.Address, From: "Tâches <tasks@example.org>"})
	for _, subject := range []string{
		"Hi\r\nBcc: eve@example.org", "=?utf-8?q?Forged?=", strings.Repeat("薬 é ", 40) + "end",
	} {
		m := greeting
		m.subject, m.body = subject, "é\n.\nRCPT TO:<eve@example.org>\n"+strings.Repeat("x", 2000)+"\n"
		if err := sender.send(t.Context(), m); err != nil {
			t.Fatal(err)
		}
		got := server.Take()[0]
		shown := strings.ReplaceAll(got.Subject, "\u2060", "")
		if shown != subject || got.Body != m.body || got.To != m.to || got.Header.Get("Bcc") != "" {
			t.Errorf("sent %q, and got %+v", subject, got)
		}
		if got.From != "tasks@example.org" || !strings.HasPrefix(got.Header.Get("Content-Type"), "text/plain") {
			t.Errorf("the mail is from %s, with header %v", got.From, got.Header)
		}
	}
}
