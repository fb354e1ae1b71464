package taskfile

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // zone names must work on machines that have no zone files

	"go.yaml.in/yaml/v3"
)

// A Time is a moment that was written with its zone. It is kept in UTC, to the second.
type Time struct {
	time.Time
}

// TimeOf converts a stored time, which may be nil.
func TimeOf(t *time.Time) *Time {
	if t == nil {
		return nil
	}
	return &Time{t.UTC()}
}

// Stored converts a time, which may be nil, for storing.
func (t *Time) Stored() *time.Time {
	if t == nil {
		return nil
	}
	return &t.Time
}

// anywhereOnEarth is the last zone in which a day ends.
var anywhereOnEarth = time.FixedZone("AoE", -12*60*60)

// ParseTime reads a date, a time and a zone: Z, an offset, UTC, AoE or a name
// such as Europe/Madrid. Abbreviations such as CST are ambiguous, and refused.
func ParseTime(text string) (*Time, error) {
	text = strings.Join(strings.Fields(text), " ")
	plain := text
	if len(plain) > 10 && plain[10] == 'T' {
		plain = plain[:10] + " " + plain[11:]
	}
	for _, layout := range []string{"2006-01-02 15:04:05", "2006-01-02 15:04"} {
		for _, offset := range []string{"Z07:00", " Z07:00", " -0700", "-0700"} {
			if t, err := time.Parse(layout+offset, plain); err == nil {
				return &Time{t.UTC().Truncate(time.Second)}, nil
			}
		}
		if _, err := time.Parse(layout, plain); err == nil {
			return nil, fmt.Errorf("%q has no time zone: add one, such as UTC, AoE, +01:00 or Europe/Madrid", text)
		}
		if cut := strings.LastIndexByte(plain, ' '); cut > 0 {
			if clock, err := time.Parse(layout, plain[:cut]); err == nil {
				return inZone(clock, plain[cut+1:])
			}
		}
	}
	return nil, fmt.Errorf("%.60q is not a time: write it like 2027-03-14 23:59 AoE", text)
}

func inZone(clock time.Time, name string) (*Time, error) {
	zone, err := findZone(name)
	if err != nil {
		return nil, err
	}
	t := time.Date(clock.Year(), clock.Month(), clock.Day(), clock.Hour(), clock.Minute(), clock.Second(), 0, zone)
	reads := func(t time.Time) bool { return t.Format(time.DateTime) == clock.Format(time.DateTime) }
	if !reads(t) || reads(t.Add(time.Hour)) || reads(t.Add(-time.Hour)) {
		const problem = "clocks in %s change at %s: give an offset such as +01:00"
		return nil, fmt.Errorf(problem, name, clock.Format(time.DateTime))
	}
	return &Time{t.UTC()}, nil
}

func findZone(name string) (*time.Location, error) {
	switch strings.ToUpper(name) {
	case "AOE":
		return anywhereOnEarth, nil
	case "UTC", "GMT":
		return time.UTC, nil
	}
	if zone, err := time.LoadLocation(name); err == nil && strings.Contains(name, "/") {
		return zone, nil
	}
	const problem = "%.40q is not a time zone with one meaning: use UTC, AoE, an offset such as +01:00, or a name " +
		"such as Europe/Madrid"
	return nil, fmt.Errorf(problem, name)
}

// UnmarshalYAML reads the text itself: YAML would take a time with no zone for UTC.
func (t *Time) UnmarshalYAML(node *yaml.Node) error {
	parsed, err := ParseTime(node.Value)
	if err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	*t = *parsed
	return nil
}

// MarshalYAML writes RFC 3339.
func (t Time) MarshalYAML() (any, error) { return t.Time, nil }
