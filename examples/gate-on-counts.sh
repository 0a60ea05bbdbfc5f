#!/usr/bin/env bash
# For CI: gate-on-counts.sh BASELINE [BENCH-OPTION...] fails if a multiplication count has risen.
# Counts repeat exactly on every machine, so there are no false alarms. Make the baseline with
#   xtr bench --format counts [BENCH-OPTION...] -o BASELINE
# and commit it. As a step of GitHub Actions:
#   - run: examples/gate-on-counts.sh counts.json | tee -a "$GITHUB_STEP_SUMMARY"
#     shell: bash
set -euo pipefail

xtr --version
xtr bench --baseline "$@"
