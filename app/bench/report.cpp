#include "bench/report.hpp"

#include <ctime>
#include <fstream>
#include <nlohmann/json.hpp>

#include "bench/rows.hpp"
#include "core/parallel.hpp"
#include "format/json.hpp"
#include "format/text.hpp"
#include "io/table.hpp"

namespace xtr::app::bench {
namespace {

using Json = nlohmann::ordered_json;

// Half the range of the repetitions, as a percentage of their median.
double spread(const Result& result) {
  const auto [least, most] = std::minmax_element(
      result.samples.begin(), result.samples.end(),
      [](const Sample& a, const Sample& b) { return a.real_time < b.real_time; });
  return 50 * (most->real_time - least->real_time) / result.summary().real_time;
}

double per_second(const Sample& sample) { return 1e9 / sample.real_time; }

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) {
      return std::string(format::trimmed(std::string_view(line).substr(line.find(':') + 1)));
    }
  }
  return "unknown";
}

Json context() {
  std::array<char, 32> date{};
  const std::time_t now = std::time(nullptr);
  std::strftime(date.data(), date.size(), "%FT%T+00:00", std::gmtime(&now));
  return {{"json_schema_version", 1},
          {"date", date.data()},
          {"executable", "xtr"},
          {"xtr_version", XTR_VERSION},
          {"cpu", cpu_name()},
          {"num_cpus", usable_cores()},
          {"cpu_paths", describe(usable_cpu_paths())},
          {"compiler", XTR_COMPILER},
          {"caches", Json::array()}};
}

// What both kinds of JSON have after the multiplications.
void add_counts(Json& entry, const Result& result) {
  entry["squarings"] = result.tally.squarings.value_or(0);
  entry["inversions"] = result.tally.inversions.value_or(0);
  if (result.batch_items) entry["items"] = *result.batch_items;
}

Cells count_cells(const Tally& tally, Markup markup) {
  return {describe_count(tally.multiplications, markup),
          describe_count(tally.squarings.value_or(0), markup),
          describe_count(tally.inversions.value_or(0), markup)};
}

}  // namespace

std::string as_table(const Report& report, Markup markup) {
  std::vector<Cells> rows = {
      {"NAME", "MEDIAN", "SPREAD", "OPS/S", "MULTIPLICATIONS", "SQUARINGS", "INVERSIONS"}};
  for (const Result& result : report.results) {
    const Sample summary = result.summary();
    const double rate = per_second(summary);
    Cells& row = rows.emplace_back(count_cells(result.tally, markup));
    row.insert(row.begin(), {literal(result.name, markup), describe_time(summary.real_time, markup),
                             result.samples.size() > 1 ? fixed(spread(result), 1) + "%" : "-",
                             fixed(rate, rate < 100 ? 2 : 0)});
  }
  return caption("Label", report.label, markup) + sheet(rows, "lrrrrrr", markup);
}

// New columns go at the end, since scripts cut them out by number.
std::string as_csv(const Report& report) {
  constexpr Markup kCsv = Markup::csv;
  std::vector<Cells> rows = {{"name", "iterations", "threads", "real_time", "cpu_time", "time_unit",
                              "spread_percent", "items_per_second", "multiplications", "squarings",
                              "inversions", "operation", "group", "method", "field_bits", "q_bits",
                              "items", "label"}};
  for (const Result& result : report.results) {
    const Sample summary = result.summary();
    const NameParts parts = parts_of(result.name);
    Cells& row = rows.emplace_back(count_cells(result.tally, kCsv));
    row.insert(row.begin(),
               {result.name, std::to_string(summary.items), std::to_string(result.threads),
                describe_time(summary.real_time, kCsv), describe_time(summary.cpu_time, kCsv), "ns",
                fixed(spread(result), 2), fixed(per_second(summary), 2)});
    row.insert(row.end(), {parts.operation, parts.group, parts.method,
                           std::to_string(result.field_bits), std::to_string(result.q_bits),
                           result.batch_items ? std::to_string(*result.batch_items) : "",
                           literal(report.label, kCsv)});
  }
  return sheet(rows, "", kCsv);
}

std::string as_json(const Report& report, bool every_repetition) {
  Json document = {{"context", context()}, {"benchmarks", Json::array()}};
  if (!report.label.empty()) document["context"]["label"] = report.label;
  for (const Result& result : report.results) {
    const NameParts parts = parts_of(result.name);
    const std::vector<Sample> samples =
        every_repetition ? result.samples : std::vector<Sample>{result.summary()};
    for (std::size_t i = 0; i < samples.size(); ++i) {
      Json entry = {{"name", result.name},
                    {"run_name", result.name},
                    {"run_type", "iteration"},
                    {"repetitions", samples.size()},
                    {"repetition_index", i},
                    {"iterations", samples[i].items},
                    {"threads", result.threads},
                    {"real_time", samples[i].real_time},
                    {"cpu_time", samples[i].cpu_time},
                    {"time_unit", "ns"},
                    {"operation", parts.operation},
                    {"group", parts.group},
                    {"method", parts.method},
                    {"field_bits", result.field_bits},
                    {"q_bits", result.q_bits},
                    {"multiplications", result.tally.multiplications}};
      add_counts(entry, result);
      document["benchmarks"].push_back(std::move(entry));
    }
  }
  return format::dump(document, format::Layout::indented);
}

std::string as_counts(const Report& report) {
  std::string text;
  for (const Result& result : report.results) {
    Json entry = {{"name", result.name},
                  {"unit", "multiplications"},
                  {"value", result.tally.multiplications}};
    add_counts(entry, result);
    // The format has no context, but its reader shows this beside the value.
    if (!report.label.empty()) entry["extra"] = report.label;
    text += text.empty() ? "[\n  " : ",\n  ";
    text += format::trimmed(format::dump(entry, format::Layout::one_line));
  }
  return text + "\n]\n";
}

}  // namespace xtr::app::bench
