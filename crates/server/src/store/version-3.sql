-- From version 2 of the library to version 3.

-- What filters and the explorer know of a game. It is apart from `games`, so that all of it can be read quickly.
CREATE TABLE game_index (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    collection INTEGER NOT NULL,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    white_rating INTEGER,
    black_rating INTEGER,
    date TEXT,
    result TEXT,
    speed TEXT,
    opening TEXT NOT NULL,
    -- Both are none for the usual start.
    variant TEXT,
    fen TEXT,
    -- Two bytes a move, the low one first.
    moves BLOB NOT NULL,
    sketch BLOB NOT NULL
) STRICT;

-- The games that have yet to get their row there. That takes a while, and goes on where it was stopped.
CREATE TABLE unindexed (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE) STRICT;
INSERT INTO unindexed SELECT id FROM games;

-- The accounts whose games have been fetched, each with the day on which its latest game began.
CREATE TABLE accounts (
    site TEXT NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    latest TEXT NOT NULL,
    UNIQUE (site, name)
) STRICT;

-- A collection whose games are the chapters of a repertoire.
CREATE TABLE repertoires (
    collection INTEGER PRIMARY KEY REFERENCES collections ON DELETE CASCADE,
    colour TEXT NOT NULL,
    -- The drill's cards, in JSON.
    progress TEXT
) STRICT;

-- The game that the board for play showed last.
CREATE TABLE last_played (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
) STRICT;
