-- +goose Up
-- Accounts from before there was mail may go on uploading.
ALTER TABLE users ADD COLUMN must_verify BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE links ADD COLUMN purpose TEXT NOT NULL DEFAULT 'reset';
UPDATE links SET purpose = 'setup' WHERE user_id IS NULL;
-- The address to which the link was mailed, if it was.
ALTER TABLE links ADD COLUMN email TEXT NOT NULL DEFAULT '';

-- The servers that send mail, so that other processes know whether to queue any.
CREATE TABLE mail_senders (
    id TEXT PRIMARY KEY,
    public_url TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);

-- How many mails a campaign has sent today, or an address was sent.
CREATE TABLE mail_counts (
    day TIMESTAMPTZ NOT NULL,
    name TEXT NOT NULL,
    mails BIGINT NOT NULL,
    PRIMARY KEY (day, name)
);

CREATE TABLE unsubscriptions (
    user_id BIGINT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, campaign_id)
);
