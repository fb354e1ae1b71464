-- +goose Up

-- The ranking measure's figures, which need not follow from tp, fp and fn. Those of these rows do.
ALTER TABLE scores ADD COLUMN precision DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN recall DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN f1 DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE scores SET
    precision = CAST(tp AS DOUBLE PRECISION) / (tp + fp),
    recall = CAST(tp AS DOUBLE PRECISION) / (tp + fn),
    f1 = CAST(2 * tp AS DOUBLE PRECISION) / (2 * tp + fp + fn)
WHERE tp > 0;

-- The run's counts for each document, in its row for the whole split. A kept score has none.
-- The rescoring job fills in those that are missing, so a change to their form need only set them to NULL.
ALTER TABLE scores ADD COLUMN counts BYTEA;
