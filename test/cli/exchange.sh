#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

ec_key() { openssl genpkey -algorithm EC -pkeyopt "ec_paramgen_curve:$1" "${@:2}"; }

# theirs.pem is OpenSSL's key. Ours is made in its group, and each side gets the other's public key.
agree_with_openssl() {
  openssl pkey -in theirs.pem -pubout | xtr import --force -o theirs.pub
  xtr keygen -q --force --allow-weak -g theirs.pub -o ours.key
  xtr export --force -o ours.pem ours.pub
  xtr import --force -o theirs.key theirs.pem
  local z
  z=$(openssl pkeyutl -derive -inkey theirs.pem -peerkey ours.pem "$@" | hex)
  same "$(xtr dh --raw --allow-weak -k ours.key -p theirs.pub)" "$z"
  same "$(xtr dh --raw --allow-weak -k theirs.key -p ours.pub)" "$z"
  same "$(openssl pkeyutl -derive -inkey <(xtr export ours.key) \
    -peerkey <(openssl pkey -in theirs.pem -pubout) "$@" | hex)" "$z"
}

test_openssl_curves() {
  local curve
  for curve in sect{163,233,283,409,571}k1 sect163r2 sect{233,283,409,571}r1; do
    ec_key "$curve" -out theirs.pem
    agree_with_openssl
  done
}

test_a_curve_that_openssl_has_no_name_for() {
  if xtr export -g oakley-3 -o curve.pem 2>error; then
    openssl genpkey -paramfile curve.pem -out theirs.pem
    agree_with_openssl
  else
    holds "$(cat error)" 'this libcrypto takes only its own curves'
  fi
}

test_openssl_fields() {
  openssl genpkey -algorithm DHX -pkeyopt group:dh_2048_256 -out theirs.pem
  agree_with_openssl -pkeyopt pad:1
  same "$(xtr export -g modp-2048 | xtr import | xtr inspect --json | jq -r .group)" modp-2048
  openssl genpkey -paramfile <(xtr export --dsa -g modp-2048) -out dsa.pem
  same "$(xtr import dsa.pem | xtr export --dsa)" "$(cat dsa.pem)"
}

test_every_form_of_a_key_imports_alike() {
  local expected
  openssl ecparam -genkey -name sect233k1 -out key.pem
  expected=$(xtr import key.pem)
  same "$(as_windows <key.pem | xtr import)" "$expected"
  same "$(cat key.pem <(openssl req -x509 -subj /CN=a -key key.pem -pubkey) | xtr import)" "$expected"
  refuses 3 'several keys' xtr import <(cat key.pem && ec_key sect233k1)
  same "$(openssl pkey -in key.pem -outform DER | xtr import)" "$expected"
  same "$(openssl pkey -in key.pem -ec_param_enc explicit -ec_conv_form compressed | xtr import)" "$expected"
  same "$(jq -r '"0x" + .secret | ascii_upcase' <<<"$expected" | as_windows |
    xtr import -g sect233k1 --secret-file -)" "$expected"
  same "$(xtr import -g sect233k1 --public "$(jq -r .public <<<"$expected")")" "$(xtr pubkey <<<"$expected")"
}

test_a_custom_curve_goes_to_openssl_and_back() {
  export XTR_ALLOW_WEAK=1
  xtr params --family ecc2 --degree 163 --seed curve-3 -o curve.json
  xtr export curve.json >curve.pem
  openssl pkeyparam -in curve.pem -check -noout >/dev/null
  same "$(xtr import curve.pem | jq .group)" "$(jq .group curve.json)"
  xtr keygen -q -g curve.json -o ours.key
  openssl genpkey -paramfile curve.pem -out theirs.pem
  xtr import theirs.pem | xtr pubkey >theirs.pub
  same "$(xtr dh --raw -k ours.key -p theirs.pub)" \
    "$(openssl pkeyutl -derive -inkey theirs.pem -peerkey <(xtr export ours.pub) | hex)"
  refuses 3 sect163r1 xtr import <(ec_key sect163r1)
}

test_a_protected_key_stays_protected() {
  echo secret >right
  echo other >wrong
  ec_key sect283k1 -aes256 -pass file:right -out key.pem
  refuses 1 'wrong passphrase' xtr import --passphrase-file wrong key.pem
  xtr import --passphrase-file right -o a.key key.pem
  refuses 2 'in the clear' xtr export --passphrase-file right a.key
  same "$(xtr export --force --passphrase-file right a.key)" "$(openssl pkey -in key.pem -passin file:right)"
}

der() { openssl asn1parse -noout -out "$1" -genconf <(printf '%s\n' 'asn1=SEQUENCE:s' '[s]' "${@:2}"); }

test_other_files_are_refused_by_name() {
  known_keys xtr-672
  refuses 3 RSA xtr import <(openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:1024)
  refuses 3 P-256 xtr import <(ec_key P-256)
  refuses 3 sect239k1 xtr import <(ec_key sect239k1)
  refuses 3 generator xtr import <(openssl ecparam -name Oakley-EC2N-3 -param_enc explicit)
  der plain.der p=INT:1019 g=INT:4
  refuses 3 'the order q' xtr import <(openssl dhparam -inform DER -in plain.der)
  der unreduced.der p=INT:1019 q=INT:509 g=INT:1023
  refuses 3 'a value is not reduced' xtr import unreduced.der
  der large.der v=INT:0 p=INT:1019 q=INT:509 g=INT:4 y=INT:16 x=INT:65536
  refuses 3 'out of range' xtr import large.der
  refuses 3 'empty' xtr import
  refuses 3 'this is JSON' xtr import alice.pub
  refuses 3 'not a key or parameters' xtr import <<<text
  refuses 3 'none for keys' xtr export alice.pub
  refuses 3 'm > 1' xtr export -g oef36-30
}

agree_with_cryptopp() {
  local public z
  xtr keygen -q --force -g "$1" -o ours.key
  xtr export -g ours.pub -o group.der
  read -r public z < <(cryptopp_agree group.der "$(jq -r .public ours.pub)")
  same "$(xtr import -g ours.pub --public "$public" | xtr dh --raw -k ours.key -p -)" "$z"
}

test_cryptopp() {
  local file group
  export XTR_ALLOW_WEAK=1
  for group in xtr-170 xtr-512 xtr-672 xtr-1024 oef6-174; do agree_with_cryptopp $group; done
  for file in /usr/share/crypto++/TestData/xtrdh{171,342}.dat; do
    xtr import -o group.json "$file"
    agree_with_cryptopp group.json
    same "$(hex <group.der)" "$(tr -d ' \r\n' <"$file" | tr A-F a-f)"
    xtr import group.der | cmp - group.json
    same "$(echo text | xtr encrypt -r ours.pub | xtr decrypt -k ours.key)" text
    seq 20 | xtr batch-sign -k ours.key --lines --method table -o sigs
    seq 20 | xtr batch-verify -q -p ours.pub --lines -s sigs
    same "$(xtr exp -g group.json --method frobenius 123456789)" "$(xtr exp -g group.json 123456789)"
  done
}

run_tests "$@"
