name: Build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 install --locked --path . --root dist
      - run: dist/bin/eightwinds sim first-battle
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: eightwinds-${{ runner.os }}
          path: dist/bin
