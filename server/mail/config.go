package mail

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Config says how a server sends mail. The zero value sends none.
type Config struct {
	// URL is the mail server's, and may hold a password.
	URL string
	// From is the sender's address, with or without a name. Empty means a default.
	From string
	// Timeout bounds the sending of one mail. Zero means two minutes.
	Timeout time.Duration
	// Roots are the certificate authorities to trust. Nil means the system's.
	Roots *x509.CertPool
}

// An encryption is how a connection to the mail server is protected.
type encryption int

const (
	startTLS encryption = iota
	implicitTLS
	noTLS
)

// A Sender hands mail to one mail server.
type Sender struct {
	// address has the host and the port.
	address        string
	encryption     encryption
	tls            *tls.Config
	user, password string
	timeout        time.Duration

	from *netmail.Address
	// Links begin with publicURL, whose host is publicHost.
	publicURL, publicHost string
}

// NewSender checks a configuration, and returns nil for one that sends nothing.
// It does not connect, and its errors quote nothing of the URL.
func NewSender(config Config, publicURL string) (*Sender, error) {
	if config.URL == "" && config.From != "" {
		return nil, errors.New("--mail-from needs --smtp-url")
	}
	if config.URL == "" {
		return nil, nil
	}
	public, err := url.Parse(publicURL)
	if err != nil || public.Hostname() == "" {
		return nil, errors.New("--smtp-url needs --public-url, such as https://tasks.example.org, for its links")
	}
	s := &Sender{
		timeout:   cmp.Or(config.Timeout, 2*time.Minute),
		publicURL: public.Scheme + "://" + public.Host, publicHost: public.Hostname(),
	}
	if err := s.setServer(config); err != nil {
		return nil, fmt.Errorf("--smtp-url %w", err)
	}
	if s.from, err = s.senderAddress(config.From); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sender) setServer(config Config) error {
	server, err := url.Parse(config.URL)
	if err != nil || !isMailServer(server) {
		return errors.New("must be smtp://USER:PASSWORD@HOST:PORT or smtps://…, " +
			"with signs such as / ? # % in the password percent-encoded")
	}
	s.user = server.User.Username()
	s.password, _ = server.User.Password()
	if (s.user == "") != (s.password == "") {
		return errors.New("must have both a user and a password, or neither")
	}
	if s.encryption, err = encryptionOf(server); err != nil {
		return err
	}
	port := cmp.Or(server.Port(), usualPorts[s.encryption])
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return errors.New("must have a port from 1 to 65535")
	}
	s.address = net.JoinHostPort(server.Hostname(), port)
	s.tls = &tls.Config{ServerName: server.Hostname(), RootCAs: config.Roots, MinVersion: tls.VersionTLS12}
	return nil
}

var usualPorts = map[encryption]string{startTLS: "587", implicitTLS: "465", noTLS: "25"}

func isMailServer(server *url.URL) bool {
	isSMTP := server.Scheme == "smtp" || server.Scheme == "smtps"
	return isSMTP && server.Hostname() != "" && strings.Trim(server.Path, "/") == "" && server.Fragment == ""
}

// encryptionOf never settles for less than it set out with, as whoever is on the path could make it do.
func encryptionOf(server *url.URL) (encryption, error) {
	local := isLoopback(server.Hostname())
	switch option := server.RawQuery; {
	case option != "" && option != "tls=on" && option != "tls=off":
		return 0, errors.New("takes no option but ?tls=on or ?tls=off")
	case server.Scheme == "smtps" && option == "tls=off":
		return 0, errors.New("cannot have tls=off with smtps")
	case server.Scheme == "smtps":
		return implicitTLS, nil
	case option == "tls=off" && server.User != nil && !local:
		return 0, errors.New("has tls=off, and would send its password to another machine unencrypted")
	case option == "tls=off", option == "" && local:
		return noTLS, nil
	}
	return startTLS, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// senderAddress is by default the login's, since most mail servers let a login send only as itself.
func (s *Sender) senderAddress(given string) (*netmail.Address, error) {
	if login, err := netmail.ParseAddress(s.user); err == nil && given == "" {
		return login, nil
	}
	given = cmp.Or(given, "noreply@"+s.publicHost)
	from, err := netmail.ParseAddress(given)
	if err != nil {
		const problem = "the sender %q is not an address: give --mail-from, such as \"Tasks <tasks@example.org>\""
		return nil, fmt.Errorf(problem, given)
	}
	return from, nil
}
