CREATE TABLE events (id text PRIMARY KEY);
CREATE TABLE wallets (customer_id text PRIMARY KEY, balance bigint NOT NULL);
CREATE TABLE orders (id text PRIMARY KEY, status text NOT NULL, refund_key text);
CREATE TABLE payments (id bigserial PRIMARY KEY, intent_id text NOT NULL UNIQUE, amount bigint NOT NULL);
CREATE TABLE addon_charges (order_id text PRIMARY KEY);
CREATE TABLE welcomes (address text PRIMARY KEY);
