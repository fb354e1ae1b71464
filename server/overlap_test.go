package server_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// trials makes a split of numbered documents, for each range from one bound up to the next. A document has
// a sentence with an interaction, one with a pair that is none, and one with no drug: four mentions in all.
func trials(prefix string, bounds ...int) *corpus.Split {
	split := &corpus.SentenceSplit{}
	for bound := range slices.Chunk(bounds, 2) {
		for n := bound[0]; n < bound[1]; n++ {
			id := fmt.Sprintf("%s.d%d", prefix, n)
			split.Documents = append(
				split.Documents,
				corpus.SentenceDocument{ID: id, Name: id, Sentences: []corpus.Sentence{
					pairSentence(
						id+".s0",
						fmt.Sprintf("Alfarin and betamol gave a rash when taken together in trial %d.", n),
					),
					pairSentence(
						id+".s1",
						fmt.Sprintf("Alfarin and betamol were bought from one supplier for trial %d.", n),
					),
					{ID: id + ".s2", Text: fmt.Sprintf("Trial %d ended in the spring of the following year.", n)},
				}},
			)
			split.Labels = append(split.Labels, "effect", corpus.None)
		}
	}
	return split.Split()
}

func pairSentence(id, text string) corpus.Sentence {
	return corpus.Sentence{
		ID:    id,
		Text:  text,
		Pairs: []corpus.Pair{{ID: id + ".p0", E1: 0, E2: 1}},
		Mentions: []corpus.Mention{
			{ID: id + ".e0", Spans: []corpus.Span{{Start: 0, End: 7}}, Text: text[:7], Type: "drug"},
			{ID: id + ".e1", Spans: []corpus.Span{{Start: 12, End: 19}}, Text: text[12:19], Type: "drug"},
		},
	}
}

// An ownTask has a corpus of trials, and one phase, main, on its test split.
type ownTask struct {
	slug, feedback string
	entities       bool
	draft          bool
	train, test    *corpus.Split
}

// secretTask is blind on the documents 0 to 99.
func secretTask() ownTask {
	return ownTask{slug: "secret", feedback: "none", train: trials("s", 1000, 1020), test: trials("s", 0, 100)}
}

// neighbour trains on documents of its own and on those in the bounds.
func neighbour(slug string, bounds ...int) ownTask {
	train := trials(slug, append(bounds, 2000, 2020)...)
	return ownTask{slug: slug, feedback: "scores", train: train, test: trials(slug, 3000, 3010)}
}

func (o ownTask) spec() corpus.Task {
	if o.entities {
		return corpus.Task{Kind: corpus.Entities, Types: []string{"drug"}}
	}
	return corpus.Task{Kind: corpus.Classification, Types: []string{"effect"}, Drugs: true}
}

// apply stores the task without an import's checks, as an earlier version could, and returns the warnings.
func (o ownTask) definition(t *testing.T) *taskfile.Definition {
	t.Helper()
	const file = "{slug: %s, title: Trials, kind: %s, draft: %t, corpus: {train: a, test: b}, phases: [{slug: " +
		"main, feedback: %s}]}"
	definition, err := taskfile.Parse(fmt.Appendf(nil, file, o.slug, o.spec().Kind, o.draft, o.feedback))
	servertest.Check(t, err)
	return definition
}

func (o ownTask) apply(t *testing.T, s *servertest.Server) []string {
	t.Helper()
	last := len(o.train.Documents) - 1
	own := &taskfile.Loaded{Task: o.spec(), Corpus: &corpus.Corpus{
		Train: o.train.Select(corpus.Train, func(d int) bool { return d != last }),
		Dev:   o.train.Select(corpus.Dev, func(d int) bool { return d == last }),
		Test:  corpus.Join(corpus.Test, o.test),
	}}
	return servertest.ApplyOwn(t, s.Services, o.definition(t), own).Warnings
}

func (o ownTask) perfectRun(t *testing.T) []byte {
	t.Helper()
	var run bytes.Buffer
	spec := o.spec()
	servertest.Check(t, scoring.WriteRun(&run, spec, o.test.Blind(spec), o.test.Gold(spec.Kind)))
	return run.Bytes()
}

