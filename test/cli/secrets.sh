#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

test_a_secret_belongs_to_the_caller() {
  ((EUID == 0)) || skip 'only root can make files for others'
  known_keys xtr-672
  xtr encrypt -r bob.pub -o sealed <<<text
  touch file shared
  mkfifo fifo
  chown 4243:4243 file shared fifo alice.key
  xtr decrypt -k bob.key -o file sealed
  same "$(stat -c '%u %a' file)" '0 600'
  refuses 2 'belongs to another user' timeout 60 xtr decrypt -k bob.key -o fifo sealed
  ends 0 'others can read' sh -c 'xtr keygen >shared'
  xtr passwd -q alice.key --remove
  same "$(stat -c '%u %a' alice.key)" '4243 600'
}

test_a_redirected_key_is_private() {
  umask 022
  xtr keygen -g sect283k1 >a.key
  xtr pubkey a.key >a.pub
  xtr dh -k a.key -p a.pub >shared
  xtr export a.key >a.pem
  same "$(stat -c %a a.key shared a.pem a.pub)" $'600\n600\n600\n644'
}

test_a_pattern_does_not_give_a_key_away() {
  known_keys xtr-672
  refuses 2 'the file to encrypt is a secret key' xtr encrypt -r ./*.key
  refuses 2 'the file to sign is a secret key' xtr sign --recover -k ./*.key
  cat ./*.key >both
  printf -- '-----BEGIN PRIVATE KEY-----\nAAAA\n' >other.pem
  refuses 2 'the file to encrypt is a secret key' xtr encrypt -r alice.pub both
  refuses 2 'the file to sign is a secret key' xtr sign --recover -k alice.key both
  refuses 2 'the file to sign is a secret key' xtr sign --recover -k alice.key other.pem
  xtr encrypt -r alice.pub other.pem | xtr decrypt -k alice.key | cmp - other.pem
  xtr encrypt --force -r ./*.key | xtr decrypt -k alice.key | cmp - bob.key
}

test_a_secret_given_for_a_name_is_not_shown() {
  local secret
  known_keys xtr-672
  # hidden CODE TEXT ARGUMENT...: the secret is the last argument.
  hidden() {
    refuses "$1" "$2" xtr "${@:3}" "$secret"
    lacks "$err" "${secret:0:7}"
  }
  for secret in "$(base64 -w0 alice.key)" "$(base64 alice.key)" "$(jq -r .secret alice.key)"; do
    hidden 4 'the value of --key: cannot open' sign -k
    hidden 4 'the value of --recipient' encrypt -r
    hidden 2 'the value of --group' keygen -g
    hidden 4 'operand 1' pubkey
    hidden 2 'there is no command'
    ends 1 'operand 1' xtr batch-verify -p alice.pub "$secret"
    same "$out" 'operand 1: FAILED'
  done
  for secret in hunter2 'correct.horse/battery'; do
    hidden 4 'the value of --passphrase-file' sign -k bob.key --passphrase-file
    hidden 4 'the value of --passphrase-file' keygen --passphrase-file
    hidden 4 'the value of --passphrase-file' import --passphrase-file
    hidden 4 'the value of --new-passphrase-file' passwd bob.key --new-passphrase-file
    hidden 4 'the value of --secret-file' import --secret-file
  done
  secret=-khunter2
  hidden 2 'has no option -k' pubkey
  refuses 4 'missing.key: cannot open' xtr sign -k missing.key
  refuses 4 '/usr/no/such/folder/of/releases/SUMS' xtr sign -k alice.key /usr/no/such/folder/of/releases/SUMS
  refuses 2 'has no value' xtr keygen -o --passphrase-file=
  xtr dh -k alice.key -p bob.pub --info 'AGE-SECRET-KEY-1 rotation' >shared
}

# The kernel lets nobody without CAP_SYS_PTRACE into a process that it would not dump.
test_memory_is_never_dumped() {
  local plain=()
  ((EUID != 0)) || plain=(setpriv --bounding-set=-all)
  mkfifo fifo
  "${plain[@]}" xtr pubkey fifo 2>/dev/null &
  exec 3>fifo
  ends 1 'Permission denied' "${plain[@]}" readlink -v /proc/$!/cwd
  exec 3>&-
  wait $! || true
}

run_tests "$@"
