-- +goose Up

-- Where a baseline's run shows once the baseline has been trained again. NULL for every other run.
ALTER TABLE runs ADD COLUMN succession TEXT;
