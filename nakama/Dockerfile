# Stock Nakama with the game's module. The build context is the repository's root.

FROM rust:1.100-slim-bookworm AS referee
RUN rustup target add wasm32-unknown-unknown
WORKDIR /set3d
COPY . .
RUN cargo build-referee

FROM node:26-bookworm-slim AS module
WORKDIR /module
COPY nakama/.npmrc nakama/package.json nakama/package-lock.json ./
RUN npm ci
COPY nakama .
COPY --from=referee /set3d/target/wasm32-unknown-unknown/nakama/set3d_referee_wasm.wasm /referee.wasm
RUN npm run build -- /referee.wasm

FROM heroiclabs/nakama:3.40.0
COPY nakama/config.yml nakama/secrets.sh nakama/start.sh /set3d/
COPY --from=module /module/build/index.js /set3d/modules/index.js
ENTRYPOINT ["tini", "--"]
CMD ["/set3d/start.sh"]
