name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # Where xtask is installed from: a public git URL, and the hash of a commit there.
  XTASK_GIT: "<url>"
  XTASK_REV: "<commit>"

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update && rustup default stable
      # For function problems that are submitted as JavaScript.
      - run: rustup target add wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
        with:
          # The cache holds the installed xtask, and is saved again only under a new key.
          env-vars: XTASK
      - run: cargo install --locked --git "${XTASK_GIT:?set it in this workflow}" --rev "${XTASK_REV:?set it in this workflow}" xtask
      - run: xtask test
