name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal && rustup default 1.100.1
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: packaging/web
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dist/web
          if-no-files-found: error

  archive:
    needs: site
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 --profile minimal --no-self-update && rustup default 1.100.1
      - run: .ci/packages
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - run: packaging/archive site
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  draft:
    name: A draft release with the archives
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes set3d-*
        env:
          GH_TOKEN: ${{ github.token }}
