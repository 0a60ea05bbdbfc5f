# Fails a change that raises an operation count or drops a row, and says which in the run's summary.
# Copy it to .github/workflows/ in a repository that holds xtr's source. Counts are the same on
# every machine, so a shared runner gives no false alarm. To accept a change, commit a new baseline:
#   ./dev counts --update
name: Operation counts

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  BASELINE: test/counts.json
  FILTER: '' # To gate on some rows only, such as '^(sign|verify)/'.

defaults:
  run:
    shell: bash # Naming it turns on pipefail, without which tee would hide the verdict.

jobs:
  counts:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Install the packages
        run: |
          sudo apt-get -qq update
          sudo apt-get -qq install cmake g++ make libssl-dev libcli11-dev nlohmann-json3-dev

      - name: Build xtr
        run: |
          cmake -S . -B build
          cmake --build build -j "$(nproc)" --target xtr

      - name: Compare the counts with the baseline
        run: |
          build/xtr bench --baseline "$BASELINE" ${FILTER:+--filter "$FILTER"} \
            --format markdown --label "$GITHUB_SHA" | tee -a "$GITHUB_STEP_SUMMARY"
