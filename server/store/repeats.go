package store

import "github.com/ddiboard/ddiboard/server/contest"

// OtherReading is the Digest of a run whose bytes the team had already sent, to be read in another way.
func OtherReading(digest, layout string) string { return digest + ":" + layout }

// RunsOfFile lists the team's runs in this phase whose bytes have this SHA-256, oldest first.
func (r Reader) RunsOfFile(phaseID, teamID int64, digest string) ([]contest.Run, error) {
	// With LIKE, SQLite would plan the query again for each digest.
	return allAs[runRow](r.db.
		Where("phase_id = ? AND team_id = ? AND substr(digest, 1, ?) = ?", phaseID, teamID, len(digest), digest).
		Order("id"))
}
