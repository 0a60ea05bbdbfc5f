#!/usr/bin/env bash
# Agrees a key, and hands it to openssl through a pipe, where no other user can see it.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"

xtr keygen --quiet -o alice.key
xtr keygen --quiet -o bob.key

# openssl enc does not authenticate. Where both sides have xtr, use xtr encrypt.
echo 'Meet me at noon.' |
  openssl enc -aes-256-ctr -pbkdf2 -pass file:<(xtr dh -k alice.key -p bob.pub --info notes) >note.enc
openssl enc -d -aes-256-ctr -pbkdf2 -pass file:<(xtr dh -k bob.key -p alice.pub --info notes) <note.enc
