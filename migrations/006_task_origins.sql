-- +goose Up

-- What a task's own corpus was imported from, and how.
ALTER TABLE tasks ADD COLUMN none_labels TEXT;
ALTER TABLE tasks ADD COLUMN labels TEXT;
ALTER TABLE tasks ADD COLUMN files_digest TEXT NOT NULL DEFAULT '';

-- Of a release that was withdrawn, the audit log has the only record.
ALTER TABLE tasks ADD COLUMN gold_was_released BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE tasks SET gold_was_released = TRUE WHERE gold_released OR EXISTS (
    SELECT 1 FROM actions
    WHERE actions.text = 'Released the test gold of ' || tasks.slug
        AND actions.created_at >= (SELECT min(golds.created_at) FROM golds WHERE golds.task_id = tasks.id)
);
