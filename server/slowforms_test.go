package server_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// manyDocuments is a split of JSON Lines. Every other document has a relation, unless it is flipped.
func manyDocuments(split string, documents, flipped int) servertest.File {
	const line = `{"document":"%[1]s%[2]d","text":"A and B in %[1]s %[2]d.","mentions":[` +
		`{"id":"%[1]s%[2]d.a","start":0,"end":1},{"id":"%[1]s%[2]d.b","start":6,"end":7}],` +
		`"pairs":[{"e1":"%[1]s%[2]d.a","e2":"%[1]s%[2]d.b","label":"%[3]s"}]}` + "\n"
	var content bytes.Buffer
	for d := range documents {
		label := "none"
		if (d%2 == 0) != (d == flipped) {
			label = "binds"
		}
		fmt.Fprintf(&content, line, split, d, label)
	}
	return servertest.File{Field: split, Name: split + ".jsonl", Content: content.Bytes()}
}

// awaitOutcome follows a form to its page of progress, as a browser without JavaScript would.
func awaitOutcome(t *testing.T, c *servertest.Client, sent *servertest.Reply) (outcome *servertest.Reply) {
	t.Helper()
	address := sent.Expect(303).Header.Get("Location")
	servertest.Eventually(t, "the work has ended", func() bool {
		outcome = c.Get(address)
		return outcome.Header.Get("Refresh") == ""
	})
	return outcome
}

func TestALargeCorpusIsImportedAndCorrectedBehindAPageOfProgress(t *testing.T) {
	const documents = 10_002
	s := servertest.Start(t, storetest.SQLite(t))
	organizer := s.Organizer()
	files := []servertest.File{manyDocuments("train", 20, -1), manyDocuments("test", documents, -1)}
	sent := organizer.Get("/organize/new-task").Form("/organize/new-task").
		SendFiles(files, "slug", "large", "title", "Large", "phase1_at_once", "on", "show", "new-files")
	s.Team("Others").Get(sent.Header.Get("Location")).Expect(404)
	organizer.Get("/organize/progress/unknown").Expect(404).Has("stored whole or not at all")

	preview := awaitOutcome(t, organizer, sent).Expect(200).Has("Nothing is stored yet", "10,002", "Use test.jsonl")
	organizer.Get("/tasks/large").Expect(404)
	awaitOutcome(t, organizer, preview.Press("Create the task")).Expect(200).Has("saved, with its corpus")

	const gold = "/organize/tasks/large/gold"
	sent = organizer.Get(gold).Form(gold+"/labels").Send("labels", "nothing none", "note", "A slip")
	awaitOutcome(t, organizer, sent).Expect(422).Has(`no pair "nothing"`, "A slip")
	files = []servertest.File{manyDocuments("test", documents, 7)}
	sent = organizer.Get(gold).Form(gold+"/split").SendFiles(files, "split_note", "A slip")
	awaitOutcome(t, organizer, sent).Expect(303)
	organizer.Get(gold).Has("1 label changed, 0 removed, 0 added", "A and B in test 7.")
}
