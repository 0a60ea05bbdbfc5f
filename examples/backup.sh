#!/usr/bin/env bash
# Encrypts a backup through a pipe. Without pipefail, a failure of tar would go unseen.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"

xtr keygen --quiet -o backup.key
mkdir photos restored
echo 'The photo came back.' >photos/beach

tar -c photos | xtr encrypt -r backup.pub -o photos.tar.xtr

# If this fails, what was unpacked is genuine but not all there was.
xtr decrypt -k backup.key photos.tar.xtr | tar -x -C restored
cat restored/photos/beach
