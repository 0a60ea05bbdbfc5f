// The file that `exp --trace` writes.
#pragma once

#include <string>

#include "core/step_log.hpp"

namespace xtr::app {

// One line of JSON. The exponents are decimal strings, as JSON's numbers may not hold them.
std::string trace_line(const StepLog::Line& line);

}  // namespace xtr::app
