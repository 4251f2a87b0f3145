name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update && rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: bash .ci/run --all
      - uses: actions/upload-artifact@v7
        with:
          name: submissions
          path: target/submissions/
          if-no-files-found: error

  # The commands of docs/commands.md, on the oldest Rust that the README promises.
  install:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: rustup toolchain install 1.89 stable --profile minimal --no-self-update
      - run: cargo +1.89 install --locked --git "file://$PWD" xtask
      - run: cargo +1.89 install --locked --git "file://$PWD" boj-1780-paper boj-23288-dice programmers-12902-tiling
      - run: cargo +stable package --workspace
      - run: cargo +stable install --locked --force --path target/package/xtask-0.1.0
      - run: xtask init "$RUNNER_TEMP/solutions"

  # Most contestants use these. Their runners come with Node, Python and a C++ compiler.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update
      - run: rustup default stable
      - run: rustup target add wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask bundle
      - run: cargo xtask test --bundles-only
