#!/usr/bin/env bash
# Fails on an include that goes up a layer or sideways, and on printing or exiting outside app/.
set -euo pipefail
cd "$(dirname "$0")/../../lib"

layers=(arith core batch 'xtr ecc2 modp lucas' groups scheme format facade)
every=${layers[*]} every=${every// /|}

status=0
below=
for layer in "${layers[@]}"; do
  for folder in $layer; do
    allowed="$below$folder/"
    grep -rnE "^ *# *include *(\"|<($every)/)" "$folder" | grep -vE "include \"($allowed)[^.]*(\.hpp)?\"" && status=1
  done
  below+="(${layer// /|})/|"
done
printf '%s\n' */ | grep -vxE "($every)/" && status=1
grep -n '^#include "' facade/xtr.hpp && status=1
grep -rnE '<(iostream|fstream|filesystem|fcntl\.h)>|\b(_?[eE]xit|f?printf|f?puts|fopen)\(' \
  --exclude checked.cpp . | grep -v 'facade/streams.cpp.*<iostream>' && status=1
# The library does not know the program's words, and only the rows name a family or a CPU path.
grep -rnE '"[^"]*(`xtr | --[a-z]|"--[a-z])' . | grep -v openssl && status=1
grep -rnE '[!=]= *&[a-z0-9]+::k[A-Za-z]*Family|family->name *[!=]= *"' . ../app && status=1
grep -rnE 'CpuPath::[a-z0-9]+' . ../app | grep -v -e CpuPath::portable -e /cpu.cpp -e /backends.cpp && status=1
((status == 0)) || echo 'These lines break the layers of docs/architecture.md.' >&2
exit $status
