#!/bin/sh
# Migrates the database and runs Nakama with the secrets that secrets.sh made.
# Further arguments go to Nakama.
set -eu

nakama="${NAKAMA:-/nakama/nakama}"
home="$(dirname "$0")"
secret() { cat "${SECRETS_DIR:-/secrets}/$1"; }

# In a file rather than on the command line, which every process can read.
umask 077
private="$(mktemp)"
database="postgres:$(secret database)@${DATABASE_HOST:-postgres:5432}/nakama"
cat >"$private" <<YAML
database: { address: ["$database"] }
console: { username: "set3d", password: "$(secret console)", signing_key: "$(secret console-signing)" }
session: { encryption_key: "$(secret session)", refresh_encryption_key: "$(secret refresh)" }
runtime:
  http_key: "$(secret http)"
  path: "$home/modules"
  env: ["SET3D_BUNDLE_ID=${BUNDLE_ID:-}", "SET3D_SANDBOX=${SANDBOX:-false}", "SET3D_MAX_DISK=${MAX_DISK:-2048}"]
iap:
  apple: { shared_password: "${APPLE_SHARED_SECRET:-}" }
  google: { client_email: "${GOOGLE_CLIENT_EMAIL:-}", private_key: "${GOOGLE_PRIVATE_KEY:-}" }
socket: { server_key: "${SERVER_KEY:-defaultkey}" }
YAML

export NAKAMA_TELEMETRY=0
"$nakama" migrate up --config "$private"
exec "$nakama" --config "$home/config.yml" --config "$private" "$@"
