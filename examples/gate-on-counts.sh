#!/usr/bin/env bash
# For any CI: gate-on-counts.sh BASELINE [BENCH-OPTION...] fails if a count of multiplications,
# squarings or inversions has risen, or a row has gone. Counts repeat exactly on every machine, so
# there are no false alarms. Make the baseline with
#   xtr bench --format counts [BENCH-OPTION...] -o BASELINE
# and commit it. For a page that shows Markdown, add --format markdown, as github-workflow.yml does.
set -euo pipefail

xtr --version
xtr bench --baseline "$@"
