package contest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// heldBack lists what a viewer must wait for, apart from the first task's test gold.
func heldBack(policy contest.Policy) string {
	var held []string
	for i, t := range policy.Tasks {
		if !policy.SeesSplit(t, corpus.Train) && !policy.SeesSplit(t, corpus.Dev) {
			held = append(held, t.Slug+" train")
		}
		switch {
		case i == 0:
		case !policy.SeesSplit(t, corpus.Test):
			held = append(held, t.Slug+" test")
		case policy.GoldHidden(t, corpus.Test):
			held = append(held, t.Slug+" gold")
		}
	}
	return strings.Join(held, ", ")
}

func TestTasksThatShareDocuments(t *testing.T) {
	// These have some of the secret split's 100 answers, among many other documents.
	inTrain := func(from, to uint64) task {
		return task{phases: []phase{scores}, train: slices.Concat(documents(from, to), documents(1000, 1200))}
	}
	inTest := func(from, to uint64) task {
		return task{phases: []phase{scores}, test: slices.Concat(documents(from, to), documents(2000, 2200))}
	}
	secret := task{phases: []phase{blind}, test: documents(0, 100)}
	ownTrain := func(answers uint64) task {
		return task{phases: secret.phases, test: secret.test, train: inTrain(0, answers).train}
	}
	entities := func(spec task) task {
		spec.Kind = corpus.Entities
		return spec
	}
	over := task{phases: []phase{published}, test: secret.test}
	corrected := task{phases: secret.phases, test: documents(10, 100), proposed: secret.test}

	for name, c := range map[string]struct {
		tasks []task
		want  string
	}{
		"nothing shared":          {[]task{secret, inTrain(0, 0)}, ""},
		"under a tenth":           {[]task{secret, inTrain(0, 9)}, ""},
		"a tenth, in train":       {[]task{secret, inTrain(0, 10)}, "task2 train"},
		"a tenth, in test":        {[]task{secret, inTest(0, 10)}, "task2 gold"},
		"published":               {[]task{over, inTrain(0, 50)}, ""},
		"a built-in test split":   {[]task{onSample(secret), inTrain(0, 50)}, ""},
		"a draft":                 {[]task{draft(secret), inTrain(0, 10)}, "task2 train"},
		"a proposed correction":   {[]task{corrected, inTrain(0, 10)}, "task2 train"},
		"the same answers twice":  {[]task{secret, inTrain(0, 6), inTrain(0, 6)}, ""},
		"a tenth between them":    {[]task{secret, inTrain(0, 6), inTrain(6, 12)}, "task2 train, task3 train"},
		"one adds only three":     {[]task{secret, inTrain(0, 8), inTrain(8, 11)}, "task2 train"},
		"own train, a tenth":      {[]task{ownTrain(10)}, "task1 train"},
		"own train counts too":    {[]task{ownTrain(8), inTrain(8, 10)}, "task2 train"},
		"entities, on relations":  {[]task{secret, entities(inTrain(0, 50))}, ""},
		"relations list mentions": {[]task{entities(secret), inTest(0, 10)}, "task2 test"},
		"entities list nothing":   {[]task{entities(secret), entities(inTest(0, 10))}, "task2 gold"},
		"the largest of the small ones": {
			[]task{secret, inTrain(0, 2), inTrain(2, 4), inTrain(4, 7), inTrain(7, 9), inTrain(9, 11)},
			"task4 train",
		},
	} {
		t.Run(name, func(t *testing.T) {
			catalog := newCatalog(t, c.tasks...)
			for who, v := range nonOrganizers {
				expect(t, who, heldBack(policyFor(catalog, v)), c.want)
			}
			expect(t, "organizer", heldBack(policyFor(catalog, organizer)), "")
		})
	}
}

func TestSharedDocumentsHideScoresUnlessTheBlindTaskIsADraft(t *testing.T) {
	open := task{phases: []phase{withErrors}, test: documents(90, 300)}
	secret := task{phases: []phase{blind}, test: documents(0, 100)}
	expect(t, "under way", shownTo(newCatalog(t, open, secret), member), shown{portion: contest.Whole, early: true})
	expect(t, "draft", shownTo(newCatalog(t, open, draft(secret)), member),
		shown{portion: contest.Whole, early: true, late: true})
}
