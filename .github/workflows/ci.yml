name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        engine: [v8, quickjs]
    runs-on: ${{ matrix.os }}
    env:
      INTUTIC_ENGINE: ${{ matrix.engine }}
    steps:
      - uses: actions/checkout@v4
        with:
          # `intutic check` compares the ledgers with their whole history.
          fetch-depth: 0
      - run: rustup toolchain install stable --component clippy,rustfmt && rustup default stable
      - run: cargo fmt --check
      - run: scripts/cargo clippy --locked --all-targets -- -D warnings
      - run: scripts/cargo test --locked
      - run: scripts/cargo run --locked -- check --format github

  install:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # cargo cannot install from a shallow clone.
          fetch-depth: 0
      - run: rustup toolchain install stable && rustup default stable
      - run: scripts/check-install
