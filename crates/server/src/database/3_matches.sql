-- On the ladder, how many rated matches a record's owner has played.
ALTER TABLE records ADD COLUMN matches INTEGER;

UPDATE records SET matches = (
    SELECT value ->> 'matches' FROM storage
    WHERE (user_id, collection, key) = (records.user_id, 'ratings', 'ranked')
) WHERE board = 'ranked';
