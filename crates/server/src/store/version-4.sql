-- From version 3 of the library to version 4.

-- A set's puzzles are in the order of this number.
ALTER TABLE puzzles ADD place INTEGER NOT NULL DEFAULT 0;
UPDATE puzzles SET place = id;
DROP INDEX puzzles_in_order;
CREATE INDEX puzzles_in_order ON puzzles (set_id, place);

-- For the starter set, a checksum of the shipped puzzles that it was last brought up to.
ALTER TABLE sets ADD edition INTEGER;
-- Removed puzzles go to this set, so that pupils' results stay and the removal can be undone.
INSERT INTO sets VALUES (0, '', NULL);

-- The token of the address that opens only this pupil's training, once there is one.
ALTER TABLE profiles ADD token TEXT;

CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE) STRICT;

CREATE TABLE members (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    PRIMARY KEY (class, profile)
) STRICT;

CREATE TABLE homework (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    title TEXT NOT NULL,
    -- Such as 2025-01-31.
    due TEXT NOT NULL,
    -- How its puzzles are chosen, in JSON.
    choice TEXT NOT NULL,
    -- A JSON list of their ids, unless they are fitted to each pupil.
    puzzles TEXT
) STRICT;

-- One puzzle of one pupil's homework.
CREATE TABLE tasks (
    homework INTEGER NOT NULL REFERENCES homework ON DELETE CASCADE,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- Both are none until it has been tried. A result that a code brought has no day.
    is_solved INTEGER,
    day TEXT,
    -- A JSON list of the wrong moves that were tried.
    tries TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (homework, profile, puzzle)
) STRICT;
CREATE INDEX tasks_by_puzzle ON tasks (puzzle);

-- What was saved as a file for home, which its codes refer to.
CREATE TABLE handouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    homework INTEGER REFERENCES homework ON DELETE SET NULL,
    -- None if it is the same for everyone.
    profile INTEGER REFERENCES profiles ON DELETE CASCADE,
    -- A JSON list of their ids.
    puzzles TEXT NOT NULL,
    -- Goes into a code's checksum, so that no other library takes the code for its own.
    salt INTEGER NOT NULL
) STRICT;

-- The results that codes have brought, so that none counts twice.
CREATE TABLE handed_in (
    handout INTEGER NOT NULL REFERENCES handouts ON DELETE CASCADE,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    PRIMARY KEY (handout, profile, number)
) STRICT;
