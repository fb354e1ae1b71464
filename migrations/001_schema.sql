-- +goose Up

-- One row. Every write transaction locks it and takes the next serial.
CREATE TABLE revisions (
    id BIGINT PRIMARY KEY,
    serial BIGINT NOT NULL,
    catalog BIGINT NOT NULL
);
INSERT INTO revisions (id, serial, catalog) VALUES (1, 0, 0);

CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value BYTEA NOT NULL
);

CREATE TABLE teams (
    id BIGSERIAL PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    affiliation TEXT NOT NULL,
    invitation TEXT NOT NULL UNIQUE,
    created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE users (
    id BIGSERIAL PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    organizer BOOLEAN NOT NULL,
    team_id BIGINT REFERENCES teams (id),
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX users_by_team ON users (team_id);

CREATE TABLE departures (
    id BIGSERIAL PRIMARY KEY,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    team_id BIGINT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    last_run_id BIGINT NOT NULL
);
CREATE INDEX departures_by_user ON departures (user_id);

CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE links (
    digest TEXT PRIMARY KEY,
    user_id BIGINT REFERENCES users (id) ON DELETE CASCADE,
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE tasks (
    id BIGSERIAL PRIMARY KEY,
    slug TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    kind TEXT NOT NULL,
    origin TEXT NOT NULL,
    spec TEXT NOT NULL,
    draft BOOLEAN NOT NULL,
    registration TEXT NOT NULL,
    code TEXT NOT NULL,
    terms TEXT NOT NULL,
    share TEXT,
    gold_released BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE phases (
    id BIGSERIAL PRIMARY KEY,
    task_id BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    slug TEXT NOT NULL,
    split TEXT NOT NULL,
    opens TIMESTAMPTZ,
    closes TIMESTAMPTZ,
    runs_total BIGINT NOT NULL,
    runs_per_day BIGINT NOT NULL,
    feedback TEXT NOT NULL,
    counts TEXT NOT NULL,
    unranked BOOLEAN NOT NULL,
    published_at TIMESTAMPTZ,
    organizer_teams TEXT,
    created_at TIMESTAMPTZ NOT NULL,
    UNIQUE (task_id, slug)
);

CREATE TABLE golds (
    id BIGSERIAL PRIMARY KEY,
    task_id BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    split TEXT NOT NULL,
    version BIGINT NOT NULL,
    state TEXT NOT NULL,
    digest TEXT NOT NULL,
    stats TEXT NOT NULL,
    texts TEXT,
    removed TEXT,
    note TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    data BYTEA NOT NULL,
    UNIQUE (task_id, split, version)
);

CREATE TABLE enrolments (
    task_id BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    team_id BIGINT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    state TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (task_id, team_id)
);

CREATE TABLE acceptances (
    task_id BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    terms_digest TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (task_id, user_id)
);

CREATE TABLE announcements (
    id BIGSERIAL PRIMARY KEY,
    task_id BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    body TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE grants (
    phase_id BIGINT NOT NULL REFERENCES phases (id) ON DELETE CASCADE,
    team_id BIGINT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    runs BIGINT NOT NULL,
    closes TIMESTAMPTZ,
    PRIMARY KEY (phase_id, team_id)
);

CREATE TABLE runs (
    id BIGSERIAL PRIMARY KEY,
    task_id BIGINT NOT NULL REFERENCES tasks (id),
    split TEXT NOT NULL,
    phase_id BIGINT REFERENCES phases (id),
    team_id BIGINT REFERENCES teams (id),
    baseline TEXT NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    outside_data TEXT NOT NULL,
    pretrained TEXT NOT NULL,
    file_name TEXT NOT NULL,
    digest TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    chosen BOOLEAN NOT NULL,
    sent BIGINT NOT NULL,
    serial BIGINT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    sent_at TIMESTAMPTZ NOT NULL,
    UNIQUE (phase_id, team_id, digest)
);
CREATE INDEX runs_by_change ON runs (task_id, serial);
CREATE INDEX runs_by_team ON runs (team_id, phase_id, created_at);

CREATE TABLE run_files (
    run_id BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    data BYTEA NOT NULL
);

CREATE TABLE scores (
    run_id BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    gold_id BIGINT NOT NULL REFERENCES golds (id) ON DELETE CASCADE,
    portion TEXT NOT NULL,
    tp BIGINT NOT NULL,
    fp BIGINT NOT NULL,
    fn BIGINT NOT NULL,
    measures TEXT NOT NULL,
    PRIMARY KEY (run_id, gold_id, portion)
);

CREATE TABLE actions (
    id BIGSERIAL PRIMARY KEY,
    user_id BIGINT REFERENCES users (id) ON DELETE SET NULL,
    command_line BOOLEAN NOT NULL,
    text TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
