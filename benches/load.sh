#!/usr/bin/env bash
# Plays so many matches at once on a server on this machine, and samples that server while they are
# all in play: benches/load.sh PID URL MATCHES [options of `set3d-tools bots`]
set -euo pipefail

pid=$1 url=$2 matches=$3
shift 3
"${CARGO_TARGET_DIR:-target}/release/set3d-tools" bots --server "$url" --matches "$matches" "$@" &
bots=$!

ticks() { awk '{ print $14 + $15 }' "/proc/$pid/stat"; }
sleep "${SETTLE_SECONDS:-60}"
before=$(ticks)
sleep 30
echo "server: $((($(ticks) - before) * 100 / $(getconf CLK_TCK) / 30)) % of a core," \
  "$(awk '/VmRSS/ { print int($2 / 1024) }' "/proc/$pid/status") MB"
wait "$bots"
