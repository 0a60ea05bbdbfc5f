#!/usr/bin/env bash
# Fails on an include that goes up a layer or sideways, and on printing or exiting outside app/.
set -euo pipefail
cd "$(dirname "$0")/../../lib"

status=0
below=
for layer in arith core batch 'xtr ecc2 modp lucas' groups scheme format facade; do
  for folder in $layer; do
    allowed="$below$folder/"
    [[ $folder != facade ]] || allowed+='|xtr\.hpp'
    grep -rn '^#include "' "$folder" | grep -vE "#include \"($allowed)" && status=1
  done
  below+="${layer// //|}/|"
done
grep -n '^#include "' xtr.hpp && status=1
grep -rnE '<(iostream|fstream|filesystem)>|\bexit\(' . && status=1
((status == 0)) || echo 'These lines break the layers of docs/architecture.md.' >&2
exit $status
