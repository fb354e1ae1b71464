package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
)

// greet says where the server is and, until it has an organizer, gives the link that makes one.
func (s *Server) greet(ctx context.Context, listening net.Addr, out io.Writer) error {
	address, err := s.config.browserAddress(listening)
	if err != nil {
		return err
	}
	secret, err := s.Accounts.SetupLink(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "ddiboard is at %s\n", address)
	if secret != "" {
		fmt.Fprintf(out, "Open this link, once, to become its first organizer:\n  %s/setup/%s\n", address, secret)
	}
	return nil
}

// browserAddress is the URL that opens the server for whoever started it.
func (c Config) browserAddress(listening net.Addr) (string, error) {
	if c.PublicURL != "" {
		return c.PublicURL, nil
	}
	address := listening.String()
	if c.PublishedAddr != "" {
		address = c.PublishedAddr
	}
	// Docker also takes a port alone, and IPv6 without brackets, which net.SplitHostPort refuses.
	host, port := "", address
	if colon := strings.LastIndex(address, ":"); colon >= 0 {
		host, port = strings.Trim(address[:colon], "[]"), address[colon+1:]
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return "", fmt.Errorf("the published address %q must name one port, as in 9000 or 127.0.0.1:9000", address)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port), nil
}
