#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

with_room_for() {
  (
    ulimit -f "$1"
    "${@:2}"
  )
}

test_a_full_disk() {
  known_keys xtr-672
  head -c 100000 /dev/zero >data
  echo precious >output
  xtr passwd -q bob.key --remove
  refuses 4 'no space left' xtr keygen -o /dev/full
  refuses 4 'no space left' xtr sign -k alice.key -o /dev/full
  refuses 4 'no space left' sh -c 'xtr groups >/dev/full'
  refuses 4 'no space left' xtr exp -o /dev/null --stats-file /dev/full 1
  refuses 4 'output: cannot write' with_room_for 64 xtr encrypt -r bob.pub -o output data
  xtr keygen -q -g xtr-1024 -o large.key
  refuses 4 'cannot write' with_room_for 1 xtr keygen -g xtr-1024 --force -o bob.key
  refuses 4 'cannot write' with_room_for 1 xtr passwd large.key --remove
}

test_a_read_only_folder() {
  known_keys xtr-672
  chmod a-w .
  refuses 4 'permission denied' as_a_user xtr keygen -o new.key
  refuses 4 'permission denied' as_a_user xtr passwd alice.key --remove
  refuses 4 'permission denied' as_a_user xtr batch-sign -k alice.key bob.pub
}

test_a_closed_pipe_is_quiet_and_not_success() {
  known_keys xtr-672
  ends 141 '' env --default-signal bash -o pipefail -c 'xtr encrypt -r bob.pub /dev/zero | head -c 1 >/dev/null'
  same "$err" ''
  ends 4 '' bash -o pipefail -c 'trap "" PIPE; xtr encrypt -r bob.pub /dev/zero | head -c 1 >/dev/null'
  same "$err" ''
  refuses 4 'cannot write' sh -c 'xtr groups >&-'
}

# Sends the signal when the output is partly written.
interrupt() {
  local code=0
  rm -f ../fifo
  mkfifo ../fifo
  env --default-signal xtr encrypt -r bob.pub -o output ../fifo &
  exec 3>../fifo
  head -c 1000000 /dev/zero >&3
  kill "-$1" $!
  wait $! 2>/dev/null || code=$?
  exec 3>&-
  return $code
}

test_signals_in_mid_write() {
  local signal
  known_keys xtr-672
  echo precious >output
  for signal in TERM INT USR1 XCPU; do
    refuses $((128 + $(kill -l $signal))) '' interrupt $signal
  done
  ends 137 '' interrupt KILL
  same "$(cat output)" precious
  if python3 -c 'import os; os.open(".", os.O_TMPFILE | os.O_RDWR)' 2>/dev/null; then
    same "$(find . -name '.xtr-*')" ''
  fi
}

test_counts_that_cannot_be_written() {
  ends 4 '' sh -c 'xtr exp --stats 1 2>/dev/full'
  ends 4 '' sh -c 'xtr exp --stats 1 2>&-'
  xtr keygen -o a.key 2>/dev/full
}

# Each of the three streams is a pipe that does not block, and is empty or full when first used.
test_pipes_that_do_not_block() {
  known_keys xtr-672
  head -c 300000 /dev/urandom >data
  impatient() {
    python3 -c 'import os, sys
for stream in 0, 1, 2: os.set_blocking(stream, False)
os.execvp("xtr", sys.argv[1:])' xtr "$@"
  }
  late() { sleep "$1" && cat; }
  late 0.5 <data | impatient encrypt -r bob.pub | late 1 | xtr decrypt -k bob.key >opened
  cmp data opened
  same "$({ impatient inspect {1..5000} 2>&1 || true; } | late 1 | grep -c 'cannot open')" 5000
}

test_two_keygens_race_for_one_name() {
  local first second
  for _ in {1..20}; do
    rm -f a.key a.pub
    first=0 second=0
    xtr keygen -o a.key 2>../first &
    xtr keygen -o a.key 2>../second || second=$?
    wait $! || first=$?
    same "$((first + second)) $(echo ./*)" '2 ./a.key ./a.pub'
    holds "$(cat ../first ../second)" "$(jq -r .fingerprint a.key)"
    same "$(xtr pubkey a.key)" "$(cat a.pub)"
    xtr keygen -q --force -o a.key &
    xtr keygen -q --force -o a.key
    wait $!
    same "$(xtr pubkey a.key)" "$(cat a.pub)"
  done
}

run_tests "$@"
