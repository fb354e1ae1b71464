package runs_test

import (
	"net/http"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

func patch(c *servertest.Client, body string) *servertest.Reply {
	return c.Do(http.MethodPatch, "/api/v1/runs/1", "application/json", []byte(body))
}

func TestLinksShowWithTheRunAndCanBeAddedAfterTheResults(t *testing.T) {
	inClass(t, []string{closes}, func(t *testing.T, c *class) {
		const code, paper = "https://example.org/code?a=1&b=2", "http://example.org/paper.pdf"
		c.alpha.Upload("course", c.file(3), "code_url", "javascript:alert(1)").Expect(422).Has("link to the code")
		receipt := c.alpha.Run("course", c.file(3), "code_url", code, "pretrained", "BioBERT")
		if receipt.CodeURL != code {
			t.Errorf("the receipt has the code at %q", receipt.CodeURL)
		}
		public := []string{
			"/runs/1", "/api/v1/runs/1", "/tasks/course/leaderboard", "/tasks/course/leaderboard.csv",
			"/api/v1/tasks/course/leaderboard",
		}
		for _, path := range public {
			c.beta.Get(path).Lacks("example.org/code")
		}

		c.moveTo(3, 0)
		c.lecturer.Submit(desk + "/phases/main/publish").Expect(303)
		c.Visitor().Get("/tasks/course/leaderboard").Has(`href="` + code + `"`).Lacks(">paper<")
		patch(c.beta, `{"paper_url": "`+paper+`"}`).Expect(403)
		patch(c.alpha, `{"paper_url": "ftp://example.org"}`).Expect(422).Has("link to the paper")
		patch(c.alpha, `{"pretrained": ""}`).Expect(409)
		patch(c.alpha, `{"paper_url": "`+paper+`"}`).Expect(204)
		for _, path := range public {
			c.Visitor().Get(path).Expect(200).Has("example.org/code", paper, "BioBERT")
		}

		c.alpha.Get("/runs/1").Form("/runs/1/details").Send("code_url", "").Expect(303)
		if run := c.run(c.beta, 1); run.CodeURL != "" || run.PaperURL != paper {
			t.Errorf("the links are %q and %q, want the paper's alone", run.CodeURL, run.PaperURL)
		}
	})
}

func TestSendingAFileAgainFillsInALinkAndReplacesNone(t *testing.T) {
	inClass(t, nil, func(_ *testing.T, c *class) {
		c.alpha.Run("course", c.file(3), "code_url", "https://example.org/1")
		c.alpha.Upload("course", c.file(3), "code_url", "https://example.org/2", "paper_url", "https://example.org/3").
			Expect(200).Has(`"code_url":"https://example.org/1"`, `"paper_url":"https://example.org/3"`, "details_kept")
	})
}
