#include "peers/race.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace xtr::test {
namespace {

constexpr std::chrono::milliseconds kTurnLength{25};

double microseconds_an_item(const Contender& contender) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  double items = 0;
  do {
    contender.run();
    items += contender.items;
  } while (Clock::now() - start < kTurnLength);
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count() / items;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace

void expect(bool right) {
  if (!right) throw std::logic_error("a contender went wrong");
}

void race(const Contender& ours, const Contender& peer, int turns) {
  std::vector<double> our_times;
  std::vector<double> peer_times;
  for (int turn = 0; turn < turns; ++turn) {
    our_times.push_back(microseconds_an_item(ours));
    peer_times.push_back(microseconds_an_item(peer));
  }
  const double ratio = median(peer_times) / median(our_times);
  std::printf("| %s | %.1f | %s | %.1f | %.2f |\n", ours.name.c_str(), median(our_times),
              peer.name.c_str(), median(peer_times), ratio);
  std::fflush(stdout);
}

}  // namespace xtr::test

// Prints a Markdown table of the cases whose names hold the argument. With none, it has all but
// those that redo a table of a paper.
int main(int argc, char** argv) {
  std::puts("| Ours | µs | Peer | µs | Ratio |\n|---|--:|---|--:|--:|");
  auto cases = xtr::test::Case::all();
  std::sort(cases.begin(), cases.end(), [](auto& a, auto& b) { return a.first < b.first; });
  std::erase_if(cases, [&](const auto& each) {
    return argc > 1 ? each.first.find(argv[1]) == std::string::npos
                    : each.first.starts_with("paper");
  });
  for (const auto& [name, run] : cases) run();
  return cases.empty() ? 1 : 0;
}
