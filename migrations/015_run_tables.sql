-- +goose Up

-- A run's answers under a gold, by document, so that its errors and slices need not read its file again.
-- Part 0 is the outline of the others. A run that has no rows here has its file read.
CREATE TABLE run_tables (
    run_id BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    gold_id BIGINT NOT NULL REFERENCES golds (id) ON DELETE CASCADE,
    part BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (run_id, gold_id, part)
);
