#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

rows=(-g xtr-170 --filter '^(dh|sign)/|/ladder')
bench() { xtr bench "${rows[@]}" --seconds 0.00001 "$@"; }
saved() { xtr bench --baseline "$1" --report "$2" "${@:3}"; }

# As Python's reader sees the column of that name.
column() {
  python3 -c 'import csv, sys
for row in csv.DictReader(sys.stdin, strict=True): print(row[sys.argv[1]])' "$1"
}

test_formats() {
  holds "$(bench)" 'exp/xtr-170/ladder'
  same "$(bench --format csv | cut -d, -f1 | xargs)" 'name dh/xtr-170 sign/xtr-170 exp/xtr-170/ladder'
  same "$(bench --list | xargs)" 'dh/xtr-170 sign/xtr-170 exp/xtr-170/ladder'
  same "$(bench --format markdown | tr -cd '|\n' | uniq -c | xargs)" '5 ||||||||'
  bench --format counts -o counts
  same "$(XTR_CPU=portable bench --format counts --threads 2)" "$(cat counts)"
  same "$(XTR_CPU=portable xtr bench --filter field/oef36-30/ --format counts)" \
    "$(xtr bench --filter field/oef36-30/ --format counts)"
  same "$(xtr bench --filter 'oef36-30/.*schoolbook' --format csv | cut -d, -f9 | uniq | wc -l)" 2
  same "$(bench --format json | jq -c '[.benchmarks[].multiplications]')" "$(jq -c 'map(.value)' counts)"
}

test_rows_have_the_columns_for_a_plot() {
  local name rows=(-g sect283k1 --filter '^dh/|/naf$' --repetitions 1)
  bench --format json -o json
  bench --format csv -o csv
  same "$(jq -c '.benchmarks[] | [.operation, .group, .method, .field_bits, .q_bits]' json | xargs)" \
    '[dh,sect283k1,,283,281] [exp,sect283k1,naf,283,281]'
  # Each affine step is two multiplications and an inversion.
  jq -e '.benchmarks[1] | .inversions * 2 == .multiplications and .squarings > 0' json >/dev/null
  for name in operation group method field_bits q_bits squarings inversions; do
    same "$(column $name <csv | sed 's/\.0$//')" "$(jq -r ".benchmarks[].$name" json | sed 's/\.0$//')"
  done
  holds "$(bench | grep naf)" " $(column inversions <csv | tail -1 | xargs printf %.1f)"
}

test_items_sets_the_size_of_batches() {
  local rows=(-g xtr-170 --filter '^batch|/table$|^sign/')
  bench --items 1 --format counts -o one
  bench --items 600 --format counts -o many
  same "$(jq -c 'map(.items)' many)" '[null,600,600,600]'
  jq -se 'transpose | .[0][0] == .[0][1] and all(.[1:][]; .[0].value > .[1].value)' one many >/dev/null
  same "$(bench --items 5 --format csv | column items | xargs)" '5 5 5'
  holds "$(bench --items 1 --baseline one)" '4 compared, 0 worse'
  refuses 3 'for 1 items, not 4096' bench --baseline one
  refuses 3 'for 1 items, not 600' saved one many
  refuses 2 '--items takes' bench --items 0
}

test_warm_rows_count_the_librarys_calls() {
  local rows=(-g sect283k1 --filter '^(sign|verify)(-warm)?/')
  bench --format counts -o counts
  same "$(jq -r '.[].name' counts | cut -d/ -f1 | xargs)" 'sign verify sign-warm verify-warm'
  jq -e '.[2].value <= .[0].value and all(.[2:][]; .value > 100 and .inversions > 0)' counts >/dev/null
  same "$(XTR_CPU=portable bench --format json | jq -c '[.benchmarks[].multiplications]')" \
    "$(jq -c 'map(.value)' counts)"
}

test_google_benchmark_reads_the_json() {
  bench --format json --repetitions 3 -o old.json
  bench --format json --repetitions 3 -o new.json
  /usr/bin/python3 /usr/share/benchmark/compare.py -d changes.json benchmarks old.json new.json >/dev/null
  same "$(jq '.[] | select(.name == "dh/xtr-170") | .measurements | length' changes.json)" 3
}

test_a_baseline_gates_on_each_count() {
  local count rows=(-g sect283k1 --filter '^sign/|/naf$')
  bench --format counts -o counts
  holds "$(bench --baseline <(as_windows <counts))" '2 compared, 0 worse'
  for count in value:multiplications squarings:squarings inversions:inversions; do
    ends 1 '1 worse' bench --baseline <(jq ".[1].${count%:*} -= 1" counts)
    lacks "$err" missing
    holds "$(grep naf <<<"$out")" "the count rose for ${count#*:}"
    holds "$(bench --baseline <(jq ".[1].${count%:*} += 1" counts))" 'the count fell'
  done
  ends 1 'the count rose' bench --format counts --baseline <(jq '.[1].value -= 1' counts)
  same "$out" "$(cat counts)"
}

