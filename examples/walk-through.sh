#!/usr/bin/env bash
# A tour of xtr, on real files in a temporary folder.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT && cd "$work"

step() {
  printf '\n$ %s\n' "$1"
  eval "$1" 2>&1
}

echo 'Meet me at noon.' >note.txt
step 'xtr --version'
step 'xtr keygen -o alice.key'
step 'xtr keygen -o bob.key'
step 'xtr inspect alice.pub'

step 'xtr dh -k alice.key -p bob.pub'
step 'xtr dh -k bob.key -p alice.pub --stats'

step 'xtr encrypt -r bob.pub -o note.txt.xtr note.txt'
step 'xtr decrypt -k bob.key note.txt.xtr'

step 'xtr sign -k alice.key -o note.txt.sig note.txt'
step 'xtr verify -p alice.pub note.txt'
step 'xtr sign -k alice.key --recover note.txt | xtr verify -p alice.pub --recover'
step 'echo Meet me at one. | { ! xtr verify -p alice.pub -s note.txt.sig; }'

step 'seq 5000 >tickets.txt'
step 'xtr batch-sign -k alice.key --lines -o tickets.sigs tickets.txt'
step 'xtr batch-verify -p alice.pub --lines -s tickets.sigs tickets.txt | tail -n 2'

step 'xtr params --p-bits 512 --q-bits 224 --seed example.org | xtr inspect'
step 'xtr exp -g xtr-170 --method ladder --stats 12345'
step "xtr bench -g xtr-672 --filter '^(dh|sign|verify)/|/ladder'"
