package api_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func ownTask(corpus string) servertest.File {
	const file = "{slug: own, title: Own, kind: classification, corpus: %s, phases: [{slug: main, feedback: scores}]}"
	return fileOf("task", fmt.Sprintf(file, corpus))
}

var wholeCorpus = []servertest.File{ownTask("{train: a, test: b}"), trainFile, testFile}

func TestATaskIsMadeOfUploadedFiles(t *testing.T) {
	s := newSite(t)
	dryRun := s.host.SubmitFiles(spring+"/tasks?dry_run=true", wholeCorpus).Expect(200)
	tried := servertest.Decode[wire.AppliedTask](dryRun)
	if found := tried.Import.Found; !tried.Created || found[0].Documents != 3 || found[1].Documents != 2 {
		t.Errorf("the dry run gave %+v", tried)
	}
	s.host.Get(v1 + "/tasks/own").Expect(404)
	s.host.SubmitFiles(spring+"/tasks", wholeCorpus).Expect(201)
	s.host.SubmitFiles(spring+"/tasks", wholeCorpus).Expect(200).Has(`"changes":[]`).Lacks(`"import"`)

	exported := s.host.Get(v1 + "/tasks/own/definition").Expect(200).Has("campaign: spring").Text()
	sendYAML(s.host, http.MethodPost, spring+"/tasks", exported).Expect(200).Has(`"changes":[]`)
	renamed := strings.Replace(exported, "title: Own", "title: Ours", 1)
	sendYAML(s.host, http.MethodPost, spring+"/tasks", renamed).Expect(200).Has(`"changes":["title"]`)
	sendYAML(s.admin, http.MethodPost, v1+"/campaigns/home/tasks", renamed).Expect(422).Has("campaign: spring")

	other := []servertest.File{wholeCorpus[0], fileOf("test", document("e", "Kavid blocks Lexor.", "mechanism"))}
	send := func(path string) *servertest.Reply { return s.host.SubmitFiles(path, other) }
	confirmed(t, send, spring+"/tasks", "must download it again").Expect(200).Has("replaced the test split")

	confirmed(t, s.host.Delete, v1+"/tasks/own", "deleted for good").Expect(204)
	s.host.Get(v1 + "/tasks/own").Expect(404)
}

func TestTheServerOpensNoPathOfATaskFile(t *testing.T) {
	s := newSite(t)
	path := filepath.Join(t.TempDir(), "train.jsonl")
	servertest.Check(t, os.WriteFile(path, trainFile.Content, 0o600))
	for _, sender := range []*servertest.Client{s.host, s.admin} {
		alone := ownTask(fmt.Sprintf("{train: %q}", path))
		sendYAML(sender, http.MethodPost, spring+"/tasks", string(alone.Content)).Expect(422).Has("needs its corpus")
		beside := []servertest.File{ownTask(fmt.Sprintf("{train: a, test: %q}", path)), trainFile}
		sender.SubmitFiles(spring+"/tasks", beside).Expect(422).Has("The server opens no path")
		sender.SubmitFiles(spring+"/tasks", []servertest.File{alone}, "train", path).Expect(422).Has("takes a file")
	}
	s.admin.Get(v1 + "/tasks/own").Expect(404)
}

func TestWhatWouldBePassedOverIsRefused(t *testing.T) {
	s := newSite(t)
	for query, want := range map[string]string{
		"?dryrun=true": "no parameter", "?dry_run": "with a value", "?dry_run=false&dry_run=true": "once",
		"?dry_run=maybe": "dry_run", "?confirm=maybe": "true or false", "?reimport=true&keep_corpus=true": "not both",
	} {
		s.host.SubmitFiles(spring+"/tasks"+query, wholeCorpus).Expect(422).Has(want)
	}
	s.host.SubmitFiles(spring+"/tasks", wholeCorpus, "dry_run", "true").Expect(422).Has("no field")
	for want, files := range map[string][]servertest.File{
		"one task file":      {trainFile},
		"no field":           {wholeCorpus[0], trainFile, fileOf("tset", "x")},
		"sent for dev":       {wholeCorpus[0], trainFile, fileOf("dev", "x"), testFile},
		"sent for train":     {ownTask("sample"), trainFile},
		"unknown key":        {fileOf("task", "slug: own\ntitel: Own")},
		"may have at most 1": {fileOf("task", strings.Repeat("#", 2<<20))},
	} {
		s.host.SubmitFiles(spring+"/tasks", files).Expect(422).Has(want)
	}
	s.host.Do(http.MethodPost, spring+"/tasks", "application/yaml", bytes.Repeat([]byte("#"), 1<<20+1)).Expect(413)
	s.host.Get(v1 + "/tasks/own").Expect(404)
}

func TestRefusedFilesComeWithTheirFindings(t *testing.T) {
	s := newSite(t)
	doubtful := fileOf("train", string(trainFile.Content)+document("g", "Mavin spares Nolin.", "Other"))
	refusal := s.host.SubmitFiles(spring+"/tasks", []servertest.File{ownTask("{train: a}"), doubtful}).Expect(422)
	if found := servertest.Decode[wire.Problem](refusal).Import; found == nil || len(found.Findings) == 0 {
		t.Errorf("the refusal has no findings: %s", refusal.Body)
	}
}

func TestACampaignFollowsItsFile(t *testing.T) {
	s := newSite(t, "visibility: private")
	type settings struct{ Invitation string }
	old := servertest.Decode[settings](s.host.Get(spring + "/settings").Expect(200).Has(`"limit":"tasks"`))
	renewed := servertest.Decode[settings](s.host.Post(spring+"/invitation", "").Expect(200))
	guest := s.Person("Guest")
	guest.Post(v1+"/campaigns/join", fmt.Sprintf(`{"invitation": %q}`, old.Invitation)).Expect(404)
	guest.Post(v1+"/campaigns/join", fmt.Sprintf(`{"invitation": %q}`, renewed.Invitation)).Expect(200)

	file := s.host.Get(spring + "/definition").Expect(200).Text()
	sendYAML(s.host, http.MethodPut, spring, file).Expect(200).Has(`"changes":[]`)
	sendYAML(s.host, http.MethodPut, spring, file+"limits: {tasks: 99}").Expect(403)
	sendYAML(s.host, http.MethodPut, v1+"/campaigns/mine", "{slug: mine, title: Mine}").Expect(404)
	sendYAML(s.host, http.MethodPut, spring, "{slug: home}").Expect(422)

	public := strings.Replace(file, "private", "public", 1)
	send := func(path string) *servertest.Reply { return sendYAML(s.host, http.MethodPut, path, public) }
	send(spring + "?confirm=true&refuse_loss=true").Expect(422)
	s.Visitor().Get(spring).Expect(404)
	confirmed(t, send, spring, "Anyone will be able to see").Expect(200)
	s.Visitor().Get(spring).Expect(200)
}

func TestAdminsSeeWhatCampaignsShare(t *testing.T) {
	s := newSite(t)
	s.admin.Get(v1 + "/overlaps").Expect(200).Has(`"overlaps":[]`)
	for campaign, slug := range map[string]string{"spring": "slug: own", "home": "slug: twin"} {
		task := strings.NewReplacer("slug: own", slug, "scores", "none").Replace(string(wholeCorpus[0].Content))
		files := []servertest.File{fileOf("task", task), trainFile, testFile}
		s.admin.SubmitFiles(v1+"/campaigns/"+campaign+"/tasks?confirm=true", files).Expect(201)
	}
	s.admin.Get(v1 + "/overlaps").Expect(200).Has(`"task":"own","answers":1,"given":1,"other_task":"twin"`)
}
