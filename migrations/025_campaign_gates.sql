-- +goose Up

-- Enrolments, acceptances, refusals and announcements are of one task or, where task_id is NULL, of a whole campaign.
-- SQLite cannot change a primary key, so the first three tables are made anew.
ALTER TABLE enrolments RENAME TO old_enrolments;
CREATE TABLE enrolments (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    task_id BIGINT REFERENCES tasks (id) ON DELETE CASCADE,
    team_id BIGINT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    state TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE UNIQUE INDEX enrolments_by_team ON enrolments (team_id, coalesce(task_id, 0));
INSERT INTO enrolments (campaign_id, task_id, team_id, state, created_at)
SELECT t.campaign_id, e.task_id, e.team_id, e.state, e.created_at FROM old_enrolments e JOIN tasks t ON t.id = e.task_id;
DROP TABLE old_enrolments;

ALTER TABLE acceptances RENAME TO old_acceptances;
CREATE TABLE acceptances (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    task_id BIGINT REFERENCES tasks (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    terms_digest TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE UNIQUE INDEX acceptances_by_user ON acceptances (user_id, campaign_id, coalesce(task_id, 0));
INSERT INTO acceptances (campaign_id, task_id, user_id, terms_digest, created_at)
SELECT t.campaign_id, a.task_id, a.user_id, a.terms_digest, a.created_at
FROM old_acceptances a JOIN tasks t ON t.id = a.task_id;
DROP TABLE old_acceptances;

ALTER TABLE refusals RENAME TO old_refusals;
CREATE TABLE refusals (
    membership_id BIGINT NOT NULL REFERENCES memberships (id) ON DELETE CASCADE,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    task_id BIGINT REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX refusals_by_membership ON refusals (membership_id, coalesce(task_id, 0));
INSERT INTO refusals (membership_id, campaign_id, task_id)
SELECT r.membership_id, t.campaign_id, r.task_id FROM old_refusals r JOIN tasks t ON t.id = r.task_id;
DROP TABLE old_refusals;

ALTER TABLE announcements RENAME COLUMN task_id TO old_task_id;
ALTER TABLE announcements ADD COLUMN campaign_id BIGINT REFERENCES campaigns (id) ON DELETE CASCADE;
ALTER TABLE announcements ADD COLUMN task_id BIGINT REFERENCES tasks (id) ON DELETE CASCADE;
UPDATE announcements SET task_id = old_task_id, campaign_id = (SELECT campaign_id FROM tasks WHERE id = old_task_id);
ALTER TABLE announcements DROP COLUMN old_task_id;

-- An address is a person's, or "@" and a domain. user_id is the account that has used the person's one-time link.
CREATE TABLE roster_entries (
    id BIGSERIAL PRIMARY KEY,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    address TEXT NOT NULL,
    name TEXT NOT NULL,
    secret TEXT NOT NULL UNIQUE,
    user_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    UNIQUE (campaign_id, address),
    UNIQUE (user_id, campaign_id)
);
