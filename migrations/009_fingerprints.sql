-- +goose Up

-- What the guard between tasks compares, kept so that a process starts quickly. A missing row is
-- worked out from the gold, so a change to how fingerprints are made need only empty this table.
CREATE TABLE fingerprints (
    gold_id BIGINT NOT NULL REFERENCES golds (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (gold_id, kind)
);
