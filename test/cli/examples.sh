#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

example() { "$tests/../examples/$1.sh" "${@:2}"; }

test_the_examples_do_what_they_say() {
  local out
  out=$(example walk-through)
  holds "$out" '5000: OK'
  out=$(example provision-keys)
  same "$(sort -u <<<"$out" | grep -cE '^[0-9a-f]{32}$')" 50
  same "$(example agree-and-encrypt)" 'Meet me at noon.'
  same "$(example sign-release)" 'The release is as it was signed.'
  same "$(example backup)" 'The photo came back.'
  same "$(example rotate-passphrase)" 'The new passphrase works.'
}

# Each figure of a paper is within 3% of ours, give or take the last digit. That of full-field is
# from the paper of 2000, which counts products alone.
test_the_papers_figures_are_met() {
  example papers >table
  same "$(awk '
    $3 !~ /^(Stam-Lenstra|Lenstra-Verheul)$/ { next }
    {
      for (figures = 1; $(4 + figures) ~ /,$/; figures++) continue
      for (i = 1; i <= figures; i++) {
        paper = $(4 + i) + 0
        ours = $(4 + figures + i + ($2 == "full-field")) + 0
        if ((ours - paper) ^ 2 > (0.03 * paper + 0.01) ^ 2) print $1, $2, "is", ours, "not", paper
        checked++
      }
    }
    END { print checked }' table)" 24
}

test_the_gate_fails_when_a_count_rises() {
  xtr bench --format counts --filter '^dh/xtr-170' -o counts
  example gate-on-counts counts --filter '^dh/xtr-170' >/dev/null
  ends 1 regressions example gate-on-counts <(jq '.[0].value -= 1' counts) --filter '^dh/xtr-170'
}

run_tests "$@"
