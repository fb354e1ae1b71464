package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/baselines/crf"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/svm"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

const standInTask = "{slug: %s, title: A stand-in, kind: %s, corpus: sample, %s phases: [{slug: open, split: " +
	"test, feedback: scores}]}"

// startWithStandIns gives the sample corpus to the two tasks whose models read a text, before the server can add them.
func startWithStandIns(t *testing.T, at store.Location) *servertest.Server {
	t.Helper()
	services, err := app.New(t.Context(), storetest.Open(t, at), app.Options{})
	servertest.Check(t, err)
	for slug, kind := range map[string]string{"ddi2013": "classification", "ddi2013-ner": "entities"} {
		definition, err := taskfile.Parse(fmt.Appendf(nil, standInTask, slug, kind, ""))
		servertest.Check(t, err)
		_, err = services.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: definition})
		servertest.Check(t, err)
	}
	s := servertest.Start(t, at, func(config *server.Config) {
		config.Jobs, config.Registry = jobs.Config{
			Baselines: jobs.Quick,
			Threads:   1,
		}, []model.Baseline{
			svm.New(),
			crf.New(),
		}
	})
	awaitBaseline(t, s, "ddi2013", "svm")
	awaitBaseline(t, s, "ddi2013-ner", "crf")
	return s
}

func TestTryIt(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := startWithStandIns(t, at)
		visitor := s.Visitor()
		visitor.Get("/try").Has("no medical advice", "Ketoconazole inhibits", "5,000 characters")

		train := builtin.Sample().Train
		known := 0
		for train.PairLabels()[known] == corpus.None {
			known++
		}
		pair := corpus.Candidates(train.Documents)[known]
		first, _ := pair.Mentions()
		text := pair.Sentence.Text + "\r\n\r\nÜber <script>alert(1)</script> " + pair.Sentence.Text
		reply := visitor.Submit("/try", "text", text).Expect(http.StatusOK).
			Has("<mark>"+first.Text+"</mark><sub>"+first.Type, `live">`+string(train.PairLabels()[known]),
				"confidence 0.", "Weighed most", "no medical advice")
		if strings.Contains(string(reply.Body), "<script>alert") {
			t.Error("the text became markup")
		}
		visitor.Submit("/try", "text", "of the and").Expect(http.StatusOK).Has("found no drug", "of the and")
		broken := first.Text[:2] + "\u00ad" + first.Text[2:]
		visitor.Submit("/try", "text", "Read this first.[1] "+strings.Replace(pair.Sentence.Text, first.Text,
			broken, 1)).
			Has(`sentence">Read this first.[1]</p>`, "No drug found.", "<mark>"+broken+"</mark>",
				"<strong>"+first.Text+"</strong>").
			Has("What the labels mean", "<dt>drug_n</dt>", "<dt>mechanism</dt>")

		for text, cause := range map[string]string{
			" \r\n":                             "There is no text",
			"a\x00b":                            "not plain text",
			strings.Repeat("é ", 2501):          "limit of 5000 characters",
			strings.Repeat(first.Text+", ", 41): "the limit is 40",
		} {
			visitor.Submit("/try", "text", text).
				Expect(http.StatusUnprocessableEntity).
				Has(cause, strings.Trim(text, " \r\n\x00ab"))
		}
		visitor.Submit("/try", "text", strings.Repeat("é\r\n\r\n", 1666)).Expect(http.StatusOK)

		for range 30 {
			reply = visitor.Submit("/try", "text", "My own words.")
		}
		reply.Expect(http.StatusTooManyRequests).Has("Too many texts", "My own words.")
		s.Clock.Advance(2 * time.Second)
		visitor.Submit("/try", "text", "My own words.").Expect(http.StatusOK)

		s.Clock.Advance(time.Minute)
		team := s.Team("Readers")
		s.Apply(fmt.Sprintf(standInTask, "ddi2013", "classification", "terms: Tell nobody.,"))
		team.Submit("/try", "text", text).
			Expect(http.StatusConflict).
			Has("those who may have the task's data").
			Lacks("<mark>")
		team.Submit("/tasks/ddi2013/terms").Expect(http.StatusSeeOther)
		team.Submit("/try", "text", text).Expect(http.StatusOK)
		s.Apply(fmt.Sprintf(standInTask, "ddi2013-ner", "entities", "draft: true,"))
		team.Submit("/try", "text", text).Expect(http.StatusConflict).Has("switched this task off").Lacks("<mark>")
	})
}

func TestTryItWithoutItsModels(t *testing.T) {
	visitor := servertest.Start(t, storetest.SQLite(t)).Visitor()
	visitor.Get("/try").
		Expect(http.StatusOK).
		Has("waiting for its corpus", "ddiboard extract", "no medical advice").
		Lacks("<textarea")
}
