package mail

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"log/slog"
	"net"
	netmail "net/mail"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

// A message is one plain-text mail to one address.
type message struct {
	// id is the same for each attempt at the same text, so that a mailbox can drop a second copy.
	id                string
	to, subject, body string
	at                time.Time
	// unsubscribe is the URL that ends such mail, if one does.
	unsubscribe string
}

// send returns an error if the message should be tried again. It logs every failure.
func (s *Sender) send(ctx context.Context, m message) error {
	composed := s.compose(m)
	err := s.transmit(ctx, composed)
	// A server that has taken the message may still fail to say goodbye.
	if err == nil || composed.IsDelivered() {
		return nil
	}
	cause := s.withoutPassword(err)
	if refusedForGood(err) {
		slog.Error("the mail server refused a mail for good", "error", cause)
		return nil
	}
	if ctx.Err() == nil {
		slog.Warn("could not send a mail, and will try again", "server", s.address, "error", cause)
	}
	return cause
}

func (s *Sender) compose(m message) *gomail.Msg {
	composed := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	composed.FromMailAddress(s.from)
	composed.ToMailAddress(&netmail.Address{Address: m.to})
	// Readers would decode what only looks like an encoded word. The invisible joiner has it really encoded.
	composed.Subject(strings.ReplaceAll(m.subject, "=?", "=\u2060?"))
	composed.SetDateWithValue(m.at)
	composed.SetMessageIDWithValue(m.id + s.from.Address[strings.LastIndexByte(s.from.Address, '@'):])
	composed.SetGenHeader("Auto-Submitted", "auto-generated")
	if m.unsubscribe != "" {
		composed.SetListUnsubscribe(m.unsubscribe)
		composed.SetListUnsubscribePost()
	}
	composed.SetBodyString(gomail.TypeTextPlain, m.body)
	return composed
}

func (s *Sender) transmit(ctx context.Context, composed *gomail.Msg) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	options := []gomail.Option{
		gomail.WithDialContextFunc(func(context.Context, string, string) (net.Conn, error) { return s.dial(ctx) }),
		gomail.WithTimeout(s.timeout), gomail.WithHELO(s.publicHost),
		gomail.WithTLSConfig(s.tls), gomail.WithTLSPolicy(gomail.TLSMandatory),
	}
	if s.encryption != startTLS {
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	}
	if s.user != "" {
		// encryptionOf has seen to it that a password is encrypted, or stays on this machine.
		mechanisms := gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc)
		options = append(options, mechanisms, gomail.WithUsername(s.user), gomail.WithPassword(s.password))
	}
	client, err := gomail.NewClient(s.tls.ServerName, options...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, composed)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errors.New("the mail server did not answer within " + s.timeout.String())
	}
	return err
}

// dial makes a connection that closes when ctx ends. go-mail's own heed a context only while
// they are being made, and stay open after a failed greeting or login.
func (s *Sender) dial(ctx context.Context) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.address)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	if s.encryption == implicitTLS {
		return tls.Client(conn, s.tls), nil
	}
	return conn, nil
}

// refusedForGood reports whether the mail server will never take this message, or this recipient.
// To refuse our login or our sender says nothing of the message: the operator can mend that, and loses no mail.
func refusedForGood(err error) bool {
	const loginRequired = 530
	refusal, ok := errors.AsType[*gomail.SendError](err)
	if !ok || refusal.ErrorCode() < 500 || refusal.ErrorCode() == loginRequired {
		return false
	}
	return refusal.Reason != gomail.ErrSMTPMailFrom && refusal.Reason != gomail.ErrConnCheck
}

// withoutPassword is for a mail server that quotes what it was sent.
func (s *Sender) withoutPassword(err error) error {
	if s.password == "" {
		return err
	}
	const hidden = "(password)"
	encode := base64.StdEncoding.EncodeToString
	asPlain, asLogin := encode([]byte("\x00"+s.user+"\x00"+s.password)), encode([]byte(s.password))
	return errors.New(strings.NewReplacer(asPlain, hidden, asLogin, hidden, s.password, hidden).Replace(err.Error()))
}
