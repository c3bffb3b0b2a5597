# Nakama's settings for this game. Secrets and the database's address come from start.sh.

name: set3d
# Long enough for each match to tell its players why it is ending.
shutdown_grace_sec: 2

logger:
  # At INFO, every match logs its start and its end.
  level: WARN

console:
  address: 127.0.0.1

matchmaker:
  interval_sec: 1
  # A Quick Match waits this many intervals for a fourth player.
  max_intervals: 3
  max_tickets: 1
  # Both players' searches have to reach each other, however busy the matchmaker is.
  rev_precision: true
  rev_threshold: 0

match:
  # Room for a full burst from every player and spectator in one Tick.
  input_queue_size: 1024
  # The same for joins and leaves. Nakama ends a match whose queue of these fills.
  call_queue_size: 2048
