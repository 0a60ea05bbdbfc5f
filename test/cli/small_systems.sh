#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

# failing 'CALLS:error=E...' ARGUMENT...: xtr, on a system where these calls fail.
failing() {
  local fault faults=()
  for fault in $1; do faults+=(-e "inject=$fault"); done
  strace -o ../trace "${faults[@]}" xtr "${@:2}"
}
need_strace() { strace -o /dev/null true 2>/dev/null || skip 'processes cannot be traced here'; }
calls() { grep -oE '^(fsync|link|rename)' ../trace | xargs; }

# The fault that takes O_TMPFILE from the run traced last.
no_tmpfile() {
  echo "openat:error=EOPNOTSUPP:when=$(grep ^openat ../trace | grep -n -m 1 O_TMPFILE | cut -d : -f 1)"
}

test_an_output_and_its_name_are_synced() {
  need_strace
  known_keys xtr-672
  echo text >m
  failing '' encrypt -r bob.pub -o sealed m
  [[ $(calls) =~ ^fsync\ (link|rename)\ fsync$ ]] || fail "$(calls)"
  refuses 4 'input/output error' failing fsync:error=EIO encrypt -r bob.pub -o sealed m
  ends 4 'input/output error' failing fsync:error=EIO:when=2 encrypt -r bob.pub -o sealed m
  failing fsync:error=EIO batch-sign -q -k alice.key m
}

test_a_file_system_with_few_features() {
  local lacking='renameat2:error=EINVAL:when=1..2 ?link,linkat:error=EPERM'
  need_strace
  umask 022
  failing "$lacking" keygen -q -o a.key
  failing "$lacking $(no_tmpfile)" keygen -q -o b.key
  same "$(xtr pubkey a.key && xtr pubkey b.key)" "$(cat a.pub b.pub)"
  same "$(stat -c '%n %a' ./* | xargs)" './a.key 600 ./a.pub 644 ./b.key 600 ./b.pub 644'
  refuses 2 'already exists' failing "$lacking" keygen -o a.key
  echo old >file
  chmod 640 file
  failing '?link,linkat:error=EPERM' groups -o file
  same "$(mode file) $(cat file)" "640 $(xtr groups)"
  refuses 138 '' failing "$(no_tmpfile) fsync:signal=USR1" groups -o file
  same "$(find . -name '.xtr-*')" ''
}

# Its three streams, and this many files more.
with_descriptors() {
  python3 -c 'import os, resource, sys
os.closerange(3, 256)
resource.setrlimit(resource.RLIMIT_NOFILE, [3 + int(sys.argv[1])] * 2)
os.execvp("xtr", ["xtr"] + sys.argv[2:])' "$@"
}

test_few_descriptors_are_enough() {
  known_keys xtr-672
  mkdir tree
  seq 3000 | split -l 1 -a 4 - tree/
  with_descriptors 2 batch-sign -q -k alice.key --threads 8 tree
  with_descriptors 4 batch-sign -q -k alice.key --threads 8 tree
  same "$(with_descriptors 2 batch-verify -p alice.pub --threads 8 tree | grep -c ': OK$')" 3000
  echo old >sealed
  with_descriptors 3 encrypt -r bob.pub -o sealed tree/aaaa
  same "$(xtr decrypt -k bob.key sealed)" 1
}

# That is a thread's stack on musl. The largest p has the deepest frames.
test_batches_fit_a_small_stack() {
  local group method
  seq 20 >lines
  for group in xtr-672 oef66-16 sect571r1 modp-3072 "$tests/cli/largest/xtr.json"; do
    xtr keygen -q --allow-weak --force -g "$group" -o a.key
    for method in table kway; do
      [[ $group$method != sect*kway ]] || continue
      (ulimit -s 128 && xtr batch-sign --allow-weak -k a.key --method $method --lines lines >sigs)
    done
    (ulimit -s 128 && xtr batch-verify -q --allow-weak -p a.pub --method tables --lines -s sigs lines)
  done
}

# Memory may run out while a table is made. That is an error like any other, and no abort.
test_verifying_in_little_memory_ends_in_order() {
  local kib status
  known_keys xtr-672
  seq 4200 >lines
  xtr batch-sign -k alice.key --lines lines >sigs
  for kib in 18000 21000 24000 28000; do
    status=0
    capped $kib 60 xtr batch-verify -q -p alice.pub --threads 2 --lines -s sigs lines 2>err || status=$?
    [[ $status == 0 ]] || same "$status $(<err)" '4 xtr: error: out of memory'
  done
}

test_many_signers_share_the_memory_for_tables() {
  local key keys=()
  xtr keygen -q --count 160 --output-dir keys
  for key in keys/*.key; do
    keys+=(-p "$key")
    echo line | tee -a lines | xtr batch-sign -k "$key" --lines >>sigs
  done
  capped 50000 60 xtr batch-verify -q "${keys[@]}" --threads 1 --method tables --lines -s sigs lines
}

run_tests "$@"
