-- +goose Up

-- The gold mentions of a blind test split went out with another task's test split. The row outlives both tasks.
CREATE TABLE handovers (
    id BIGSERIAL PRIMARY KEY,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    with_task TEXT NOT NULL,
    concepts BOOLEAN NOT NULL,
    texts TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);
