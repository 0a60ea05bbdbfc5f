#include "session/stats.hpp"

#include <nlohmann/json.hpp>

#include "core/ledger.hpp"
#include "format/json.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "session/count_json.hpp"

namespace xtr::app {
namespace {

using Json = nlohmann::ordered_json;

}  // namespace

void Stats::open_file() {
  if (path_ && !file_) file_ = open_log(*path_);
}

void Stats::report(const groups::Registry& registry) {
  if (!wanted()) return;
  std::string names;
  for (const auto& group : registry.loaded()) {
    units_.add(group->unit());
    names += (names.empty() ? "" : ",") + display_name(group->spec());
  }
  const Ledger ledger = take_ledger();
  Json line = {{"operation", arguments_.command()},
               {"group", names.empty() ? "custom" : names},
               {"items", items_},
               {"multiplications", count_as_json(units_.multiplications(ledger.total()))}};
  for (const auto& [phase, name] :
       {std::pair(Phase::validate, "validate"), std::pair(Phase::precompute, "precompute"),
        std::pair(Phase::exponentiate, "exponentiate")}) {
    const Counts& counts = ledger[phase];
    Json& entry = line["phases"][name];
    if (phase == Phase::exponentiate && !ledger.method.empty()) entry["method"] = ledger.method;
    entry["multiplications"] = count_as_json(units_.multiplications(counts));
    entry["squarings"] = counts.squarings;
    entry["inversions"] = counts.inversions;
    if (units_.has(Counted::products_and_reductions)) {
      entry["products"] = counts.products;
      entry["reductions"] = counts.reductions;
    }
    if (ledger.total().word_products > 0) entry["word_products"] = counts.word_products;
  }
  const std::string text = format::dump(line, format::Layout::one_line);
  open_file();
  if (path_ && !(write_all(file_.get(), as_bytes(text)) && file_.close())) {
    throw system_failure(*path_, "write");
  }
  if (arguments_.has(option::kStats)) write_to_stderr(text);
}

}  // namespace xtr::app
