#!/bin/sh
# Makes each of Nakama's and PostgreSQL's secrets that does not exist yet.
set -eu

cd "${SECRETS_DIR:-/secrets}"
umask 077
for name in database console console-signing session refresh http; do
  if [ ! -s "$name" ]; then
    od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$name.new"
    mv "$name.new" "$name"
  fi
done
