-- +goose Up

-- One baseline on one task. It goes when the train split that it learns from does.
CREATE TABLE trainings (
    id BIGSERIAL PRIMARY KEY,
    gold_id BIGINT NOT NULL REFERENCES golds (id) ON DELETE CASCADE,
    baseline TEXT NOT NULL,
    slow BOOLEAN NOT NULL,
    state TEXT NOT NULL,
    job_id BIGINT NOT NULL,
    beats BIGINT NOT NULL,
    deaths BIGINT NOT NULL,
    progress TEXT NOT NULL,
    cause TEXT NOT NULL,
    run_id BIGINT REFERENCES runs (id) ON DELETE CASCADE,
    report TEXT NOT NULL,
    UNIQUE (gold_id, baseline)
);

CREATE TABLE models (
    training_id BIGINT PRIMARY KEY REFERENCES trainings (id) ON DELETE CASCADE,
    data BYTEA NOT NULL
);

CREATE TABLE checkpoints (
    training_id BIGINT PRIMARY KEY REFERENCES trainings (id) ON DELETE CASCADE,
    data BYTEA NOT NULL
);
