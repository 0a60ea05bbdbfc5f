#include "modp/family.hpp"
#include "modp/group.hpp"
#include "modp/narrow_ring.hpp"
#include "modp/wide_kernels.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"
#include "support/twin_lanes.hpp"
#include "support/vectors.hpp"

namespace xtr::modp {
namespace {

// 0, 1, all ones, and then random ones.
Exponents edge_exponents(test::Random& random, std::size_t bits, std::size_t count) {
  const BigNum bound = power_of_two(bits);
  const BigNum edges[] = {bound - 1, 0, 1};
  Exponents exponents(bits);
  for (std::size_t i = 0; i < count; ++i) exponents.add_var(i < 3 ? edges[i] : random.below(bound));
  return exponents;
}

std::vector<Bytes> by_libcrypto(const BigNum& p, ByteView base, const Exponents& exponents) {
  std::vector<Bytes> powers;
  for (std::size_t i = 0; i < exponents.size(); ++i) {
    const BigNum power = BigNum::from_bytes(base).pow_mod(BigNum::from_words(exponents[i]), p);
    powers.push_back(power.to_bytes(p.bytes()));
  }
  return powers;
}

void check_every_method(const Domain& family, const BigNum& p, const Exponents& exponents,
                        Request request = {}) {
  const std::vector<Bytes> expected = by_libcrypto(p, family.generator(), exponents);
  const bool has_options =
      request.bundle_size || request.memory || request.precompute || request.reorder;
  for (const Method* method : family.methods()) {
    if (method->kind == MethodKind::double_power) continue;
    if (has_options && method->serves != Serves::bundles) continue;
    if (request.reorder && method->kind == MethodKind::constant_time) continue;
    request.method = method->name;
    request.count = std::max(request.count, exponents.size());
    CAPTURE(p, request.method, exponents.bits(), exponents.size());
    REQUIRE(family.prepare_var(family.generator(), request).raise_var(exponents) == expected);
  }
}

GroupSpec tiny_group() {
  GroupSpec spec;
  spec.family = &modp::kFamily;
  spec.p = 149;
  spec.q = 37;
  spec.g = {16};
  return spec;
}

TEST_CASE("the named groups give the known powers") {
  for (const CpuPaths paths : test::paths_for("modp-3072")) {
    for (const GroupSpec& spec : test::named(&modp::kFamily)) {
      const KeyGroupPtr group = test::key_group(spec, paths);
      group->check_element(spec.g);
      test::check_known_powers(*group);
    }
    test::check_methods_agree(*test::key_group(test::named("modp-1024"), paths), 20);
  }
}

TEST_CASE("every exponent and pair of a tiny group") {
  const KeyGroupPtr group = test::key_group(tiny_group(), usable_cpu_paths());
  test::check_methods_exhaustively(*group, {0, 1, 5, 36});
}

TEST_CASE("batches around the edges of lanes and blocks") {
  const GroupSpec spec = test::named("modp-1024");
  test::Random random(1);
  for (const CpuPaths paths : test::paths_for("modp-3072")) {
    const KeyGroupPtr group = test::key_group(spec, paths);
    for (const std::size_t count : {0, 1, 2, 7, 8, 9, 31, 32, 33, 65, 511, 512, 513}) {
      check_every_method(*group, spec.p, edge_exponents(random, 159, count));
    }
    check_every_method(*group, spec.p, edge_exponents(random, 160, 9), {.count = kManyItems});
  }
}

TEST_CASE("moduli from one bit to the limit, with top words of all ones") {
  test::Random random(2);
  for (const CpuPaths paths : test::paths_for("modp-3072")) {
    for (const std::size_t bits :
         {1,    2,    63,   64,   65,   128,  192,  518,  519,  961,  1038,
          1039, 1558, 2078, 2079, 3118, 3119, 4158, 4159, 4670, 4671, 8192}) {
      const BigNum top = power_of_two(bits);
      for (const BigNum& p : {top - 1, top - 1 - random.carry_heavy_below(top / 4 + 1) / 2 * 2}) {
        for (const BigNum& base : {p - 1, random.below(p)}) {
          check_every_method(*make_ring(p, base, paths), p, edge_exponents(random, 20, 4));
        }
      }
      const auto ring = make_ring(top - 1, 0, paths);
      check_every_method(*ring, top - 1, edge_exponents(random, 5, 40), {.bundle_size = 2});
    }
  }
}

TEST_CASE("the vector algorithms, on the twin of the lanes") {
  const VectorKernels twin = WideKernels<test::TwinLanes>::all();
  test::Random random(4);
  const GroupSpec spec = test::named("modp-1024");
  const KeyGroupPtr group = make_group_on(spec, wide_backend(spec.p, twin));
  test::check_known_powers(*group);
  const BigNum p = power_of_two(518) - 1;
  const auto ring = make_ring_on(p, p - 2, wide_backend(p, twin));
  check_every_method(*ring, p, edge_exponents(random, 20, 35));
}

// Limbs of all ones make the largest columns, and 2p - 1 is the largest residue.
TEST_CASE("vector products keep their bounds on the worst operands") {
  std::vector<VectorKernels> paths = {WideKernels<test::TwinLanes>::all()};
#ifdef __x86_64__
  if (usable_cpu_paths().has(CpuPath::ifma)) paths.push_back(ifma_kernels());
#endif
  for (const VectorKernels& kernels : paths) {
    for (std::size_t limbs = kStripLimbs; limbs <= kMaxLimbs; limbs += kStripLimbs) {
      const BigNum r = power_of_two(limbs * kWideLimbBits);
      const BigNum p = r / 4 - 1;
      const BigNum x = p * 2 - 1;
      const Backend backend = wide_backend(p, kernels);
      Words single = x.to_words(backend.single->words(), kWideLimbBits);
      Words lanes(backend.lanes->words());
      backend.lanes->broadcast(lanes, single);
      backend.single->multiply(single, single, single);
      backend.lanes->multiply(lanes, lanes, lanes);
      const Bytes expected = (x * x * r.inverse_mod(p).value_or(0) % p).to_bytes(p.bytes());
      CHECK(backend.single->to_bytes(single, 0) == expected);
      CHECK(backend.lanes->to_bytes(lanes, kLanes - 1) == expected);
    }
  }
}

#ifdef __x86_64__
// The largest limbs, of one sign, make the largest columns. 8 Wp bounds a residue.
void check_narrow_products(const BigNum& p, const BigNum& a, const BigNum& b) {
  CAPTURE(p, a, b);
  const LaneLayout layout = narrow_layout(p);
  const Backend backend = narrow_backend(p, avx2_kernels(layout));
  const auto spread = [&](const BigNum& x) {
    Words cell(backend.single->words());
    layout.write(cell.data(), 0, carried_limbs_var(x, layout).data(), 1);
    return cell;
  };
  // Leaving the ring takes a factor W^2 off.
  const BigNum r = power_of_two((layout.limbs + 2) * layout.limb_bits);
  const auto expected = [&, scale = r.inverse_mod(p).value()](const BigNum& x) {
    return (x * scale % p).to_bytes(p.bytes());
  };
  const auto check_single = [&](const Words& result, const BigNum& product) {
    Words limbs(layout.limbs);
    layout.read(result.data(), 0, limbs.data(), 1);
    const BigNum value = signed_value_var(limbs.data(), layout);
    CHECK(std::max(value, -value) < p << (layout.limb_bits + 3));
    CHECK(weight_var(result.data(), layout.limbs / kLanes, layout.limb_bits) <= 1);
    CHECK(backend.single->to_bytes(result, 0) == expected(product));
  };
  Words result(backend.single->words());
  backend.single->multiply(result, spread(a), spread(b));
  check_single(result, a * b);
  backend.single->square(result, spread(b));
  check_single(result, b * b);
  CHECK(backend.single->to_bytes(spread(b), 0) == expected(b << (layout.limbs * layout.limb_bits)));

  const CellStore cells = backend.lanes->make_cells(2);
  backend.lanes->broadcast(cells[0], spread(a));
  backend.lanes->broadcast(cells[1], spread(b));
  backend.lanes->multiply(cells[0], cells[0], cells[1]);
  for (const std::size_t lane : {0, 7})
    CHECK(backend.lanes->to_bytes(cells[0], lane) == expected(a * b));
}

TEST_CASE("narrow products keep their bounds on the worst operands, at both ends of every size") {
  if (!usable_cpu_paths().has(CpuPath::avx2)) return;
  test::Random random(5);
  const auto layout_for = [](std::size_t bits) { return narrow_layout(power_of_two(bits - 1)); };
  for (std::size_t bits = 600; bits <= kMaxModulusBits; ++bits) {
    const LaneLayout layout = layout_for(bits);
    if (layout_for(bits - 1).limbs == layout_for(bits + 1).limbs && bits < kMaxModulusBits)
      continue;
    const BigNum p = power_of_two(bits) - 1 - random.below(power_of_two(bits - 8)) * 2;
    const BigNum bound = p << (layout.limb_bits + 3);
    const BigNum full = test::fullest_narrow_below(bound, layout);
    const BigNum split = full - full % power_of_two(layout.limbs / 2 * layout.limb_bits) * 2;
    check_narrow_products(p, full, full);
    check_narrow_products(p, split, -full);
    check_narrow_products(p, random.carry_heavy_below(bound), 1 - bound);
  }
}
#endif

TEST_CASE("the batch options change no result") {
  test::Random random(3);
  const BigNum p = random.below(power_of_two(500)) * 2 + 1;
  for (const CpuPaths paths : test::paths_for("modp-3072")) {
    const auto ring = make_ring(p, random.below(p), paths);
    for (const std::size_t bits : {1, 70, 600}) {  // The last outruns what is precomputed.
      const Exponents exponents = edge_exponents(random, bits, 43);
      for (const Request& request : {Request{.bundle_size = 1},
                                     {.bundle_size = 9},
                                     {.memory = 400},
                                     {.memory = 20000},
                                     {.precompute = true},
                                     {.bundle_size = 3, .precompute = true, .reorder = true}}) {
        check_every_method(*ring, p, exponents, request);
      }
    }
    check_every_method(*ring, p, edge_exponents(random, kMaxExponentBits, 2));
  }
}

TEST_CASE("options out of range are refused when the base is prepared") {
  const KeyGroupPtr group = test::key_group(tiny_group(), CpuPaths{});
  const auto refuses = [&](const Request& request, std::string_view cause) {
    return test::fails(Status::usage, cause,
                       [&] { group->prepare_var(group->generator(), request); });
  };
  CHECK(refuses({.method = "kway", .bundle_size = 64}, "group size must be from 1 to"));
  CHECK(refuses({.method = "psm", .bundle_size = 0}, "group size must be from 1 to"));
  CHECK(refuses({.method = "chung", .memory = 1}, "memory must be at least"));
}

TEST_CASE("only elements of order q pass") {
  const KeyGroupPtr group = test::key_group(tiny_group(), CpuPaths{});
  const auto refuses = [&](const Bytes& element, std::string_view cause) {
    return test::fails(Status::invalid, cause, [&] { group->check_element(element); });
  };
  CHECK(refuses({}, "wrong length"));
  CHECK(refuses({0, 16}, "wrong length"));
  CHECK(refuses({149 + 16}, "not reduced"));
  CHECK(refuses({1}, "identity"));
  std::size_t refused = 0;
  for (std::uint8_t x = 0; x < 149; ++x) refused += refuses({x}, "not of order q") ? 1 : 0;
  CHECK(refused == 149 - 37);
}

}  // namespace
}  // namespace xtr::modp
