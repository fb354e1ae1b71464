-- +goose Up
-- The most bytes that a run on the gold may have. 0 is not known, and is worked out from the documents.
ALTER TABLE golds ADD COLUMN run_limit BIGINT NOT NULL DEFAULT 0;
