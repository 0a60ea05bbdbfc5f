#!/usr/bin/env bash
# What other programs and people write, and inputs that are made to be costly.
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

repeat() { head -c "$1" /dev/zero | tr '\0' "$2"; }
too_much() { refuses "$1" "$2" capped 1048576 1 xtr "${@:3}"; }
der() { openssl asn1parse -noout -out "$1" -genconf <(printf '%s\n' 'asn1=SEQUENCE:s' '[s]' "${@:2}"); }
legacy() { openssl "$1" -provider legacy -provider default "${@:2}"; }

# Writes key.pem, and the same key as ours.key.
openssl_key() {
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:sect283k1 -out key.pem
  xtr import -o ours.key key.pem
}
imports() { same "$(xtr import "$@" | xtr pubkey)" "$(xtr pubkey ours.key)"; }

test_every_cipher_of_openssl_imports() {
  local file
  openssl_key
  echo right >right
  echo wrong >wrong
  legacy pkcs8 -topk8 -v1 PBE-MD5-DES -in key.pem -passout file:right -out des.sealed
  legacy pkcs8 -topk8 -v1 PBE-SHA1-RC4-128 -in key.pem -passout file:right -outform DER -out rc4.sealed
  legacy ec -des -in key.pem -passout file:right -out traditional.sealed 2>/dev/null
  openssl pkcs8 -topk8 -scrypt -in key.pem -passout file:right -out scrypt.sealed
  for file in *.sealed; do
    imports --passphrase-file right "$file"
    refuses 1 'wrong passphrase' xtr import --passphrase-file wrong "$file"
  done
  for file in {des,rc4,traditional}.sealed; do
    OPENSSL_MODULES=$PWD refuses 3 'a cipher that' xtr import --passphrase-file right "$file"
  done
  refuses 3 'a cipher that' xtr import --passphrase-file right <(sed s/DES-CBC/NEW/ traditional.sealed)
}

test_a_passphrase_file_opens_what_openssl_made_with_it() {
  local text
  openssl_key
  for text in $'one\ntwo\n' $'one\r\n' $'\xef\xbb\xbfone\r\ntwo' "$(repeat 2000 x)"; do
    printf %s "$text" >pass
    openssl pkey -aes256 -in key.pem -passout file:pass -out sealed.pem
    xtr import --force --passphrase-file pass -o new.key sealed.pem
    same "$(xtr export --force --passphrase-file pass new.key)" "$(cat key.pem)"
  done
}

test_pem_imports_whatever_became_of_its_lines() {
  local file
  openssl_key
  echo right >right
  openssl ec -aes256 -in key.pem -passout file:right -out traditional.pem 2>/dev/null
  openssl pkey -in key.pem -pubout -out public.pem
  for file in key.pem traditional.pem public.pem; do
    imports --passphrase-file right <(xargs <$file)
    imports --passphrase-file right <(jq -Rs . $file)
    imports --passphrase-file right <(echo Hello && sed 's/^/  /' $file && echo Bye)
  done
  imports <(tr -d '\n' <key.pem)
  refuses 3 "'PRIVATE KEY' is damaged" xtr import <(sed 3d key.pem)
  refuses 3 "'OPENSSH PRIVATE KEY'" xtr import <(sed '3d; s/PRIVATE/OPENSSH &/' key.pem)
}

test_what_holds_a_key_is_named() {
  local form
  openssl_key
  for form in PEM DER; do
    openssl req -x509 -subj /CN=a -key key.pem -outform $form -out certificate
    refuses 3 'this is a certificate, ' xtr import certificate
    refuses 3 'certificate request' xtr import <(openssl req -new -subj /CN=a -key key.pem -outform $form)
  done
  imports <(openssl x509 -pubkey -noout -in certificate)
  refuses 3 'PKCS#12' xtr import <(openssl pkcs12 -export -nocerts -inkey key.pem -passout pass:a 2>/dev/null)
}