test_a_row_that_is_asked_for_must_be_there() {
  with() { jq --arg name "$1" '. + [.[0] | .name = $name]' counts; }
  bench --format counts -o counts
  ends 1 '0 worse, 1 missing' bench --baseline <(with exp/xtr-170/ladder-gone)
  holds "$(grep gone <<<"$out")" MISSING
  lacks "$(bench --baseline <(with exp/xtr-170/gone))" gone
  lacks "$(bench --baseline <(with dh/xtr-672))" xtr-672
  ends 1 '1 missing' saved <(with gone) counts
  ends 1 '1 missing' xtr bench --filter '^dh/(xtr-170|gone)' --baseline <(with dh/gone)
  ends 1 '1 missing' xtr bench --filter gone --baseline <(with dh/gone)
  ends 1 '1 missing' saved <(with gone) counts --filter gone
  holds "$(saved <(with dh/xtr-672) counts -g xtr-170)" '3 compared, 0 worse'
  holds "$(saved counts <(with dh/xtr-672))" '3 compared, 0 worse, 1 new'
}

test_custom_groups_are_told_apart() {
  local name rows=(--filter '^dh/')
  for name in a b; do xtr params -q --allow-weak --p-bits 170 --q-bits 160 --seed $name -o $name; done
  name=$(bench --list -g a)
  [[ $name =~ ^dh/custom-[0-9a-f]{8}$ ]] || fail "it is named $name"
  same "$(bench --list -g b a | tail -1)" "$name"
  bench -g a --format counts -o counts
  holds "$(bench -g b a --baseline counts)" '1 compared, 0 worse, 1 new'
  refuses 3 'shares no row' bench -g b --baseline counts
}

test_times_are_judged_by_the_best_cpu_time() {
  taking() {
    jq -n '{benchmarks: $ARGS.positional | map({name: "dh/xtr-170", multiplications: 1e6,
      real_time: .[0], cpu_time: .[1], time_unit: "us"})}' --jsonargs "$@"
  }
  taking '[100, 100]' '[200, 200]' '[200, 200]' >old
  holds "$(saved old <(taking '[900, 500]' '[900, 500]' '[999, 109]') --max-slowdown 10)" '0 worse'
  ends 1 '1 worse' saved old <(taking '[50, 111]') --max-slowdown 10
  holds "$out" '100.0 us -> 111.0 us (+11.0%)  REGRESSION: it is slower'
  holds "$(saved old <(taking '[500, 500]'))" '0 worse'
  holds "$(bench --baseline <(jq '.benchmarks[].time_unit = "s"' old) --max-slowdown 0)" '0 worse'
  ends 1 '1 worse' bench --baseline <(taking '[1, 1]') --max-slowdown 50
  holds "$out" 'it is slower'
}

# The search pauses before each turn, and with --seconds 0 it has just two.
test_only_baselines_and_suspects_are_measured_again() {
  pauses() {
    ASAN_OPTIONS=detect_leaks=0 strace -o trace -e trace=clock_nanosleep \
      xtr bench "${rows[@]}" --seconds 0 "$@" >report 2>&1 || true
    grep -c clock_nanosleep trace || true
  }
  same "$(pauses --format json --repetitions 2)" 0
  same "$(pauses --format json)" 2
  mv report old
  same "$(pauses --baseline old --max-slowdown 1e9)" 0
  same "$(pauses --baseline <(jq '.benchmarks[0].cpu_time = 1' old) --max-slowdown 1e3)" 2
}

test_two_saved_reports_are_compared() {
  bench --format counts --label before -o old
  bench --format json --label after | jq '.benchmarks[1].multiplications += 1' >new
  same "$(jq -r .context.label new)" after
  ends 1 '1 worse' saved old new --format markdown
  # shellcheck disable=SC2016 # These are Markdown's backticks.
  holds "$out" $'**3 compared, 1 worse**\n\nBefore: `before`\n\nNow: `after`\n'
  holds "${out%%<details>*}" sign/xtr-170
  holds "${out##*<details>}" dh/xtr-170
  ends 1 '1 worse' saved old new --format csv
  same "$(column verdict <<<"$out" | xargs)" 'REGRESSION: the count rose for multiplications'
  refuses 3 'old: it has no times' saved new old --max-slowdown 5
  refuses 2 'prints a comparison' saved old new --format json
  refuses 2 'needs --baseline' xtr bench --report new
  refuses 2 'exclude each other' saved old new --items 5
}

