package contest

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/auth"
)

// A Snapshot is what a form shows of something that others can change while it is open.
type Snapshot struct {
	// Of names the thing in a sentence, such as "run 12", and tells it from others on the page.
	Of     string
	Fields []Field
}

// A Field is one part of a Snapshot. One with an empty value is the same as none.
type Field struct {
	// Label is what people call it. No two in a snapshot are the same.
	Label string
	Value string
	// Input is the name of the form's input that holds exactly Value, if there is one.
	Input string
}

// subjectKey is where a version keeps Snapshot.Of. No label is empty.
const subjectKey = ""

// Version has a digest for each field, so that a later snapshot can say which have changed.
func (s Snapshot) Version() string {
	version := url.Values{subjectKey: {s.Of}}
	for _, field := range s.Fields {
		if field.Value != "" {
			version.Set(field.Label, fieldDigest(field.Value))
		}
	}
	return version.Encode()
}

// HasVersion reports whether a version, of any age, is of the same thing as the snapshot.
func (s Snapshot) HasVersion(version string) bool {
	return readVersion(version).Get(subjectKey) == s.Of
}

func readVersion(version string) url.Values {
	digests, _ := url.ParseQuery(version) // a part that cannot be read counts as changed
	return digests
}

// fieldDigest ignores how lines end, which a browser changes.
func fieldDigest(value string) string {
	if value == "" {
		return ""
	}
	return auth.Digest(strings.ReplaceAll(value, "\r\n", "\n"))[:16]
}

// A Stale says how something changed while its form was open.
type Stale struct {
	// Changes have the values that are stored.
	Changes []Change
	// Version is the one with which the form can be sent again.
	Version string
}

// A Change is a field that is not as a form showed it.
type Change struct {
	Field
	shown string
}

// Shown reports whether the form showed this value, so that whoever sends it back has not touched the field.
func (c Change) Shown(value string) bool { return fieldDigest(value) == c.shown }

// ChangesSince lists the fields that are not as a version of the snapshot had them.
func (s Snapshot) ChangesSince(version string) []Change {
	shown := readVersion(version)
	shown.Del(subjectKey)
	var changes []Change
	for _, field := range s.Fields {
		if digest := shown.Get(field.Label); digest != fieldDigest(field.Value) {
			changes = append(changes, Change{field, digest})
		}
		shown.Del(field.Label)
	}
	for _, gone := range slices.Sorted(maps.Keys(shown)) {
		changes = append(changes, Change{Field{Label: gone}, shown.Get(gone)})
	}
	return changes
}
