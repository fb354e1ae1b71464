package board

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/scoring"
)

// found is a run that finds n of 10 interactions, and nothing else.
func found(n int) scoring.Measures { return scoring.NewMeasures(n, 0, 10-n) }

func TestWhichRunCounts(t *testing.T) {
	runs := []Entry{
		{Run: 1, Submitted: 1, Choosing: found(3), Ranking: found(9), Chosen: true},
		{Run: 2, Submitted: 2, Choosing: found(7), Ranking: found(1)},
		{Run: 3, Submitted: 6, Choosing: found(7), Ranking: found(8)},
		{Run: 4, Submitted: 4, Choosing: found(5), Ranking: found(5)},
		{Run: 5, Submitted: 7, Choosing: found(10), Ranking: found(10), Excluded: true},
	}
	for _, c := range []struct {
		name    string
		rule    Rule
		exclude int64
		want    int64
	}{
		{"best chooses on the share, and of equals the earlier", Best, 0, 2},
		{"a run sent again is the last", Last, 0, 3},
		{"the chosen run", Chosen, 0, 1},
		{"a withdrawn choice falls back on the last", Chosen, 1, 3},
		{"the last but withdrawn", Last, 3, 4},
	} {
		entries := slices.Clone(runs)
		for i := range entries {
			entries[i].Team = 7
			entries[i].Excluded = entries[i].Excluded || entries[i].Run == c.exclude
		}
		got, want := Teams(entries, c.rule), []Place{{Index: int(c.want - 1), Rank: 1, Runs: 5}}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, want)
		}
	}
}

func TestRanks(t *testing.T) {
	entries := []Entry{
		{Run: 1, Team: 1, Ranking: scoring.NewMeasures(0, 0, 0)},
		{Run: 2, Team: 2, Ranking: scoring.NewMeasures(2, 2, 2)},
		{Run: 3, Ranking: scoring.NewMeasures(3, 3, 3), Unranked: true},
		{Run: 4, Team: 3, Ranking: scoring.NewMeasures(1, 2, 0)},
		// Higher than 0.5, though it rounds to 0.5000.
		{Run: 5, Team: 4, Ranking: scoring.NewMeasures(100000, 99999, 100000)},
		{Run: 6, Ranking: found(10), Unranked: true},
		{Run: 7, Team: 5, Ranking: found(10), Excluded: true},
		{Run: 8, Team: 6, Ranking: found(0)},
	}
	want := []Place{{5, 0, 1}, {4, 1, 1}, {1, 2, 1}, {2, 0, 1}, {3, 2, 1}, {0, 4, 1}, {7, 4, 1}}
	for _, got := range [][]Place{Teams(entries, Last), Runs(entries)} {
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func randomEntries(random *rand.Rand, runs, teams, most int) []Entry {
	counts := func() scoring.Measures {
		return scoring.NewMeasures(random.IntN(most), random.IntN(most), random.IntN(most))
	}
	entries := make([]Entry, runs)
	for i := range entries {
		team := random.Int64N(int64(teams))
		entries[i] = Entry{
			Run: int64(i + 1), Team: team, Submitted: random.Int64N(int64(runs)), Choosing: counts(), Ranking: counts(),
			Chosen: random.IntN(5) == 0, Excluded: random.IntN(10) == 0, Unranked: team < 2,
		}
	}
	return entries
}

func TestRanksFollowTheirDefinitionInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	f1 := func(e Entry) *big.Rat {
		if e.Ranking.TP == 0 {
			return new(big.Rat)
		}
		return big.NewRat(int64(2*e.Ranking.TP), int64(2*e.Ranking.TP+e.Ranking.FP+e.Ranking.FN))
	}
	for range 100 {
		entries := randomEntries(random, 40, 12, 4)
		shuffled := slices.Clone(entries)
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		for _, rule := range []Rule{Best, Last, Chosen} {
			places, again := Teams(entries, rule), Teams(shuffled, rule)
			for i, p := range places {
				e, want := entries[p.Index], 1
				for _, q := range places {
					if o := entries[q.Index]; !o.Unranked && f1(o).Cmp(f1(e)) > 0 {
						want++
					}
				}
				if e.Unranked {
					want = 0
				}
				if p.Rank != want || shuffled[again[i].Index] != e {
					t.Fatalf("%s, row %d: %+v has rank %d, want %d; shuffled, the row is %+v",
						rule, i, e, p.Rank, want, shuffled[again[i].Index])
				}
			}
		}
	}
}

func Benchmark20000Runs(b *testing.B) {
	entries := randomEntries(rand.New(rand.NewPCG(1, 1)), 20000, 1000, 1000)
	b.Run("teams", func(b *testing.B) {
		for b.Loop() {
			Teams(entries, Best)
		}
	})
	b.Run("runs", func(b *testing.B) {
		for b.Loop() {
			Runs(entries)
		}
	})
}
