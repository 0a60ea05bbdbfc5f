#include <numeric>

#include "bench/comparison.hpp"
#include "bench/measure.hpp"
#include "bench/report.hpp"
#include "bench/saved.hpp"
#include "bench/selection.hpp"
#include "commands/commands.hpp"
#include "core/parallel.hpp"
#include "groups/named.hpp"

namespace xtr::app {
namespace {

using namespace option;
using bench::Comparison;
using bench::Job;
using bench::Markup;
using bench::Report;

constexpr Option kGroups = {"--group", "-g", "GROUP",
                            "measure these groups (default: one of each kind)", kRepeats};
constexpr Option kFilter = {"--filter", "", "REGEX",
                            "only rows that match; without -g, from every named group"};
constexpr Option kList = {"--list", "", "", "print the names of the rows, and measure nothing"};
constexpr Option kSeconds = {
    "--seconds", "", "S", "the least length of a repetition (default: 0.01)", kReal, 0, 3600};
constexpr Option kRepetitions = {
    "--repetitions", "", "N", "repeat each row N times (default: up to 5)", kWhole, 1, 1000};
constexpr Option kItems = {"--items", "", "N",    "batch rows take N items (default: 4096)",
                           kWhole,    1,  1 << 20};
constexpr Option kBenchThreads = {"--threads", "", "N", "batch rows use N threads (default: 1)",
                                  kWhole,      1,  1024};
constexpr Option kFormat = {"--format", "", "table|markdown|json|csv|counts",
                            "counts times nothing"};
constexpr Option kLabel = {"--label", "", "TEXT", "record TEXT, such as a commit, in the report"};
constexpr Option kBaseline = {"--baseline", "", "FILE",
                              "compare with a saved report; exit 1 if a count rose or a row went"};
constexpr Option kReport = {"--report", "", "FILE",
                            "compare this saved report with the baseline, and run nothing"};
constexpr Option kMaxSlowdown = {"--max-slowdown",
                                 "",
                                 "PERCENT",
                                 "also exit 1 if a CPU time rose by more than this",
                                 kReal,
                                 0,
                                 1e9};

constexpr double kDefaultSeconds = 0.01;
// How long to look for best times: for a report that may become a baseline, and before a row is
// called slower. Shorter repetitions shorten both in proportion.
constexpr double kBaselineSearch = 20;
constexpr double kSuspectSearch = 30;

std::string format_of(const Arguments& arguments) {
  return arguments.get(kFormat).value_or("table");
}

Markup markup_of(const std::string& format) {
  return format == "markdown" ? Markup::markdown : format == "csv" ? Markup::csv : Markup::none;
}

std::string label_of(const Arguments& arguments) {
  std::string label = arguments.get(kLabel).value_or("");
  if (label.size() > bench::kMaxLabelSize || !is_utf8(label)) {
    throw arguments.misuse("--label takes up to 256 bytes of UTF-8");
  }
  return label;
}

std::set<std::string> load_given_groups(Session& session) {
  std::vector<std::string> names = session.arguments.all(kGroups);
  const std::vector<std::string>& more = session.arguments.operands();
  if (names.empty() && !more.empty()) throw session.arguments.misuse("groups come after -g");
  names.insert(names.end(), more.begin(), more.end());
  std::set<std::string> given;
  for (const std::string& name : names) {
    given.insert(bench::name_in_rows(session.keys.group(name)->spec()));
  }
  return given;
}

// With no -g, nothing in the baseline is left out, so its groups are measured too.
void load_default_groups(Session& session, const Report& baseline) {
  std::vector<std::string_view> names = {"xtr-672",   "oef36-30", "sect283k1",
                                         "modp-1024", "luc-512",  "curve25519"};
  if (session.arguments.has(kFilter)) names = groups::names();
  for (const std::string_view name : names) session.keys.group(std::string(name));
  for (const bench::Result& result : baseline.results) {
    const auto spec = groups::find_named(bench::parts_of(result.name).group);
    if (spec) session.registry.load(*spec);
  }
}

std::vector<Job> select_jobs(const Session& session, const bench::Filter& filter) {
  const bool only_counts = format_of(session.arguments) == "counts";
  const std::size_t threads = session.arguments.number(kBenchThreads).value_or(1);
  const std::size_t items = session.arguments.number(kItems).value_or(bench::kBatchItems);
  std::vector<Job> jobs;
  for (const auto& group : session.registry.loaded()) {
    const bench::Setting timed = {group, session.registry.paths(), threads, items};
    // Counts do not depend on threads, so a run that is only counted may use every core.
    const bench::Setting portable =
        timed.paths == CpuPaths{} && !only_counts
            ? timed
            : bench::Setting{make_group(group->spec(), {}), {}, usable_cores(), items};
    // A report of counts has the same rows on every processor.
    const Group& listed = only_counts ? *portable.group : *group;
    for (const auto rows_of : {bench::operation_rows, bench::library_rows, bench::power_rows}) {
      for (const bench::Row& row : rows_of(listed, bench::name_in_rows(group->spec()))) {
        if (filter.matches(row.name)) jobs.push_back({row, portable, timed});
      }
    }
  }
  return jobs;
}

Report load(const Arguments& arguments, const Option& option, const bench::Selection& selection) {
  return read_input(arguments.need(option), [&](Reader& reader) {
    Report report = bench::read_report(take_json(reader));
    validate(report.has_times() || !arguments.has(kMaxSlowdown),
             "it has no times for --max-slowdown", "make it with --format json");
    return selection.narrowed(std::move(report));
  });
}

Comparison compare(const Arguments& arguments, const Report& baseline, const Report& report) {
  return in_file(input_name(arguments.need(kBaseline)), [&] {
    return Comparison(baseline, report, arguments.number<double>(kMaxSlowdown));
  });
}

int judge(const Arguments& arguments, const Comparison& comparison) {
  if (comparison.worse() + comparison.missing() == 0) return 0;
  std::string message = "regressions against " + input_name(arguments.need(kBaseline)) + ": " +
                        std::to_string(comparison.worse()) + " worse";
  if (comparison.missing() == 0) throw Failure(Status::refused, message);
  throw Failure(Status::refused, message + ", " + std::to_string(comparison.missing()) + " missing",
                "a custom group needs its -g; if rows are meant to go, make a new baseline");
}

int compare_saved(Session& session, const Report& baseline, const bench::Selection& selection) {
  const Report report = load(session.arguments, kReport, selection);
  const Comparison comparison = compare(session.arguments, baseline, report);
  in_file(input_name(session.arguments.need(kReport)), [&] { comparison.check_counts(); });
  session.outputs.open().commit(comparison.text(markup_of(format_of(session.arguments))));
  return judge(session.arguments, comparison);
}

void measure_all(const std::vector<Job>& jobs, const std::optional<bench::Timing>& timing,
                 Report& report) {
  Progress progress("measured", "rows");
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    report.results[i] = bench::measure(jobs[i], timing);
    progress.show(i + 1, jobs.size());
  }
}

std::string text_of(const Arguments& arguments, const Report& report) {
  const std::string format = format_of(arguments);
  if (format == "json") return as_json(report, arguments.has(kRepetitions));
  if (format == "csv") return as_csv(report);
  return format == "counts" ? as_counts(report) : as_table(report, markup_of(format));
}

int run_jobs(Session& session, const std::vector<Job>& jobs, const Report& baseline) {
  const Arguments& arguments = session.arguments;
  const std::string format = format_of(arguments);
  Report report = {label_of(arguments)};
  for (const Job& job : jobs) report.results.push_back(job.blank_result());
  // Made now, so that a baseline that does not fit is refused before anything is measured.
  std::optional<Comparison> comparison;
  if (arguments.has(kBaseline)) comparison.emplace(compare(arguments, baseline, report));
  const bool compares_only = comparison && (format == "table" || format == "markdown");
  const bool timed = compares_only ? baseline.has_times() : format != "counts";
  const bench::Timing timing = {arguments.number<double>(kSeconds).value_or(kDefaultSeconds),
                                arguments.number(kRepetitions)};

  Output output = session.outputs.open();
  measure_all(jobs, timed ? std::optional(timing) : std::nullopt, report);
  const double patience = std::min(timing.seconds / kDefaultSeconds, 1.0);
  if (format == "json" && !timing.repetitions) {
    std::vector<std::size_t> all(jobs.size());
    std::iota(all.begin(), all.end(), 0);
    seek_best_times(jobs, report.results, patience * kBaselineSearch, [&] { return all; });
  }
  if (!comparison) {
    output.commit(text_of(arguments, report));
    return 0;
  }
  seek_best_times(jobs, report.results, patience * kSuspectSearch,
                  [&] { return comparison->suspects(); });
  output.commit(compares_only ? comparison->text(markup_of(format)) : text_of(arguments, report));
  if (!compares_only) write_to_stderr(comparison->text(Markup::none));
  return judge(arguments, *comparison);
}

int run_bench(Session& session) {
  const Arguments& arguments = session.arguments;
  const std::string format = format_of(arguments);
  if (format == "counts" && arguments.has(kMaxSlowdown)) {
    throw arguments.misuse("--format counts times nothing, so --max-slowdown cannot apply");
  }
  if ((format == "counts" || format == "json") && arguments.has(kReport)) {
    throw arguments.misuse("--report prints a comparison, as table, markdown or csv");
  }
  const bench::Selection selection = {bench::Filter(arguments.get(kFilter).value_or("")),
                                      load_given_groups(session)};
  const Report baseline =
      arguments.has(kBaseline) ? load(arguments, kBaseline, selection) : Report();
  if (arguments.has(kReport)) return compare_saved(session, baseline, selection);

  if (selection.groups.empty()) load_default_groups(session, baseline);
  const std::vector<Job> jobs = select_jobs(session, selection.filter);
  if (jobs.empty() && baseline.results.empty()) {
    throw Failure(Status::usage, "--filter matches no row",
                  "rows have names like sign/xtr-672 and exp/xtr-672/ladder: see --list");
  }
  if (!arguments.has(kList)) return run_jobs(session, jobs, baseline);
  std::string names;
  for (const Job& job : jobs) names += job.row.name + "\n";
  session.outputs.open().commit(names);
  return 0;
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Measure times and multiplication counts",
          "[-g GROUP...] [--filter REGEX] [--format FORMAT] [--baseline FILE]\n"
          "--baseline OLD --report NEW",
          "xtr bench -g xtr-672 --filter 'sign|verify'\n"
          "xtr bench --format counts > baseline.json\n"
          "xtr bench --baseline baseline.json    # exit 1 if any count rose",
          {kGroups, kFilter, kList, kSeconds, kRepetitions, kItems, kBenchThreads, kFormat, kLabel,
           kBaseline, kReport, kMaxSlowdown, kOutput, kForce},
          kAnyNumber,
          run_bench,
          {{kMaxSlowdown, kNeeds, kBaseline},
           {kList, kExcludes, kBaseline},
           {kReport, kNeeds, kBaseline},
           {kReport, kExcludes, kSeconds},
           {kReport, kExcludes, kRepetitions},
           {kReport, kExcludes, kItems},
           {kReport, kExcludes, kBenchThreads},
           {kReport, kExcludes, kLabel}}};
}

}  // namespace xtr::app