test_no_form_of_a_key_is_replaced() {
  local file
  openssl_key
  openssl pkcs8 -topk8 -in key.pem -passout pass:a -outform DER -out pbes2.k
  openssl pkcs8 -topk8 -v1 PBE-SHA1-3DES -in key.pem -passout pass:a -outform DER -out pkcs12-pbe.k
  legacy pkcs8 -topk8 -v1 PBE-MD5-DES -in key.pem -passout pass:a -outform DER -out pbes1.k
  openssl pkcs12 -export -nocerts -inkey key.pem -passout pass:a -out bundle.k 2>/dev/null
  openssl pkey -in key.pem -outform DER -out plain.k
  openssl pkey -in key.pem -pubout -outform DER -out public.k
  openssl genrsa -out rsa.pem 1024
  openssl rsa -in rsa.pem -outform PVK -pvk-none -out pvk.k 2>/dev/null
  openssl rsa -in rsa.pem -outform MSBLOB -out blob.k 2>/dev/null
  head -c 40 pbes2.k >cut.k
  sed 's/secret/\\u0073ecret/' ours.key >escaped.k
  echo '-----BEGIN PGP PRIVATE KEY BLOCK-----' >pgp.k
  echo '---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----' >ssh2.k
  echo 'PuTTY-User-Key-File-3: ssh-ed25519' >putty.k
  echo 'AGE-SECRET-KEY-1QQQ' >age.k
  echo 'untrusted comment: minisign encrypted secret key' >minisign.k
  for file in *.k; do refuses 2 'key' xtr groups -o "$file"; done
  openssl req -x509 -subj /CN=a -key key.pem -outform DER -out certificate.other
  xtr export -g xtr-672 -o group.other
  echo 'untrusted comment: signature from minisign secret key' >signature.other
  for file in *.other; do xtr groups -o "$file"; done
}

test_armor_in_a_letter() {
  known_keys xtr-672
  { echo 'Dear Bob,' && echo text | xtr encrypt -a -r bob.pub && printf '\n-- \nAlice'; } >letter
  same "$(xtr decrypt -k bob.key letter)" text
  same "$(xtr inspect --json letter | jq -c '[.armored, .size]')" '[true,5]'
  refuses 3 'this is an encrypted file' xtr pubkey letter
}

# q = 2^255 + 95, and p = 180 q 2^1785 + 1.
test_a_sparse_prime_is_weak_and_its_keys_still_work() {
  python3 - >group.json <<'END'
import json
q = 2**255 + 95
p = 180 * q * 2**1785 + 1
numbers = {"family": "modp", "p": f"{p:x}", "q": f"{q:x}", "g": f"{pow(2, (p - 1) // q, p):0512x}"}
print(json.dumps({"type": "xtr-group", "version": 1, "group": numbers}))
END
  same "$(xtr inspect --json group.json | jq -c '[.security_bits, .weak]')" '[null,true]'
  refuses 2 'special form' xtr keygen -g group.json
  xtr keygen -q --allow-weak -g group.json -o a.key
  same "$(echo text | xtr encrypt --allow-weak -r a.pub | xtr decrypt -k a.key)" text
  same "$(echo text | xtr sign --allow-weak -k a.key --recover | xtr verify --allow-weak -p a.pub --recover)" text
}

test_strength_is_a_bound_unless_a_seed_confirms_p() {
  local file
  xtr params --p-bits 512 --q-bits 224 --seed a -o seeded
  jq 'del(.seed)' seeded >unseeded
  jq '.primes = "given"' seeded >given
  xtr keygen -q -g seeded -o a.key
  for file in unseeded given a.pub; do
    holds "$(xtr inspect $file)" $'at most 112 bits\n  no seed here confirms its numbers'
    same "$(xtr inspect --json $file | jq -c '[.security_bits, .at_most]')" '[112,true]'
  done
  holds "$(xtr inspect seeded)" 'strength: 112 bits'
  same "$(xtr keygen | xtr inspect --json - seeded | jq .at_most | xargs)" 'false false'
}

