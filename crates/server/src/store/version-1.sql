-- Version 1 of the library. Times are seconds since 1970.

-- "Zeit", which tells a library from any other database.
PRAGMA application_id = 0x5a656974;

CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL) STRICT;

CREATE TABLE collections (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE) STRICT;
INSERT INTO collections VALUES (1, 'My games');

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 0,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    white_rating INTEGER,
    black_rating INTEGER,
    event TEXT NOT NULL,
    date TEXT NOT NULL,
    result TEXT NOT NULL,
    variant TEXT NOT NULL,
    plies INTEGER NOT NULL,
    -- For a game that was played here, its seats and clocks in JSON.
    play TEXT,
    pgn TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_collection ON games (collection);

-- The collection is a word too, so that a search never has to visit the games that it counts.
CREATE VIRTUAL TABLE game_words USING fts5 (
    collection, words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2', prefix = '1 2'
);
CREATE VIEW searchable AS
    SELECT id, collection, concat_ws(' ', white, black, event, date, nullif(variant, 'chess')) AS words FROM games;
CREATE TRIGGER game_added AFTER INSERT ON games BEGIN
    INSERT INTO game_words (rowid, collection, words) SELECT * FROM searchable WHERE id = new.id;
END;
CREATE TRIGGER game_renamed AFTER UPDATE ON games
WHEN (old.white, old.black, old.event, old.date, old.variant) != (new.white, new.black, new.event, new.date, new.variant)
BEGIN
    DELETE FROM game_words WHERE rowid = old.id;
    INSERT INTO game_words (rowid, collection, words) SELECT * FROM searchable WHERE id = new.id;
END;
CREATE TRIGGER game_deleted AFTER DELETE ON games BEGIN
    DELETE FROM game_words WHERE rowid = old.id;
END;

-- Keyed by the moves, so that a review outlasts changes to a game's notes.
CREATE TABLE reviews (subject TEXT PRIMARY KEY, analysis TEXT NOT NULL) STRICT;

CREATE TABLE books (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, bytes BLOB NOT NULL) STRICT;

CREATE TABLE sets (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE) STRICT;

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,
    rating INTEGER NOT NULL,
    -- A JSON list.
    themes TEXT NOT NULL,
    pgn TEXT NOT NULL
) STRICT;
CREATE INDEX puzzles_in_order ON puzzles (set_id);
CREATE INDEX puzzles_by_rating ON puzzles (set_id, rating);

CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    points INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What a profile has made of a puzzle.
CREATE TABLE cards (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    solved_at_first INTEGER NOT NULL,
    rating_after REAL NOT NULL,
    -- Times solved since it was last missed.
    streak INTEGER NOT NULL,
    -- When it comes up again; never, if it was not missed or has been learned.
    due INTEGER,
    UNIQUE (profile, puzzle)
) STRICT;
CREATE INDEX cards_by_puzzle ON cards (puzzle);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    seconds INTEGER NOT NULL,
    solved INTEGER NOT NULL
) STRICT;

-- The lab's finished runs.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    experiment TEXT NOT NULL,
    title TEXT NOT NULL,
    -- How it ended, in JSON; none if it is running, or the server ended first.
    ending TEXT,
    report TEXT
) STRICT;
