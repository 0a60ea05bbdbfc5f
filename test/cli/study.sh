#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

test_a_seed_gives_one_curve_which_serves_every_command() {
  local search=(xtr params --family ecc2 --degree 163 --seed curve-3)
  refuses 2 'is weak' "${search[@]}"
  export XTR_ALLOW_WEAK=1
  "${search[@]}" --threads 1 -o curve.json
  same "$("${search[@]}" --threads 5)" "$(<curve.json)"
  same "$(jq -r '.group | .b, .q' curve.json)" $'25945fc451ae81014257d5062a376912878680817\n1ffffffffffffffffffff5ae80f4138cc9dcf691f' # From PARI's ellcard.
  holds "$(xtr inspect curve.json)" 'confirmed to give b, q and g'
  refuses 3 'its seed' xtr inspect <(jq --arg g "$(xtr exp -g curve.json 2)" '.group.g = $g' curve.json)
  refuses 3 Hasse xtr exp -g <(jq '.group.cofactor = 2' curve.json) 1

  xtr keygen -q -g curve.json -o alice.key
  xtr keygen -q -g alice.pub -o bob.key
  holds "$(xtr inspect alice.pub)" 'at most'
  same "$(xtr dh -k alice.key -p bob.pub)" "$(xtr dh -k bob.key -p alice.pub)"
  same "$(echo hello | xtr encrypt -r bob.pub | xtr decrypt -k bob.key)" hello
  xtr sign -k alice.key -o curve.json.sig curve.json
  xtr verify -q -p alice.pub curve.json >/dev/null
  seq 300 >lines
  xtr batch-sign -q -k alice.key --lines lines -o sigs
  xtr batch-verify -q -p alice.pub --lines lines -s sigs >/dev/null
  xtr bench -g curve.json --format counts --filter "/(ladder|naf|interleaved)\$" >/dev/null
}

test_options_that_do_not_suit_the_family_are_named() {
  refuses 2 '155, 163, 185, 233, 283, 409, 571' xtr params --family ecc2 --degree 239
  refuses 2 --degree xtr params --family ecc2
  refuses 2 'exclude each other' xtr params --family ecc2 --degree 163 --nice --seed a
  refuses 2 '--q-bits is not for the ecc2' xtr params --family ecc2 --degree 163 --q-bits 160
  refuses 2 '--degree is not for the xtr' xtr params --degree 163
  refuses 2 'not for the modp' xtr params --family modp --p 23 --q 11
  refuses 2 'needs --m or --q' xtr params --p 23 --q-bits 4
  refuses 2 --q-bits xtr params --p-bits 672
}

test_a_named_group_shows_its_numbers() {
  local group
  for group in xtr-672 oef36-30b sect283k1 modp-2048 curve25519; do
    xtr groups $group -o "$group.json"
    same "$(jq -S .group "$group.json")" "$(jq -S ".[\"$group\"]" "$tests/vectors/groups.json")"
    same "$(xtr inspect --json "$group.json" | jq -r .group)" $group
  done
  refuses 2 'no group is named' xtr groups xtr-671
  holds "$err" xtr-672
}

test_given_primes_make_a_group_or_say_why_not() {
  local p q
  read -r p q < <(xtr groups xtr-672 | jq -r '.group | "0x\(.p) 0x\(.q)"')
  same "$(xtr params --p "$p" --q "$q" --seed xtr-672 | jq .group)" "$(xtr groups xtr-672 | jq .group)"
  refuses 2 'is weak' xtr params --p 29 --q 271
  export XTR_ALLOW_WEAK=1
  xtr params --p 5 --q 7 >/dev/null
  xtr params --p 29 --q 271 -o tiny.json
  holds "$(xtr inspect tiny.json)" 'confirmed to give g'
  same "$(xtr exp -g tiny.json 0)" 1a1a
  refuses 2 'q does not divide p^2 - p + 1' xtr params --p 29 --q 269
  refuses 2 'p is not 2 mod 3' xtr params --p 7 --q 43
  refuses 2 'p is not prime' xtr params --p 35 --q 397
  refuses 2 'q is not prime' xtr params --p 29 --q 813
  refuses 2 'q is not above 3' xtr params --p 29 --q 3
  refuses 2 'not a number' xtr params --p 29 --q x
}

