find_package(Catch2 REQUIRED)
option(XTR_PEER_TESTS "Test against Crypto++" ON)
option(XTR_CT_TEST "Build the constant-time test, which needs valgrind or MemorySanitizer" ON)

add_library(test_support STATIC support/files.cpp support/random.cpp support/twin_lanes.cpp
  support/backends.cpp support/vectors.cpp)
set_source_files_properties(support/backends.cpp PROPERTIES
  COMPILE_OPTIONS "-Og;${xtr_vector_flags}")
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE XTR_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC libxtr)

add_library(test_main STATIC support/main.cpp support/conformance.cpp)
target_link_libraries(test_main PUBLIC test_support Catch2::Catch2)
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(test_main PUBLIC XTR_CATCH3)
endif()

# One Catch2 program for each folder.
foreach(suite arith core batch xtr ecc2 modp lucas groups scheme format facade)
  xtr_sources(sources ${suite})
  if(sources)
    add_executable(test_${suite} ${sources})
    target_compile_options(test_${suite} PRIVATE -O1 ${xtr_vector_flags})
    target_link_libraries(test_${suite} PRIVATE test_main)
    add_test(NAME ${suite} COMMAND test_${suite})
  endif()
endforeach()

# The longest tests start first, so that no core waits at the end.
set_tests_properties(xtr PROPERTIES COST 100)

if(NOT XTR_SANITIZE AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  add_test(NAME ecc2-slow COMMAND test_ecc2 [slow])
endif()

# Scenarios through the real program. Their PATH has it, under any emulator, and nothing else new.
set(bin ${CMAKE_CURRENT_BINARY_DIR}/bin)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT ${bin}/xtr CONTENT "#!/bin/sh\nexec ${emulator} $<TARGET_FILE:xtr> \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
else()
  file(MAKE_DIRECTORY ${bin})
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/xtr ${bin}/xtr SYMBOLIC)
endif()
set(environment "PATH=${bin}:$ENV{PATH}" XTR_TEST_BUILD=${PROJECT_BINARY_DIR})
set(scenarios batches.sh bench.sh compat.sh examples.sh faults.sh folders.sh keys.sh limits.sh
  lists.sh messages.sh powers.sh readers.sh replacing.sh secrets.sh study.sh terminal.py usage.sh)
if(XTR_SANITIZE OR CMAKE_CROSSCOMPILING_EMULATOR)
  list(APPEND environment XTR_TEST_UNCAPPED=1)
else()
  list(APPEND scenarios build.sh small_systems.sh)
endif()

if(XTR_PEER_TESTS)
  find_library(CRYPTOPP NAMES cryptopp crypto++ REQUIRED)
  add_executable(cryptopp_agree cli/cryptopp_agree.cpp)
  set_target_properties(cryptopp_agree PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${bin})
  target_link_libraries(cryptopp_agree PRIVATE libxtr ${CRYPTOPP})
  list(APPEND scenarios exchange.sh)

  xtr_sources(sources peers)
  add_executable(peers EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(peers PRIVATE test_support ${CRYPTOPP})
endif()

foreach(scenario IN LISTS scenarios)
  get_filename_component(name ${scenario} NAME_WE)
  add_test(NAME cli-${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/${scenario})
  set_tests_properties(cli-${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

if(XTR_CT_TEST)
  xtr_sources(sources ct)
  add_executable(test_ct ${sources})
  target_link_libraries(test_ct PRIVATE test_support)
  if(XTR_SANITIZE STREQUAL "memory")
    add_test(NAME constant-time COMMAND test_ct)
  else()
    find_program(VALGRIND valgrind REQUIRED)
    add_test(NAME constant-time COMMAND ${VALGRIND} --quiet --error-limit=no
      --suppressions=${CMAKE_CURRENT_SOURCE_DIR}/ct/libcrypto.supp $<TARGET_FILE:test_ct>)
  endif()
  set_tests_properties(constant-time PROPERTIES COST 100)
endif()

# For `./dev timing` and `./dev simulate`.
xtr_sources(sources timing)
add_executable(timing EXCLUDE_FROM_ALL ${sources})
target_link_libraries(timing PRIVATE test_support)
add_executable(probe EXCLUDE_FROM_ALL tools/probe.cpp)
target_include_directories(probe PRIVATE .)
target_link_libraries(probe PRIVATE libxtr)

add_library(fuzz_targets OBJECT fuzz/targets.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support xtr_app)
add_executable(fuzz_replay fuzz/replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_test(NAME fuzz-corpus COMMAND fuzz_replay ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus)
if(XTR_FUZZ)
  # The arithmetic has no branches worth following, and instrumenting it takes minutes.
  get_target_property(readers libxtr SOURCES)
  set(arithmetic ${readers})
  list(FILTER readers INCLUDE REGEX "/lib/(core|format|groups|scheme)/")
  list(REMOVE_ITEM arithmetic ${readers})
  set_source_files_properties(${readers} ${PROJECT_SOURCE_DIR}/app/commands/numbers.cpp
    DIRECTORY ${PROJECT_SOURCE_DIR}
    PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
  set_property(SOURCE ${arithmetic}
    DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=undefined)
  add_executable(fuzzer fuzz/fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
