#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

bench() { xtr bench -g xtr-170 --filter '^(dh|sign)/|/ladder' --seconds 0.001 "$@"; }

test_formats() {
  holds "$(bench)" 'exp/xtr-170/ladder'
  same "$(bench --format csv | cut -d, -f1 | xargs)" 'name dh/xtr-170 sign/xtr-170 exp/xtr-170/ladder'
  bench --format counts -o counts
  same "$(XTR_CPU=portable bench --format counts --threads 2)" "$(cat counts)"
  same "$(XTR_CPU=portable xtr bench --filter field/oef36-30/ --format counts)" \
    "$(xtr bench --filter field/oef36-30/ --format counts)"
  same "$(xtr bench --filter 'oef36-30/.*schoolbook' --format csv | cut -d, -f9 | uniq | wc -l)" 2
  same "$(bench --format json | jq -c '[.benchmarks[].multiplications]')" "$(jq -c 'map(.value)' counts)"
}

test_google_benchmark_reads_the_json() {
  bench --format json --repetitions 3 -o old.json
  bench --format json --repetitions 3 -o new.json
  /usr/bin/python3 /usr/share/benchmark/compare.py -d changes.json benchmarks old.json new.json >/dev/null
  same "$(jq '.[] | select(.name == "dh/xtr-170") | .measurements | length' changes.json)" 3
}

test_a_baseline_gates() {
  bench --format counts -o counts
  bench --format json >timed
  holds "$(bench --baseline <(as_windows <counts))" '3 compared, 0 worse'
  holds "$(bench --baseline <(jq '.[1].name = "gone"' counts) | grep gone)" 'not run'
  ends 1 'regressions' bench --baseline <(jq '.[1].value -= 1' counts)
  holds "$(grep sign/ <<<"$out")" 'the count rose'
  jq '.benchmarks[].real_time = 1' timed >quick
  bench --baseline quick >/dev/null
  ends 1 'regressions' bench --baseline quick --max-slowdown 50
  bench --baseline <(jq '.benchmarks[].time_unit = "s"' quick) --max-slowdown 0 >/dev/null
}

test_nothing_passes_in_silence() {
  local row='{"name": "dh/xtr-170", "unit": "multiplications", "value": 1}'
  refuses 2 'matches no row' xtr bench --filter nothing
  refuses 2 'not a regular expression' xtr bench --filter '('
  refuses 3 'cut short' bench --baseline - <<<"[$row"
  refuses 3 'shares no row' bench --baseline - <<<'[]'
  refuses 3 'not a number' bench --baseline - <<<"[${row/1\}/-1\}}]"
  refuses 3 'disagrees' bench --baseline - <<<"[$row, ${row/1\}/2\}}]"
  refuses 3 'unit' bench --baseline - <<<"[${row/multiplications/ns}]"
  refuses 3 'no times' bench --baseline - --max-slowdown 5 <<<"[$row]"
  refuses 3 'time_unit' bench --baseline <(bench --format json | jq '.benchmarks[0].time_unit = "h"')
}

run_tests "$@"
