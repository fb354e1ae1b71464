package pinned

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// These tests hold today's program against what the first version itself answered.
// testdata/README.md describes the stored contest.

const (
	storedRuns = 11
	// The signature of a score on the stored public share ends so.
	onTheShare = "|documents:3/10"
)

func TestTheReleasedDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	packed, err := gzip.NewReader(bytes.NewReader(readFile(t, released("ddiboard.db.gz"))))
	check(t, err)
	content, err := io.ReadAll(packed)
	check(t, err)
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "ddiboard.db"), content, 0o600))
	checkStoredContest(t, database{"--data-dir", folder})
}

func TestTheReleasedBackupRestoresWhole(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, db database) {
		ddiboard(t, db.with("restore", released("contest.backup"))...)
		checkStoredContest(t, db)
	})
}

func TestTheReleasedArchiveVerifies(t *testing.T) {
	t.Parallel()
	result := ddiboard(t, "archive", "verify", "--json", released("archive.zip"))
	then := decode(t, readFile(t, released("archive.json"))).(map[string]any)
	delete(then, "notices") // one says that the scorer's version differs
	compareWithReleased(t, "archive.json", then, decode(t, result))
}

// The tests of baselines keep a stored model of each of the others.
func TestTheReleasedNetworksPredictTheSame(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"bilstm", "vote"} {
		args := []string{"baseline", "predict", "--model", released(name + ".model")}
		run := ddiboard(t, append(args, ownData("classification")...)...)
		path := released(name + ".txt")
		if changes := diff.Diff(path, readFile(t, path), "got", run); changes != nil {
			t.Errorf("%s", changes)
		}
	}
}

func checkStoredContest(t *testing.T, db database) {
	visitor := serve(t, db)
	viewers := map[string]*viewer{"visitor": visitor}
	for _, name := range []string{"organizer", "alpha", "alpha2", "beta", "gamma"} {
		viewers[name] = visitor.logIn(name)
	}
	organizer, alpha, beta := viewers["organizer"], viewers["alpha"], viewers["beta"]
	// A later scorer reads the stored runs again, and it is the outcome of that which must be the same.
	for id := 1; id <= storedRuns; id++ {
		path := fmt.Sprint("/runs/", id)
		await(t, "the rescoring of "+path, func() bool {
			run := organizer.get(path)
			if run.status != http.StatusOK || run.has(`"score_kept":true`) {
				t.Fatalf("%s: the run is lost, or its file is refused\n%s", run.title, run.body)
			}
			return !run.has("|v1")
		})
	}
	replay(t, viewers, "blind.jsonl")
	checkStillBlind(t, organizer, visitor, alpha, beta)
	checkHomeCampaign(t, organizer, alpha)

	// Alpha has spent its two runs. Beta has too, with a withdrawn one, but was granted a third.
	if a := alpha.upload(spring+"/runs", "final", "classification-poor"); a.status != http.StatusTooManyRequests {
		t.Errorf("%s: got %d, want a refusal for the quota\n%s", a.title, a.status, a.body)
	}
	granted := beta.upload(spring+"/runs", "final", "classification-good")
	if granted.status != http.StatusCreated || !granted.has(`"runs_left":0`) {
		t.Fatalf("%s: got %d, want the last run of its quota\n%s", granted.title, granted.status, granted.body)
	}
	// Run 8 is the same file, so a new run gets its score only on the same gold and the same share.
	stored := alpha.get("/runs/8")
	if got, want := scoreOf(t, granted), scoreOf(t, stored); got != want {
		t.Errorf("%s", diff.Diff(stored.title, []byte(want), granted.title, []byte(got)))
	}
}

// checkHomeCampaign wants the first version's organizer as an admin, and its teams in the home campaign.
func checkHomeCampaign(t *testing.T, organizer, member *viewer) {
	t.Helper()
	const forAdmins = "/organize/new-campaign"
	organizer.succeeded(organizer.page(forAdmins))
	if a := member.page(forAdmins); a.status != http.StatusForbidden {
		t.Errorf("%s: got %d, want a refusal", a.title, a.status)
	}
	var list struct {
		Teams []struct {
			Name    string
			Members []struct{ Email string }
		}
	}
	check(t, json.Unmarshal(organizer.succeeded(organizer.get("/teams?campaign=home")), &list))
	const want = "[{Alpha [{alpha@example.org} {alpha2@example.org}]} " +
		"{Beta [{beta@example.org}]} {Gamma [{gamma@example.org}]}]"
	if got := fmt.Sprint(list.Teams); got != want {
		t.Errorf("the teams are %s, want %s", got, want)
	}
}

