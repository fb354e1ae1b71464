package archive

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/ddiboard/ddiboard/corpus"
)

const markup = `</title><script>alert("x")</script><img src=//example.org/x>`

// newLateContest has links, and a first team whose better run on the share came late.
func newLateContest(t *testing.T) *contest {
	c := newContest(t, corpus.Classification)
	c.Phase.Closes = c.Phase.Opens.AddDate(0, 0, 7)
	c.Teams[1].Affiliation = "Peking University"
	c.Runs[1].LateSeconds, c.Runs[2].LateSeconds = 60, 3600
	c.Runs[1].CodeURL = "https://example.org/other"
	c.Runs[2].PaperURL, c.Runs[2].CodeURL = "https://example.org/paper?a=1&b=2", "https://example.org/code"
	c.Runs[2].Name, c.Runs[2].Description = "Steady", "A linear model.\nWith two lines."
	c.Runs[3].PaperURL = "https://example.org/disqualified"
	return c
}

func TestThePageShowsTheBoardWithItsLinks(t *testing.T) {
	c := newLateContest(t)
	page := unpack(c.zip(t))[pageFile]
	rows := strings.Split(page, "<tr>")[2:]
	for i, row := range c.Board {
		if !strings.Contains(rows[i], row.Team) || !strings.Contains(rows[i], fmt.Sprintf(`"figure">%.4f`, row.F1)) {
			t.Errorf("row %d is %s", i, rows[i])
		}
	}
	for _, want := range []string{`href="https://example.org/paper?a=1&amp;b=2"`, "example.org/code", ">late<"} {
		if !strings.Contains(rows[1], want) {
			t.Errorf("the winner's row lacks %s", want)
		}
	}
	if strings.Contains(rows[2], ">late<") || strings.Contains(page, "disqualified") {
		t.Error("the page marks a run that was on time, or has one that was disqualified")
	}
	if !strings.Contains(page, "example.org/other") || !strings.Contains(page, "outside the public share") {
		t.Error("the page lacks the link of a run that does not count, or its scope")
	}
}

func TestUsersTextStaysTextOnThePage(t *testing.T) {
	c := newContest(t, corpus.Classification)
	c.Title, c.Task.Credit, c.Phase.Slug, c.Board[1].Team = markup, markup, markup, markup
	c.Teams[1] = Team{ID: 2, Name: markup, Affiliation: markup}
	run := &c.Runs[2]
	run.Name, run.Description, run.OutsideData, run.Pretrained = markup, markup, markup, markup
	run.PaperURL, run.CodeURL = "javascript:alert(1)", `https://example.org/" onclick="x`
	page := unpack(c.zip(t))[pageFile]
	attributes := strings.Fields("lang charset name content http-equiv class scope dir href rel")
	for node := range must(html.Parse(strings.NewReader(page))).Descendants() {
		if node.Type == html.ElementNode && slices.Contains([]string{"script", "img", "link"}, node.Data) {
			t.Errorf("the page has a %s", node.Data)
		}
		for _, a := range node.Attr {
			if !slices.Contains(attributes, a.Key) || strings.HasPrefix(a.Val, "javascript") {
				t.Errorf("the page has %s=%q", a.Key, a.Val)
			}
		}
	}
}

func TestThePageIsVerified(t *testing.T) {
	archive := newLateContest(t).zip(t)
	if result, err := verify(t, archive); err != nil || !result.Matches || len(result.Notices) > 0 {
		t.Fatalf("%+v, %v", result, err)
	}
	for name, spoil := range map[string]func(members){
		"changed":  func(m members) { m[pageFile] += " " },
		"missing":  func(m members) { delete(m, pageFile) },
		"unlisted": func(m members) { m[sumsFile] = strings.Replace(m[sumsFile], sumLine(m, pageFile), "", 1) },
	} {
		m := unpack(archive)
		spoil(m)
		if _, err := verify(t, m.pack("")); err == nil || !strings.Contains(err.Error(), pageFile) {
			t.Errorf("%s: %v", name, err)
		}
	}
	m := unpack(archive)
	m.edit(pageFile, "<td>2</td>", "<td>1</td>")
	if result := must(verify(t, m.pack(""))); result.Matches || !strings.Contains(result.Differences[0], pageFile) {
		t.Errorf("another rank on the page: %+v", result)
	}
	m.edit(manifestFile, `"page": 1`, `"page": 99`)
	if result := must(verify(t, m.pack(""))); !result.Matches || len(result.Notices) != 1 {
		t.Errorf("a page of another version: %+v", result)
	}
}

func sumLine(m members, name string) string {
	return fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(m[name])), name)
}

func TestARunThatIsOnTimeCountsBeforeALateOne(t *testing.T) {
	c := newContest(t, corpus.Classification)
	c.Runs[0].LateSeconds = 1
	archive := c.zip(t)
	result := must(verify(t, archive))
	if !slices.ContainsFunc(result.Board, func(row Row) bool { return row.Run == 2 }) {
		t.Errorf("the board is %+v", result.Board)
	}
	if !strings.Contains(unpack(archive)[manifestFile], `"format": 4`) {
		t.Error("a program that knows no late run would rank this archive wrongly")
	}
}
