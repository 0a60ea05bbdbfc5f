#include "ct/checker.hpp"
#include "support/random.hpp"
#include "support/twin_lanes.hpp"
#include "support/vectors.hpp"
#include "xtr/lift/lane_kernels.hpp"
#include "xtr/lift/methods.hpp"

namespace xtr::test {
namespace {

// Timing does not depend on the numbers making a group. A short q keeps valgrind's run short.
GroupSpec with_short_order(std::string_view name) {
  GroupSpec spec = named(name);
  spec.q = 1021;
  return spec;
}

// The count leaves a lane and a group part empty.
void raise_batch(const trace::lift::Methods& methods, const GroupSpec& spec) {
  const Exponents secrets = Random(1).exponents_below(spec.q, 11);
  classify({reinterpret_cast<const std::uint8_t*>(secrets[0].data()),
            secrets.size() * secrets[0].size_bytes()});
  methods.table(spec.g, {.count = 64})->public_values(secrets);
  methods.kway(spec.g, {.group_size = 2})->public_values(secrets);
  methods.kway(spec.g, {.group_size = 3, .precompute = true})->raise(secrets);
}

const Case kSizes("xtr batches, for each size of prime", [] {
  GroupSpec spec = with_short_order("xtr-170");
  for (const std::size_t bits : {170, 222, 256, 360, 512, 672, 828, 1034, 1452, 2048}) {
    spec.p = power_of_two(bits) - 5;
    spec.g = Random(2).below(spec.p).to_bytes(spec.p.bytes());
    append(spec.g, BigNum(2).to_bytes(spec.p.bytes()));
    for (const CpuPaths paths : {CpuPaths{}, usable_cpu_paths()}) {
      raise_batch(*trace::lift::quadratic_methods(spec, paths, {}), spec);
      if (!usable_cpu_paths().ifma) break;
    }
  }
});

template <std::size_t N>
void raise_on_twin(std::string_view name) {
  const GroupSpec spec = with_short_order(name);
  raise_batch(*lane_methods(spec, trace::lift::Kernels<TwinLanes, N>::all()), spec);
}

const Case kTwinLanes("xtr batches, on the twin", [] {
  raise_on_twin<4>("xtr-170");
  raise_on_twin<13>("xtr-672");
});

}  // namespace
}  // namespace xtr::test
