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
  same "$(example sign-release)" $'The release is as it was signed.\nbin/tool: changed\nbin/tool-1.2: changed'
  same "$(example sign-in-parallel)" 'All 1200 signatures are those that one process makes.'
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

# A multiplier of 153 bits and weight w takes 152 doublings and w - 1 additions.
test_the_figures_are_drawn_from_counts() {
  example figures . low-weight
  holds "$(<low-weight.svg)" 'weight 43: 194 steps'
  refuses 2 low-weight example figures . other
}

test_the_gate_fails_when_a_count_rises() {
  xtr bench --format counts --filter '^dh/xtr-170' -o counts
  example gate-on-counts counts --filter '^dh/xtr-170' >/dev/null
  ends 1 regressions example gate-on-counts <(jq '.[0].value -= 1' counts) --filter '^dh/xtr-170'
}

# Runs the workflow's shell steps as GitHub does, with any of its variables given other values.
workflow() {
  /usr/bin/python3 - "$tests/../examples/github-workflow.yml" "$@" <<'END'
import os, subprocess, sys, yaml
workflow = yaml.safe_load(open(sys.argv[1]))
assert workflow["defaults"]["run"]["shell"] == "bash"
env = os.environ | workflow["env"] | dict(pair.split("=", 1) for pair in sys.argv[2:])
for step in workflow["jobs"]["counts"]["steps"]:
    if code := subprocess.call(["bash", "-eo", "pipefail", "-c", step.get("run", "")], env=env):
        sys.exit(code)
END
}

# Installing and compiling would take minutes, so stand-ins note what sudo and cmake are asked.
test_the_workflow_gates_and_writes_its_summary() {
  local filter='^(dh|sign)/xtr-170'
  mkdir stand-ins build test
  printf '#!/bin/sh\necho "$*" >>asked\n' | tee stand-ins/sudo >stand-ins/cmake
  chmod +x stand-ins/*
  ln -s "$(command -v xtr)" build/xtr
  export PATH=$PWD/stand-ins:$PATH GITHUB_SHA=0123abc GITHUB_STEP_SUMMARY=$PWD/summary
  xtr bench --format counts --filter "$filter" -o test/counts.json
  workflow FILTER="$filter" >/dev/null
  holds "$(cat asked)" "install $(sed -n 's/^for_building=(\(.*\))$/\1/p' "$tests/../dev")"$'\n'
  holds "$(cat summary)" '**2 compared, 0 worse**'
  holds "$(cat summary)" 0123abc
  jq '.[0].value -= 1' test/counts.json >lower.json
  ends 1 regressions workflow FILTER="$filter" BASELINE=lower.json
  holds "$(grep REGRESSION summary)" dh/xtr-170
}

run_tests "$@"
