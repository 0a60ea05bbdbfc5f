// Runs the inner loops between marks on stderr, where simulate.py finds them in qemu's log. Each
// argument is a binary curve's name, or the bits of an XTR prime. No value matters but a chain's.
#include <cstdio>

#include "arith/natural.hpp"
#include "ecc2/kernels.hpp"
#include "groups/named.hpp"
#include "support/neon.hpp"
#include "xtr/powers/walk.hpp"

namespace xtr::test {
namespace {

constexpr std::size_t kRowEntries = 32;
constexpr Word kExponent[] = {0x9e3779b97f4a7c15};

struct Probe {
  std::string size;
  CpuPath path;

  // run(n) takes n steps of `items` items. What run(0) takes is overhead, to be subtracted.
  void operator()(const char* kernel, std::size_t steps, std::size_t items,
                  const std::function<void(std::size_t)>& run) const {
    run(0);
    for (const std::size_t n : {std::size_t{0}, steps}) {
      std::fputs("mark\n", stderr);
      run(n);
    }
    std::fputs("mark\n", stderr);
    const std::string label = "label " + size + " " + kernel + " " + describe(CpuPaths(path)) +
                              " " + std::to_string(steps * items) + "\n";
    std::fputs(label.c_str(), stderr);
  }
};

void probe_traces(const std::string& size) {
  GroupSpec spec;
  spec.m = 1;
  spec.p = power_of_two(std::stoul(size)) - 5;
  const trace::Backend backends[] = {
      trace::quadratic_backend(spec),
#ifdef __aarch64__
      whole_neon_backend(spec),
#endif
  };
  for (const trace::Backend& backend : backends) {
    const Probe probe = {size, backend.path};
    const trace::Trace c(backend.field(), Bytes(2 * spec.p.bytes(), 1));
    probe("ladder", 2, 1, [&](std::size_t bits) { climb(backend, c, kExponent, bits + 1); });

    const trace::Rules rules = backend.follow_var ? trace::Rules::parallel : trace::Rules::standard;
    const trace::Chain chains[] = {{Natural(1), Natural(0), rules},
                                   {Natural(0xd35), Natural(0x9c7), rules}};
    const trace::ChainState start = single_state(c);
    probe("chain", 12, 1, [&](std::size_t bits) { follow_var(backend, start, chains[bits / 12]); });

    const trace::TraceField& field = *backend.widest().field;
    const batch::CellStore row(field.shape().page_words, kRowEntries / field.shape().page_entries);
    const batch::CellStore cells(3 * field.words(), 2);
    probe("table", 1, field.shape().lanes, [&](std::size_t steps) {
      if (steps > 0) field.step(cells.data(), {0, 0, row, {}, batch::Indices::secret, cells[1]});
    });
  }
}

void probe_curve(const std::string& name) {
  const GroupSpec spec = groups::find_named(name).value();
  for (const CpuPath path : usable_cpu_paths().each()) {
    const ecc2::Backend backend = ecc2::choose_backend(spec.polynomial, CpuPaths(path));
    if (backend.path != path) continue;
    const ecc2::Kernels& kernels = *backend.kernels;
    const Probe probe = {name, path};
    const Poly c = spec.b == 1 ? kPolyOne : Poly{{2}};
    probe("ladder", 2, 1, [&](std::size_t bits) { kernels.ladder(c, c, kExponent, bits); });

    const batch::CellStore row(2 * Poly::kWords, kRowEntries);
    const batch::CellStore sum(3 * Poly::kWords, kernels.lanes);
    probe("table", 1, kernels.lanes, [&](std::size_t steps) {
      const std::size_t pages = kRowEntries / kernels.pick_width;
      if (steps > 0) kernels.add_entry(sum.data(), {row.data(), pages, false, false, false}, {});
    });
  }
}

}  // namespace
}  // namespace xtr::test

int main(int argc, char** argv) {
  for (const std::string size : std::span(argv + 1, argv + argc)) {
    (std::isdigit(size[0]) != 0 ? xtr::test::probe_traces : xtr::test::probe_curve)(size);
  }
}
