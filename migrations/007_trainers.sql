-- +goose Up

CREATE TABLE trainers (
    id TEXT PRIMARY KEY,
    slow BOOLEAN NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
