CREATE TABLE welcomed (address TEXT PRIMARY KEY);
