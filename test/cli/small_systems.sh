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

run_tests "$@"
