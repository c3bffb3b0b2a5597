name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal --component rustfmt,clippy && rustup default 1.100.1
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: .ci/run
        env:
          # Ubuntu's Chromium is a snap, which cannot reach the tests' folders.
          CHROMIUM: /usr/bin/google-chrome

  nakama:
    name: The real-socket tests on the official Nakama image
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    env:
      COMPOSE_FILE: ${{ github.workspace }}/nakama/compose.yaml
      SET3D_TEST_SERVER: http://127.0.0.1:7350
      SET3D_TEST_RESTART: docker compose restart --timeout 0 nakama
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal && rustup default 1.100.1
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: docker compose up --build --detach --wait nakama
      - run: |
          SET3D_TEST_HTTP_KEY="$(docker compose exec -T nakama cat /secrets/http)" \
            cargo test --locked --package set3d-server --test online -- --test-threads 8
      - run: npm ci && node --test --test-force-exit test/official-client.test.ts
        working-directory: nakama
      - if: failure()
        run: docker compose logs