test_seeds_and_numbers_have_limits() {
  xtr params --allow-weak --p-bits 40 --q-bits 20 --seed "$(repeat 131071 s)" -o group
  holds "$(xtr inspect group)" confirmed
  too_much 3 'a seed is 128 KiB' inspect <(jq '.seed += "ss"' group)
  too_much 3 '4096 terms' inspect <(jq -c '.group = {family: "ecc2", polynomial: [range(4097)]}' group)
  same "$(xtr exp "0x$(jq -r '."xtr-672".q' "$tests/vectors/groups.json")$(repeat 4031 0)5")" "$(xtr exp 5)"
  too_much 3 '16384 bits' exp "0x1$(repeat 4096 0)"
  too_much 3 '16384 bits' exp < <(repeat 1000000 9)
  too_much 3 '16384 bits' exp --second "$(repeat 100000 9)" 1:1
  too_much 3 '16384 bits' exp --second 2 < <(printf 1: && repeat 1000000 9)
}

test_imports_have_limits() {
  local n
  n=INT:0x$(repeat 7000 7)
  der dsa.der v=INT:0 a=SEQUENCE:a "x=OCTWRAP,$n" '[a]' o=OID:DSA g=SEQUENCE:g '[g]' "p=$n" q=INT:7 g=INT:2
  too_much 3 '4096 bits' import dsa.der
  der large.der v=INT:1 "x=OCTWRAP,$n" "y=$n" "z=$n"
  too_much 3 '8 KiB' import large.der
}

test_a_baseline_has_limits() {
  baseline() { jq -nc "[(\"dh/xtr-170\", $1) | {name: ., unit: \"multiplications\", value: 1e6}]"; }
  local options=(bench -g xtr-170 --filter dh --baseline)
  holds "$(xtr "${options[@]}" <(baseline '"n" * 128, (range(9998) | tostring)'))" '1 compared'
  too_much 3 '128 bytes' "${options[@]}" <(baseline '"n" * 129')
  too_much 3 '10000 names' "${options[@]}" <(baseline '(range(10000) | tostring)')
}

test_a_filter_is_quick_or_refused() {
  local pattern
  for pattern in '^(dh|x)/' 'd{1}h/(xtr-[0-9]+)?$' '^[^]{(*[:upper:]]{2,2}\/' '^d(h.*)+0'; do
    same "$(xtr bench -g xtr-170 --format counts --filter "$pattern" | jq -r '.[].name')" dh/xtr-170
  done
  too_much 2 'matches no row' bench --filter '(.+)*Z'
  too_much 2 'can be empty' bench --filter '(.*)*Z'
  too_much 2 'can be empty' bench --filter "($(printf '(a?|b?)%.0s' {1..20}))*"
  too_much 2 'back-reference' bench --filter '(.+)(.+)\2\1Z'
  too_much 2 '[0-9]' bench --filter 'xtr-\d'
  too_much 2 '1024 bytes' bench --filter "$(repeat 100000 '(')"
  too_much 2 '1024 bytes' bench --filter '((a{1,200}){200}){200,}'
  too_much 2 '1024 bytes' bench --filter "a$(repeat 40 +)"
  too_much 2 '64 anchors' bench --filter "$(printf '(^|$)%.0s' {1..200})"
  too_much 2 'count in braces' bench --filter 'a{1\,900}'
}

test_threads_make_do_with_little_memory() {
  known_keys xtr-672
  seq 20000 >lines
  capped 40000 600 xtr batch-sign -k alice.key --lines --threads 1024 -o sigs lines
  xtr batch-verify -q -p alice.pub --lines -s sigs lines
}

test_links_in_the_installed_pages_lead_somewhere() {
  local page link
  cmake --install "$XTR_TEST_BUILD" --prefix "$PWD" >/dev/null
  grep -r -o --include '*.md' '\]([^)#:]*[)#]' share/doc >links
  holds "$(cat links)" xtr.hpp
  while IFS=: read -r page link; do
    [[ -e ${page%/*}/${link:2:-1} ]] || fail "$page has the dead link $link"
  done <links
}

run_tests "$@"
