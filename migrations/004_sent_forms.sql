-- +goose Up

-- The forms that were carried out of late, so that one which is sent again acts only once.
CREATE TABLE sent_forms (
    digest TEXT PRIMARY KEY,
    sent_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX sent_forms_by_time ON sent_forms (sent_at);
