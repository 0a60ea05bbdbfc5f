#!/usr/bin/env bash
# Draws the papers' figures as SVG, from what xtr counts and times here. It needs gnuplot and jq.
# Usage: figures.sh FOLDER [FIGURE...]
set -euo pipefail
export LC_ALL=C

all=(group-size memory batch-size batch-time precomputed strength low-weight)
figures=("${@:2}")
((${#figures[@]} > 0)) || figures=("${all[@]}")
for figure in "${figures[@]}"; do
  [[ -d ${1:-} && " ${all[*]} " == *" $figure "* ]] && continue
  echo "Usage: figures.sh FOLDER [FIGURE...], of: ${all[*]}" >&2
  exit 2
done

folder=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
processor=$(awk -F': ' '/^model name/ { print $2; exit }' /proc/cpuinfo)

# plot HEIGHT: runs the commands on standard input, among the data files. The colours stay apart
# for colour-blind readers.
plot() {
  (
    cd "$work"
    gnuplot -e "
      set terminal svg size 760,$1 dynamic noenhanced font 'sans-serif,13' background 'white';
      set border 3; set tics nomirror; set grid ytics linetype 1 linecolor '#e4e4e4';
      set linetype 1 linecolor '#0072b2' linewidth 2 pointtype 7 pointsize 0.5;
      set linetype 2 linecolor '#d55e00' linewidth 2 pointtype 5 pointsize 0.5;
      set linetype 3 linecolor '#009e73' linewidth 2 pointtype 9 pointsize 0.6;
      set linetype 4 linecolor '#cc79a7' linewidth 2 pointtype 13 pointsize 0.7;
      set linetype 5 linecolor '#555555' linewidth 2 pointtype 11 pointsize 0.7" /dev/stdin
  ) | tr -d '\t' | grep . >"$folder/$figure.svg"
}

modulus() { printf "0x%0$(($1 / 4 - 1))d1" 0 | sed 's/0/f/2g'; }

# batch BITS N OPTION...: the multiplications and the CPU milliseconds for N exponents as long as
# the modulus. Large powers of 3 look random, and are the same on every machine.
batch() {
  local bits=$1 n=$2 TIMEFORMAT='%3U %3S'
  [[ -f $work/$bits ]] ||
    seq 100000 1009 200000 | xtr exp --modulus "$(modulus "$bits")" --base 3 | sed 's/^/0x/' >"$work/$bits"
  head -n "$n" "$work/$bits" >"$work/exponents"
  set -- --modulus "$(modulus "$bits")" --base 3 --stats "${@:3}"
  { time xtr exp "$@" <"$work/exponents" >/dev/null; } 2>&1 |
    jq -rs '"\(.[0].phases.exponentiate.multiplications) \((.[1] + .[2]) * 1000)"'
}

# Seo, Table 3.2.
draw_group-size() {
  local method m
  for method in intersection chung kway-var; do
    for m in {2..10}; do
      echo "$m $(batch 2048 $((2 * m)) --method $method --group-size "$m")"
    done >"$work/$method"
  done
  plot 360 <<'END'
set title 'Cost against group size: l = size(p) = 2048, less the shared squarings'
set xlabel 'Exponents in a group, m'; set ylabel 'Multiplications an exponent'
set yrange [0:]; set key top center
plot for [method in 'kway-var chung intersection'] method using 1:(($2 - 2048) / (2 * $1)) \
  with linespoints title method
END
}

# Seo, Figure 4.1: the memory of k groups, each of the method's best size.
draw_memory() {
  local choice method m k residues
  for choice in intersection/7 chung/8 kway-var/7; do
    method=${choice%/*} m=${choice#*/}
    for ((k = 1; (residues = k * (m + 2 ** m - 1)) <= 1650; k++)); do
      echo "$residues $((k * m)) $(batch 2048 $((k * m)) --method "$method" --group-size "$m" \
        --memory $((residues * 256)))"
    done >"$work/$method"
  done
  plot 360 <<'END'
set title 'Cost against memory: l = size(p) = 2048 (Seo, Figure 4.1)'
set xlabel 'Memory, in units of size(p)'; set ylabel 'Multiplications an exponent'
set yrange [0:]; set xrange [0:1700]
plot for [method in 'kway-var chung intersection'] method using 1:($3 / $2) with linespoints title method
END
}

# sweep NAME BITS OPTION...: a batch of each size.
sweep() {
  local n
  for n in {10..60}; do echo "$n $(batch "$2" "$n" "${@:3}")"; done >"$work/$1"
}

# The group sizes of Seo's Table 4.1, as METHOD/BITS/M.
best_sizes=(chung/1024/7 kway-var/1024/7 chung/2048/8 kway-var/2048/7 chung/4096/9 kway-var/4096/8)

# for_each_size TITLE Y-LABEL HOW: a panel for each size of p.
for_each_size() {
  plot 340 <<END
set multiplot layout 1,3 title "$1"
set yrange [0:]; set xrange [10:60]; set xtics 10; set key top left reverse Left samplen 1
set xlabel 'Exponents, n'; set ylabel '$2'
do for [bits in '1024 2048 4096'] {
  set title 'l = size(p) = '.bits
  plot for [method in 'kway-var chung'] method.'-'.bits $3 title method
  unset key; unset ylabel
}
unset multiplot
END
}

# Seo, Figure 4.2.
draw_batch-size() {
  local choice method bits m
  for choice in "${best_sizes[@]}"; do
    IFS=/ read -r method bits m <<<"$choice"
    sweep "$method-$bits" "$bits" --method "$method" --group-size "$m"
  done
  for_each_size 'Cost against batch size (Seo, Figure 4.2)' Multiplications 'with lines'
}

# Seo, Figure 4.3. The methods take turns, and each point is the least of its times.
draw_batch-time() {
  local choice method bits m n
  for n in {,,,,,,}{10..60..10}; do
    for choice in "${best_sizes[@]}"; do
      IFS=/ read -r method bits m <<<"$choice"
      echo "$n $(batch "$bits" "$n" --method "$method" --group-size "$m")" >>"$work/$method-$bits.all"
    done
  done
  for choice in "$work"/*.all; do sort -k1,1n -k3,3n "$choice" | awk '!seen[$1]++' >"${choice%.all}"; done
  for_each_size "Time against batch size (Seo, Figure 4.3)\nPortable code on $processor" \
    'CPU time, ms' 'using 1:3 with linespoints'
}

# Seo, Figure 5.2.
draw_precomputed() {
  sweep kway-var 2048 --method kway-var --group-size 7 --precompute
  sweep chung 2048 --method chung --group-size 8 --precompute
  sweep plain 2048 --method kway-var --group-size 7
  plot 360 <<'END'
set title 'Cost with stored squares: l = size(p) = 2048 (Seo, Figure 5.2)'
set xlabel 'Exponents, n'; set ylabel 'Multiplications'
set yrange [0:]; set key top left reverse Left
plot for [method in 'kway-var chung'] method with lines title method.' --precompute', \
  'plain' with lines title 'kway-var'
END
}

# One power of a fresh base in constant time, in each group that has an estimate of its strength.
draw_strength() {
  local family
  xtr groups --json >"$work/groups"
  xtr bench --allow-weak --format json --repetitions 60 --seconds 0.002 \
    --filter '^exp/(xtr-[0-9]+|sect...r.|modp-[0-9]+|luc-512|curve25519)/(ladder|window)$' >"$work/bench"
  for family in xtr ecc2 modp luc montgomery; do
    jq -r --arg family $family --slurpfile bench "$work/bench" '
      map(select(.family == $family)) | sort_by(.security_bits)[] | . as $group
      | [$bench[0].benchmarks[] | select(.name | startswith("exp/\($group.name)/"))]
      | map(select(.run_type == "iteration")) | select(length > 0) | min_by(.cpu_time)
      | "\($group.security_bits) \(.multiplications) \(.cpu_time / 1000)"' "$work/groups" >"$work/$family"
  done
  plot 420 <<END
set multiplot layout 1,2 title "One constant-time power against strength\\n$processor; $(xtr --version | grep 'CPU paths')"
set xlabel 'Estimated strength, bits'; set xrange [50:300]; set xtics 50; set logscale y
set key bottom right samplen 2 box width 1
set ylabel "Multiplications in the family's field"; set yrange [100:5000]
set ytics (100, 200, 500, 1000, 2000, 5000)
plot for [family in 'xtr ecc2 modp luc montgomery'] family using 1:2 with linespoints title family
set ylabel 'CPU time, microseconds'; set autoscale y; set ytics autofreq; unset key
plot for [family in 'xtr ecc2 modp luc montgomery'] family using 1:3 with linespoints
unset multiplot
END
}

# multipliers WEIGHT: twenty of 153 bits, with the top one set and the others drawn without repeats.
multipliers() {
  awk -v weight="$1" 'BEGIN {
    for (state = weight; count++ < 20;) {
      left = weight - 1; digits = ""
      for (bits = 152; bits > 0; bits--) {
        state = state * 16807 % 2147483647
        bit = state % bits < left; left -= bit; digit = digit % 8 * 2 + bit
        if (bits % 4 == 1) digits = digits sprintf("%x", digit)
      }
      print "0x1" digits
    }
  }'
}

# Schroeppel et al., 3.3. Each doubling and each addition takes one inversion.
draw_low-weight() {
  local method weight
  for method in affine naf; do
    for weight in 1 10 20 30 43 55 66 77 90 100; do
      multipliers $weight | xtr exp -g schroeppel-155 --method $method --stats 2>&1 >/dev/null |
        jq -r "\"$weight \\(.phases.exponentiate.inversions / .items)\""
    done >"$work/$method"
  done
  plot 360 <<'END'
set title 'Low-weight multipliers of 153 bits, on schroeppel-155 (Schroeppel et al., 3.3)'
set xlabel 'Bits set in the multiplier'; set ylabel 'Doublings and additions'
set key top left reverse Left; set yrange [140:260]
plot 'affine' with linespoints title 'affine: double and add', \
  'naf' with linespoints title 'naf: with subtractions too', \
  'affine' using 1:($1 == 43 || $1 == 77 ? $2 : NaN):(sprintf('weight %d: %.0f steps', $1, $2)) \
    with labels right offset -0.5,0.7 notitle
END
}

for figure in "${figures[@]}"; do "draw_$figure"; done
