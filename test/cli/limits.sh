#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

# Within a second of processor time and 1 GiB.
too_much() { refuses "$1" "$2" capped 1048576 1 xtr "${@:3}"; }

repeat() { head -c "$1" /dev/zero | tr '\0' "$2"; }
ones() { repeat $(($1 / 4)) f; }

test_json() {
  known_keys xtr-672
  { cat bob.pub && repeat $((4194304 - $(wc -c <bob.pub))) ' '; } >large
  xtr pubkey large | cmp - bob.pub
  echo >>large
  too_much 3 '4 MiB' pubkey large
  too_much 3 '4 MiB' pubkey /dev/zero
  too_much 3 '16 deep' pubkey <(repeat 4000000 '[')
  too_much 3 'no type' pubkey <(jq -nc '[range(1300000) | {}]')
}

test_lines_and_recoverable_messages() {
  known_keys xtr-672
  repeat 1048576 x >most
  xtr sign -k alice.key --recover most | xtr verify -p alice.pub --recover | cmp - most
  { cat most && printf '\r\n'; } | xtr batch-sign -k alice.key --lines |
    xtr verify -q -p alice.pub -s - most
  printf x >>most
  too_much 3 '1 MiB' sign -k alice.key --recover most
  too_much 3 '1 MiB' sign -k alice.key --recover /dev/zero
  too_much 3 'line 1: too long' batch-sign -k alice.key --lines most
  too_much 3 'line 1: too long' exp </dev/zero
}

test_recipients() {
  export XTR_ALLOW_WEAK=1
  xtr keygen -g xtr-170 --count 1025 | split -l 1 -a 4 - key.
  printf '%s\n' key.* >list
  too_much 3 '1 to 1024' encrypt -R list
  same "$(echo text | xtr encrypt -R <(tail -n 1024 list) | xtr decrypt -k "$(tail -n 1 list)")" text
  { printf '{"type":"xtr-encrypted"' && repeat 5000000 ' '; } >long
  too_much 3 '4 MiB' decrypt -k key.aaaa long
}

group() { printf '{"type": "xtr-group", "version": 1, "group": {"family": "%s", "m": %s, "p": "%s", "q": "%s", "g": "00"}}' "$@"; }

test_groups() {
  export XTR_ALLOW_WEAK=1
  too_much 3 'more than 4096 bits' inspect <(group xtr 1 "1$(ones 2048)" 7)
  too_much 3 'more than 4096 bits' inspect <(group xtr 1 "$(ones 16000000)" 7)
  too_much 3 'more than 4096 bits' inspect <(group modp 0 "1$(ones 4096)" 7)
  too_much 3 'more than 1024 bits' inspect <(group modp 0 b "1$(ones 1024)")
  too_much 3 '1 to 14' inspect <(group xtr 15 b 7)
  too_much 2 'out of range' params --p-bits 2049 --q-bits 256
  too_much 2 'out of range' params --p-bits 2048 --q-bits 1025
  too_much 2 '1 to 4096' params --family modp --p-bits 4097 --q-bits 256
  too_much 2 '1 to 14' params --m 15 --p-bits 16 --q-bits 100
}

test_the_largest_groups_work() {
  local file
  export XTR_ALLOW_WEAK=1
  for file in "$tests"/cli/largest/*.json; do
    xtr keygen -q --force -g "$file" -o a.key
    same "$(echo text | xtr sign -k a.key --recover | xtr verify -p a.pub --recover)" text
  done
}

# 2 has order 8192 modulo 2^8192 - 1, and 2^16384 - 1 is 8191 modulo that.
test_moduli() {
  same "$(xtr exp --modulus "0x$(ones 8192)" --base 2 "0x$(ones 16384)")" "8$(repeat 2047 0)"
  too_much 3 '8192 bits' exp --modulus "0x1$(ones 8192)" --base 2 1
  too_much 3 '16384 bits' exp --modulus 7 --base 2 "0x1$(ones 16384)"
  too_much 3 '16384 bits' exp --modulus 7 --base 2 < <(repeat 1000000 9)
}

test_options() {
  known_keys xtr-672
  same "$(xtr dh -k alice.key -p bob.pub --length 1024 | wc -c)" 2049
  same "$(xtr dh -k alice.key -p bob.pub --length 16 | wc -c)" 33
  too_much 2 '16 to 1024' dh -k alice.key -p bob.pub --length 1025
  too_much 2 '16 to 1024' dh -k alice.key -p bob.pub --length 15
  too_much 3 '10 to 20' sign -k <(jq '.secret.log_n = 21' "$tests/vectors/protected-key.json")
}

# Each stream is larger than the 64 MiB that its reader may have.
test_streams_take_constant_memory() {
  small() { capped 65536 600 xtr "$@"; }
  known_keys xtr-672
  same "$(head -c 100M /dev/zero | small encrypt --armor -r bob.pub | small decrypt -k bob.key | wc -c)" \
    $((100 << 20))
  head -c 100M /dev/zero | small sign -k alice.key -o sig
  head -c 100M /dev/zero | small verify -q -p alice.pub -s sig
  same "$(head -c 100M /dev/zero | fold -b -w 102400 | small batch-sign -k alice.key --lines --threads 1 | wc -l)" 1024
}

run_tests "$@"
