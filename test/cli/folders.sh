#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

signed_tree() {
  known_keys xtr-672
  sample_tree
  xtr sign -k alice.key -o tree.sig tree
}

# differs LINES ARGUMENT...: verify prints just these, joined by commas here.
differs() {
  ends 1 'from what was signed' timeout 60 xtr verify -p alice.pub "${@:2}"
  same "${out//$'\n'/, }" "$1"
}

# after COMMAND LINES: the differences that the command makes in a fresh copy.
after() {
  rm -rf copy
  cp -a tree copy
  (cd copy && eval "$1")
  differs "$2" -s tree.sig copy
}

# A manifest with a good signature over these entries, whatever they are.
forged() {
  printf '%s\n' '{"type":"xtr-manifest","version":1}' "$@" | "$tests/cli/second.py" sign alice.key
}

test_every_difference_is_named() {
  signed_tree
  ends 0 'tree/: good signature by 3bcf6e80aeae86abe60fb766e124584d, for 5 files' \
    xtr verify -p alice.pub tree/
  same "$out" ''
  after 'echo more >>bin/tool' 'bin/tool: changed'
  after 'chmod u-x bin/tool; chmod u+x bin.txt' 'bin/tool: changed, bin.txt: changed'
  after 'mv bin/tool bin/other' 'bin/other: added, bin/tool: missing'
  after 'ln -sfn bin/tool/ latest' 'latest: changed'
  after 'rm latest; cp bin/tool latest' 'latest: changed'
  after 'mv bin.txt ..; ln -s ../bin.txt .' 'bin.txt: changed'
  after 'mv bin ..; ln -s ../bin .' 'bin: changed, bin/tool: missing'
  after 'rm bin.txt; mkdir bin.txt; touch bin.txt/x' 'bin.txt: changed, bin.txt/x: added'
  after 'rmdir empty; mkdir -p new/deep' 'empty: missing, new/deep: added'
  after 'rm -r bin; touch empty/x zz' 'bin/tool: missing, empty/x: added, zz: added'
  after 'rm bin.txt; mkfifo bin.txt pipe' 'bin.txt: changed, pipe: added'
  after 'mv caf? cafe; rm two*' 'cafe: added, caf\xe9: missing, two\x0alines "100%" \\: missing'
}

test_a_second_implementation_agrees() {
  local context
  known_keys modp-2048
  sample_tree
  for context in '' 'release 1.0'; do
    xtr sign -k alice.key --deterministic --context "$context" tree |
      cmp - <("$tests/cli/second.py" list tree | "$tests/cli/second.py" sign alice.key "$context")
    xtr sign -k alice.key --deterministic --context "$context" tree/bin.txt |
      cmp - <("$tests/cli/second.py" detached alice.key "$context" <tree/bin.txt)
  done
}

test_owners_times_and_the_folders_name_do_not_count() {
  signed_tree
  mv tree other
  chmod -R go= other
  chmod g+x other/bin.txt
  touch -d 2001-01-01 other/bin/tool
  ln -s other link
  xtr verify -q -p alice.pub -s tree.sig link
}

test_a_bad_signature_says_nothing_of_the_tree() {
  signed_tree
  touch tree/new
  local edit
  for edit in 3d 's/executable/file/' '2{h;d};3G' '3p' '3s/.*/junk/'; do
    refuses 1 'bad signature' xtr verify -p alice.pub -s <(sed "$edit" tree.sig) tree
  done
  refuses 1 'another key' xtr verify -p bob.pub tree
  refuses 1 context xtr verify -p alice.pub --context other tree
  refuses 3 'cut short' xtr verify -p alice.pub -s <(head -n -1 tree.sig) tree
  refuses 3 'cut short' xtr verify -p alice.pub -s <(head -n 1 tree.sig) tree
  refuses 3 'laid out anew' xtr verify -p alice.pub -s <(jq . tree.sig) tree
  refuses 3 'newer than' xtr verify -p alice.pub -s <(sed '1s/:1/:9/' tree.sig) tree
}

test_no_other_signature_passes_for_a_folders() {
  signed_tree
  head -n -1 tree.sig >body
  tail -n 1 tree.sig >body.sig
  refuses 1 'bad signature' xtr verify -p alice.pub body
  refuses 1 'bad signature' xtr verify -p alice.pub -s <(cat body && xtr sign -k alice.key body) tree
  refuses 3 "a signature, not a folder's manifest" xtr verify -p alice.pub -s body.sig tree
  refuses 3 "this is a folder's manifest" xtr verify -p alice.pub -s tree.sig body
  same "$(xtr inspect --json tree.sig | jq -c '[.type, .entries, .verified]')" '["xtr-manifest",9,false]'
}

test_a_manifest_elsewhere_is_asked_for() {
  signed_tree
  refuses 4 'name it with -s' xtr verify -p alice.pub .
}

test_a_manifest_as_people_save_it() {
  signed_tree
  as_windows <tree.sig | xtr verify -q -p alice.pub -s - tree
  sed 's/.*/ & \t\n/' tree.sig | xtr verify -q -p alice.pub -s - tree
  refuses 3 'CR alone' xtr verify -p alice.pub -s <(tr '\n' '\r' <tree.sig) tree
  refuses 3 UTF-16 xtr verify -p alice.pub -s <(iconv -t UTF-16 tree.sig) tree
}

