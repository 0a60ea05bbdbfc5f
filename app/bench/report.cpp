#include "bench/report.hpp"

#include <ctime>
#include <fstream>
#include <nlohmann/json.hpp>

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
  return 50 * (most->real_time - least->real_time) / result.median().real_time;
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

}  // namespace

std::string describe_time(double nanoseconds) {
  if (nanoseconds < 1e3) return fixed(nanoseconds, 1) + " ns";
  if (nanoseconds < 1e6) return fixed(nanoseconds / 1e3, nanoseconds < 1e4 ? 2 : 1) + " us";
  return fixed(nanoseconds / 1e6, nanoseconds < 1e7 ? 2 : 1) + " ms";
}

std::string as_table(const std::vector<Result>& results) {
  Table table("lrrrr");
  table.add({"NAME", "MEDIAN", "SPREAD", "OPS/S", "MULTIPLICATIONS"});
  for (const Result& result : results) {
    const double rate = per_second(result.median());
    table.add({result.name, describe_time(result.median().real_time),
               result.samples.size() > 1 ? fixed(spread(result), 1) + "%" : "-",
               fixed(rate, rate < 100 ? 2 : 0), fixed(result.multiplications, 1)});
  }
  return table.text();
}

// Names hold nothing that needs quoting.
std::string as_csv(const std::vector<Result>& results) {
  std::string text =
      "name,iterations,threads,real_time,cpu_time,time_unit,spread_percent,items_per_second,"
      "multiplications\n";
  for (const Result& result : results) {
    const Sample& median = result.median();
    text += result.name + "," + std::to_string(median.items) + "," +
            std::to_string(result.threads) + "," + fixed(median.real_time, 1) + "," +
            fixed(median.cpu_time, 1) + ",ns," + fixed(spread(result), 2) + "," +
            fixed(per_second(median), 2) + "," + Json(result.multiplications).dump() + "\n";
  }
  return text;
}

std::string as_json(const std::vector<Result>& results, bool every_repetition) {
  Json entries;
  for (const Result& result : results) {
    const std::vector<Sample> samples =
        every_repetition ? result.samples : std::vector<Sample>{result.median()};
    for (std::size_t i = 0; i < samples.size(); ++i) {
      entries.push_back({{"name", result.name},
                         {"run_name", result.name},
                         {"run_type", "iteration"},
                         {"repetitions", samples.size()},
                         {"repetition_index", i},
                         {"iterations", samples[i].items},
                         {"threads", result.threads},
                         {"real_time", samples[i].real_time},
                         {"cpu_time", samples[i].cpu_time},
                         {"time_unit", "ns"},
                         {"multiplications", result.multiplications}});
    }
  }
  return format::dump({{"context", context()}, {"benchmarks", entries}}, format::Layout::indented);
}

std::string as_counts(const std::vector<Result>& results) {
  std::string text;
  for (const Result& result : results) {
    const Json entry = {
        {"name", result.name}, {"unit", "multiplications"}, {"value", result.multiplications}};
    text += (text.empty() ? "[\n  " : ",\n  ") + entry.dump();
  }
  return text + "\n]\n";
}

}  // namespace xtr::app::bench
