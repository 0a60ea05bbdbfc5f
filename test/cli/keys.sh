#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

test_keygen_writes_a_private_pair() {
  umask 022
  ends 0 'fingerprint' xtr keygen -o a.key
  same "$(mode a.key) $(mode a.pub)" '600 644'
  same "$(xtr pubkey a.key)" "$(cat a.pub)"
  same "$(jq -r .group a.pub)" xtr-672
  xtr keygen -q -o plain
  test -f plain.pub
}

test_no_key_is_replaced_without_force() {
  known_keys xtr-672
  refuses 2 'alice.key: it already exists' xtr keygen -o alice.key
  refuses 2 'it already exists' setsid -w xtr keygen --passphrase -o alice.key
  ln -s new link.key
  ln -s new link.pub
  refuses 2 'one file' xtr keygen --force -o link.key
  rm alice.key
  refuses 2 'alice.pub: it already exists' xtr keygen -o alice.key
  refuses 2 'seems to hold a key' xtr encrypt -r bob.pub -o alice.pub
  refuses 2 'seems to hold a key' xtr exp --stats-file bob.key 1
  iconv -t utf-16 bob.key >utf16.key
  refuses 2 'seems to hold a key' xtr groups -o utf16.key
  openssl genpkey -algorithm X25519 -outform DER -out key.der
  refuses 2 'seems to hold a key' xtr groups -o key.der
  ln bob.key link
  refuses 2 'already uses the file' xtr sign -k bob.key --force -o link
  xtr keygen -q --force -o alice.key
  same "$(xtr pubkey alice.key)" "$(cat alice.pub)"
}

