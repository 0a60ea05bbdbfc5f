cmake_minimum_required(VERSION 3.20)
project(xtr VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "XTR keys, key agreement, encryption and signatures")

option(XTR_TESTS "Build the tests, which need Catch2 and Crypto++" OFF)
option(XTR_CHECKED "Assert every bound of the lazy arithmetic (not constant time)" OFF)
option(XTR_WERROR "Treat warnings as errors" OFF)
option(XTR_STATIC "Link the program statically, for the quickest start" OFF)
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
target_compile_features(libxtr PUBLIC cxx_std_20)
target_include_directories(libxtr PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
target_link_libraries(libxtr
  PUBLIC OpenSSL::Crypto Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(XTR_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