func expectWarnings(t *testing.T, warnings []string, wanted ...string) {
	t.Helper()
	for _, words := range wanted {
		expectWords(t, warnings, words)
	}
}

// expectTrain checks the status of each task's train download, on the site and in the API.
func expectTrain(s *servertest.Server, status int, slugs ...string) {
	for _, slug := range slugs {
		s.Visitor().Get("/tasks/" + slug + "/splits/train").Expect(status)
		s.Visitor().Get("/api/v1/tasks/" + slug + "/splits/dev?labels=true").Expect(status)
	}
}

func startPlain(t *testing.T) *servertest.Server {
	t.Parallel()
	return servertest.Start(t, storetest.SQLite(t))
}

func TestTrainSplitWithUnderHalfOfTheBlindDocumentsWaits(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		secret, organizer := secretTask(), s.Organizer()
		secret.test = trials("s", 0, 191)
		const count, before = "has 95 of the 191 interactions", "available before the blind phase was made"
		neighbour("earlier", 0, 95).apply(t, s)
		expectTrain(s, 200, "earlier")
		expectWarnings(t, secret.apply(t, s), "The train split of earlier "+count, before)
		expectWarnings(t, neighbour("later", 96, 191).apply(t, s), "The train split of later "+count)

		expectTrain(s, 403, "earlier", "later")
		expectTrain(s, 200, "secret", "sample")
		team := s.Team("Alpha")
		team.Get("/tasks/later/splits/train").Expect(403).Has("a blind phase").Lacks("191")
		team.Get("/tasks/later/splits/dev/example-run").Expect(403)
		team.Get("/tasks/later").Expect(200).Has("a blind phase").Lacks("191", "gave a rash")
		team.Get("/tasks/later/splits/test").Expect(200)
		organizer.Get("/tasks/later/splits/train").Expect(200)
		organizer.Get("/organize/tasks/secret").Has("earlier "+count, "later "+count)
		organizer.Get("/organize/tasks/earlier").Has(count, before)
		organizer.Get("/organize/tasks/later").Has(count).Lacks("may already have", "may have downloaded")

		organizer.Submit("/organize/tasks/secret/phases/main/publish").Expect(303)
		expectTrain(s, 200, "earlier", "later")
		team.Get("/tasks/later").Has("gave a rash")
	})
}

func TestRelationTaskWithOnlySomeSentencesHidesTheMentions(t *testing.T) {
	s := startPlain(t)
	names, pairs := secretTask(), neighbour("pairs")
	shortened := trials("p", 0, 100).BySentence()
	for d := range shortened.Documents {
		shortened.Documents[d].Sentences = shortened.Documents[d].Sentences[:2]
	}
	names.entities, pairs.test = true, shortened.Split()
	names.apply(t, s)
	expectWarnings(t, pairs.apply(t, s), "The test split of pairs has 400 of the 400 mentions")

	team := s.Team("Alpha")
	for _, path := range []string{"/tasks/pairs/splits/test", "/api/v1/tasks/pairs/splits/test/example-run"} {
		team.Get(path).Expect(403).Has("a blind phase")
	}
	team.Upload("pairs", pairs.perfectRun(t)).Expect(403)
	team.Get("/tasks/secret/splits/test").Expect(200)
	expectTrain(s, 200, "pairs")
}

func TestEntitiesTaskHoldsNoInteractions(t *testing.T) {
	s := startPlain(t)
	names := neighbour("names", 0, 100)
	names.entities = true
	secretTask().apply(t, s)
	if warnings := names.apply(t, s); len(warnings) > 0 {
		t.Error(warnings)
	}
	expectTrain(s, 200, "names")
}

