#!/usr/bin/env bash
# Changes the passphrase of a key with no terminal. The key itself stays the same.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"

umask 077
openssl rand -base64 24 >old.txt
openssl rand -base64 24 >new.txt
xtr keygen --quiet --passphrase-file old.txt -o service.key

xtr passwd --quiet service.key --passphrase-file old.txt --new-passphrase-file new.txt

echo 'The new passphrase works.' | xtr sign -k service.key --passphrase-file new.txt --recover |
  xtr verify -p service.pub --recover
