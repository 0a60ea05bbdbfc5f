// The rows that -g and --filter ask for, in this run and in saved reports.
#pragma once

#include <set>

#include "bench/filter.hpp"
#include "bench/result.hpp"

namespace xtr::app::bench {

struct Selection {
  Filter filter;
  std::set<std::string> groups = {};  // By name_in_rows. With none, no group is left out.

  // Less the rows that are not asked for. Fails with Status::invalid if one that is could be of any
  // custom group.
  Report narrowed(Report report) const;
};

}  // namespace xtr::app::bench
