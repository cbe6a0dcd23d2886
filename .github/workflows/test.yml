name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Set up bubblewrap
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap socat
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # With CI set, a test fails for lack of a program that only .ci/run installs.
      - run: env -u CI scripts/test
        if: runner.os != 'Windows'
      - run: scripts/test.cmd
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          CI: ""
