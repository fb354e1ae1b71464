package taskfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/validate"
)

// The visibilities of a campaign.
const (
	Public  = "public"
	Private = "private"
)

// A Campaign is the definition of one: what is in CAMPAIGN.yaml, or typed into its form.
type Campaign struct {
	Slug string `yaml:"slug"`
	// The home campaign's Title is the server's name, and may be empty.
	Title        string               `yaml:"title"`
	Description  string               `yaml:"description,omitempty"`
	Contact      string               `yaml:"contact,omitempty"`
	Visibility   string               `yaml:"visibility"`
	Registration contest.Registration `yaml:"registration"`
	Terms        string               `yaml:"terms,omitempty"`
	Organizers   Addresses            `yaml:"organizers,omitempty,flow"`
	// TeamSize is nil for teams of any size.
	TeamSize *Count `yaml:"team_size,omitempty"`
	Limits   Limits `yaml:"limits,omitempty"`
	// Roster is nil to keep the campaign's as it is.
	Roster Roster `yaml:"roster,omitempty"`
}

// ParseCampaign reads a campaign file and checks it.
func ParseCampaign(file []byte) (*Campaign, error) {
	var c Campaign
	if err := decode(file, "campaign", &c); err != nil {
		return nil, err
	}
	return &c, c.Normalize()
}

// Marshal writes the campaign file.
func (c *Campaign) Marshal() ([]byte, error) { return encode(c) }

const maxOrganizers = 100

// Normalize is for a campaign what Definition.Normalize is for a task.
func (c *Campaign) Normalize() error {
	c.Visibility = cmp.Or(c.Visibility, Public)
	if len(c.Roster) > 0 {
		c.Registration = cmp.Or(c.Registration, contest.RegistrationRoster)
	}
	c.Registration = cmp.Or(c.Registration, contest.RegistrationOpen)
	c.Organizers = c.Organizers.sorted()
	shortestTitle := 1
	if c.Slug == contest.HomeSlug {
		shortestTitle = 0
	}
	problems := []error{
		CheckSlug(c.Slug),
		validate.Line("title", &c.Title, shortestTitle, 150),
		validate.Text("description", &c.Description, 0, 50_000),
		validate.Line("contact", &c.Contact, 0, 300),
		oneOf("visibility", c.Visibility, []string{Public, Private}),
		oneOf("registration", c.Registration, append(slices.Clone(Registrations), contest.RegistrationRoster)),
		validate.Text("terms", &c.Terms, 0, 50_000),
		c.Limits.check(),
	}
	for i := range c.Organizers {
		problems = append(problems, validate.Line("organizer's address", &c.Organizers[i], 1, 254))
	}
	refuse := func(wrong bool, problem string) {
		if wrong {
			problems = append(problems, errors.New(problem))
		}
	}
	refuse(c.Slug == contest.HomeSlug && c.Visibility == Private, "the home campaign cannot be private")
	refuse(c.TeamSize != nil && *c.TeamSize < 1, "team_size must be at least 1; leave it out for teams of any size")
	refuse(len(c.Organizers) > maxOrganizers, fmt.Sprintf("a campaign has at most %d organizers", maxOrganizers))
	return errors.Join(problems...)
}

// Addresses are people's email addresses. A file gives a list, or one alone.
type Addresses []string

// SplitAddresses reads addresses that are typed with commas, semicolons or spaces between them.
func SplitAddresses(text string) Addresses {
	return strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(text))
}

// UnmarshalYAML reads a list of addresses, or text that has some.
func (a *Addresses) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*a = SplitAddresses(node.Value)
		return nil
	}
	if node.Decode((*[]string)(a)) != nil {
		return fmt.Errorf("line %d: organizers is a list such as [lecturer@example.org]", node.Line)
	}
	return nil
}

// sorted has each address once, in the lower case in which accounts have it.
func (a Addresses) sorted() Addresses {
	var tidy Addresses
	for _, address := range a {
		tidy = append(tidy, strings.ToLower(strings.TrimSpace(address)))
	}
	slices.Sort(tidy)
	return slices.Compact(tidy)
}

// A Count is a whole number, from 0 to maxCount.
type Count int

const maxCount = 1_000_000_000

// ParseCount refuses what YAML would silently change: it reads 010 as 8, and 1.000 as 1.
func ParseCount(text string) (Count, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > maxCount || !plainNumber.MatchString(text) {
		return 0, fmt.Errorf("write %.40q as a whole number from 0 to %d, with no leading zero", text, maxCount)
	}
	return Count(n), nil
}

// UnmarshalYAML reads the number as it is written.
func (c *Count) UnmarshalYAML(node *yaml.Node) (err error) {
	if *c, err = ParseCount(node.Value); err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	return nil
}

// Limits are those of contest.Limits that are not left to their defaults, by key.
type Limits map[string]Count

// UnmarshalYAML takes a key without a number as one that is left out.
func (l *Limits) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: limits has keys with numbers, such as {tasks: 20}", node.Line)
	}
	var written map[string]*Count
	if err := node.Decode(&written); err != nil {
		return err
	}
	*l = Limits{}
	for key, most := range written {
		if most != nil {
			(*l)[key] = *most
		}
	}
	return nil
}

func (l Limits) check() error {
	var known []string
	for _, limit := range contest.Limits {
		known = append(known, limit.Key)
	}
	var problems []error
	for _, key := range slices.Sorted(maps.Keys(l)) {
		problems = append(problems, oneOf("a limit's key", key, known))
	}
	return errors.Join(problems...)
}
