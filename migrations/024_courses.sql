-- +goose Up

ALTER TABLE runs ADD COLUMN paper_url TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN code_url TEXT NOT NULL DEFAULT '';

ALTER TABLE phases ADD COLUMN late_until TIMESTAMPTZ;
-- The deadline that the team had when the run came, if it came after that.
ALTER TABLE runs ADD COLUMN missed_deadline TIMESTAMPTZ;

-- A digest of what the run predicts, in its row for the whole split. The rescoring job fills in those that are empty.
ALTER TABLE scores ADD COLUMN predictions TEXT NOT NULL DEFAULT '';
