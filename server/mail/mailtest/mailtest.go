// Package mailtest runs a real SMTP server on loopback, which keeps what it is sent, and refuses or hangs when told to.
package mailtest

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// A Step is where in a conversation a server can fail.
type Step string

// The steps, in their order.
const (
	Hello     Step = "hello"
	Login     Step = "login"
	Sender    Step = "sender"
	Recipient Step = "recipient"
	Data      Step = "data"
	// Goodbye comes once the mail is taken.
	Goodbye Step = "goodbye"
)

// Hang is a code for Fail: the server says nothing more on that connection.
const Hang = -1

// TLS says what encryption a server offers.
type TLS int

// The kinds of encryption.
const (
	NoTLS TLS = iota
	StartTLS
	ImplicitTLS
)

// A Mail is one that a server has taken, decoded.
type Mail struct {
	From, To, Subject, Body string
	Header                  mail.Header
	Encrypted               bool
}

// A Server runs until the test ends.
type Server struct {
	// Address has the host and the port.
	Address string
	// Roots trusts its certificate.
	Roots *x509.CertPool

	ended    chan struct{}
	mu       sync.Mutex
	step     Step
	code     int
	failures int
	logins   []string
	mails    []Mail
}

// Start starts a server.
func Start(t testing.TB, offer TLS) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{Address: listener.Addr().String(), Roots: x509.NewCertPool(), ended: make(chan struct{})}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: conn, resets: -1}, s.reach(Hello, "")
	}))
	server.AllowInsecureAuth = true
	server.ErrorLog = log.New(io.Discard, "", 0)
	switch offer {
	case StartTLS:
		server.TLSConfig = s.certify()
	case ImplicitTLS:
		listener = tls.NewListener(listener, s.certify())
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() {
		close(s.ended)
		_ = server.Close()
	})
	return s
}

// certify borrows the standard library's certificate for loopback.
func (s *Server) certify() *tls.Config {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	s.Roots.AddCert(lender.Certificate())
	return &tls.Config{Certificates: lender.TLS.Certificates}
}

// Fail makes the server answer a step with a code, or Hang there, until Mend.
func (s *Server) Fail(step Step, code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.step, s.code, s.failures = step, code, 0
}

// Mend makes the server take mail again.
func (s *Server) Mend() { s.Fail("", 0) }

// Failures counts those since Fail.
func (s *Server) Failures() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failures
}

// Logins lists each USER:PASSWORD that the server was sent.
func (s *Server) Logins() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logins
}

// Take returns the mails that have come since it was last called.
func (s *Server) Take() []Mail {
	s.mu.Lock()
	defer s.mu.Unlock()
	mails := s.mails
	s.mails = nil
	return mails
}

// reach fails if the server should at this step. A refusal quotes what was sent.
func (s *Server) reach(step Step, sent string) error {
	s.mu.Lock()
	fails, code := s.step == step, s.code
	if fails {
		s.failures++
	}
	s.mu.Unlock()
	if !fails {
		return nil
	}
	if code == Hang {
		<-s.ended
		return io.EOF
	}
	return &smtp.SMTPError{Code: code, Message: "refused " + sent}
}

type session struct {
	server   *Server
	conn     *smtp.Conn
	from, to string
	// resets counts those since a mail was taken, or is -1.
	resets int
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.server.mu.Lock()
		s.server.logins = append(s.server.logins, user+":"+password)
		s.server.mu.Unlock()
		return s.server.reach(Login, password)
	}), nil
}

func (s *session) Mail(from string, _ *smtp.MailOptions) error {
	s.from = from
	return s.server.reach(Sender, from)
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	return s.server.reach(Recipient, to)
}

func (s *session) Data(data io.Reader) error {
	if err := s.server.reach(Data, ""); err != nil {
		return err
	}
	message, err := mail.ReadMessage(data)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	if err != nil {
		return err
	}
	taken := Mail{From: s.from, To: s.to, Header: message.Header, Body: strings.ReplaceAll(string(body), "\r\n", "\n")}
	if taken.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject")); err != nil {
		return err
	}
	_, taken.Encrypted = s.conn.TLSConnectionState()
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.server.mails = append(s.server.mails, taken)
	s.resets = 0
	return nil
}

// Reset is called once as a mail ends, and then for the client's RSET, by when that has read the answer.
func (s *session) Reset() {
	if s.resets >= 0 {
		s.resets++
	}
	if s.resets == 2 {
		_ = s.server.reach(Goodbye, "") // the protocol has no refusal here
	}
}

func (*session) Logout() error { return nil }
