#!/usr/bin/env bash
# Signs a release as a whole: contents, names, links and which files may be run.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"

xtr keygen --quiet -o release.key
mkdir -p release/bin
echo program >release/bin/tool-1.2
chmod +x release/bin/tool-1.2
ln -s tool-1.2 release/bin/tool
echo manual >release/README

# The publisher. The context keeps an older release from passing for this one.
xtr sign -k release.key --context 'tool 1.2' -o release.sig release

# Whoever has release.pub:
xtr verify --quiet -p release.pub --context 'tool 1.2' release
echo 'The release is as it was signed.'

# A list of checksums would notice neither of these.
chmod -x release/bin/tool-1.2
ln -sf ../README release/bin/tool
if xtr verify -p release.pub --context 'tool 1.2' release 2>/dev/null; then exit 1; fi
