CREATE TABLE licences (invoice TEXT PRIMARY KEY, customer TEXT NOT NULL);
