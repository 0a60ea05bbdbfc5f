#!/usr/bin/env bash
# Key lines, comments, key lists, many peers, and encryption under a passphrase.
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

known_line() { jq -r --arg group "$1" ".[\$group].$2" "$tests/vectors/lines.json"; }
fingerprint() { jq -r .fingerprint "$1"; }

test_a_line_serves_wherever_a_public_key_does() {
  local line key
  known_keys xtr-672
  line=$(xtr pubkey --line bob.key)
  same "$line" "$(known_line xtr-672 bob)"
  same ${#line} 244
  printf '# Bob\n\n  %s \n' "$line" | as_windows >bob.line
  echo text >m
  xtr sign -k bob.key -o m.sig m
  for key in "$line" bob.line; do
    xtr pubkey "$key" | cmp - bob.pub
    xtr verify -q -p "$key" m
    same "$(xtr dh -k alice.key -p "$key")" "$(known xtr-672 .dh.default)"
    xtr encrypt -r "$key" m | xtr decrypt -k bob.key | cmp - m
    same "$(xtr inspect --json "$key" | fingerprint -)" "$(fingerprint bob.pub)"
    same "$(xtr keygen -g "$key" | jq -r .group)" xtr-672
    refuses 3 'a public key alone' xtr sign -k "$key" m
  done
  cp alice.pub "$line"
  xtr pubkey "$line" | cmp - bob.pub
  refuses 2 'the file to encrypt is a public key' xtr encrypt -r alice.pub bob.line
  refuses 2 'seems to hold a key' xtr sign -k bob.key -o bob.line m
  known_keys sect283k1
  same "$(xtr export "$(known_line sect283k1 bob)")" "$(xtr export bob.pub)"
}

test_a_bad_line_says_so() {
  local line bad
  line=$(known_line xtr-672 bob)
  for bad in "${line::-1}" "${line::9}" "${line:1}" "${line}A" "${line/672/673}" "${line/xtr1/xtrl}" \
    "${line::100} ${line:100}" "${line::100}+${line:101}" "${line::100}${line:101:1}${line:100:1}${line:102}"; do
    refuses 3 'cut or mistyped' xtr encrypt -r "$bad"
    refuses 3 'cut or mistyped' xtr pubkey <<<"$bad"
  done
  refuses 3 'goes with -R or -P' xtr encrypt -r <(echo "$line" && echo "$line") /dev/null
  refuses 2 'custom group has no line' xtr pubkey --line "$tests/compat/v1/xtr-custom/alice.pub"
  refuses 2 weak xtr encrypt -r "$(known_line xtr-170 bob)"
  refuses 2 'line 2: the group xtr-170' xtr encrypt -R <(echo "$line" && known_line xtr-170 bob)
}

test_the_second_trace_is_recovered_only_for_the_signer() {
  known_keys xtr-672
  echo text >m
  xtr sign -k bob.key -o m.sig m
  validating() { xtr "$@" --stats 2>&1 >/dev/null | jq '.phases.validate.multiplications | floor'; }
  local line check signer
  line=$(known_line xtr-672 alice)
  check=$(validating dh -k bob.key -p "$line")
  ((check < $(validating dh -k bob.key -p alice.pub)))
  signer=$(validating verify -p "$(known_line xtr-672 bob)" m)
  same "$(validating verify -p "$(known_line xtr-672 bob)" -p "$line" m)" $((signer + $(validating inspect "$line")))
  ((signer > 2 * $(validating inspect "$line")))
}

test_comments_are_kept_and_stay_text() {
  local comment=$'Zoë \\ "ops" \e[2J'
  echo secret >pw
  xtr keygen -q --comment "$comment" -o a.key
  xtr passwd -q a.key --new-passphrase-file pw
  xtr passwd -q a.key --passphrase-file pw --remove
  xtr pubkey --line a.key | xtr pubkey | cmp - a.pub
  same "$(jq -r .comment a.pub)" "$comment"
  holds "$(xtr inspect a.key)" 'comment: Zoë \\ "ops" \x1b[2J'
  holds "$(xtr dh -k a.key -P <(echo a.pub))" "  $(fingerprint a.pub)  "'Zoë \\ "ops" \x1b[2J'
  xtr keygen --comment "$(printf %0256d 0)" >/dev/null
  refuses 2 '256 bytes' xtr keygen --comment "$(printf %0257d 0)"
  refuses 2 'one line' xtr keygen --comment $'a\nb'
  refuses 2 UTF-8 xtr keygen --comment $'\xff'
  refuses 3 'comment: a comment is one line' xtr pubkey <(jq '.comment = "a\nb"' a.pub)
  refuses 3 UTF-8 xtr pubkey "$(known_line xtr-672 bob) "$'\xed\xa0\x80'
}

test_keygen_makes_a_team() {
  printf '%s\n' '# staff' ' Ann Lee ' '' bo | as_windows >names
  xtr keygen -q --names names --output-dir team
  same "$(ls team)" $'Ann Lee.key\nAnn Lee.pub\nbo.key\nbo.pub'
  same "$(jq -r .comment team/*.pub)" $'Ann Lee\nbo'
  xtr pubkey team/bo.key | cmp - team/bo.pub
  refuses 2 'bo.key: it already exists' xtr keygen --names - --output-dir team <<<$'cy\nbo'
  refuses 3 'line 2: a name cannot hold a slash' xtr keygen --names - --output-dir new <<<$'a\n../b'
  refuses 3 "line 3: the name 'a' is repeated" xtr keygen --names - --output-dir new <<<$'a\nb\na '
  refuses 3 '251 bytes' xtr keygen --names - --output-dir new < <(printf %0252d 0)
  refuses 3 '1,000,000 names' xtr keygen --names - --output-dir new < <(seq 1000001 && echo a/b)
  refuses 3 'no name' xtr keygen --names /dev/null --output-dir new
  refuses 3 'a key, not a list' xtr keygen --names team/bo.key --output-dir new
  [[ ! -e new ]]
}

# Alice and Bob twice each, and Carol on a curve.
make_list() {
  known_keys xtr-672
  known sect283k1 .bob >carol.key
  printf '%s\n' '# The team' " $(known_line xtr-672 alice) Alice A. " '' "$(jq -c . bob.pub)" \
    ' carol.key ' alice.pub "$(known_line xtr-672 bob)" | as_windows >list
}

test_a_list_serves_each_command() {
  local owner
  make_list
  echo text >m
  xtr encrypt -R list -r bob.pub -o m.xtr m
  same "$(xtr inspect --json m.xtr | jq '.recipients | length')" 3
  for owner in alice bob carol; do
    xtr decrypt -k $owner.key m.xtr | cmp - m
    xtr sign -k $owner.key -o m.sig m
    xtr verify -q -P list m
    xtr batch-verify -q -P list m
  done
  ends 1 'another key' xtr verify -P <(grep -v carol list) m
  same "$(xtr inspect --json list | jq -c '[.line, .comment]' | xargs)" '[2,Alice A.] [4,null] [5,null]'
  same "$(xtr pubkey --line list)" "$(known_line xtr-672 alice) Alice A.
$(known_line xtr-672 bob)
$(known_line sect283k1 bob)"
  same "$(xtr pubkey list | xtr pubkey --line)" "$(xtr pubkey --line list)"
}

test_a_bad_line_of_a_list_is_reported_by_its_number() {
  make_list
  printf '\n%s\n' "$(known_line xtr-672 bob | cut -c -99)" >>list
  refuses 3 'list: line 8: the key line is cut' xtr encrypt -R list /dev/null
  refuses 3 'list: line 8: the key line is cut' xtr verify -P list list
  refuses 3 'list: line 8: the key line is cut' xtr pubkey list
  ends 3 'list: line 8: the key line is cut' xtr inspect list
  holds "$out" 'line 5: a secret key'
  refuses 3 'line 1: the key has no public_next' xtr verify -P <(jq -c 'del(.public_next)' bob.pub) list
  refuses 3 'line 2: a JSON key in a list must be on one line' xtr encrypt -R <(echo bob.pub && cat bob.key)
  refuses 4 'line 1: it is no key' xtr encrypt -R <(jq -r .secret bob.key)
  lacks "$err" "$(jq -r .secret bob.key)"
  refuses 3 'line 1: this is a key, not a list' xtr dh -k alice.key -P <(xtr export carol.key)
  refuses 3 'neither a key nor the name' xtr encrypt -R <(printf 'a\0b')
  refuses 3 'line 1: a line ends in CR alone' xtr encrypt -R <(printf '# team\rbob.pub\r')
  refuses 3 'line 1: too long' xtr dh -k alice.key -P /dev/zero
}

test_dh_answers_each_peer_in_order() {
  local shared
  make_list
  shared=$(known xtr-672 .dh.default)
  ends 3 'list: line 5: carol.key: the keys are in different groups' xtr dh -k bob.key -P list
  same "$(sed -n '1p;3p' <<<"$out")" "$shared  $(fingerprint alice.pub)  Alice A.
$shared  $(fingerprint alice.pub)"
  same "$(wc -l <<<"$out")" 4
  for how in --raw '--info x --length 20'; do
    # shellcheck disable=SC2086 # These are several words.
    same "$(xtr dh -k alice.key -P <(echo bob.pub) $how | cut -d ' ' -f 1)" "$(xtr dh -k bob.key -p alice.pub $how)"
  done
  refuses 2 'exclude each other' xtr dh -k bob.key -P list -p alice.pub
  refuses 3 'holds no key' xtr dh -k bob.key -P /dev/null
}

test_dh_answers_a_peer_as_soon_as_it_comes() {
  local answer
  known_keys xtr-672
  coproc xtr dh -k alice.key -P -
  for _ in 1 2; do
    known_line xtr-672 bob >&"${COPROC[1]}"
    read -rt 60 answer <&"${COPROC[0]}"
    same "$answer" "$(known xtr-672 .dh.default)  $(fingerprint bob.pub)"
  done
  eval "exec ${COPROC[1]}>&-"
  wait
}

test_many_peers_across_blocks_and_threads() {
  local n
  export XTR_ALLOW_WEAK=1
  known_keys xtr-170
  xtr keygen -g xtr-170 --count 1100 >secrets
  xtr pubkey secrets | jq -c 'if input_line_number == 700 then del(.fingerprint, .public_next) |
    .public = "0" * 88 else . end' >list
  ends 3 'line 700: public: the element does not have order q' xtr dh -k alice.key -P list --threads 3
  same "$out" "$(xtr dh -k alice.key -P list --threads 1 2>/dev/null || true)"
  same "$(cut -d ' ' -f 3 <<<"$out")" "$(sed 700d secrets | fingerprint -)"
  for n in 1 8 9 512 513 701 1100; do
    holds "$out" "$(xtr dh -k <(sed -n ${n}p secrets) -p alice.pub)  $(sed -n ${n}p secrets | fingerprint -)"
  done
  echo text | xtr encrypt -R <(head -n 600 list) >m.xtr
  for n in 1 9 600; do same "$(xtr decrypt -k <(sed -n ${n}p secrets) m.xtr)" text; done
}

test_a_key_comes_from_the_environment() {
  known_keys xtr-672
  same "$(KEY=$(cat alice.key) xtr dh -k env:KEY -p bob.pub)" "$(known xtr-672 .dh.default)"
  same "$(echo text | xtr encrypt -r bob.pub | KEY=$(cat bob.key) xtr decrypt -k env:KEY)" text
  cp alice.key env:NONE
  refuses 2 'env:NONE: the variable is not set' xtr sign -k env:NONE /dev/null
  KEY=$(head -c -9 alice.key) refuses 3 'env:KEY: ' xtr sign -k env:KEY /dev/null
  lacks "$err" "$(jq -r '.secret[:20]' alice.key)"
}

test_encryption_under_a_passphrase() {
  local known=$tests/vectors/passphrase.xtr
  known_keys xtr-672
  echo 'correct horse' >pw
  xtr encrypt --passphrase-file pw -a -o key.asc bob.key
  xtr decrypt --passphrase-file <(as_windows <pw) key.asc | cmp - bob.key
  holds "$(xtr inspect key.asc)" 'under a passphrase (scrypt, log_n = 17)'
  same "$(xtr decrypt --passphrase-file pw "$known")" abc
  refuses 1 'wrong passphrase' xtr decrypt --passphrase-file <(echo horse) "$known"
  refuses 1 'if -k is left out' xtr decrypt -k bob.key --passphrase-file pw "$known"
  xtr encrypt -r bob.pub -o pw.xtr pw
  refuses 2 'decrypt needs -k' xtr decrypt --passphrase-file pw pw.xtr
  refuses 2 'exclude each other' xtr encrypt --passphrase-file pw -r bob.pub pw
  refuses 2 'empty passphrase' xtr encrypt --passphrase-file /dev/null pw
  # shellcheck disable=SC2317 # refuses calls it.
  edited() { sed "1$1" "$known" | xtr decrypt --passphrase-file pw; }
  refuses 3 'never both' edited 's/}}$/},"recipients":[]}/'
  refuses 3 'recipients: the member is missing' edited 's/"version":2/"version":1/'
  refuses 3 newer edited 's/"version":2/"version":3/'
  refuses 3 'not from 10 to 20' edited 's/"log_n":10/"log_n":21/'
  refuses 1 "header's tag" edited 's/}}$/} }/'
}

test_a_bad_line_costs_only_its_own_peer() {
  known_keys xtr-672
  { echo bob.pub; jq -c . bob.pub | cut -c2-; printf 'xtr1:%09000d\n' 0; echo bob.pub; } >list
  ends 3 'line 2' xtr dh -k alice.key -P list
  holds "$err" 'line 3'
  same "$(wc -l <<<"$out")" 2
  printf 'bob.pub\n# one\rbob.pub\n%s\nbob.pub\n' "$(known_line xtr-672 bob) B$(known_line xtr-672 alice)" >list
  ends 3 'line 2: a line ends in CR alone' xtr dh -k alice.key -P list
  holds "$err" 'line 3: a second key is joined'
  same "$(wc -l <<<"$out")" 2
  printf 'gone.pub\nbob.pub\n' >list
  xtr inspect list >told 2>&1 || true
  holds "$(<told)" 'gone.pub: cannot open'
}

test_the_output_is_none_of_the_listed_keys() {
  known_keys xtr-672
  printf 'bob.key\nbob.pub\n' >list
  refuses 2 'also writes' xtr dh -k alice.key -P list -o bob.key --force
}

test_a_key_joined_to_a_line_is_not_lost() {
  local start line
  known_keys xtr-672
  line=$(xtr pubkey --line bob.pub)
  for start in "$line Bob" "$line"$'\n# end'; do
    printf '%s%s\n' "$start" "$line" >list
    refuses 3 'a second key is joined' xtr encrypt -R list -o sealed /dev/null
  done
  printf '# %s\n%s\n' "$line" "$line" >list
  xtr encrypt -R list -o sealed /dev/null
}

run_tests "$@"
