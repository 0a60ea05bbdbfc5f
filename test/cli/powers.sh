#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

powers() { jq -r --arg group "$1" ".[\$group][] | $2" "$tests/vectors/powers.json"; }

test_every_group_gives_the_known_powers() {
  local group
  for group in $(xtr groups --json | jq -r '.[].name'); do
    same "$(powers "$group" '"0x" + .exponent' | as_windows | xtr exp -g "$group")" \
      "$(powers "$group" .result)"
  done
}

test_other_bases_and_moduli() {
  same "$(xtr exp --second 5 3:4)" "$(xtr exp 23)"
  same "$(xtr exp --base "$(xtr exp 6)" 7)" "$(xtr exp 0x2a)"
  same "$(xtr exp --modulus 1001 --base 2 --method kway-var 0 10 60)" $'0001\n0017\n0001'
  same "$(xtr exp --modulus 1001 --base 2 --method psm --group-size 16 --memory 1000 10)" 0017
  refuses 2 'must be odd' xtr exp --modulus 1000 --base 2 1
  refuses 3 'identity' xtr exp --base "$(xtr exp 0)" 1
  refuses 3 'not pairs of hex' xtr exp --base xyz 1
}

test_mistakes_are_named() {
  ends 3 "line 3: 'x7' is not a number" xtr exp <<<$'1\n\nx7\n2'
  same "$out" "$(xtr exp 1)"
  refuses 3 'needs --second' xtr exp 1:2
  refuses 2 'ladder' xtr exp --method quick 1
  holds "$err" frobenius
  refuses 2 'not one of this group' xtr exp -g oef36-30 --method frobenius 1
  refuses 2 'double powers' xtr exp --method euclid 1
  refuses 2 'need a --method' xtr exp --group-size 4 1
  refuses 2 'cannot do it' xtr exp -g modp-1024 --method kway --reorder 1
}

test_stats_come_last_and_add_up() {
  known_keys xtr-672
  ends 0 '"operation":"dh","group":"xtr-672","items":1' xtr dh -k alice.key -p bob.pub --stats
  jq -e '.multiplications == ([.phases[].multiplications] | add) and
    (.phases.exponentiate | .method == "ladder" and (.multiplications / 256 | round) == 7 and
      (.products / 256 | round) == 8 and 2 * .multiplications == .products + .reductions)' \
    <<<"$err" >/dev/null
  XTR_CPU=portable xtr dh -k alice.key -p bob.pub --stats-file log >/dev/null
  xtr dh -k alice.key -p bob.pub --stats-file log >/dev/null
  same "$(cat log)" "$err"$'\n'"$err"
}

run_tests "$@"
