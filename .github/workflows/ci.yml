name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    name: Lint, types and tests
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    # .ci/run installs Debian's packages. Without an init, ended servers would stay as zombies.
    container:
      image: node:24-trixie
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run

  electron:
    name: Specs in Electron
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run setup
      # Without the binary, the specs would be skipped.
      - run: node_modules/.bin/install-electron
      - name: Let Chromium's sandbox use user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: xvfb-run --auto-servernum npm run test:e2e -- --project electron

  npm:
    name: The npm package
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run test:package

  package:
    name: Package on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            cli: dist/linux-unpacked/resources/bin/braincat
          - os: macos-15
            cli: dist/mac-arm64/Brain Catalogue.app/Contents/Resources/bin/braincat
          - os: windows-2025
            cli: dist/win-unpacked/resources/bin/braincat.cmd
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run package
      - name: Open a database with the packaged CLI
        shell: bash
        env:
          CLI: ${{ matrix.cli }}
          BRAINCAT_HOME: ${{ runner.temp }}/data
          BRAINCAT_KEYCHAIN: 'off'
        run: |
          echo 'a throwaway password' | "$CLI" init --owner owner --brain main --password-stdin
          "$CLI" audit verify
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*.exe
            dist/*.tar.gz
          if-no-files-found: error
          retention-days: 14
