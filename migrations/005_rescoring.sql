-- +goose Up

-- The version of the scorer that last went over a score, and what came of that.
ALTER TABLE scores ADD COLUMN scorer BIGINT NOT NULL DEFAULT 1;
ALTER TABLE scores ADD COLUMN outcome TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN layout TEXT NOT NULL DEFAULT '';
ALTER TABLE phases ADD COLUMN ranks_on_rest BOOLEAN NOT NULL DEFAULT FALSE;
