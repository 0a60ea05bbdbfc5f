#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

# These files were written by the first release, and are never to be made again or changed.
v1=$tests/compat/v1

test_version_1_files_open() {
  local set
  export XTR_ALLOW_WEAK=1
  for set in "$v1"/*/; do
    xtr inspect "$set"{group.json,alice.key,alice.pub} >/dev/null
    same "$(xtr dh -k "$set/alice.key" -p "$set/bob.pub")" "$(cat "$set/shared.hex")"
    xtr verify -q -p "$set/alice.pub" -s "$set/detached.sig" "$v1/message.txt"
    xtr verify -p "$set/alice.pub" --recover "$set/recoverable.sig" | cmp - "$v1/message.txt"
    xtr batch-verify -q -p "$set/alice.pub" --lines -s "$set/lines.sigs" "$v1/message.txt"
    xtr decrypt -k "$set/alice.key" "$v1/to-every-alice.xtr" | cmp - "$v1/message.txt"
    xtr decrypt -k "$set/bob.key" --passphrase-file "$v1/passphrase.txt" "$set/to-bob.asc" |
      cmp - "$v1/message.txt"
  done
  xtr decrypt -k "$v1/xtr-672/alice.key" "$v1/two-chunks.xtr" | cmp - <(seq 13000)
}

# So were these, by the release that brought folders and contexts.
test_manifests_and_signatures_in_a_context_verify() {
  local group set
  sample_tree
  for group in xtr-672 sect283k1 modp-2048; do
    set=$tests/compat/folders/$group
    verify() { xtr verify -q -p "$v1/$group/alice.pub" "$@"; }
    verify -s "$set/tree.sig" tree
    verify -s "$set/tree-in-context.sig" --context 'release 1.0' tree
    verify -s "$set/detached-in-context.sig" --context 'release 1.0' "$v1/message.txt"
    verify --recover --context 'release 1.0' "$set/recoverable-in-context.sig" | cmp - "$v1/message.txt"
  done
}

# And these, by the release that brought key lines.
test_key_lines_and_version_2_files_open() {
  local files=$tests/compat/key-lines group
  export XTR_ALLOW_WEAK=1
  for group in xtr-672 oef36-30b sect283k1 oakley-3 modp-2048; do
    same "$(grep -F ":$group:" "$files/alices.keys" | xtr pubkey | jq -S 'del(.comment)')" \
      "$(jq -S . "$v1/$group/alice.pub")"
    xtr verify -q -P "$files/alices.keys" -s "$v1/$group/detached.sig" "$v1/message.txt"
  done
  same "$(xtr pubkey --line "$files/commented.key")" "$(cat "$files/commented.line")"
  xtr decrypt --passphrase-file "$v1/passphrase.txt" "$files/passphrase.asc" | cmp - "$v1/message.txt"
}

run_tests "$@"
