# Builds the packages that users install. The tests need real law and real editors, and run in .ci/run.
name: Package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  vsix:
    name: .vsix for ${{ matrix.target }}
    # Each on its own platform, because hnswlib-node has to be compiled there.
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: win32-x64, runner: windows-2022 }
          - { target: darwin-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          # The Node of VS Code 1.101.
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run package -- ${{ matrix.target }}
      - name: Check its native files, models and size, and run the demo from it
        run: npm run package:check -- --hnsw --run consid-${{ matrix.target }}-*.vsix
      - uses: actions/upload-artifact@v6
        with:
          name: consid-${{ matrix.target }}
          path: consid-${{ matrix.target }}-*.vsix
          if-no-files-found: error

  tarball:
    name: npm tarball
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm pack
      - name: Install it and run the demo
        run: npm install --global ./consid-*.tgz && consid demo
      - uses: actions/upload-artifact@v6
        with:
          name: consid-npm
          path: consid-*.tgz
          if-no-files-found: error
