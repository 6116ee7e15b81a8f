CREATE TABLE IF NOT EXISTS orders (
    id         TEXT PRIMARY KEY,
    email      TEXT NOT NULL,
    cents      INTEGER NOT NULL,
    status     TEXT NOT NULL DEFAULT 'open', -- open, paid or refunded
    created_at INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS accounts (
    email    TEXT PRIMARY KEY,
    credits  INTEGER NOT NULL,
    welcomed INTEGER NOT NULL DEFAULT 0
);

-- One row for each payment that a provider has told us of.
CREATE TABLE IF NOT EXISTS ledger (
    provider       TEXT NOT NULL,
    transaction_id TEXT NOT NULL,
    order_id       TEXT NOT NULL,
    cents          INTEGER NOT NULL,
    currency       TEXT NOT NULL,
    created_at     INTEGER NOT NULL, -- by the provider's clock
    PRIMARY KEY (provider, transaction_id)
);

CREATE TABLE IF NOT EXISTS refunds (
    order_id        TEXT PRIMARY KEY,
    idempotency_key TEXT NOT NULL
);

-- The idempotency table: work that must not be done again.
CREATE TABLE IF NOT EXISTS completed_work (
    name       TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
);
