package taskfile

import (
	"errors"
	"fmt"
	"regexp"

	"go.yaml.in/yaml/v3"
)

var plainNumber = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)

// checkQuotaSpelling refuses what YAML would silently change: it reads 010 as 8, and 1.000 as 1.
func checkQuotaSpelling(file []byte) error {
	var written struct {
		Phases []struct {
			Total  yaml.Node `yaml:"runs_total"`
			PerDay yaml.Node `yaml:"runs_per_day"`
		}
	}
	if err := yaml.Unmarshal(file, &written); err != nil {
		return reword(err)
	}
	for _, phase := range written.Phases {
		for _, quota := range []*yaml.Node{&phase.Total, &phase.PerDay} {
			if quota.Alias != nil {
				quota = quota.Alias
			}
			if tag := quota.ShortTag(); tag != "!!null" && (tag != "!!int" || !plainNumber.MatchString(quota.Value)) {
				const problem = "line %d: write the quota %.40q as a whole number, such as 10, with no quotes or " +
					"leading zero"
				return fmt.Errorf(problem, quota.Line, quota.Value)
			}
		}
	}
	return nil
}

// rewordings put the YAML library's messages in the terms of the file.
var rewordings = []struct {
	from *regexp.Regexp
	to   string
}{
	{regexp.MustCompile(`field (\S+) not found in type \S+`), "unknown key $1"},
	{regexp.MustCompile(`cannot unmarshal .* into (\[\])?published\..*`),
		"published is a list such as [{system: A name, f1: 0.641, source: A citation}]"},
	{regexp.MustCompile(`cannot unmarshal .* into float64`), "expected a number such as 0.641"},
	{regexp.MustCompile(`cannot unmarshal .* into \[\].*`), `phases is a list: start each phase with "- slug:"`},
	{regexp.MustCompile(`cannot unmarshal .* into (struct \{|taskfile\.).*`),
		`expected lines of the form "key: value"`},
	{regexp.MustCompile(`cannot unmarshal .* into bool`), "expected true or false"},
	{regexp.MustCompile(`cannot unmarshal !!(seq|map) into .*`), "expected text: put it in quotes"},
	{regexp.MustCompile(`found character that cannot start any token`),
		"$0: indent with spaces, not tabs, and quote text that starts with ` or @"},
	{regexp.MustCompile(`mapping values are not allowed in this context`),
		`$0: quote text that holds ": ", and check the indent and the plain space after each key, here and above`},
}

func reword(err error) error {
	text := err.Error()
	for _, r := range rewordings {
		text = r.from.ReplaceAllString(text, r.to)
	}
	return errors.New(text)
}
