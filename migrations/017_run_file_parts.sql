-- +goose Up
-- The rest of a large run's file, after the part in run_files. Each part is packed by itself.
CREATE TABLE run_file_parts (
    run_id BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (run_id, position)
);
