-- A count is the sum of its lanes. Transactions that commit side by side add to different rows, so none waits for another.
CREATE TABLE tallies_in_lanes (
  day TEXT NOT NULL,
  name TEXT NOT NULL,
  amount BIGINT NOT NULL,
  lane BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (day, name, lane)
) WITHOUT ROWID;
INSERT INTO tallies_in_lanes (day, name, amount) SELECT day, name, amount FROM tallies;
DROP TABLE tallies;
ALTER TABLE tallies_in_lanes RENAME TO tallies;

CREATE TABLE gauges_in_lanes (
  name TEXT NOT NULL,
  amount BIGINT NOT NULL,
  lane BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (name, lane)
) WITHOUT ROWID;
INSERT INTO gauges_in_lanes (name, amount) SELECT name, amount FROM gauges;
DROP TABLE gauges;
ALTER TABLE gauges_in_lanes RENAME TO gauges;
