// How the user wants the powers to be computed.
#pragma once

#include "batch/schedule.hpp"
#include "cli/options.hpp"
#include "core/domain.hpp"
#include "core/parallel.hpp"

namespace xtr::app {
namespace option {

constexpr Option kGroupSize = {
    "--group-size",       "", "M", "batch methods: put M exponents in a group", kWhole, 1,
    batch::kMaxBundleSize};
constexpr Option kMemory = {
    "--memory", "", "BYTES", "batch methods: BYTES of cells for each thread", kWhole, 1, 0x1p40};
constexpr Option kPrecompute = {"--precompute", "", "", "batch methods: keep the base's squares"};
constexpr Option kReorder = {"--reorder", "", "",
                             "variable-time batch methods: regroup the exponents"};

}  // namespace option

inline Request request_of(const Arguments& arguments, std::size_t count = 1) {
  return {.method = arguments.get(option::kMethod).value_or(""),
          .count = count,
          .bundle_size = arguments.number(option::kGroupSize),
          .memory = arguments.number(option::kMemory),
          .precompute = arguments.has(option::kPrecompute),
          .reorder = arguments.has(option::kReorder)};
}

inline std::size_t threads_of(const Arguments& arguments) {
  return arguments.number(option::kThreads).value_or(usable_cores());
}

}  // namespace xtr::app
