#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

test_folders() {
  known_keys xtr-672
  mkdir -p tree/inner
  echo 1 >tree/a
  echo 2 >tree/inner/$'b\nc'
  xtr batch-sign -q -k alice.key tree
  xtr batch-sign -q -k alice.key tree
  same "$(find tree -name '*.sig' -printf .)" ..
  xtr verify -q -p alice.pub tree/a
  same "$(xtr batch-verify -p alice.pub tree)" $'tree/a: OK\ntree/inner/b\\x0ac: OK'
  same "$(find tree -type f -print0 | xtr batch-verify -p alice.pub --files-from - -0 | wc -l)" 2
  printf 'tree/a\0' >list
  refuses 3 'with -0' xtr batch-verify -p alice.pub --files-from list
  printf '%05000d\n' 0 >list
  refuses 3 'too long for a path' xtr batch-verify -p alice.pub --files-from list
  echo 3 >tree/a
  echo 4 >tree/new
  ends 1 '2 of 3 failed' xtr batch-verify -p alice.pub tree
  same "$out" $'tree/a: FAILED\ntree/inner/b\\x0ac: OK\ntree/new: FAILED'
}

test_a_failing_item_does_not_stop_the_rest() {
  known_keys xtr-672
  touch a b c
  ln -s bob.pub b.sig
  ends 4 'missing: cannot open' xtr batch-sign -k alice.key a missing b c
  holds "$err" 'b.sig: it is there already'
  holds "$(xtr inspect bob.pub)" 'a public key'
  same "$(xtr batch-verify -p alice.pub a c)" $'a: OK\nc: OK'
}

signed_tree() {
  known_keys xtr-672
  mkdir -p tree/inner
  echo 1 >tree/a
  echo 2 >tree/b
  echo 3 >tree/inner/c
  xtr batch-sign -q -k alice.key tree
}

# fails_on NAME ARGUMENT...: batch-verify reports that item, and no other.
fails_on() {
  ends 1 "$1" timeout 60 xtr batch-verify -q -p alice.pub "${@:2}"
  same "$out" "$1: FAILED"
}

