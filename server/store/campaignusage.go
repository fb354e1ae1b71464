package store

import "database/sql"

// storedBytes adds up a campaign's corpora, its teams' runs with their scores, and its files, as they are stored.
const storedBytes = `WITH
	own_golds AS (SELECT g.id FROM golds g JOIN tasks t ON t.id = g.task_id WHERE t.campaign_id = @id),
	own_runs AS (SELECT r.id FROM runs r JOIN teams t ON t.id = r.team_id WHERE t.campaign_id = @id)
	SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM (
		SELECT sum(length(data)) AS size FROM documents WHERE gold_id IN (SELECT id FROM own_golds)
		UNION ALL SELECT sum(length(data)) FROM run_files WHERE run_id IN (SELECT id FROM own_runs)
		UNION ALL SELECT sum(length(data)) FROM run_file_parts WHERE run_id IN (SELECT id FROM own_runs)
		UNION ALL SELECT sum(length(data)) FROM run_tables WHERE run_id IN (SELECT id FROM own_runs)
		UNION ALL SELECT sum(length(measures) + coalesce(length(counts), 0)) FROM scores
			WHERE run_id IN (SELECT id FROM own_runs)
		UNION ALL SELECT sum(size) FROM campaign_files WHERE campaign_id = @id
	) sizes`

// StoredBytes measures what a campaign has stored.
func (r Reader) StoredBytes(campaignID int64) (total int64, err error) {
	err = r.db.Raw(storedBytes, sql.Named("id", campaignID)).Scan(&total).Error
	return total, err
}

// MeasureCampaign is StoredBytes that also sets the campaign's tally.
func (tx *Tx) MeasureCampaign(campaignID int64) (int64, error) {
	total, err := tx.StoredBytes(campaignID)
	if err != nil {
		return 0, err
	}
	return total, tx.db.Exec("UPDATE campaigns SET stored_bytes = ? WHERE id = ?", total, campaignID).Error
}

// AddStoredBytes raises a campaign's tally, and returns it.
func (tx *Tx) AddStoredBytes(campaignID, size int64) (total int64, err error) {
	const add = "UPDATE campaigns SET stored_bytes = stored_bytes + ? WHERE id = ? RETURNING stored_bytes"
	err = tx.db.Raw(add, size, campaignID).Scan(&total).Error
	return total, err
}

// TrainingsStarted counts those that a campaign has ever started.
func (r Reader) TrainingsStarted(campaignID int64) (started int, err error) {
	err = r.db.Raw("SELECT trainings_started FROM campaigns WHERE id = ?", campaignID).Scan(&started).Error
	return started, err
}

// CountTraining adds one to them.
func (tx *Tx) CountTraining(campaignID int64) error {
	return tx.db.Exec("UPDATE campaigns SET trainings_started = trainings_started + 1 WHERE id = ?", campaignID).Error
}
