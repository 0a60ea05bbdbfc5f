#!/usr/bin/env bash
# shellcheck source=test/cli/support.bash
source "$(dirname "$0")/support.bash"

build=$XTR_TEST_BUILD

test_a_program_builds_against_the_installed_library() {
  cmake --install "$build" --prefix "$PWD/prefix" >/dev/null
  test -s prefix/share/man/man5/xtr.5
  test -s prefix/share/bash-completion/completions/xtr
  same "$(ls prefix/include)" xtr.hpp
  cmake -S prefix/share/doc/xtr/examples/library -B example -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
  cmake --build example >/dev/null
  holds "$(example/example)" 'Two signatures took'
  PKG_CONFIG_PATH=$(dirname "$(find prefix -name xtr.pc)") pkg-config --cflags --libs xtr |
    xargs c++ -std=c++17 prefix/share/doc/xtr/examples/library/example.cpp
  holds "$(./a.out)" 'Two signatures took'
}

test_the_packages_run_the_walk_through() {
  local root
  cpack --config "$build/CPackConfig.cmake" -B "$PWD" >/dev/null 2>&1
  holds "$(dpkg-deb --field ./*.deb Depends)" libssl
  dpkg-deb --extract ./*.deb .
  tar -xf ./*.tar.gz
  for root in usr xtr-*-Linux; do
    PATH=$PWD/$root/bin:/usr/bin:/bin "$root/share/doc/xtr/examples/walk-through.sh" >/dev/null
  done
}

# The linker keeps one copy of a weak function. If two objects have it and one was compiled for
# AVX-512, that copy could be run on any processor.
test_cpu_paths_share_no_code() {
  nm -A --defined-only "$build/libxtr.a" 2>/dev/null | awk '$2 == "W"' >weak
  test -s weak
  same "$(awk '{ path = match($1, /_(avx2|ifma|pclmul|vpclmul|neon|pmull)\.cpp/) ? substr($1, RSTART, RLENGTH) : "" }
    $3 in paths && paths[$3] != path { print $3 } { paths[$3] = path }' weak | c++filt)" ''
}

# With AVX-512, a load or a store under a mask can skip a cache line. A mask that is made from the
# data may be secret, so a function that makes one must not use any on memory.
masked_accesses() {
  objdump -dC --no-show-raw-insn "$1" | awk '
    /^[0-9a-f]+ </ { name = $0 }
    /vp?(cmp|test|mov[bwdq]2m).*,%k[0-7]/ { makes[name] }
    /\(%.*\{%k[1-7]\}/ { uses[name] }
    END { for (name in makes) if (name in uses) print name }'
}

test_no_access_to_memory_is_under_a_secret_mask() {
  [[ $(uname -m) == x86_64 ]] || skip 'only AVX-512 has such masks'
  cc -c -x assembler -o planted.o - <<<'planted: vpcmpeqq %zmm0,%zmm1,%k1; vmovdqu64 (%rdi),%zmm2{%k1}'
  holds "$(masked_accesses planted.o)" planted
  same "$(masked_accesses "$build/libxtr.a")" ''
}

run_tests "$@"
