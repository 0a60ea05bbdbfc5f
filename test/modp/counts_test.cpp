// Counted costs beside those of Seo's thesis.
#include "core/ledger.hpp"
#include "modp/family.hpp"
#include "modp/group.hpp"
#include "modp/methods.hpp"
#include "modp/wide_ring.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::modp {
namespace {

// The multiplications of raise() on n random exponents of l bits, mod a number of `size` bits.
double counted(std::size_t size, std::size_t l, std::size_t n, Request request) {
  test::Random random(size + l);
  const auto ring = make_ring(power_of_two(size) - 1235, 3, CpuPaths{});
  const Exponents exponents = random.exponents_below(power_of_two(l) - 1, n);
  request.count = n;
  const auto powers = ring->prepare_var(ring->generator(), request);
  take_ledger();
  powers.raise_var(exponents);
  return ring->multiplications(take_ledger().total());
}

auto near(double value) { return Approx(value).epsilon(0.03); }

TEST_CASE("counts match Table 4.1, at the default group size") {
  struct Row {
    std::size_t size, l, chung_m;
    double chung;
    std::size_t kway_m;
    double kway;
  };
  for (const Row& row : {Row{1024, 160, 5, 41.4, 4, 24.9},
                         {1024, 1024, 7, 179.4, 7, 106.3},
                         {2048, 224, 5, 53.8, 5, 30.7},
                         {2048, 256, 5, 60.0, 5, 33.9},
                         {2048, 2048, 8, 316.8, 7, 178.2},
                         {3072, 256, 5, 60.0, 5, 33.5},
                         {3072, 3072, 8, 444.3, 8, 244.1},
                         {4096, 4096, 9, 565.8, 8, 307.7}}) {
    CAPTURE(row.size, row.l);
    const auto per_exponent = [&](const char* method, std::size_t n) {
      const double total = counted(row.size, row.l, n, {.method = method});
      return (total - static_cast<double>(row.l)) / static_cast<double>(n);
    };
    CHECK(per_exponent("chung", 3 * row.chung_m) == near(row.chung));
    CHECK(per_exponent("kway-var", 3 * row.kway_m) == near(row.kway));
  }
}

TEST_CASE("counts match Theorem 1 at every group size") {
  const double shared = 290.0 / 528;
  for (std::size_t m = 1; m <= 8; ++m) {
    const auto cells = static_cast<double>(1 << m);
    const double combining = 6 * (shared + 1) * (cells - static_cast<double>(m) - 1);
    CHECK(counted(1024, 512, 6 * m, {.method = "kway-var", .bundle_size = m}) ==
          near(512 * (6 * shared * (1 - 1 / cells) + 1) + combining));
    CHECK(counted(1024, 512, 6 * m, {.method = "kway", .bundle_size = m}) ==
          near(512 * (6 * shared + 1) + combining));
  }
}

TEST_CASE("the older methods cost what chapter 2 says") {
  CHECK(counted(1024, 1024, 10, {.method = "binary"}) == near(10 * 1.5 * 1024));
  CHECK(counted(1024, 1024, 10, {.method = "psm"}) == near(1024 + 10 * 511));
  CHECK(counted(1024, 1024, 10, {.method = "psm", .bundle_size = 5}) == near(2048 + 10 * 511));
  // Formula 2.3, and the first product into each of the 127 cells.
  CHECK(counted(1024, 1024, 7, {.method = "intersection", .bundle_size = 7}) == near(2353 + 127));
}

TEST_CASE("k-way saves on Chung et al. what Table 4.2 says") {
  const auto saving = [](std::size_t n) {
    return 1 - counted(2048, 2048, n, {.method = "kway-var"}) /
                   counted(2048, 2048, n, {.method = "chung"});
  };
  CHECK(saving(15) == near(0.228));  // The least and the most, for n from 10 to 60.
  CHECK(saving(49) == near(0.398));
}

TEST_CASE("the batch options move the count as chapters 3 and 5 say") {
  const double plain = counted(1024, 160, 100, {.method = "kway-var"});
  CHECK(counted(1024, 160, 20, {.method = "kway-var", .precompute = true}) == near(569.3));
  const double reordered = counted(1024, 160, 100, {.method = "kway-var", .reorder = true});
  CHECK(1 - reordered / plain == Approx(0.0445).margin(0.01));
  // Five groups of four at a time: four more chains of squarings.
  const std::size_t memory = 5 * (4 * 20 + 15 * 128);
  CHECK(counted(1024, 160, 100, {.method = "kway-var", .memory = memory}) == near(plain + 4 * 160));
}

TEST_CASE("the default is the cheapest constant-time method") {
  const KeyGroupPtr group = test::key_group(test::named("modp-2048"), CpuPaths{});
  const auto method_for = [&](std::size_t count) {
    return group->prepare(group->generator(), {.count = count}).method();
  };
  CHECK(method_for(1) == "window");
  CHECK(method_for(2) == "kway");
  CHECK(method_for(60) == "kway");
  const PublicValue y{group->spec().g};
  CHECK(group->prepare_verifier_var(y).method() == "interleaved");
  CHECK(group->prepare_verifier_var(y, {.count = 100}).method() == "tables");
}

TEST_CASE("large jobs on lanes get tables") {
  const GroupSpec spec = test::named("modp-3072");
  const KeyGroupPtr group = make_group_on(spec, wide_backend(spec.p, VectorKernels{}));
  const Request request = {.count = kManyItems};
  const Job job = {*group, request, spec.g};
  CHECK(table_cost(job) < kway_cost(job));
  CHECK(kway_cost(job) < window_cost(job));
}

}  // namespace
}  // namespace xtr::modp
