-- +goose Up
CREATE TABLE campaigns (
    id BIGSERIAL PRIMARY KEY,
    slug TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL DEFAULT '',
    description TEXT NOT NULL DEFAULT '',
    contact TEXT NOT NULL DEFAULT '',
    private BOOLEAN NOT NULL DEFAULT FALSE,
    invitation TEXT NOT NULL DEFAULT '',
    registration TEXT NOT NULL DEFAULT 'open',
    code TEXT NOT NULL DEFAULT '',
    terms TEXT NOT NULL DEFAULT '',
    team_size BIGINT NOT NULL DEFAULT 0
);
-- The home campaign gets id 1, and all that there is.
INSERT INTO campaigns (slug) VALUES ('home');

ALTER TABLE tasks ADD COLUMN campaign_id BIGINT REFERENCES campaigns (id);
UPDATE tasks SET campaign_id = 1;

-- A team's name is its own within its campaign. SQLite cannot change a UNIQUE, so the key holds the campaign's id.
-- A folded name has no capitals, so no new key can meet an old one.
ALTER TABLE teams ADD COLUMN campaign_id BIGINT REFERENCES campaigns (id);
ALTER TABLE teams RENAME COLUMN folded_name TO name_key;
UPDATE teams SET campaign_id = 1, name_key = 'C1:' || name_key;

-- Everyone who has come into a campaign, whether or not they have a team there.
CREATE TABLE places (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    organizer BOOLEAN NOT NULL DEFAULT FALSE,
    team_id BIGINT REFERENCES teams (id),
    PRIMARY KEY (campaign_id, user_id)
);
CREATE INDEX places_by_user ON places (user_id);
CREATE INDEX places_by_team ON places (team_id);
INSERT INTO places (campaign_id, user_id, team_id) SELECT 1, id, team_id FROM users WHERE team_id IS NOT NULL;

DROP INDEX users_by_team;
ALTER TABLE users DROP COLUMN team_id;
ALTER TABLE users RENAME COLUMN organizer TO admin;
-- Nobody has yet shown that their address is theirs.
ALTER TABLE users ADD COLUMN verified BOOLEAN NOT NULL DEFAULT FALSE;

-- NULL is for what concerns the whole server, which only admins read.
ALTER TABLE actions ADD COLUMN campaign_id BIGINT REFERENCES campaigns (id) ON DELETE SET NULL;
