#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

test_encryption_round_trips() {
  known_keys xtr-672
  known sect283k1 .bob >carol.key
  head -c 200000 /dev/urandom >data
  printf '%s\n' bob.pub '' carol.key | as_windows >list
  xtr encrypt -r alice.pub -R list -o data.xtr data
  xtr decrypt -k carol.key -o opened data.xtr
  cmp data opened
  same "$(mode opened)" 600
  xtr encrypt --armor -r bob.pub data | as_windows | xtr decrypt -k alice.key -k bob.key | cmp - data
}

test_encrypt_catches_mistakes() {
  known_keys xtr-672
  echo text >data
  : >list
  refuses 2 'the file to encrypt is a public key' xtr encrypt -r ./*.pub
  xtr encrypt --force -r ./*.pub | xtr decrypt -k alice.key | cmp - bob.pub
  refuses 3 'list: it holds no key' xtr encrypt -r bob.pub -R list data
  refuses 4 'line 2: rob.pub: cannot open' xtr encrypt -R - data <<<$'alice.pub\nrob.pub '
  refuses 2 'already uses the file' xtr encrypt -r bob.pub -o data data
  refuses 4 'cannot read' xtr encrypt -r bob.pub .
}

test_a_failed_decryption_leaves_the_output_alone() {
  known_keys xtr-672
  head -c 100000 /dev/urandom | xtr encrypt -r bob.pub -o file
  head -c 90000 file >short
  iconv -f latin1 -t utf-16 file >utf16
  iconv -f latin1 -t utf-8 file >utf8
  echo precious >output
  refuses 1 'file: wrong key' xtr decrypt -k alice.key -o output file
  refuses 1 'short: the file is damaged' xtr decrypt -k bob.key -o output short
  refuses 3 '--armor' xtr decrypt -k bob.key -o output utf16
  refuses 1 '--armor' xtr decrypt -k bob.key -o output utf8
  refuses 3 'not an encrypted file' xtr decrypt -k bob.key bob.pub
  refuses 3 'this is an encrypted file' xtr pubkey file
}

test_outputs_follow_links_and_feed_fifos() {
  known_keys xtr-672
  ln -s target link
  xtr dh -k alice.key -p bob.pub -o link
  same "$(readlink link) $(cat target)" "target $(known xtr-672 .dh.default)"
  mkfifo fifo
  xtr dh -k alice.key -p bob.pub -o fifo &
  cmp fifo target
  wait $!
}

test_open_descriptors_are_written_not_replaced() {
  echo old >log
  {
    xtr exp -g curve25519 1 -o /dev/fd/1 --stats-file -
    xtr exp -g curve25519 1 -o /dev/stderr
  } >>log 2>&1
  same "$(cut -c 1-3 log | tr -d '\n')" 'old000{"o000'
}

test_detached_signatures() {
  known_keys xtr-672
  printf abc >text
  xtr sign -k alice.key --deterministic -o text.sig text
  same "$(jq . text.sig)" "$(known xtr-672 '.signed_by_alice[2].signature')"
  ends 0 'good signature' xtr verify -p bob.pub -p alice.pub text
  jq '.e |= ascii_upcase' text.sig | as_windows | xtr verify -q -p alice.pub -s - text
  differ "$(xtr sign -k alice.key text)" "$(xtr sign -k alice.key text)"
  refuses 1 'by another key' xtr verify -p bob.pub text
  refuses 1 'bad signature' xtr verify -p alice.pub -s text.sig <<<abc
  refuses 3 'hint: check it with' xtr verify -p alice.pub --recover text.sig
  refuses 4 'bob.pub.sig: cannot open' xtr verify -p alice.pub bob.pub
  jq 'del(.public_next)' alice.pub >partial.pub
  refuses 3 'partial.pub: the key has no public_next' xtr verify -p partial.pub text
  jq '.s += "00"' text.sig >long.sig
  refuses 3 'long.sig: s: the length' xtr verify -p alice.pub -s long.sig text
}

test_recoverable_signatures() {
  known_keys xtr-672
  head -c 1000 /dev/urandom >data
  xtr sign -k alice.key --recover -o data.sig data
  xtr verify -p alice.pub --recover data.sig | cmp - data
  refuses 3 'hint: check it with' xtr verify -p alice.pub data
  refuses 3 'use --recover' xtr verify -p alice.pub data.sig
  jq '.e += "00"' data.sig >longer.sig
  refuses 1 'bad signature' xtr verify -p alice.pub --recover longer.sig
}

run_tests "$@"