func TestFingerprintsAreStoredAndGuardAfterARestart(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s, secret := servertest.Start(t, at), secretTask()
		secret.apply(t, s)
		neighbour("other", 0, 10).apply(t, s)
		s.Stop()

		opened := storetest.Open(t, at)
		db := opened.Read(t.Context())
		catalog, err := db.Catalog()
		servertest.Check(t, err)
		gold := catalog.Golds[slices.IndexFunc(catalog.Golds,
			func(g contest.Gold) bool { return g.Stats.Documents == 100 })]
		stored, err := db.Fingerprint(gold.ID, corpus.Classification)
		servertest.Check(t, err)
		if stored == nil || len(stored.Passages) != 100 {
			t.Fatalf("stored %v", stored)
		}
		if got := stored.Passages[0].Sentence; got != 16817678068127613367 {
			t.Errorf(
				"the first sentence's hash is %d: stored fingerprints do not match, and a migration must delete them",
				got,
			)
		}

		// A copy of the gold under a new id has no fingerprint, like one from an earlier version.
		oldID := gold.ID
		servertest.Check(t, opened.StageGold(t.Context(), &gold, corpus.Join(corpus.Test, secret.test), nil))
		servertest.Check(t, opened.Write(t.Context(), func(tx *store.Tx) error {
			if err := tx.DeleteGold(oldID); err != nil {
				return err
			}
			return tx.AddGold(gold)
		}))
		expectTrain(servertest.Start(t, at), 403, "other")
		if stored, err := db.Fingerprint(gold.ID, corpus.Classification); stored == nil {
			t.Errorf("starting stored no fingerprint (%v)", err)
		}
	})
}

func TestOwnTrainSplitWithTheTestDocumentsWaitsUntilTheGoldIsCorrected(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	s := servertest.Start(t, at)
	secret := secretTask()
	secret.train = trials("renamed", 0, 30, 1000, 1020)
	secret.apply(t, s)
	s.Stop()

	s = servertest.Start(t, at)
	expectTrain(s, 403, "secret")
	s.Organizer().Get("/organize/tasks/secret").Has("The train split of secret has 30 of the 100", "correct the gold")
	correctGold(t, s, "secret", trials("s", 25, 100))
	expectTrain(s, 403, "secret")
	servertest.Check(t, s.Tasks.ApplyGold(t.Context(), contest.Operator, "secret"))
	servertest.Eventually(t, "the train split is out", func() bool {
		return s.Visitor().Get("/tasks/secret/splits/train").Status == 200
	})
}

func correctGold(t *testing.T, s *servertest.Server, slug string, test *corpus.Split) {
	t.Helper()
	var zip bytes.Buffer
	servertest.Check(t, download.WriteLabelled(&zip, ownTask{}.spec(), format.XML, corpus.Join(corpus.Test, test)))
	files := importer.Source{Files: []importer.File{{Name: "test.zip", Content: zip.Bytes()}}}
	_, err := s.Tasks.ProposeSplit(t.Context(), contest.Operator, slug, files, false, "Other documents")
	servertest.Check(t, err)
}

func TestCorrectionThatAddsSharedDocumentsIsGuarded(t *testing.T) {
	s := startPlain(t)
	secretTask().apply(t, s)
	neighbour("other", 100, 120).apply(t, s)
	expectTrain(s, 200, "other")
	correctGold(t, s, "secret", trials("s", 0, 120))
	expectTrain(s, 403, "other")
	s.Organizer().Get("/organize/tasks/other").Has("has 20 of the 120", "before it was held back")
	servertest.Check(t, s.Tasks.DiscardGold(t.Context(), contest.Operator, "secret"))
	expectTrain(s, 200, "other")
}

func TestATenthIsCountedOverAllDownloadsInAnyOrder(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		own       []int
		others    []ownTask
		held, out []string
		told      string
	}{
		"just under": {
			others: []ownTask{neighbour("aa", 0, 9), neighbour("bb", 0, 9)},
			out:    []string{"aa", "bb"},
			told:   "9 in the train split of aa, 9 in the train split of bb. Teams can get 9 in all",
		},
		"a tenth": {
			others: []ownTask{neighbour("aa", 0, 10), neighbour("bb", 50, 55)},
			held:   []string{"aa"}, out: []string{"bb"},
			told: "aa has 10 of the 100",
		},
		"between them": {
			others: []ownTask{neighbour("aa", 0, 8), neighbour("bb", 8, 13), neighbour("stock", 98, 100)},
			held:   []string{"aa", "bb"}, out: []string{"stock"},
			told: "bb has 5 of the 100 interactions in the blind test split of secret, and with other splits 15",
		},
		"many with a few": {
			others: []ownTask{neighbour("aa", 0, 3), neighbour("bb", 3, 6), neighbour("cc", 6, 9), neighbour("dd",
				9, 12)},
			held: []string{"aa"}, out: []string{"bb", "cc", "dd"},
			told: "Teams can get 9 in all",
		},
		"with its own train split": {
			own:    []int{0, 7},
			others: []ownTask{neighbour("aa", 7, 11), neighbour("same", 0, 7)},
			held:   []string{"aa"}, out: []string{"same", "secret"},
			told: "7 in the train split of secret",
		},
	} {
		for _, order := range []string{"first", "last"} {
			t.Run(name+", made "+order, func(t *testing.T) {
				s := servertest.Start(t, storetest.SQLite(t))
				secret := secretTask()
				secret.train = trials("s", append(c.own, 1000, 1020)...)
				all := append([]ownTask{secret}, c.others...)
				if order == "last" {
					slices.Reverse(all)
				}
				for _, task := range all {
					task.apply(t, s)
				}
				expectTrain(s, 403, c.held...)
				expectTrain(s, 200, c.out...)
				again, err := s.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: secret.definition(t)})
				servertest.Check(t, err)
				expectWarnings(t, again.Warnings, c.told)
			})
		}
	}
}

