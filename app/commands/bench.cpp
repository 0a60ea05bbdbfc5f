#include "bench/baseline.hpp"
#include "bench/filter.hpp"
#include "bench/report.hpp"
#include "commands/commands.hpp"
#include "core/parallel.hpp"
#include "groups/named.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kGroups = {"--group", "-g", "GROUP",
                            "measure these groups (default: one of each kind)", kRepeats};
constexpr Option kFilter = {"--filter", "", "REGEX",
                            "only rows that match; without -g, from every named group"};
constexpr Option kSeconds = {
    "--seconds", "", "S", "the least length of a repetition (default: 0.01)", kReal, 0, 3600};
constexpr Option kRepetitions = {
    "--repetitions", "", "N", "repeat each row N times (default: up to 5)", kWhole, 1, 1000};
constexpr Option kBenchThreads = {"--threads", "", "N", "batch rows use N threads (default: 1)",
                                  kWhole,      1,  1024};
constexpr Option kFormat = {"--format", "", "table|json|csv|counts", "counts times nothing"};
constexpr Option kBaseline = {"--baseline", "", "FILE",
                              "compare with a json or counts report; exit 1 if a count rose"};
constexpr Option kMaxSlowdown = {
    "--max-slowdown", "", "PERCENT", "also exit 1 if a time rose by more than this", kReal, 0, 1e9};

struct Job {
  bench::Row row;
  bench::Setting portable;
  bench::Setting timed;
};

std::vector<std::string> chosen_groups(const Arguments& arguments) {
  std::vector<std::string> names = arguments.all(kGroups);
  if (!names.empty()) {
    names.insert(names.end(), arguments.operands().begin(), arguments.operands().end());
    return names;
  }
  if (!arguments.operands().empty()) throw arguments.misuse("groups come after -g");
  if (!arguments.has(kFilter)) {
    return {"xtr-672", "oef36-30", "sect283k1", "modp-1024", "luc-512", "curve25519"};
  }
  for (const std::string_view name : groups::names()) names.emplace_back(name);
  return names;
}

std::vector<Job> select_jobs(Session& session, const std::string& format) {
  const Arguments& arguments = session.arguments;
  const bench::Filter filter(arguments.get(kFilter).value_or(""));
  const std::size_t threads = arguments.number(kBenchThreads).value_or(1);
  for (const std::string& name : chosen_groups(arguments)) session.keys.group(name);

  std::vector<Job> jobs;
  std::size_t custom = 0;
  for (const auto& group : session.registry.loaded()) {
    std::string label = display_name(group->spec());
    if (group->spec().name.empty() && ++custom > 1) label += "-" + std::to_string(custom);
    const bench::Setting timed = {group, session.registry.paths(), threads};
    // Counts do not depend on threads, so a run that is only counted may use every core.
    const bench::Setting portable =
        timed.paths == CpuPaths{} && format != "counts"
            ? timed
            : bench::Setting{make_group(group->spec(), {}), {}, usable_cores()};
    // A report of counts has the same rows on every processor.
    const Group& listed = format == "counts" ? *portable.group : *group;
    for (const auto rows_of : {bench::operation_rows, bench::power_rows}) {
      for (const bench::Row& row : rows_of(listed, label)) {
        if (filter.matches(row.name)) jobs.push_back({row, portable, timed});
      }
    }
  }
  if (!jobs.empty()) return jobs;
  throw Failure(Status::usage, "--filter matches no row",
                "rows have names like sign/xtr-672 and exp/xtr-672/ladder");
}

// Read and checked before anything is measured.
bench::Baseline load_baseline(const Arguments& arguments, const std::vector<Job>& jobs) {
  return read_input(arguments.need(kBaseline), [&](Reader& reader) {
    bench::Baseline baseline(take_json(reader));
    validate(std::any_of(jobs.begin(), jobs.end(),
                         [&](const Job& job) { return baseline.has_row(job.row.name); }),
             "it shares no row with this run", "use the -g and --filter that it was made with");
    validate(baseline.has_times() || !arguments.has(kMaxSlowdown),
             "it has no times for --max-slowdown", "make it with --format json");
    return baseline;
  });
}

std::vector<bench::Result> measure_all(const std::vector<Job>& jobs,
                                       const std::optional<bench::Timing>& timing) {
  std::vector<bench::Result> results;
  Progress progress("measured", "rows");
  for (const Job& job : jobs) {
    try {
      results.push_back(bench::measure(job.row, job.portable, job.timed, timing));
    } catch (const std::logic_error& error) {
      throw Failure(Status::refused, job.row.name + ": " + error.what());
    }
    progress.show(results.size(), jobs.size());
  }
  return results;
}

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::string format = arguments.get(kFormat).value_or("table");
  const std::optional<double> max_slowdown = arguments.number<double>(kMaxSlowdown);
  if (format == "counts" && max_slowdown) {
    throw arguments.misuse("--format counts times nothing, so --max-slowdown cannot apply");
  }
  std::optional<bench::Timing> timing = {
      {arguments.number<double>(kSeconds).value_or(0.01), arguments.number(kRepetitions)}};
  const std::vector<Job> jobs = select_jobs(session, format);
  std::optional<bench::Baseline> baseline;
  if (arguments.has(kBaseline)) baseline = load_baseline(arguments, jobs);
  const bool compares_only = baseline && format == "table";
  if (format == "counts" || (compares_only && !baseline->has_times())) timing.reset();

  Output output = session.outputs.open();
  const std::vector<bench::Result> results = measure_all(jobs, timing);
  const bench::Comparison comparison =
      baseline ? baseline->compare(results, max_slowdown) : bench::Comparison();
  if (format == "table") output.write(baseline ? comparison.text : as_table(results));
  if (format == "json") output.write(as_json(results, arguments.has(kRepetitions)));
  if (format == "csv") output.write(as_csv(results));
  if (format == "counts") output.write(as_counts(results));
  output.commit();
  if (!compares_only) write_to_stderr(comparison.text);
  if (comparison.regressions == 0) return 0;
  throw Failure(Status::refused, "regressions against " + input_name(arguments.need(kBaseline)) +
                                     ": " + std::to_string(comparison.regressions));
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Measure times and multiplication counts",
          "[-g GROUP...] [--filter REGEX] [--format FORMAT] [--baseline FILE]",
          "xtr bench -g xtr-672 --filter 'sign|verify'\n"
          "xtr bench --format counts > baseline.json\n"
          "xtr bench --baseline baseline.json    # exit 1 if any count rose",
          {kGroups, kFilter, kSeconds, kRepetitions, kBenchThreads, kFormat, kBaseline,
           kMaxSlowdown, kOutput, kForce},
          kAnyNumber,
          run,
          {{kMaxSlowdown, kNeeds, kBaseline}}};
}

}  // namespace xtr::app
