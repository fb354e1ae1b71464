-- +goose Up

-- A gold has no task while its documents are being stored or removed, which takes many short transactions.
ALTER TABLE golds ALTER COLUMN task_id DROP NOT NULL;

-- How the blind download of a test gold tells its answers, as a JSON list. NULL is not known.
ALTER TABLE golds ADD COLUMN giveaways TEXT;
