-- From version 1 of the library to version 2. `schema.rs` then fills in each game's words and identity.

-- What a search looks through, in plain letters.
ALTER TABLE games ADD words TEXT NOT NULL DEFAULT '';
DROP TRIGGER game_added;
DROP TRIGGER game_renamed;
DROP VIEW searchable;
CREATE TRIGGER game_added AFTER INSERT ON games BEGIN
    INSERT INTO game_words (rowid, collection, words) VALUES (new.id, new.collection, new.words);
END;
CREATE TRIGGER game_renamed AFTER UPDATE OF words ON games WHEN old.words != new.words BEGIN
    DELETE FROM game_words WHERE rowid = old.id;
    INSERT INTO game_words (rowid, collection, words) VALUES (new.id, new.collection, new.words);
END;

-- What tells a repeat of the game in a file.
ALTER TABLE games ADD identity BLOB;
CREATE INDEX games_by_identity ON games (identity);

-- The one analysis copy of a game that was played here.
CREATE TABLE copies (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    played INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    -- The revision of the played game whose moves it has.
    followed INTEGER NOT NULL
) STRICT;

-- Changes on the analysis board that the user has not saved.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- None for a new board.
    game INTEGER UNIQUE REFERENCES games ON DELETE CASCADE,
    -- The revision of that game from which the changes began.
    base INTEGER NOT NULL,
    -- As in `copies`.
    followed INTEGER,
    title TEXT NOT NULL,
    pgn TEXT NOT NULL
) STRICT;

-- The rows that an import has added so far. They go again unless it gets to its end.
CREATE TABLE unfinished_import (kind TEXT NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL) STRICT;

-- A puzzle is `unchecked`, `sound`, `mended` or `unfit`. A mended one is posed with its true solution.
ALTER TABLE puzzles ADD state TEXT NOT NULL DEFAULT 'unchecked';
ALTER TABLE puzzles ADD flaw TEXT;
ALTER TABLE puzzles ADD true_pgn TEXT;
CREATE INDEX puzzles_by_state ON puzzles (set_id, state);
-- The starter set's own puzzles were mined by the same searches that would check them.
UPDATE puzzles SET state = 'sound' WHERE id IN (SELECT id FROM puzzles WHERE set_id = 1 ORDER BY id LIMIT 3000);
