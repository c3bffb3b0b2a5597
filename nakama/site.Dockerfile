# Caddy with the browser's game. The build context is the repository's root.

FROM node:26-bookworm-slim AS node

FROM rust:1.100-slim-bookworm AS site
COPY --from=node /usr/local /usr/local
RUN rustup target add wasm32-unknown-unknown
WORKDIR /set3d
COPY . .
ARG SITE_URL
RUN packaging/web --url "$SITE_URL"

FROM caddy:2
COPY nakama/Caddyfile /etc/caddy/Caddyfile
COPY --from=site /set3d/dist/web /srv
