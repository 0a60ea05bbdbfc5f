# shellcheck shell=bash
# Scenarios through the real program, which is on PATH. Each function test_NAME runs in an empty
# folder of its own, and must write nothing to standard error that it does not expect.
set -euo pipefail
export LC_ALL=C
unset XTR_ALLOW_WEAK XTR_CPU

tests=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
  echo "FAILED at line ${BASH_LINENO[-4]}: $*" >&2
  exit 1
}

same() { [[ $1 == "$2" ]] || fail "'$1' is not '$2'"; }
differ() { [[ $1 != "$2" ]] || fail "both are '$1'"; }
holds() { [[ $1 == *"$2"* ]] || fail "'$1' does not hold '$2'"; }
lacks() { [[ $1 != *"$2"* ]] || fail "'$1' holds '$2'"; }

# ends CODE TEXT COMMAND...: it exits with CODE, and says TEXT on standard error. What it printed
# is left in $out and $err.
ends() {
  local code=$1 text=$2 got=0
  shift 2
  "$@" >../out 2>../err || got=$?
  out=$(tr -d '\0' <../out) err=$(<../err)
  [[ $got == "$code" ]] || fail "exit $got, not $code, from $*: $err"
  holds "$err" "$text"
}

snapshot() { find . -type f -exec cksum {} + | sort; }

# The same, and it prints nothing and changes no file.
refuses() {
  local before
  before=$(snapshot)
  ends "$@"
  same "$out" ""
  same "$(snapshot)" "$before"
}

# Writes alice.key, alice.pub, bob.key and bob.pub, from the vectors of a group.
known_keys() {
  local owner
  for owner in alice bob; do
    known "$1" ".$owner" >$owner.key
    xtr pubkey $owner.key >$owner.pub
  done
}
known() { jq -r --arg group "$1" ".[\$group] | $2" "$tests/vectors/schemes.json"; }

# Makes `tree`, with all that a manifest tells apart. test/compat/folders signs it: never change it.
sample_tree() {
  mkdir -p tree/{bin,empty}
  echo program >tree/bin/tool
  chmod u+x tree/bin/tool
  echo 'after bin/tool, though . is less than /' >tree/bin.txt
  echo Latin-1 >tree/$'caf\xe9'
  : >tree/$'na\xc3\xafve'
  seq 20000 >tree/$'two\nlines "100%" \\'
  ln -s bin/tool tree/latest
  ln -s $'../no\xffwhere' tree/dangling
}

hex() { od -An -v -tx1 | tr -d ' \n'; }
mode() { stat -c %a "$1"; }

# Root may do anything to any file, unless it gives that up. It is then in the group 4242 too.
as_a_user() {
  if ((EUID == 0)); then
    setpriv --groups=4242 --bounding-set=-dac_override,-dac_read_search,-chown,-fowner "$@"
  else
    "$@"
  fi
}

# Ends a test that cannot be set up here.
skip() {
  echo "# skipped ${FUNCNAME[1]}: $1"
  exit 0
}

# As some editors save a file: a byte-order mark, CRLF, and no final newline.
as_windows() { printf '\xef\xbb\xbf%s' "$(sed 's/$/\r/')" | sed '$s/\r$//'; }

# capped KIB SECONDS COMMAND...: with limits on memory and processor time, unless a sanitizer or
# an emulator needs more.
capped() {
  (
    [[ -n ${XTR_TEST_UNCAPPED:-} ]] || ulimit -v "$1" -t "$2"
    "${@:3}"
  )
}

# Runs the tests whose names hold the argument, or all of them.
run_tests() {
  local name names status failed=0
  names=$(compgen -A function test_ | grep -e "${1:-}") || {
    echo "no test's name holds '${1:-}'" >&2
    return 1
  }
  scratch=$(mktemp -d)
  trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
  for name in $names; do
    mkdir -p "$scratch/$name/work"
    set +e
    (
      set -eE
      trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
      cd "$scratch/$name/work"
      "$name"
    ) </dev/null 2>"$scratch/$name/surprise"
    status=$?
    set -e
    if [[ $status == 0 && ! -s $scratch/$name/surprise ]]; then
      echo "ok $name"
    else
      echo "not ok $name"
      cat "$scratch/$name/surprise"
      failed=1
    fi
  done
  return $failed
}
