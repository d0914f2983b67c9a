name: Bundles

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.100.1 && rustup default 1.100.1
      - run: .ci/run bundles
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md build/bundles/*
        env:
          GH_TOKEN: ${{ github.token }}
