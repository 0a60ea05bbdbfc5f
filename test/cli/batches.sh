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

test_links_hide_nothing_from_a_batch() {
  known_keys xtr-672
  mkdir -p u v/d
  echo text >u/x
  xtr batch-sign -q -k alice.key u
  xtr batch-verify -q -p alice.pub u/x "$PWD/u/x.sig"
  ln -s nowhere u/.xtr-0123456789abcdef
  ends 1 'unfinished output' xtr batch-verify -p alice.pub u
  echo junk >v/x.sig
  ln -s ../v/d u/link
  ends 1 'no file in this batch' xtr batch-verify -p alice.pub u/x u/link/../x.sig
  ends 1 'line break' xtr batch-verify -p alice.pub --files-from - -0 <<<u/x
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

test_a_signature_serves_its_context_alone() {
  known_keys xtr-672
  echo abc >m
  xtr batch-sign -q -k alice.key --context login m
  xtr verify -q -p alice.pub --context login m
  xtr batch-verify -q -p alice.pub --context login m
  refuses 1 context xtr verify -p alice.pub m
  ends 1 context xtr batch-verify -p alice.pub --context logout m
  xtr batch-sign -k alice.key --lines --context login --deterministic m >sigs
  printf abc | xtr sign -k alice.key --context login --deterministic | cmp - sigs
  xtr batch-verify -q -p alice.pub --context login --lines -s sigs m
  ends 1 context xtr batch-verify -p alice.pub --lines -s sigs m
  xtr sign -k alice.key --recover --context login m >whole
  same "$(xtr verify -p alice.pub --recover --context login whole)" abc
  refuses 1 context xtr verify -p alice.pub --recover whole
  xtr sign -k alice.key --context '' m | xtr verify -q -p alice.pub -s - m
  refuses 2 'limit for a context' xtr sign -k alice.key --context "$(printf %65537s '')" m
}

test_verdicts_in_json() {
  known_keys xtr-672
  verdicts() { jq -r '[.name, .status, .key[:4], .comment | values] | join(" ")' <<<"$out" | paste -sd ,; }
  touch good changed junk unsigned other gone
  xtr batch-sign -q -k alice.key good changed gone
  xtr batch-sign -q -k bob.key other
  echo junk | tee changed >junk.sig
  rm gone
  local bob each=() name
  bob=$(jq -r '.fingerprint[:4]' bob.pub)
  local expected="good ok 3bcf,changed bad 3bcf,junk bad,unsigned unsigned,other unknown-key $bob,gone unreadable"
  ends 1 '6 of 7' xtr batch-verify -p alice.pub --json good changed junk unsigned other gone gone.sig
  same "$(verdicts)" "$expected,gone.sig missing"
  for name in good changed junk unsigned other gone; do
    out=$(xtr verify -p alice.pub --json $name 2>/dev/null || true)
    each+=("$(verdicts)")
  done
  same "$(IFS=, && echo "${each[*]}")" "$expected"
  ends 1 '2 of 3' xtr batch-verify -p alice.pub --json --lines -s <(cat good.sig junk.sig) <<<$'\n\n'
  same "$(verdicts)" '1 ok 3bcf,2 bad,3 unsigned'
  refuses 2 recover xtr verify -p alice.pub --json --recover good.sig

  jq '.comment = "Alice"' alice.pub >named.pub
  ends 0 'by 3bcf6e80aeae86abe60fb766e124584d (Alice)' xtr verify -p named.pub good
  ends 1 '1 of 2' xtr batch-verify -p named.pub --json good other
  same "$(verdicts)" "good ok 3bcf Alice,other unknown-key $bob"
}

# ask TEXT: sends it to the coprocess, and leaves the line that comes back in $answer.
ask() {
  printf %s "$1" >&"${COPROC[1]}"
  read -r -t 60 -u "${COPROC[0]}" answer || fail "no answer to '$1'"
}
hang_up() {
  local pid=$COPROC_PID
  eval "exec ${COPROC[1]}>&-"
  wait "$pid"
}

test_lines_are_answered_as_they_come() {
  local threads answer
  known_keys xtr-672
  printf 'one\ntwo\n' | xtr batch-sign -k alice.key --lines --deterministic >sigs
  mkfifo slow
  for threads in 1 3; do
    coproc xtr batch-sign -k alice.key --lines --deterministic --threads $threads
    ask $'one\ntw'
    same "$answer" "$(head -n 1 sigs)"
    ask $'o\n'
    same "$answer" "$(tail -n 1 sigs)"
    hang_up

    coproc xtr batch-verify -p alice.pub --lines -s slow --threads $threads
    exec 7>slow
    head -n 1 sigs >&7
    ask $'one\ntwo\n'
    same "$answer" '1: OK'
    tail -n 1 sigs >&7
    ask ''
    same "$answer" '2: OK'
    exec 7>&-
    hang_up

    coproc xtr exp --modulus 101 --base 2 --threads $threads
    ask $'3\n\n'
    same "$answer" 08
    ask $'4\n'
    same "$answer" 10
    hang_up
  done
}

test_counts_do_not_depend_on_pauses() {
  seq 40 | xtr exp -g modp-1024 --method kway-var --stats-file stats >whole
  (seq 20 && sleep 0.3 && seq 21 40) | xtr exp -g modp-1024 --method kway-var --stats-file stats | cmp - whole
  same "$(uniq stats | jq .items)" 40
}

test_a_signature_line_may_have_any_layout() {
  known_keys xtr-672
  seq 3 >lines
  xtr batch-sign -k alice.key --lines lines >sigs
  sed "1s/,/, /g; 2s/,/,$(printf %2000s '')/" sigs | xtr batch-verify -q -p alice.pub --lines -s - lines
  ends 1 '3 of 3' xtr batch-verify -p alice.pub --lines -s <(sed '1s/$/x/; 2s/"e":"/&00/; 3s/"key":"/&00/' sigs) lines
  holds "$err" 'line 2: e: the length'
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