test_a_signature_needs_its_file_in_the_batch() {
  signed_tree
  same "$(xtr batch-verify -p alice.pub tree/a.sig ./tree/a)" './tree/a: OK'
  xtr batch-verify -q -p alice.pub tree/* tree/inner/c.sig
  fails_on none.sig tree none.sig
  fails_on tree/b.sig tree/a tree/b.sig
  fails_on tree/b.sig tree/a --files-from <(echo tree/b.sig)
  ends 4 'none.sig: cannot open' xtr batch-sign -k alice.key tree none.sig
  local name
  for name in tree/{gone,inner,a.sig,}.sig; do
    cp tree/a.sig "$name"
    fails_on "$name" tree
    ends 3 "$name: it is named like a signature" xtr batch-sign -k alice.key tree
    rm "$name"
  done
}

test_nothing_in_a_folder_is_passed_over() {
  signed_tree
  mkdir unsigned
  local make
  for make in 'ln -s ../unsigned' 'ln -s /dev/zero' mkfifo; do
    $make tree/odd
    fails_on tree/odd tree
    ends 3 'tree/odd: ' timeout 60 xtr batch-sign -k alice.key tree
    rm tree/odd
  done
  echo plaintext >tree/.xtr-0123456789abcdef
  ends 3 'unfinished output' xtr batch-sign -k alice.key tree
  same "$(find tree -name '.xtr-*.sig')" ''
}

test_a_fifo_for_a_signature_fails_at_once() {
  signed_tree
  rm tree/a.sig
  mkfifo tree/a.sig
  fails_on tree/a tree
  refuses 3 'tree/a.sig: not a regular file' timeout 60 xtr verify -p alice.pub tree/a
}

test_only_ones_own_signature_is_replaced() {
  known_keys xtr-672
  echo text >m
  local make
  for make in 'echo precious' 'xtr sign -k bob.key m' 'xtr sign -k alice.key --recover m' \
    'xtr batch-sign -k alice.key --lines alice.pub'; do
    $make >m.sig
    refuses 2 'm.sig: it is not a detached signature by this key' xtr batch-sign -k alice.key m
  done
  xtr batch-sign -q -k alice.key --force m
  echo changed >m
  xtr batch-sign -q -k alice.key m
  xtr verify -q -p alice.pub m
  chmod a-w m.sig
  refuses 2 read-only xtr batch-sign -k alice.key m
}

test_a_listed_name_must_mean_one_file() {
  known_keys xtr-672
  mkdir team
  echo alice.pub >team/list
  cp bob.pub team/alice.pub
  refuses 2 'alice.pub is ambiguous: team/alice.pub' xtr encrypt -R team/list
  refuses 2 ambiguous xtr batch-sign -k alice.key --files-from team/list
  xtr encrypt -R - /dev/null <team/list | xtr decrypt -k alice.key
  same "$(cd team && xtr encrypt -R ./list list | xtr decrypt -k ../bob.key)" alice.pub
  cp alice.pub team
  same "$(xtr encrypt -R team/list team/list | xtr decrypt -k alice.key)" alice.pub
}

test_an_output_is_not_an_item() {
  known_keys xtr-672
  mkdir tree
  echo precious >tree/a
  xtr batch-sign -q -k alice.key tree
  refuses 2 'also writes' xtr batch-verify -p alice.pub -o tree/a tree
  refuses 2 'also writes' xtr batch-verify -p alice.pub -o tree/a.sig tree
  refuses 2 'also writes' xtr batch-sign -k alice.key --stats-file tree/a tree
  xtr batch-verify -p alice.pub -o tree/report tree
  same "$(cat tree/report)" 'tree/a: OK'
  refuses 2 'also writes' xtr batch-verify -p alice.pub -o tree/report tree
}

test_no_item_is_no_proof() {
  known_keys xtr-672
  mkdir empty
  refuses 1 'nothing to verify' xtr batch-verify -p alice.pub empty
  refuses 1 'nothing to verify' xtr batch-verify -p alice.pub --lines -s /dev/null
}

test_lines() {
  known_keys xtr-672
  printf 'abc\r\n\nlast' >lines
  xtr batch-sign -k alice.key --lines --deterministic -o sigs lines
  same "$(head -n 2 sigs | jq .)" "$(known xtr-672 '.signed_by_alice[2,0].signature')"
  same "$(as_windows <sigs | xtr batch-verify -p alice.pub --lines -s - lines)" $'1: OK\n2: OK\n3: OK'
  ends 1 'no signature for line 3' xtr batch-verify -p alice.pub --lines -s <(head -n 2 sigs) lines
  ends 1 'more signatures than lines' xtr batch-verify -p alice.pub --lines -s sigs <<<abc
  ends 1 'line 2' xtr batch-verify -p alice.pub --lines -s <(sed '2s/.*/junk/' sigs) lines
  same "$out" $'1: OK\n2: FAILED\n3: OK'
}

test_many_trusted_keys_cost_no_more_than_they_save() {
  local key trusted=()
  xtr keygen -q --count 30 --output-dir .
  for key in *.key; do
    trusted+=(-p "$key")
    seq 20 | xtr batch-sign -k "$key" --lines >>sigs
    seq 20 >>lines
  done
  xtr batch-verify -q "${trusted[@]}" --lines -s sigs lines --stats-file stats
  jq -e '.phases | .precompute.multiplications < .exponentiate.multiplications' stats >/dev/null
}

test_results_and_counts_do_not_depend_on_threads_or_cpu() {
  local group threads
  export XTR_ALLOW_WEAK=1
  seq 1100 >lines
  for group in xtr-170 oakley-3; do
    known_keys $group
    XTR_CPU=portable xtr batch-sign -k alice.key --lines --deterministic --method ladder lines >expected
    for threads in 1 3; do
      xtr batch-sign -k alice.key --lines --deterministic --threads $threads lines | cmp - expected
      xtr batch-verify -q -p alice.pub --lines -s expected --threads $threads \
        --stats-file "$group.stats" lines
    done
    same "$(uniq "$group.stats" | jq .items)" 1100
  done
}

run_tests "$@"
