CREATE TABLE members (
    customer TEXT PRIMARY KEY,
    visits   INTEGER NOT NULL
);
