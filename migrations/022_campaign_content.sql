-- +goose Up

-- What an admin has set, as a JSON map. A limit that is not in it has its default.
ALTER TABLE campaigns ADD COLUMN limits TEXT;
-- stored_bytes is as last measured, plus the runs that have come since. It is kept only while there is a limit on it.
ALTER TABLE campaigns ADD COLUMN stored_bytes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN trainings_started BIGINT NOT NULL DEFAULT 0;

CREATE TABLE campaign_pages (
    id BIGSERIAL PRIMARY KEY,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    slug TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    admitted_only BOOLEAN NOT NULL,
    UNIQUE (campaign_id, slug)
);

CREATE TABLE campaign_files (
    id BIGSERIAL PRIMARY KEY,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    size BIGINT NOT NULL,
    admitted_only BOOLEAN NOT NULL,
    data BYTEA NOT NULL,
    UNIQUE (campaign_id, name)
);

CREATE TABLE campaign_logos (
    campaign_id BIGINT PRIMARY KEY REFERENCES campaigns (id) ON DELETE CASCADE,
    content_type TEXT NOT NULL,
    data BYTEA NOT NULL
);