func TestTheReleasedContestEndsAsItWouldHave(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, db database) {
		ddiboard(t, db.with("restore", released("contest.backup"))...)
		visitor := serve(t, db)
		visitor.logIn("organizer").publish("spring", "final")
		replay(t, map[string]*viewer{"visitor": visitor, "alpha": visitor.logIn("alpha")}, "published.jsonl")
	})
}

func scoreOf(t *testing.T, a answer) string {
	t.Helper()
	var run struct{ Score map[string]any }
	check(t, json.Unmarshal(a.body, &run))
	if len(run.Score) == 0 {
		t.Fatalf("%s has no score", a.title)
	}
	return rounded(outline(run.Score))
}

var testSignature = regexp.MustCompile(`spring\|test\|[^"<,\s]+`)

// checkStillBlind looks for what replay would pass over as a new field: a score on any test
// documents but the share's, or its parts by source, which tell which documents those are.
func checkStillBlind(t *testing.T, organizer *viewer, others ...*viewer) {
	t.Helper()
	offTheShare := func(signature []byte) bool { return !bytes.HasSuffix(signature, []byte(onTheShare)) }
	leaks := func(a answer) bool {
		signatures := testSignature.FindAll(a.body, -1)
		return slices.ContainsFunc(signatures, offTheShare) || a.has(`"by_source":{"`) || a.has(`"slices":[{`)
	}
	for _, path := range []string{
		"/api/v1/tasks/spring/leaderboard?runs=all",
		"/api/v1/tasks/spring/leaderboard?gold=1",
		"/api/v1/tasks/spring/leaderboard?format=csv",
		"/api/v1/runs/8",
		"/api/v1/runs/8/breakdown",
		"/api/v1/compare?a=8&b=11",
		"/runs/8",
	} {
		if a := organizer.page(path); !leaks(a) {
			t.Errorf("%s shows nothing secret, so the others' answers prove nothing:\n%s", a.title, a.body)
		}
		for _, v := range others {
			if a := v.page(path); leaks(a) {
				t.Errorf("%s shows a hidden score:\n%s", a.title, a.body)
			}
		}
	}
}

// replay asks a file's questions again. Its body for a zip has the folders' digests, for any other
// file the digest, and for a refusal nothing.
func replay(t *testing.T, viewers map[string]*viewer, name string) {
	t.Helper()
	for line := range bytes.Lines(readFile(t, released(name))) {
		var then struct {
			Viewer, Path string
			Status       int
			Body         any
		}
		check(t, json.Unmarshal(line, &then))
		now := viewers[then.Viewer].get(then.Path)
		if now.status != then.Status {
			t.Errorf("%s: got %d, want %d\n%.500s", now.title, now.status, then.Status, now.body)
			continue
		}
		var body any
		switch {
		case isZip(now.body):
			body = zipDigests(t, now.body)
		case json.Valid(now.body):
			body = decode(t, now.body)
		default:
			body = map[string]any{"sha256": digest(now.body)}
		}
		compareWithReleased(t, now.title, then.Body, body)
	}
}

var scorerVersion = regexp.MustCompile(`\|v\d+`)

// compareWithReleased wants every field of a released answer with the value that it had. Fields
// may have been added, and signatures may name a later scorer.
func compareWithReleased(t *testing.T, title string, then, now any) {
	t.Helper()
	eachObject(then, dropUnpinned)
	text := func(value any) []byte { return []byte(scorerVersion.ReplaceAllString(rounded(outline(value)), "|v")) }
	if changes := diff.Diff("released", text(then), "got", text(withoutNewFields(now, then))); changes != nil {
		t.Errorf("%s:\n%s", title, changes)
	}
}

// dropUnpinned removes the wording of notes, and the scores by source that the first version
// was wrong to show on a public share.
func dropUnpinned(object map[string]any) {
	delete(object, "note")
	dropDevStatistics(object)
	if signature, _ := object["signature"].(string); strings.HasSuffix(signature, onTheShare) {
		delete(object, "by_source")
	}
}

// withoutNewFields returns now, cut down to the keys that then has.
func withoutNewFields(now, then any) any {
	switch now := now.(type) {
	case []any:
		list, _ := then.([]any)
		for i := range min(len(now), len(list)) {
			now[i] = withoutNewFields(now[i], list[i])
		}
	case map[string]any:
		object, _ := then.(map[string]any)
		for key := range now {
			if former, known := object[key]; known {
				now[key] = withoutNewFields(now[key], former)
			} else {
				delete(now, key)
			}
		}
	}
	return now
}
