-- Version 1 stored a rating and its place on the ladder in two steps, and a crash could come between.
INSERT INTO records
SELECT rating.user_id, 'ranked', coalesce(
    (SELECT name FROM records WHERE user_id = rating.user_id),
    (SELECT username FROM users WHERE id = rating.user_id)
), shown, shown
FROM (
    SELECT user_id, max(0, (value ->> 'ratingMillionths' + 500000) / 1000000) AS shown
    FROM storage WHERE (collection, key) = ('ratings', 'ranked')
) AS rating WHERE true
ON CONFLICT DO UPDATE SET score = excluded.score, merit = excluded.merit;

-- How many records each board has in ever narrower ranges of merit, and at last of user ids among
-- equal merits. A rank is the sum of a few hundred of these, however large the board is.
CREATE TABLE tallies (
    board TEXT NOT NULL,
    level INTEGER NOT NULL,
    bucket INTEGER NOT NULL,
    id_prefix TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (board, level, bucket, id_prefix)
) STRICT, WITHOUT ROWID;

CREATE VIEW tally_levels (level, shift, prefix_length) AS VALUES (0, 16, 0), (1, 8, 0), (2, 0, 0), (3, 0, 2);

INSERT INTO tallies
SELECT board, level, merit >> shift, substr(user_id, 1, prefix_length), count(*)
FROM records, tally_levels GROUP BY 1, 2, 3, 4;

-- Inserting into this view changes the tallies that a record is in.
CREATE VIEW tally_changes (board, merit, user_id, change) AS VALUES ('', 0, '', 0);
CREATE TRIGGER change_tallies INSTEAD OF INSERT ON tally_changes BEGIN
    INSERT INTO tallies
    SELECT new.board, level, new.merit >> shift, substr(new.user_id, 1, prefix_length), new.change
    FROM tally_levels WHERE true
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
END;

CREATE TRIGGER drop_empty_tally AFTER UPDATE ON tallies WHEN new.count = 0 BEGIN
    DELETE FROM tallies
    WHERE (board, level, bucket, id_prefix) = (new.board, new.level, new.bucket, new.id_prefix);
END;

CREATE TRIGGER tally_insert AFTER INSERT ON records BEGIN
    INSERT INTO tally_changes VALUES (new.board, new.merit, new.user_id, 1);
END;

CREATE TRIGGER tally_delete AFTER DELETE ON records BEGIN
    INSERT INTO tally_changes VALUES (old.board, old.merit, old.user_id, -1);
END;

CREATE TRIGGER tally_update AFTER UPDATE ON records BEGIN
    INSERT INTO tally_changes VALUES (new.board, new.merit, new.user_id, 1), (old.board, old.merit, old.user_id, -1);
END;
