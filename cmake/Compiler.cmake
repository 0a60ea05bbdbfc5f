if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The hot loops are unrolled by hand, so -O3 would only slow the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-psabi
  -fvisibility=hidden -ffunction-sections -fdata-sections)
add_compile_definitions(OPENSSL_NO_DEPRECATED)
if(XTR_WERROR)
  add_compile_options(-Werror)
endif()
if(XTR_CHECKED)
  add_compile_definitions(XTR_CHECKED _GLIBCXX_ASSERTIONS)
endif()
if(XTR_SANITIZE)
  add_compile_options(-fsanitize=${XTR_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${XTR_SANITIZE})
endif()
# Instrumented and optimised, each file of unrolled vector code would take GCC many minutes.
if(XTR_SANITIZE MATCHES "address|thread")
  add_compile_options(-O1)
  set(xtr_vector_flags -Og -fno-sanitize-address-use-after-scope)
endif()
# This one serves only to follow secrets. libcrypto and the C++ library are not instrumented, so
# the memory that they fill must not start out as uninitialised.
if(XTR_SANITIZE STREQUAL "memory")
  add_compile_options(-fsanitize-recover=memory "SHELL:-mllvm -msan-poison-stack=0")
  add_compile_definitions(XTR_MSAN)
endif()

# Reading these again for each file would be a third of the build.
set(xtr_common_headers <algorithm> <array> <functional> <map> <memory> <optional> <span> <stdexcept>
  <string> <vector>)

# A file named *_PATH.cpp holds one CPU path. It alone gets that path's instructions, and
# lib/arith/cpu.cpp must test for every one of them.
set(xtr_x86_paths avx2 ifma pclmul vpclmul)
set(xtr_arm_paths neon pmull)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(xtr_own_paths ${xtr_x86_paths})
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  set(xtr_own_paths ${xtr_arm_paths})
endif()
set(xtr_avx512 -mavx512f -mavx512vl -mavx512bw -mavx512dq -mbmi2)
set(xtr_flags_avx2 -mavx2)
set(xtr_flags_ifma ${xtr_avx512} -mavx512ifma)
set(xtr_flags_pclmul -msse4.1 -mpclmul)
set(xtr_flags_vpclmul ${xtr_avx512} -mavx512vbmi2 -mpclmul -mvpclmulqdq)
set(xtr_flags_pmull -march=armv8-a+crypto) # NEON needs none: it is part of the base.

# Sets `result` to the sources below `folder` that suit the target processor.
function(xtr_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(path IN LISTS xtr_x86_paths xtr_arm_paths)
    set(special ${sources})
    list(FILTER special INCLUDE REGEX "_${path}\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "_${path}\\.cpp$")
    if(special AND path IN_LIST xtr_own_paths)
      set_source_files_properties(${special} PROPERTIES
        SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "${xtr_flags_${path}};${xtr_vector_flags}")
      list(APPEND sources ${special})
    endif()
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
