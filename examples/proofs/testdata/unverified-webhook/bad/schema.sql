CREATE TABLE orders (paddle_transaction TEXT PRIMARY KEY, status TEXT NOT NULL);
