#!/usr/bin/env bash
# Signs a release. A signature covers content alone; a signed list covers names too.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"

xtr keygen --quiet -o release.key
mkdir -p release/bin
echo program >release/bin/tool
echo manual >release/README
cd release

list_files() { find . -type f ! -path './SHA256SUMS*' -print0 | LC_ALL=C sort -z | xargs -0 sha256sum; }

# The publisher:
list_files >SHA256SUMS
xtr sign -k ../release.key -o SHA256SUMS.sig SHA256SUMS

# Whoever has release.pub. Unlike sha256sum --check, this notices a file that was added.
xtr verify --quiet -p ../release.pub SHA256SUMS
list_files | diff SHA256SUMS -
echo 'The release is as it was signed.'
