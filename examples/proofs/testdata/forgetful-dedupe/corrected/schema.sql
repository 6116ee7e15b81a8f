CREATE TABLE grants (
    invoice  TEXT PRIMARY KEY,
    customer TEXT NOT NULL,
    credits  INTEGER NOT NULL
);
CREATE VIEW wallets AS
    SELECT customer, sum(credits) AS credits FROM grants GROUP BY customer;
