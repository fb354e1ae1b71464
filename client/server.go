package client

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

// A Server is an origin, such as https://ddi.example.org. Two are equal only if they may share a token.
type Server string

// ParseServer takes the address of any of a server's pages.
func ParseServer(address string) (Server, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		// The address is not quoted, since it may hold a password.
		return "", errors.New("write a server's address as https://HOST or http://HOST:PORT, with no user name")
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	origin := url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(strings.ToLower(u.Host), usualPort)}
	return Server(origin.String()), nil
}

// private reports whether what is sent is encrypted, or stays on this machine.
func (s Server) private() bool {
	u, err := url.Parse(string(s))
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname()) // a name gives the zero address, which is not loopback
	return u.Scheme == "https" || u.Hostname() == "localhost" || ip.IsLoopback()
}
