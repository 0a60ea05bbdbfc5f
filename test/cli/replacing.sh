#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

test_a_read_only_file_needs_force() {
  echo precious >file
  chmod 444 file
  refuses 2 'file: it is read-only' xtr groups -o file
  xtr groups --force -o file
  same "$(mode file) $(head -c 4 file)" '444 NAME'
}

test_a_file_that_only_others_may_write() {
  ((EUID == 0)) || skip 'only root can make files for others'
  echo precious >file
  chown 4243:4243 file
  chmod 644 file
  refuses 2 'file: it is read-only' as_a_user xtr groups -o file
}

# meanwhile ACTION COMMAND...: does ACTION once the command has read much of the file `feed`.
meanwhile() {
  { head -c 200000 feed && bash -c "$1" && tail -c +200001 feed; } | "${@:2}"
}

test_a_key_that_appears_meanwhile_stays() {
  known_keys xtr-672
  head -c 300000 /dev/zero | xtr encrypt -r bob.pub -o feed
  ends 2 'output: it seems to hold a key' meanwhile 'cp alice.key output' xtr decrypt -k bob.key -o output
  cmp output alice.key
  echo old >output
  ends 2 'output: it seems to hold a key' meanwhile 'cp alice.key output' xtr decrypt -k bob.key -o output
  cmp output alice.key
  rm output
  meanwhile 'echo other >output' xtr decrypt -k bob.key -o output
  same "$(wc -c <output) $(mode output)" '300000 600'
}

test_passwd_leaves_a_key_that_changed_meanwhile() {
  known_keys xtr-672
  head -c 300000 /dev/zero | tr '\0' x >feed
  ends 2 'changed meanwhile' meanwhile 'xtr keygen -q --force -o alice.key' \
    xtr passwd alice.key --force --new-passphrase-file -
  same "$(xtr pubkey alice.key)" "$(cat alice.pub)"
  ends 2 'removed meanwhile' meanwhile 'rm alice.key' xtr passwd alice.key --new-passphrase-file -
  test ! -e alice.key
}

test_passwd_on_a_key_with_two_names() {
  known_keys xtr-672
  ln alice.key other
  refuses 2 'another hard link' xtr passwd alice.key --new-passphrase-file <(echo new)
  xtr passwd -q alice.key --force --new-passphrase-file <(echo new)
  same "$(jq -r .secret.kdf alice.key)" scrypt
}

test_a_lock_on_the_folder_does_not_stall() {
  echo old >file
  flock . timeout 60 xtr groups -o file
  same "$(head -c 4 file)" NAME
}

test_a_replaced_file_keeps_its_acl() {
  local before
  touch with without
  chmod 600 with
  chmod 640 without
  setfacl -m u:4243:rw with 2>/dev/null || skip 'this file system has no ACLs'
  setfacl -d -m u:4244:rw .
  before=$(getfacl with without)
  xtr groups -o with
  xtr groups -o without
  same "$(getfacl with without)" "$before"
}

test_a_replaced_file_keeps_its_group() {
  ((EUID == 0)) || skip 'only root can make files for others'
  touch team foreign
  chown 4243:4242 team
  chown 0:4243 foreign
  chmod 660 team foreign
  xtr groups -o team
  same "$(stat -c '%u:%g %a' team)" '4243:4242 660'
  as_a_user xtr groups -o team
  same "$(stat -c '%u:%g %a' team)" '0:4242 660'
  refuses 2 'who may read it' as_a_user xtr groups -o foreign
  as_a_user xtr groups --force -o foreign
  same "$(mode foreign)" 600
}

run_tests "$@"
