// Times the release objects on a fixed secret and on random ones, in a random order, and fails if
// the two can be told apart. The method is that of Reparaz, Balasch and Verbauwhede's dudect.
#include <charconv>
#include <cstdio>
#include <ctime>

#include "timing/subjects.hpp"
#include "timing/welch.hpp"

namespace xtr::test {
namespace {

constexpr double kThreshold = 4.5;
constexpr std::size_t kFewestSamples = 200;
constexpr unsigned kDefaultSeconds = 3;

// This clock stops while another process has the core.
double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

std::vector<Sample> measure(const Draw& draw, Random& random, double seconds) {
  std::vector<Sample> samples;
  const double end = thread_seconds() + seconds;
  while (samples.size() < kFewestSamples || thread_seconds() < end) {
    const Word is_fixed = random.word() % 2;
    const Run run = draw(random, Mask::from_bit(is_fixed));
    const double start = thread_seconds();
    run();
    samples.push_back({thread_seconds() - start, is_fixed == 1});
  }
  return samples;
}

// Among so many tests, chance passes the threshold now and then. A leak does so again.
bool leaks(const Subject& subject, double seconds) {
  const Draw draw = subject.prepare();
  Random random(1);
  for (const bool is_repeat : {false, true}) {
    const std::vector<Sample> samples = measure(draw, random, is_repeat ? 2 * seconds : seconds);
    const Comparison found = compare(samples);
    const bool differs = found.t > kThreshold;
    std::printf("%-32s %8zu %7.1f %9.2f%%%s\n", subject.name.c_str(), samples.size(), found.t,
                100 * kThreshold * found.error,
                differs ? (is_repeat ? "  LEAKS" : "  again, for longer") : "");
    if (!differs) return false;
  }
  return true;
}

int fail(const char* message, int status) {
  std::fprintf(stderr, "FAILED: %s\n", message);
  return status;
}

int run(std::span<char* const> words) {
  unsigned seconds = kDefaultSeconds;
  if (words.size() > 1) {
    const std::string_view text = words[1];
    const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
    if (words.size() > 2 || error != std::errc() || end != text.end() || seconds == 0) {
      return fail("the arguments are [WORD [SECONDS]], with whole seconds for each row", 2);
    }
  }
  std::vector<Subject> chosen = subjects();
  std::erase_if(chosen, [&](const Subject& subject) {
    return !words.empty() && subject.name.find(words[0]) == std::string::npos;
  });
  if (chosen.empty()) return fail("no row has that in its name, GROUP/PATH/METHOD", 2);

  std::setbuf(stdout, nullptr);
  std::printf("%-32s %8s %7s %10s\n", "", "runs", "|t|", "resolution");
  if (!leaks(planted_leak(), seconds)) {
    return fail("the planted leak was missed; use a quieter machine, or more seconds", 1);
  }
  bool clean = true;
  for (const Subject& subject : chosen) clean = !leaks(subject, seconds) && clean;
  if (!clean) return fail("a time depends on the secret", 1);
  std::puts("The planted leak was caught, and no other was found.");
  return 0;
}

}  // namespace
}  // namespace xtr::test

int main(int argc, char** argv) { return xtr::test::run({argv + 1, argv + argc}); }