# shellcheck disable=SC2016 # These are Markdown's backticks.
test_outside_text_stays_text() {
  local text=$'=a,"b" | `c` <i>@d\n\e[1m' shown='=a,"b" | `c` <i>@d\x0a\x1b[1m'
  local span='`=a,"b" \x7c \x60c\x60 <i>@d\x0a\x1b[1m`'
  holds "$(bench --label "$text")" "$shown"
  holds "$(bench --label "$text" --format markdown)" "Label: $span"
  same "$(bench --label "$text" --format csv | column label | uniq)" "'$shown"
  same "$(bench --label "$text" --format json | jq -r .context.label)" "$text"
  bench --label "$text" --format counts -o new
  lacks "$(cat new)" $'\e'
  jq --arg name "$text" '. + [.[0] | .name = $name]' new >old
  ends 1 missing saved old new
  holds "$(grep MISSING <<<"$out")" "$shown"
  ends 1 missing saved old new --format markdown
  holds "$out" "| $span | "
  holds "$out" "Before: $span"
  ends 1 missing saved old new --format csv
  same "$(column name <<<"$out" | tail -1)" "'$shown"
  same "$(column label_before <<<"$out" | uniq)" "'$shown"
  refuses 2 UTF-8 bench --label $'\xff'
  refuses 2 '256 bytes' bench --label "$(printf %257s x)"
  refuses 3 '256 bytes' saved <(jq '.[0].extra = "x" * 257' new) new
}

# These were written by the first release, and are never to be made again or changed.
test_baselines_from_version_1_work() {
  local v1=$tests/compat/bench-v1 group=$tests/compat/v1/xtr-custom/group.json
  local rows=(-g xtr-170 sect283k1 --filter '^(dh|sign)/|^batch-sign/xtr|/ladder$')
  bench --format json --repetitions 1 -o new
  holds "$(saved "$v1/counts.json" new)" '7 compared, 0 worse; squarings and inversions only where'
  holds "$(saved "$v1/times.json" new --max-slowdown 1e6)" '7 compared, 0 worse'
  ends 1 '1 worse' saved <(jq '.[0].value /= 2' "$v1/counts.json") new
  holds "$(xtr bench -g xtr-170 --filter ^dh/ --baseline "$v1/custom.json")" '1 compared, 0 worse'
  refuses 3 'which custom group' xtr bench -g xtr-170 "$group" --filter ^dh/ --baseline "$v1/custom.json"
  sed "s,dh/custom,$(xtr bench --list -g "$group" --filter ^dh/)," "$v1/custom.json" >renamed
  holds "$(xtr bench -g xtr-170 "$group" --filter ^dh/ --baseline renamed)" '2 compared, 0 worse'
}

test_nothing_passes_in_silence() {
  local row='{"name": "dh/xtr-170", "unit": "multiplications", "value": 1}'
  refuses 2 'matches no row' xtr bench --filter nothing
  refuses 2 'not a regular expression' xtr bench --filter '('
  refuses 2 'exclude each other' bench --list --baseline - <<<"[$row]"
  refuses 3 'cut short' bench --baseline - <<<"[$row"
  refuses 3 'shares no row' bench --baseline - <<<'[]'
  refuses 3 'not a number' bench --baseline - <<<"[${row/1\}/-1\}}]"
  refuses 3 'disagrees' bench --baseline - <<<"[$row, ${row/1\}/2\}}]"
  refuses 3 'unit' bench --baseline - <<<"[${row/multiplications/ns}]"
  refuses 3 'no times' bench --baseline - --max-slowdown 5 <<<"[$row]"
  refuses 3 'time_unit' bench --baseline <(bench --format json | jq '.benchmarks[0].time_unit = "h"')
}

test_a_saved_report_has_every_count_of_its_baseline() {
  xtr bench -g xtr-170 --filter '^sign/' --format json --repetitions 1 -o whole.json
  jq 'del(.benchmarks[].inversions)' whole.json >part.json
  refuses 3 'no inversions' xtr bench --baseline whole.json --report part.json
}

test_the_chart_of_peers_draws_a_row_whose_name_holds_a_bar() {
  printf '%s\n' head rule '| ours | 1.0 | a \| b | 2.0 | 2.00 |' | "$tests/tools/chart.py" >chart.svg
  holds "$(cat chart.svg)" '>ours against a | b<'
  same "$(tail -n 1 chart.svg)" '</svg>'
}

run_tests "$@"
