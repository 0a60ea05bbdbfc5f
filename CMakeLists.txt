cmake_minimum_required(VERSION 3.20)
project(xtr VERSION 1.1.0 LANGUAGES CXX
  DESCRIPTION "XTR keys, key agreement, encryption and signatures")

option(XTR_TESTS "Build the tests, which need Catch2 and Crypto++" OFF)
option(XTR_CHECKED "Assert every bound of the lazy arithmetic (not constant time)" OFF)
option(XTR_WERROR "Treat warnings as errors" OFF)
option(XTR_STATIC "Link the program statically, for the quickest start" OFF)
option(XTR_FUZZ "With Clang and XTR_TESTS, build the fuzzer" OFF)
set(XTR_SANITIZE "" CACHE STRING "A value for -fsanitize=")

include(cmake/Compiler.cmake)

set(OPENSSL_USE_STATIC_LIBS ${XTR_STATIC})
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(CLI11 2.1 REQUIRED)

xtr_sources(library_sources lib)
add_library(libxtr STATIC ${library_sources})
set_target_properties(libxtr PROPERTIES OUTPUT_NAME xtr EXPORT_NAME xtr POSITION_INDEPENDENT_CODE ON)
target_compile_features(libxtr INTERFACE cxx_std_17)
target_include_directories(libxtr PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/facade>)
target_link_libraries(libxtr
  PUBLIC OpenSSL::Crypto Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(lib/facade/operations.cpp app/cli/help.cpp app/bench/report.cpp
  PROPERTIES COMPILE_DEFINITIONS
  "XTR_VERSION=\"${PROJECT_VERSION}\";XTR_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

# All of the program but main, which the fuzzers link too.
xtr_sources(app_sources app)
list(FILTER app_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(xtr_app STATIC ${app_sources})
target_compile_options(xtr_app PRIVATE ${xtr_vector_flags})
target_include_directories(xtr_app PUBLIC app)
target_link_libraries(xtr_app PUBLIC libxtr PRIVATE CLI11::CLI11)

foreach(target libxtr xtr_app)
  target_precompile_headers(${target} PRIVATE ${xtr_common_headers})
endforeach()

add_executable(xtr app/main.cpp)
target_link_libraries(xtr PRIVATE xtr_app)
# Loading the C++ runtime would take longer than signing does.
target_link_options(xtr PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections
  $<$<BOOL:${XTR_STATIC}>:-static>)

include(cmake/Install.cmake)

if(XTR_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
