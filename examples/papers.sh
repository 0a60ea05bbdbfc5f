#!/bin/sh
# Prints the cost of each exponentiation as its paper gives it, beside the mean that xtr counts.
# Usage: papers.sh [SAMPLES]
set -eu

samples=${1:-300}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Traces look random, and are the same on every machine, so they serve as exponents.
numbers() {
  jq -n "range($1; $1 + $samples)" | xtr exp -g xtr-170 | sed 's/^/0x/'
}
numbers 1 >"$work/singles"
numbers 1000000 | paste -d : "$work/singles" - >"$work/pairs"

# row GROUP METHOD INPUT SOURCE FIGURE: the figure is for each bit of q.
row() {
  group=$1 method=$2 input=$3 source=$4 figure=$5
  if [ "$input" = pairs ]; then set -- --second 12345; else set --; fi
  : >"$work/stats"
  xtr exp -g "$group" --method "$method" --stats-file "$work/stats" "$@" <"$work/$input" >/dev/null
  bits=$(xtr groups --json | jq --arg name "$group" '.[] | select(.name == $name) | .q_bits')
  ours=$(jq -r --argjson bits "$bits" '
    (.items * $bits) as $total | .phases.exponentiate
    | [.multiplications, (.squarings | select(. > 0)), (.products | select(. > 0))]
    | map(. / $total * 100 | round | "\(. / 100 | floor).\(. % 100 + 100 | tostring | .[1:])")
    | join(", ")' "$work/stats")
  line "$group" "$method" "$source" "$figure" "$ours"
}

line() {
  printf '%-11s %-16s %-22s %-11s %s\n' "$@"
}

echo "XTR: multiplications in GF(p), and integer products, for each bit of q"
line group method source paper ours
row xtr-672 ladder singles "Stam-Lenstra 2.4" "7, 8"
row xtr-672 fibonacci singles "Stam-Lenstra 5.1" 5.2
row xtr-672 split singles "Stam-Lenstra 4.2" 3
row xtr-672 frobenius singles "Stam-Lenstra 4.4" 3
row xtr-672 full-field singles "Lenstra-Verheul 2.12" 23.4
row xtr-672 euclid pairs "Stam-Lenstra 3.1" 6
row xtr-672 euclid-basic pairs "Stam-Lenstra 3.1" 6.4
row xtr-672 euclid-extended pairs "Stam-Lenstra A" 5.9
row xtr-672 two-ladders pairs "Stam-Lenstra 2.5" 14
row xtr-672 matrix pairs "Lenstra-Verheul 2.48" "14, 16"

echo
echo "LUC and Montgomery's curve: multiplications, and squarings, for each bit of q"
line group method source paper ours
row luc-512 ladder singles - -
row luc-512 fibonacci singles "Stam-Lenstra 7.4" "1.47, 0.17"
row luc-512 split singles "Stam-Lenstra 7.3" "0.75, 0.17"
row luc-512 euclid pairs "Stam-Lenstra 7.2" "1.49, 0.33"
row curve25519 ladder singles - -
row curve25519 fibonacci singles "Stam-Lenstra 7.8" "6.4, 3.3"
row curve25519 split singles "Stam-Lenstra 7.7" "3.5, 1.8"
row curve25519 euclid pairs "Stam-Lenstra 7.6" "7, 3.7"
