# Stock Nakama with the game's module. The build context is the repository's root.

FROM rust:1.100-slim-bookworm AS referee
RUN rustup target add wasm32-unknown-unknown
WORKDIR /set3d
COPY . .
RUN mkdir /parts && for part in tables services; do \
      cargo build-$part && cp target/wasm32-unknown-unknown/nakama/set3d_referee_wasm.wasm /parts/$part.wasm || exit 1; \
    done

FROM node:26-bookworm-slim AS module
WORKDIR /module
COPY nakama/.npmrc nakama/package.json nakama/package-lock.json ./
RUN npm ci
COPY nakama .
COPY --from=referee /parts /parts
RUN npm run build -- /parts

FROM heroiclabs/nakama:3.40.0
COPY nakama/config.yml nakama/secrets.sh nakama/start.sh /set3d/
COPY --from=module /module/build/index.js /set3d/modules/index.js
ENTRYPOINT ["tini", "--"]
CMD ["/set3d/start.sh"]
