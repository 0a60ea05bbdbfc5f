// Reads back a report.
#pragma once

#include "arith/bytes.hpp"
#include "bench/result.hpp"

namespace xtr::app::bench {

// From the json or the counts format, with a result for each name. Fails with Status::invalid.
Report read_report(ByteView text);

// Of a label, in bytes.
constexpr std::size_t kMaxLabelSize = 256;

}  // namespace xtr::app::bench
