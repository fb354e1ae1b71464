package validate

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
)

const maxLink = 500

// Link tidies the address of a web page in place, and checks it. It may be empty.
func Link(field string, link *string) error {
	if err := Text(field, link, 0, maxLink); err != nil {
		return err
	}
	if *link == "" {
		return nil
	}
	isUnseen := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	if strings.ContainsFunc(*link, isUnseen) {
		return fmt.Errorf("the %s holds a space or an invisible character: give one address", field)
	}
	parsed, err := url.Parse(*link)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return fmt.Errorf("the %s must be a web address that starts with https:// or http://", field)
	}
	if parsed.User != nil {
		return fmt.Errorf("the %s holds a user name or a password, which everyone would see", field)
	}
	*link = parsed.Scheme + (*link)[len(parsed.Scheme):] // in lower case
	return nil
}
