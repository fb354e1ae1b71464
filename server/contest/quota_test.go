package contest_test

import (
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

func TestTimeAllowed(t *testing.T) {
	period := phase{Opens: day(5), Closes: day(8)}
	for name, c := range map[string]struct {
		phase   phase
		granted *time.Time // to the team that asks
		at      time.Time
		open    bool
	}{
		"no times":                   {phase{}, nil, now, true},
		"just before it opens":       {period, nil, day(5).Add(-time.Nanosecond), false},
		"as it opens":                {period, nil, *day(5), true},
		"at the deadline":            {period, nil, *day(8), true},
		"just after the deadline":    {period, nil, day(8).Add(time.Nanosecond), false},
		"in extra time":              {period, day(9), *day(9), true},
		"after extra time":           {period, day(9), now, false},
		"a grant shortens nothing":   {period, day(6), *day(7), true},
		"a grant sets no deadline":   {phase{}, day(6), now, true},
		"published":                  {phase{PublishedAt: day(9)}, nil, now, false},
		"arrived before publication": {phase{PublishedAt: day(9)}, nil, *day(8), true},
	} {
		catalog := newCatalog(t, taskWith(c.phase))
		p := firstPhase(catalog)
		if c.granted != nil {
			catalog.TeamByID[ownTeam].ExtraTime = map[int64]time.Time{p.ID: *c.granted}
		}
		allowance := catalog.TimeAllowed(p, ownTeam, c.at)
		expect(t, name, allowance.Open, c.open)
		expect(t, name+", refused", codeOf(allowance.Refusal) == contest.Forbidden, !c.open)
	}
}

func TestExtraTimeIsOneTeams(t *testing.T) {
	catalog := newCatalog(t, taskWith(phase{Closes: day(8)}))
	p := firstPhase(catalog)
	catalog.TeamByID[ownTeam].ExtraTime = map[int64]time.Time{p.ID: *day(12)}
	own := policyFor(catalog, member).DescribePhase(p)
	expect(t, "the team's state", own.State, contest.Open)
	expect(t, "the team's deadline", *own.Closes, *day(12))
	expect(t, "marked", own.ExtraTime, true)
	expect(t, "a rival's state", policyFor(catalog, rival).DescribePhase(p).State, contest.Closed)
}

// sentOn has a run for each of these days.
func sentOn(days ...int) []time.Time {
	var times []time.Time
	for _, n := range days {
		times = append(times, *day(n))
	}
	return times
}

func TestQuota(t *testing.T) {
	type usage = contest.Usage
	type left struct {
		runs, forOthers int
		renews          bool
	}
	var (
		total = phase{RunsTotal: 5}
		daily = phase{RunsPerDay: 2}
		both  = phase{RunsTotal: 5, RunsPerDay: 2}

		lastDay   = phase{RunsPerDay: 2, Closes: new(now.Add(time.Hour))}
		oneExtra  = contest.Grant{Runs: 1}
		lateExtra = contest.Grant{Runs: 1, Since: &now}
		// It is day 10 there, and still day 9 in UTC.
		inMadrid = time.Date(2027, time.March, 10, 0, 30, 0, 0, time.FixedZone("CET", 3600))
	)
	for name, c := range map[string]struct {
		phase phase
		usage usage
		want  left
	}{
		"unused":                      {total, usage{}, left{runs: 5}},
		"partly used":                 {total, usage{Spent: sentOn(2, 10)}, left{runs: 3}},
		"used up":                     {total, usage{Spent: sentOn(2, 2, 3, 4, 5)}, left{}},
		"lowered below what is spent": {phase{RunsTotal: 1}, usage{Spent: sentOn(2, 3)}, left{}},
		"yesterday's runs":            {daily, usage{Spent: sentOn(9, 9)}, left{runs: 2, renews: true}},
		"today's runs":                {daily, usage{Spent: sentOn(10, 10)}, left{renews: true}},
		"a day is a UTC day":          {daily, usage{Spent: []time.Time{inMadrid}}, left{runs: 2, renews: true}},
		"the last day":                {lastDay, usage{Spent: sentOn(10, 10)}, left{}},
		"the day's limit binds":       {both, usage{Spent: sentOn(10)}, left{runs: 1, renews: true}},
		"the total binds":             {both, usage{Spent: sentOn(2, 2, 3, 3)}, left{runs: 1}},

		"extra lifts the total": {total, usage{Grant: oneExtra, Spent: sentOn(2, 2, 3, 4, 5)}, left{runs: 1}},
		"extra lifts the day":   {daily, usage{Grant: oneExtra, Spent: sentOn(10, 10)}, left{runs: 1, renews: true}},
		"extra works once":      {daily, usage{Grant: oneExtra, Spent: sentOn(9, 9, 9)}, left{runs: 2, renews: true}},
		"extra is not spent by earlier runs": {
			phase{RunsTotal: 1}, usage{Grant: lateExtra, Spent: sentOn(2, 3)}, left{runs: 1},
		},

		"changing teams":           {total, usage{Carried: sentOn(2, 3, 4)}, left{runs: 2, forOthers: 3}},
		"then sending the first 2": {total, usage{Carried: sentOn(2, 3, 4), Spent: sentOn(5, 6)}, left{forOthers: 3}},
		"carried from yesterday":   {daily, usage{Carried: sentOn(9, 9)}, left{runs: 2, renews: true}},
	} {
		t.Run(name, func(t *testing.T) {
			catalog := newCatalog(t, taskWith(c.phase))
			p := firstPhase(catalog)
			a := catalog.TimeAllowed(p, ownTeam, now).WithQuota(p, c.usage, now)
			expect(t, "left", left{*a.RunsLeft, a.RunsForOthers, a.Renews != nil}, c.want)
			expect(t, "refused", codeOf(a.RequireRunLeft(p)) == contest.NoQuota, c.want.runs == 0)
			if a.Renews != nil {
				expect(t, "renews", *a.Renews, *day(11))
			}
		})
	}
}

func TestNoQuota(t *testing.T) {
	p := firstPhase(newCatalog(t, taskWith(scores)))
	a := contest.Allowance{}.WithQuota(p, contest.Usage{Spent: sentOn(10, 10, 10)}, now)
	expect(t, "runs left", a.RunsLeft, nil)
	expect(t, "refusal", codeOf(a.RequireRunLeft(p)), "")
}
