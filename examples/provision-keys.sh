#!/usr/bin/env bash
# Makes 50 key pairs, and lists their fingerprints.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"

xtr keygen --quiet --count 50 --output-dir keys
xtr inspect --json keys/*.pub | jq -r .fingerprint
