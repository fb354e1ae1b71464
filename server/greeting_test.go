package server

import (
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestFirstLinkHasTheAddressThatABrowserReaches(t *testing.T) {
	for _, test := range []struct{ listening, published, public, want string }{
		{listening: "127.0.0.1:8080", want: "http://127.0.0.1:8080"},
		{listening: "[::]:8080", want: "http://localhost:8080"},
		{listening: "[::]:8080", published: "9000", want: "http://localhost:9000"},
		{listening: "[::]:8080", published: "0.0.0.0:9000", want: "http://localhost:9000"},
		{listening: "[::]:8080", published: "192.0.2.7:9000", want: "http://192.0.2.7:9000"},
		{listening: "[::]:8080", published: "[::1]:9000", want: "http://[::1]:9000"},
		{listening: "[::]:8080", published: "::1:9000", want: "http://[::1]:9000"},
		{listening: "[::]:8080", published: "9000", public: "https://example.org", want: "https://example.org"},
	} {
		config := Config{PublishedAddr: test.published, PublicURL: test.public}
		got, err := config.browserAddress(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(test.listening)))
		if err != nil || got != test.want {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}

func TestPublishedAddressNeedsOnePort(t *testing.T) {
	for _, published := range []string{"127.0.0.1", "127.0.0.1:", "0", "9000-9010", "70000"} {
		_, err := Config{PublishedAddr: published}.browserAddress(&net.TCPAddr{Port: 8080})
		if err == nil || !strings.Contains(err.Error(), "must name one port") {
			t.Errorf("%q: got %v", published, err)
		}
	}
}
