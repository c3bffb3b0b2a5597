name: Pages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  publish:
    name: The browser's game on GitHub Pages
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal && rustup default 1.100.1
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - id: pages
        uses: actions/configure-pages@v5
      # Pages is no game server, so the site plays on the one that this variable names, if any.
      - run: packaging/web --url "$SITE_URL" --server "$SERVER"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          SERVER: ${{ vars.SET3D_SERVER || 'none' }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web
      - id: deploy
        uses: actions/deploy-pages@v4
