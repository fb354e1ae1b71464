package server

import (
	"crypto/rand"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/httpx"
)

// identifier returns the middleware that says who sent a request. It
// believes forwarded headers only from the trusted proxies, of which by default there are none.
func (s *Server) identifier(engine *gin.Engine) (gin.HandlerFunc, error) {
	var proxies []netip.Prefix
	for _, name := range s.config.TrustedProxies {
		network, err := netip.ParsePrefix(name)
		if address, single := netip.ParseAddr(name); single == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("trusted proxy %q is not an IP address or a network such as 10.0.0.0/8", name)
		}
		proxies = append(proxies, network)
	}
	engine.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := engine.SetTrustedProxies(s.config.TrustedProxies); err != nil {
		return nil, err
	}
	if s.config.PublicURL != "" {
		public, err := url.Parse(s.config.PublicURL)
		if err != nil || !isOrigin(public) {
			const words = "the public URL %q must be a scheme and a host, such as https://tasks.example.org"
			return nil, fmt.Errorf(words, s.config.PublicURL)
		}
		s.config.PublicURL = public.Scheme + "://" + public.Host
	}
	return func(c *gin.Context) {
		client := httpx.Client{
			RequestID: strings.ToLower(rand.Text()[:12]),
			Address:   network(c.ClientIP()),
			Origin:    s.config.PublicURL,
		}
		if client.Origin == "" {
			client.Origin = "http://" + c.Request.Host
			peer, _ := netip.ParseAddr(c.RemoteIP())
			trusted := slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(peer) })
			if trusted && c.GetHeader("X-Forwarded-Proto") == "https" {
				client.Origin = "https://" + c.Request.Host
			}
		}
		c.Header("X-Request-Id", client.RequestID)
		c.Request = c.Request.WithContext(httpx.WithClient(c.Request.Context(), client))
	}, nil
}

// network widens an IPv6 address to its /64, all of which one client usually has.
func network(ip string) string {
	if address, err := netip.ParseAddr(ip); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return ip
}

// isOrigin reports whether an address is a web scheme and a host, with no path.
func isOrigin(address *url.URL) bool {
	isWeb := address.Scheme == "http" || address.Scheme == "https"
	return isWeb && address.Host != "" && strings.Trim(address.Path, "/") == ""
}
