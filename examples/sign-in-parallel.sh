#!/usr/bin/env bash
# Spreads the signing of lines over GNU parallel. One xtr already uses every core, so this pays
# with more machines: add `--sshlogin one,two --basefile signer.key --cleanup`. Each of them then
# holds the secret key, and must be trusted as much as this one.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"
export PARALLEL_HOME=$work

xtr keygen --quiet -o signer.key
seq -f 'token %g' 1200 >tokens

# --pipe gives each job whole lines, and --keep-order puts their signatures back in order.
parallel --pipe --keep-order --block 4k --halt now,fail=1 \
  xtr batch-sign -k signer.key --lines --deterministic --threads 1 <tokens >tokens.sigs

xtr batch-sign -k signer.key --lines --deterministic tokens | cmp - tokens.sigs
xtr batch-verify --quiet -p signer.pub --lines -s tokens.sigs tokens
echo "All $(wc -l <tokens.sigs) signatures are those that one process makes."