func TestDraftKeepsItsAnswersButSilencesNoBoard(t *testing.T) {
	s := startPlain(t)
	secret, other := secretTask(), neighbour("other", 0, 20)
	secret.draft, other.test = true, trials("o", 80, 200)
	secret.apply(t, s)
	expectWarnings(
		t,
		other.apply(t, s),
		"train split of other has 20 of the 100",
		"test split of other has 20 of the 100",
	)
	team := s.Team("Alpha")
	team.Get("/tasks/other/splits/train").Expect(403).Lacks("secret")
	if team.Run("other", other.perfectRun(t)).Score == nil {
		t.Error("a draft hid a score")
	}
	s.Organizer().Submit("/organize/tasks/other/release", "release", "true").Expect(409)

	rehearsal := secretTask()
	rehearsal.slug = "rehearsal"
	rehearsal.apply(t, s)
	team.Run("rehearsal", rehearsal.perfectRun(t))
	servertest.Check(t, s.Tasks.Publish(t.Context(), contest.Operator, "rehearsal", "main"))
}

func TestTestSplitThatOverlapsInPartIsNoOracle(t *testing.T) {
	s := startPlain(t)
	near, far := neighbour("near"), neighbour("far")
	near.feedback, near.test = "errors", trials("n", 85, 300)
	far.feedback, far.test = "errors", trials("f", 0, 2, 400, 500)
	team, organizer := s.Team("Alpha"), s.Organizer()
	for _, task := range []ownTask{near, far} {
		task.apply(t, s)
		servertest.Check(t, s.Tasks.ReleaseGold(t.Context(), contest.Operator, task.slug, true))
	}
	earlier := team.Run("near", near.perfectRun(t))
	team.Get(runPath(earlier.ID) + "/errors").Expect(200)

	expectWarnings(
		t,
		secretTask().apply(t, s),
		"The test split of near has 15 of the 100",
		"That gold was released earlier",
		"runs sent to phase main of near get no feedback",
		"2 in the test split of far",
	)
	during := team.Run("near", distinct(near.perfectRun(t), 1))
	if during.Score != nil || runAs(team, earlier.ID).Score == nil {
		t.Error("only the run that was sent during the blind phase should have no score")
	}
	team.Get(runPath(earlier.ID) + "/errors").Expect(403)
	team.Get("/tasks/near/splits/test?labels=true").Expect(403).Has("a blind phase")
	team.Get("/tasks/near/splits/test").Expect(200)
	team.Get("/tasks/far/splits/test?labels=true").Expect(200)
	team.Get(runPath(team.Run("far", far.perfectRun(t)).ID) + "/errors").Expect(200)

	organizer.Submit("/organize/tasks/secret/phases/main/publish").Expect(303)
	team.Get(runPath(during.ID) + "/errors").Expect(200)
	team.Get("/tasks/near/splits/test?labels=true").Expect(200)
}

func TestBlindPhaseOnABuiltinCorpusHoldsNoDownload(t *testing.T) {
	s := startPlain(t)
	other := neighbour("other")
	other.train = builtin.Sample().Test
	s.Apply(course("feedback: none"))
	other.apply(t, s)
	expectTrain(s, 200, "other")
}