test_a_public_key_is_a_second_base() {
  local group k
  for group in sect283k1 modp-2048 xtr-672; do
    known_keys $group
    k=0x$(jq -r .secret alice.key)
    same "$(xtr exp --second-key alice.pub 3:4 0:1 7:0)" "$(xtr exp -g $group --second "$k" 3:4 0:1 7:0)"
  done
  same "$(xtr exp --second-key "$(xtr pubkey --line alice.pub)" 3:4)" "$(xtr exp --second "$k" 3:4)"
  refuses 3 public_next xtr exp --second-key <(jq 'del(.public_next)' alice.pub) 3:4
  refuses 3 'a pair' xtr exp --second-key alice.pub 3
  refuses 2 --second-key xtr exp --second-key alice.pub -g xtr-170 3:4
}

steps() { xtr exp "$@" --trace - -o /dev/null | jq -r '[.rule, .d // empty, .e, .multiplications] | join(" ")' | paste -sd ,; }

# Worked by hand from the paper's tables.
test_a_trace_follows_the_paper() {
  same "$(steps -g xtr-170 --second 5 12:101)" \
    'step 1 101 12 0,a) v 6 101 4,b) vi 3 101 11,b) iii 49 3 18,a) iii 23 3 25,a) iii 10 3 32,a) i 3 7 35,b) i 3 4 38,b) i 3 1 41,a) i 1 2 44,b) i 1 1 47,step 5 1 0 50,result 1 0 50'
  same "$(steps -g luc-512 --second 5 12:101)" \
    'step 1 101 12 0,rule 9 101 6 1,rule 9 101 3 2,rule 4 49 3 3,rule 4 23 3 4,rule 4 10 3 5,rule 3 7 3 6,rule 3 4 3 7,rule 3 1 3 8,rule 3 2 1 9,rule 3 1 1 10,step 5 1 0 11,result 1 0 11'
  holds "$(steps -g xtr-170 11)" 'bit off 0 1094,bit on 1 1101,bit off 2 1108,bit on 5 1115,result 5 1115'
}

# Each line's rule is the first of its table that fits the line before, and leaves what it should.
test_every_rule_is_named_as_in_its_table() {
  local case
  seq 400 | awk '{ print $1 * 7919 % 5003 + 1 ":" $1 * $1 * 104729 % 1009 + 1; print $1 % 7 + 1 ":" $1 }' >pairs
  for case in xtr-170/euclid/11 xtr-170/euclid-extended/16 luc-512/euclid/9; do
    IFS=/ read -r group method rules <<<"$case"
    xtr exp -g "$group" --method "$method" --second 5 --trace steps <pairs >/dev/null
    same "$(python3 "$tests/cli/chain_rules.py" "$group/$method" <steps)" "$rules"
  done
}

test_a_trace_changes_no_result_and_no_count() {
  local case group method items
  for case in {xtr-170,oef36-30}/{ladder,fibonacci,split,euclid{,-basic,-extended},two-ladders,matrix} \
    xtr-170/frobenius {luc-512,curve25519}/{ladder,fibonacci,split,euclid} \
    {sect163k1,schroeppel-155}/{ladder,two-ladders}; do
    group=${case%/*} method=${case#*/}
    items=(0 1 36 0x123456789abcdef0fedcba987654321)
    [[ $method != @(euclid*|two*|matrix) ]] || items=(--second 5 0:0 0:9 36:24 "${items[3]}:0xfedcba9876543210abcdef")
    rm -f stats
    same "$(xtr exp -g "$group" --method "$method" --stats-file stats --trace steps "${items[@]}")" \
      "$(xtr exp -g "$group" --method "$method" --stats-file stats "${items[@]}")"
    same "$(uniq stats | jq .phases.exponentiate.multiplications)" \
      "$(jq -s 'group_by(.item) | select(length == 4) | map(last.multiplications) | add' steps)"
  done
}

test_a_trace_is_refused_where_it_has_no_place() {
  known_keys xtr-672
  refuses 2 "cannot follow the method 'table'" xtr exp --method table --trace steps 1
  refuses 2 "cannot follow the method 'window'" xtr exp -g modp-1024 --trace steps 1
  refuses 2 'one file' xtr exp --trace steps -o steps 1
  refuses 2 alice.key xtr exp --trace alice.key 1
  refuses 3 'not a number' xtr exp --trace steps -o powers 1 x
  refuses 2 --trace xtr dh -k alice.key -p bob.pub --trace steps
}

run_tests "$@"
