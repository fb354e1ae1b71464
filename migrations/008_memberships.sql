-- +goose Up

-- A person's time in a team, measured in run ids. left_after_run is NULL while it lasts.
-- Once the account is deleted, a keyed digest of its address stands in for user_id.
CREATE TABLE memberships (
    id BIGSERIAL PRIMARY KEY,
    user_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    address_digest TEXT,
    team_id BIGINT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    joined_serial BIGINT NOT NULL DEFAULT 0,
    joined_after_run BIGINT NOT NULL,
    left_after_run BIGINT
);
CREATE INDEX memberships_by_user ON memberships (user_id);
CREATE INDEX memberships_by_team ON memberships (team_id);
CREATE INDEX memberships_by_address ON memberships (address_digest);

-- When these people joined is unknown, so all that their team had sent counts against them,
-- and none joined later than another.
INSERT INTO memberships (user_id, team_id, joined_after_run, left_after_run)
SELECT user_id, team_id, 0, last_run_id FROM departures ORDER BY id;
INSERT INTO memberships (user_id, team_id, joined_after_run)
SELECT id, team_id, 0 FROM users WHERE team_id IS NOT NULL ORDER BY id;
DROP TABLE departures;

-- The tasks from which a team was shut out when a member left it.
CREATE TABLE refusals (
    membership_id BIGINT NOT NULL REFERENCES memberships (id) ON DELETE CASCADE,
    task_id BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    PRIMARY KEY (membership_id, task_id)
);