test_many_keys() {
  local key
  xtr keygen --count 600 | cat >lines
  same "$(jq -r .secret lines | sort -u | wc -l)" 600
  tail -n 1 lines | xtr inspect >/dev/null
  xtr keygen -q -g sect233k1 --count 3 --output-dir new/folder
  same "$(find new -type f | wc -l)" 6
  for key in new/folder/*.key; do
    same "$(xtr pubkey "$key" | jq -r .fingerprint)" "$(basename "$key" .key)"
  done
}

test_weak_groups_need_consent() {
  known_keys xtr-170
  refuses 2 'is weak' xtr keygen -g xtr-170
  refuses 2 'is weak' xtr dh -k alice.key -p bob.pub
  refuses 2 'is weak' xtr encrypt -r bob.pub
  refuses 2 'is weak' xtr sign -k alice.key
  refuses 2 'is weak' xtr verify -p alice.pub -s alice.pub
  refuses 2 'is weak' xtr params --p-bits 170 --q-bits 160
  refuses 2 'is weak' xtr params --p-bits 672 --q-bits 256 --nice
  refuses 2 'has no keys' xtr keygen -g curve25519
  same "$(XTR_ALLOW_WEAK=1 xtr dh -k alice.key -p bob.pub)" "$(known xtr-170 .dh.default)"
  same "$(xtr groups --json | jq -c '.[] | select(.name == "xtr-672")')" \
    '{"name":"xtr-672","family":"xtr","field_bits":672,"q_bits":256,"security_bits":128,"weak":false}'
}

test_dh_gives_the_known_keys() {
  local cpu
  known_keys xtr-672
  for cpu in portable avx2 ''; do
    same "$(XTR_CPU=$cpu xtr dh -k alice.key -p bob.key --raw)" "$(known xtr-672 .dh.raw)"
  done
  xtr dh -k bob.key -p alice.pub --info backup --length 48 -o shared
  same "$(cat shared) $(mode shared)" "$(known xtr-672 .dh.info_backup_length_48) 600"
  refuses 2 'exclude each other' xtr dh -k bob.key -p alice.pub --raw --info a
  refuses 2 'variable time' xtr dh -k bob.key -p alice.pub --method fibonacci
  refuses 3 'a public key, not a secret key' xtr dh -k bob.pub -p alice.pub
  known sect283k1 .bob >carol.key
  refuses 3 'carol.key: the keys are in different groups' xtr dh -k bob.key -p carol.key
  known xtr-672 '.invalid_public_keys[0].file' >bad.pub
  refuses 3 'bad.pub: public: ' xtr dh -k bob.key -p bad.pub
}

test_groups_of_ones_own() {
  local form
  export XTR_ALLOW_WEAK=1
  for form in '--p-bits 200 --q-bits 100' '--p-bits 200 --q-bits 100 --nice' \
    '--family modp --p-bits 300 --q-bits 100' '--m 2 --p-bits 40 --q-bits 60' \
    '--m 3 --p 101 --q-bits 8'; do
    # shellcheck disable=SC2086 # The form is several words.
    xtr params $form -o group.json
    holds "$(xtr inspect group.json)" confirmed
    xtr keygen -q --force -g group.json -o a.key
    xtr keygen -q --force -g a.pub -o b.key
    same "$(xtr dh -k a.key -p b.pub)" "$(xtr dh -k b.key -p a.pub)"
    same "$(echo text | xtr sign -k a.key --recover | xtr verify -p a.pub --recover)" text
    jq '.seed = "other"' group.json >forged.json
    refuses 3 'does not come from its seed' xtr inspect forged.json
  done
  same "$(xtr params --p-bits 170 --q-bits 160 --seed xtr-170 | xtr keygen -g - | jq -r .group)" xtr-170
  refuses 2 'out of range' xtr params --p-bits 100 --q-bits 101
  refuses 2 'not UTF-8' xtr params --p-bits 100 --q-bits 50 --seed $'\xff'
}

test_inspect_goes_on_and_shows_no_secret() {
  known_keys xtr-672
  xtr encrypt -r bob.pub -o file
  ends 4 'missing: cannot open' xtr inspect --json alice.key missing file
  lacks "$out$(xtr inspect alice.key)" "$(jq -r .secret alice.key)"
  same "$(jq -c '[.type, .group, .security_bits, .fingerprint // .recipients[0]]' <<<"$out")" \
    "$(jq -c '[.type, .group, 128, "'"$(known xtr-672 .alice_fingerprint)"'"]' alice.key
      jq -c '["xtr-encrypted", null, null, .fingerprint]' bob.pub)"
  holds "$(xtr sign -k alice.key | xtr inspect)" 'not verified'
}

test_passphrases() {
  known_keys xtr-672
  cp "$tests/vectors/protected-key.json" locked.key
  echo 'correct horse' | as_windows >right
  printf 'new\r\n' >new
  : >empty
  same "$(setsid -w xtr dh -k alice.key -p locked.key)" "$(known xtr-672 .dh.default)"
  refuses 2 'no terminal' setsid -w xtr sign -k locked.key
  refuses 1 'locked.key: wrong passphrase' xtr passwd locked.key --passphrase-file new --remove
  refuses 2 'empty passphrase' xtr passwd locked.key --passphrase-file right --new-passphrase-file empty
  refuses 1 'blank lines around' xtr sign -k locked.key --passphrase-file <(printf 'correct horse\n\n')
  refuses 2 'empty passphrase' xtr keygen --passphrase-file empty -o c.key
  xtr passwd -q locked.key --passphrase-file right --new-passphrase-file new
  same "$(jq .secret.log_n locked.key) $(mode locked.key)" '17 600'
  xtr passwd -q locked.key --passphrase-file <(printf new) --remove
  same "$(jq .secret locked.key)" "$(jq .secret bob.key)"
  xtr keygen -q --passphrase-file new -o c.key
  xtr batch-sign -q -k c.key --passphrase-file <(echo new) right new
}

test_a_wrong_passphrase_gets_its_likely_cause() {
  local use
  printf 'caf\xc3\xa9\n' >composed
  printf 'cafe\xcc\x81\n' >decomposed
  xtr keygen -q -g sect283k1 --passphrase-file composed -o a.key
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:sect283k1 -aes256 -pass file:composed -out a.pem
  for use in 'sign -k a.key' 'import a.pem'; do
    # shellcheck disable=SC2086 # The use is several words.
    refuses 1 'composed and a decomposed' xtr $use --passphrase-file decomposed
  done
  refuses 1 'second line' xtr sign -k a.key --passphrase-file <(printf 'cafe\nnote\n')
  lacks "$err" composed
}

run_tests "$@"
