CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT;

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    username TEXT NOT NULL UNIQUE
) STRICT, WITHOUT ROWID;

-- The owner of the server's own objects. It has no device, so nobody can sign in as it.
INSERT INTO users VALUES ('00000000-0000-0000-0000-000000000000', '');

CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX devices_by_user ON devices (user_id);

CREATE TABLE storage (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    collection TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (user_id, collection, key)
) STRICT;

-- A board's `sign` is -1 where the lowest score is the best.
CREATE TABLE boards (
    id TEXT PRIMARY KEY,
    sign INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO boards VALUES ('ranked', 1);

-- Records are ranked by `merit`: the score times the board's sign.
CREATE TABLE records (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    board TEXT NOT NULL REFERENCES boards ON DELETE CASCADE,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    merit INTEGER NOT NULL,
    PRIMARY KEY (user_id, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_by_rank ON records (board, merit, user_id);
