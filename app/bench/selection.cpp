#include "bench/selection.hpp"

#include <algorithm>

#include "bench/rows.hpp"

namespace xtr::app::bench {

Report Selection::narrowed(Report report) const {
  // 1.0.0 numbered custom groups in the order of the command line.
  const Filter anonymous("^custom(-[0-9]{1,7})?$");
  const auto custom = std::find_if(groups.begin(), groups.end(), [](const std::string& group) {
    return group.starts_with("custom-");
  });
  std::erase_if(report.results, [&](const Result& result) {
    if (!filter.matches(result.name)) return true;
    const std::string group = parts_of(result.name).group;
    validate(!anonymous.matches(group) || (!groups.empty() && custom == groups.end()),
             "it does not say which custom group " + result.name + " is of",
             "make it again, or rename its rows as `xtr bench --list -g GROUP` names them");
    return !groups.empty() && !groups.contains(group);
  });
  return report;
}

}  // namespace xtr::app::bench