test_a_signed_entry_must_still_be_well_formed() {
  local folder='{"path":"a","kind":"folder"}'
  known_keys modp-2048
  mkdir -p tree/a
  forged "$folder" | xtr verify -q -p alice.pub -s - tree
  flawed() { refuses 3 "$1" xtr verify -p alice.pub -s <(forged "${@:2}") tree; }
  flawed 'line 2: no file can have' "${folder/\"a\"/\"..\"}"
  flawed 'folder is not listed' "${folder/\"a\"/\"/etc\"}"
  flawed 'folder is not listed' '{"path":"a","kind":"link","target":"/"}' "${folder/\"a\"/\"a/etc\"}"
  flawed 'line 3: the path is out of order' "$folder" "$folder"
  flawed 'the one way' "${folder/\"a\"/\"%61\"}"
  flawed 'known kind' "${folder/folder/fifo}"
}

test_the_manifest_may_lie_inside() {
  signed_tree
  xtr sign -k alice.key --deterministic tree >expected
  xtr sign -k alice.key --deterministic -o tree/empty/M tree
  xtr sign -k alice.key --deterministic -o tree/empty/M tree
  cmp tree/empty/M expected
  xtr sign -k alice.key --deterministic tree >tree/empty/M
  cmp tree/empty/M expected
  xtr verify -q -p alice.pub -s - tree <tree/empty/M
  (cd tree && xtr verify -q -p ../alice.pub -s empty/M .)
  differs 'empty/M: added' tree
  ln tree/empty/M tree/hard
  differs 'hard: added' -s tree/empty/M tree
  rm tree/empty/M
  mv tree/hard tree/bin.txt
  differs 'bin.txt: changed' --ignore-missing -s tree/bin.txt tree
  mkdir tree/new
  mv tree/bin.txt tree/new/M
  differs 'new: added' --ignore-missing -s tree/new/M tree
  refuses 2 'also writes' xtr sign -k alice.key --stats-file tree/new/M tree
}

test_a_partial_download() {
  signed_tree
  mkdir -p part/bin
  cp -a tree/latest part
  refuses 1 'none of the files' xtr verify -p alice.pub -s tree.sig --ignore-missing part
  cp -a tree/bin/tool part/bin
  ends 0 'for 1 file (6 other paths missing)' xtr verify -p alice.pub -s tree.sig --ignore-missing part
  echo other | tee part/bin.txt >part/extra
  differs 'bin.txt: changed, extra: added' -s tree.sig --ignore-missing part
  refuses 2 'needs a folder' xtr verify -p alice.pub --ignore-missing alice.pub
}

test_what_cannot_be_signed_or_read() {
  signed_tree
  refuses 2 'not a folder' xtr sign -k alice.key --recover tree
  mkfifo tree/pipe
  refuses 3 'tree/pipe: a special file' timeout 60 xtr sign -k alice.key tree
  rm tree/pipe
  chmod 0 tree/bin.txt
  ends 4 'tree/bin.txt: cannot open' as_a_user xtr sign -k alice.key tree
  same "$out" ''
  chmod 0 tree/bin
  ends 4 'tree/bin: cannot list' as_a_user xtr sign -k alice.key tree
  ends 4 '2 paths could not be checked' as_a_user xtr verify -p alice.pub --ignore-missing tree
  same "$out" $'bin: unreadable\nbin.txt: unreadable'
}

test_limits() {
  local name
  signed_tree
  name=$(printf %0255d 0)
  (cd tree && for _ in {1..16}; do mkdir "$name" && cd -P "$name"; done &&
    xtr sign -k "$scratch/test_limits/work/alice.key" "$scratch/test_limits/work/tree" >/dev/null &&
    mkdir x)
  ends 3 'the limit for a path' xtr sign -k alice.key tree
  ends 1 '1 difference' xtr verify -p alice.pub tree
  ends 3 'the limit for a manifest' xtr verify -p alice.pub -s <(yes "$(printf %65536s '')" || true) tree
}

# More than three of the windows in which files are shared out.
test_many_files_on_any_number_of_threads() {
  known_keys xtr-672
  mkdir tree
  (cd tree && seq 13000 | xargs touch)
  seq 100000 >tree/5000
  xtr sign -k alice.key --deterministic --threads 1 -o tree.sig tree
  xtr sign -k alice.key --deterministic --threads 5 tree | cmp - tree.sig
  holds "$(grep '"5000"' tree.sig)" "$(sha256sum <tree/5000 | cut -c 1-64)"
  echo | tee tree/1 tree/5000 >tree/9999
  differs '1: changed, 5000: changed, 9999: changed' --threads 3 tree
}

test_json() {
  signed_tree
  verdicts() { jq -r '[.name_hex // .name, .status, .key[:4]] | join(" ")' <<<"$out" | paste -sd ,; }
  ends 0 '' xtr verify -p alice.pub --json tree
  same "$(verdicts)$err" 'tree ok 3bcf'
  rm tree/caf?
  echo | tee tree/bin.txt >tree/new
  ends 1 '3 differences' xtr verify -p alice.pub --json tree
  same "$(verdicts)" 'bin.txt changed 3bcf,636166e9 missing 3bcf,new added 3bcf'
  ends 1 '' xtr verify -p bob.pub --json tree
  same "$(verdicts)" 'tree unknown-key 3bcf'
  ends 4 '' xtr verify -p alice.pub --json tree/bin
  same "$(verdicts)" 'tree/bin unsigned '
}

test_a_manifest_replaces_none_of_its_files() {
  known_keys xtr-672
  mkdir -p tree/doc
  echo text | tee tree/doc/readme >outside
  refuses 2 'one of the files to be signed' xtr sign -k alice.key -o tree/doc/readme tree
  xtr sign -q -k alice.key -o outside tree
}

run_tests "$@"
