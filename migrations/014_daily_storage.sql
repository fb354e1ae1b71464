-- +goose Up

-- The bytes of runs that were stored on a day in UTC. A holder is a team, a person or an address. It refers
-- to no other table, so that deleting a team or an account gives nothing back. Past days are deleted.
CREATE TABLE daily_storage (
    day TEXT NOT NULL,
    holder TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    PRIMARY KEY (day, holder)
);
