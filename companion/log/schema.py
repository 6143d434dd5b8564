"""The log's tables, format by format."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"TblC")

# Entry N takes the file from format N to N + 1. A released entry never changes: add another.
_MIGRATIONS = (
    """
    CREATE TABLE matches (
        number INTEGER PRIMARY KEY,          -- the order of arrival, which is the order of export
        id TEXT NOT NULL UNIQUE,
        header TEXT NOT NULL,
        key TEXT UNIQUE,
        size INTEGER NOT NULL DEFAULT 0,     -- characters in its lines
        winner INTEGER,                      -- on record, whatever later rules make of the lines
        touched INTEGER NOT NULL DEFAULT 0,  -- highest for the match last acted on here
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX matches_by_touch ON matches (deleted, touched);
    CREATE TABLE lines (
        match INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,             -- from 1
        line TEXT NOT NULL,
        key TEXT,
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID;
    CREATE UNIQUE INDEX lines_by_key ON lines (match, key) WHERE key IS NOT NULL;
    CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL, merged_into TEXT REFERENCES players);
    CREATE TABLE names (folded TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players);
    CREATE TABLE seats (
        match INTEGER NOT NULL REFERENCES matches,
        turn INTEGER NOT NULL,               -- the index into the header's players
        player TEXT NOT NULL REFERENCES players,
        entered TEXT NOT NULL REFERENCES players,  -- who it was before any merge
        PRIMARY KEY (match, turn)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player);
    CREATE TABLE summaries (
        match INTEGER PRIMARY KEY REFERENCES matches,
        version INTEGER NOT NULL,
        game TEXT NOT NULL,
        started TEXT,
        moment TEXT NOT NULL,                -- sorts matches by their start, the same way in any log
        lines INTEGER NOT NULL,
        over INTEGER NOT NULL,
        disputed INTEGER NOT NULL,           -- today's rules refuse one of its lines
        seconds REAL,
        ranks TEXT,
        scores TEXT,
        tally TEXT                           -- null while it is not in the totals
    );
    CREATE INDEX summaries_by_moment ON summaries (moment);
    CREATE INDEX summaries_by_game ON summaries (game, moment);
    CREATE INDEX summaries_uncounted ON summaries (match) WHERE tally IS NULL;
    CREATE INDEX summaries_by_version ON summaries (version);
    CREATE TABLE totals (
        game TEXT, player TEXT, what TEXT, about TEXT, amount INTEGER NOT NULL,
        PRIMARY KEY (game, player, what, about)
    ) WITHOUT ROWID;
    CREATE TABLE ratings (                   -- each player's, after each match
        game TEXT, moment TEXT, player TEXT, mu REAL NOT NULL, sigma REAL NOT NULL, played INTEGER NOT NULL,
        PRIMARY KEY (game, moment, player)
    ) WITHOUT ROWID;
    CREATE INDEX ratings_by_player ON ratings (game, player, moment);
    CREATE TABLE outbox (                    -- a table's matches that belong to the club on a broker
        broker TEXT,
        id TEXT,
        copy TEXT,                           -- tells one state of the match from another
        revision INTEGER NOT NULL DEFAULT 0,
        received_by TEXT,
        PRIMARY KEY (broker, id)
    ) WITHOUT ROWID;
    CREATE TABLE roster (id TEXT PRIMARY KEY, name TEXT NOT NULL, broker TEXT NOT NULL);
    CREATE TABLE collected (id TEXT PRIMARY KEY, sender TEXT NOT NULL, revision INTEGER NOT NULL);
    CREATE TABLE pieces (id INTEGER PRIMARY KEY AUTOINCREMENT, piece TEXT NOT NULL UNIQUE)
    """,
    """
    ALTER TABLE matches ADD COLUMN begun_here INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN invited INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX players_by_merge ON players (merged_into);
    UPDATE players SET invited = NOT EXISTS (SELECT 1 FROM seats WHERE player = id);
    UPDATE players SET changed = 1
        WHERE merged_into NOT NULL OR id IN (SELECT player FROM names GROUP BY player HAVING count(*) > 1);
    ALTER TABLE pieces ADD COLUMN described_in TEXT;
    ALTER TABLE pieces ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE outbox ADD COLUMN origin TEXT;     -- the table's id when the match was first sent
    ALTER TABLE outbox ADD COLUMN sent_as TEXT;    -- and when it was last sent
    ALTER TABLE collected ADD COLUMN via TEXT;     -- the id of the table that sent it last
    ALTER TABLE collected ADD COLUMN copy TEXT;    -- as in the outbox, when it came
    UPDATE collected SET via = sender;
    CREATE TABLE brokers (address TEXT PRIMARY KEY, club TEXT);  -- those that have answered
    INSERT INTO brokers SELECT broker, max(received_by) FROM outbox GROUP BY broker
    """,
    """
    -- Each seat's dice and decisions, null until statistics ask for them.
    ALTER TABLE summaries ADD COLUMN review TEXT
    """,
)
FORMAT = len(_MIGRATIONS)


def migrate(sqlite: sqlite3.Connection, version: int) -> None:
    for script in _MIGRATIONS[version:]:
        for statement in script.split(";"):
            sqlite.execute(statement)
    sqlite.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    sqlite.execute(f"PRAGMA user_version = {FORMAT}")
