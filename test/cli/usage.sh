#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

commands() { xtr --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p'; }
options_of() { xtr "$1" --help | sed -n '/^Options:/,/^$/p' | cut -c1-32 | grep -oE ' --?[a-zA-Z0-9][a-z-]*' | tr -d ' '; }

test_mistakes_get_a_suggestion() {
  refuses 2 Usage xtr
  refuses 2 'did you mean sign?' xtr sgin
  refuses 2 'did you mean xtr-672?' xtr keygen -g xtr672
  refuses 2 'did you mean --armor?' xtr encrypt --armour
  refuses 2 'needs -k KEY' xtr sign
  refuses 2 '--output needs --lines' xtr batch-sign -k key -o out file
  refuses 2 'more than once' xtr keygen -g xtr-512 -g xtr-672
  refuses 2 'needs its own -r' xtr encrypt -r a b c
  refuses 2 'from 1 to 1024' xtr keygen --count 2 --threads 0
}

test_options_are_held_to_their_rules() {
  local number
  known_keys xtr-672
  for number in '' 0x20 1e2 16.5 -16 nan ' 16' 18446744073709551648; do
    refuses 2 '--length takes a number from 16 to 1024' xtr dh -k alice.key -p bob.pub --length="$number"
  done
  same "$(xtr dh -k alice.key -p bob.pub --length 020 | wc -c)" 41
  refuses 2 '--seconds takes a number from 0 to 3600' xtr bench --seconds nan
  refuses 2 '--format takes one of table|markdown|json|csv|counts' xtr bench --format xml
  refuses 2 'dh needs -p PUB' xtr dh -k alice.key
  refuses 2 '--null needs --files-from' xtr batch-verify -p bob.pub -0 alice.pub
  refuses 2 '--lines and --files-from exclude each other' xtr batch-sign -k bob.key --lines --files-from -
  same "$(xtr dh --raw --length 1 --help)" "$(xtr dh --help)"
}

test_a_filter_that_matches_no_test_fails() {
  ends 1 "no test's name holds" "$tests/cli/usage.sh" no-such-test
}

test_a_misplaced_secret_is_not_echoed() {
  known_keys xtr-672
  refuses 2 'has no option --passphrase' xtr sign --passphrase=hunter2
  lacks "$err" hunter2
  refuses 2 'options only' xtr keygen --passphrase hunter2
  lacks "$err" hunter2
  refuses 2 'holds a secret key' xtr sign -k "$(cat alice.key)"
  lacks "$err" "$(jq -r .secret alice.key)"
  refuses 3 'a key, not a list' xtr batch-sign -k bob.key --files-from alice.key
  refuses 3 'a key, not a list' xtr encrypt -R alice.key
}

test_help_never_passes_for_a_verification() {
  known_keys xtr-672
  refuses 2 'nothing was verified' xtr verify -p alice.pub --help
  refuses 2 'nothing was verified' xtr batch-verify -p alice.pub a --version
  echo text >--help
  xtr batch-sign -q -k alice.key -- --help
  xtr verify -q -p alice.pub -- --help
}

test_a_file_cannot_pass_for_an_option() {
  local name
  known_keys xtr-672
  mkdir download
  cp bob.pub download/k
  xtr batch-sign -q -k bob.key download
  cd download
  # shellcheck disable=SC2035 # That is the mistake.
  for name in -pk --public=k -q --; do
    touch "./$name"
    refuses 2 "$name: this is both an option and the name of a file" xtr batch-verify -p ../alice.pub *
    holds "$err" 'if the file is meant, put -- before'
    refuses 2 'both an option' xtr inspect *
    ends 1 '2 of 2 failed' xtr batch-verify -p ../alice.pub -- *
    rm "./$name"
  done
}

test_an_option_cannot_pass_for_a_value() {
  local word
  known_keys xtr-672
  for word in --passphrase --passphrase-file=pw -q -gxtr-1024 --; do
    refuses 2 '--output has no value' xtr keygen -o $word
    refuses 2 '--output has no value' xtr keygen -qo $word
  done
  refuses 2 'write --info=VALUE' xtr dh -k alice.key -p bob.pub --info --raw
  for word in --stats= -payload --other; do
    same "$(xtr dh -k alice.key -p bob.pub --info $word)" "$(xtr dh -k bob.key -p alice.pub --info=$word)"
  done
  same "$(xtr dh -k alice.key --info= -p bob.pub)" "$(known xtr-672 .dh.default)"
  xtr keygen -q --output=--passphrase
  test -f ./--passphrase
}

test_standard_input_is_claimed_once() {
  known_keys xtr-672
  refuses 2 'both claim standard input' xtr sign -k - <alice.key
  refuses 2 'both claim standard input' xtr dh -k /dev/stdin -p - <alice.key
  same "$(xtr dh -k <(cat alice.key) -p - <bob.pub)" "$(known xtr-672 .dh.default)"
}

test_names_cannot_steer_a_terminal() {
  refuses 4 'a\x1b[2J\x0a\xff: cannot open' xtr pubkey $'a\e[2J\n\xff'
  echo '{"type": "\u001b[2J", "version": 1}' >odd
  refuses 3 "odd: not an xtr file: its type is '\\x1b[2J'" xtr inspect odd
}

test_different_names_print_differently() {
  refuses 4 'a\x0ab: cannot' xtr pubkey $'a\nb'
  refuses 4 'a\\x0ab: cannot' xtr pubkey 'a\x0ab'
  refuses 4 'a\xe2\x80\x8bb: cannot' xtr pubkey $'a\xe2\x80\x8bb'
  refuses 3 "'1<U+0000>2' is not" xtr exp < <(printf '1\0002')
}

test_a_missing_operand_is_named() {
  refuses 2 'KEY is missing' xtr passwd
  refuses 2 'bash or zsh, is missing' xtr completions
}

test_version_names_the_cpu_paths() {
  holds "$(XTR_CPU=portable xtr --version)" 'CPU paths: portable'
  local expected
  expected=$(xtr --version | grep '^CPU paths' | grep -ow 'avx2\|pclmulqdq' | xargs || true)
  same "$(XTR_CPU=avx2 xtr --version | grep '^CPU paths')" "CPU paths: ${expected:-portable}"
  refuses 2 'XTR_CPU has a value that is not known' env XTR_CPU=AVX2 xtr groups
}

test_every_help_ends_with_an_example() {
  local command
  for command in $(commands); do
    holds "$(xtr "$command" --help | sed -n '/^Example:/,$p')" "xtr $command"
  done
}

# An option is in the manual either under its command or among the common ones, and no other is.
test_the_manual_has_the_real_options() {
  local command option manual own common
  manual=$(sed 's/\\-/-/g; s/\\f[BIRP]//g' "$tests/../man/xtr.1")
  listed() { sed -n '/^\.TP/{n;p}' | grep -oE -- '[ "]--?[a-zA-Z0-9][a-z-]*' | tr -d ' "'; }
  common=$(sed -n '/^\.SH COMMON OPTIONS/,/^\.SH [^C]/p' <<<"$manual" | listed)
  for command in $(commands); do
    holds "$manual" ".SS $command"$'\n'
    own=$(sed -n "/^\.SS $command\$/,/^\.S[SH] /p" <<<"$manual" | { listed || true; })
    options_of "$command" >"options.$command"
    for option in $own; do grep -qxe "$option" "options.$command" || fail "$command lacks $option"; done
    while read -r option; do
      grep -qxe "$option" <<<"$own"$'\n'"$common" || fail "the manual lacks $command $option"
    done <"options.$command"
  done
  for option in $common; do grep -qxe "$option" options.* || fail "no command has $option"; done
}

test_completions_offer_the_real_options() {
  local command option
  xtr completions bash -o bash
  xtr completions zsh -o zsh
  zsh -n zsh
  # shellcheck disable=SC1091 # It was made just now.
  source ./bash
  offered() {
    COMP_WORDS=(xtr "$@") COMP_CWORD=$#
    _xtr
    printf '%s\n' "${COMPREPLY[@]}"
  }
  same "$(offered batch)" $'batch-sign\nbatch-verify'
  same "$(offered keygen -g xtr-6)" xtr-672
  same "$(offered exp --method fib)" fibonacci
  same "$(offered keygen --group = xtr-6)" xtr-672
  same "$(offered keygen --group =)" "$(offered keygen -g '')"
  same "$(offered keygen --group=xtr-6)" --group=xtr-672
  same "$(trap - ERR && offered keygen --output =)" ''
  same "$(offered completions '')" $'bash\nzsh'
  same "$(offered help '')" "$(commands)"
  for command in $(commands); do
    same "$(offered "$command" - | sort)" "$(options_of "$command" | sort)"
    for option in $(options_of "$command"); do
      holds "$(sed -n "/^  $command)/,/;;\$/p" zsh)" "${option}["
    done
  done
}

test_each_method_is_explained() {
  local name words manual
  manual=$(sed -n 's/\\-/-/g; /^.SH METHODS/,/^.SH /p' "$tests/../man/xtr.1" | tr '\n' ' ')
  xtr exp --help | sed -n '/^Methods/,/^Example/s/^  //p' >methods
  (($(wc -l <methods) > 20))
  while read -r name words; do
    holds "$manual" ".B $name "
    holds "$manual" "$words"
    holds "$(xtr completions zsh)" "$name\\:\"${words:0:3}"
  done <methods
  holds "$(xtr sign --help)" 'one step for each bit (xtr, ecc2)'
  lacks "$(xtr sign --help)" fibonacci
  lacks "$(xtr verify --help)" kway
}

run_tests "$@"
