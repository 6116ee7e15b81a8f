CREATE TABLE subscriptions (id TEXT PRIMARY KEY, status TEXT NOT NULL);
