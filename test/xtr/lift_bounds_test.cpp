// The lazy arithmetic of the batch methods on its worst operands, against plain integers. The
// checking build asserts each bound on the way.
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/twin_lanes.hpp"
#include "xtr/lift/lane_kernels.hpp"
#include "xtr/lift/methods.hpp"
#include "xtr/lift/quadratic.hpp"
#include "xtr/lift_support.hpp"

namespace xtr::trace::lift {
namespace {

using Numbers = std::vector<BigNum>;

// What a step should make of x, which has x1 and x2 for each of three elements. The entry has the
// shared parts and then the own ones. All are in Montgomery's form.
Numbers expected_step(const Numbers& x, const Numbers& entry, bool negative, const BigNum& p,
                      const BigNum& r) {
  const BigNum scale = (r % p).inverse_mod(p).value() * (negative ? p - 1 : 1);
  Numbers result;
  for (const std::size_t i : {2, 1, 0}) {
    const auto y = [&](std::size_t part) {
      const auto at = [&](std::size_t k) { return x[2 * k + part]; };
      return entry[3 + i] * at(i) + entry[after(i)] * (at(i) + at(before(i))) +
             entry[before(i)] * (at(i) + at(after(i)));
    };
    result.push_back((x[2 * (2 - i)] + (y(0) - y(1) * 2) * scale) % p);
    result.push_back((x[2 * (2 - i) + 1] + (y(0) * 2 - y(1)) * scale) % p);
  }
  return result;
}

// Six of the extremes: at first each pair of them for x1 and x2, and then at random.
Numbers draw(const Numbers& extremes, std::size_t turn, test::Random& random) {
  const std::size_t n = extremes.size();
  Numbers six;
  for (std::size_t i = 0; i < 6; ++i) {
    six.push_back(extremes[(turn >= n * n ? random.word() : i % 2 == 0 ? turn : turn / n) % n]);
  }
  return six;
}

template <std::size_t N>
void check_portable_step(const BigNum& p) {
  constexpr std::size_t kBits = residue_limb_bits(N);
  const BigNum r = power_of_two(N * kBits);
  const BigNum top = r >> kBits;
  const auto residue = [&](const BigNum& value) {
    Residue<N> x;
    std::copy_n((value % top).to_words(N, kBits).data(), N, x.limbs.data());
    const Word high = (value / top).low_word();
    x.limbs.back() = value.is_negative() ? 0 - high : high;
    return x;
  };
  const QuadraticField<N> f(p);
  const Numbers extremes = {r / 128 - 1, -(r / 128), top - 1 - r / 128, 0};
  test::Random random(1);
  for (std::size_t turn = 0; turn < 48; ++turn) {
    const Numbers x = draw(extremes, turn / 2, random);
    const Numbers entry = turn < 32 ? Numbers(6, extremes[turn % 2]) : draw(extremes, turn, random);
    Vector<typename QuadraticField<N>::Element> cell;
    Multiplier<Residue<N>> packed;
    for (std::size_t k = 0; k < 3; ++k) {
      cell[k] = {residue(x[2 * k]), residue(x[2 * k + 1])};
      packed.shared[k] = residue(entry[k]);
      packed.own[k] = residue(entry[3 + k]);
    }
    const Word negative = random.word() & 1;
    Entries<QuadraticField<N>>::step(f, cell, packed, Mask::from_bit(negative));
    const Numbers expected = expected_step(x, entry, negative != 0, p, r);
    for (std::size_t k = 0; k < 3; ++k) {
      REQUIRE(f.encode(cell[k]) ==
              f.encode({residue(expected[2 * k]), residue(expected[2 * k + 1])}));
    }
  }
}

TEST_CASE("the portable step holds on the largest residues") {
  for (const test::LimbEdge& edge : test::kLimbEdges) {
    for (const BigNum& p : edge.primes()) {
      with_limbs_for(p.bits(), [&]<std::size_t N>() { check_portable_step<N>(p); });
    }
  }
}

// Six integers in each lane.
using Lanes = std::array<Numbers, kLanes>;

class LaneCheck {
 public:
  LaneCheck(const BigNum& p, const LaneKernels& kernels)
      : p_(p),
        kernels_(kernels),
        modulus_(p),
        r_(power_of_two(modulus_.limbs * kLaneLimbBits)),
        bound_(number(modulus_.ceiling.data(), 1) * 501 / 500) {}

  void run() {
    const BigNum top = r_ >> kLaneLimbBits;
    const Numbers extremes = {bound_ - 1, 0, bound_ / top * top - 1, p_};
    for (std::size_t turn = 0; turn < 6; ++turn) {
      Lanes x;
      Lanes y;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        x[lane] = draw(extremes, turn / 2 * kLanes + lane, random_);
        y[lane] = draw(extremes, turn % 2 == 0 ? 0 : turn / 2 * kLanes + lane, random_);
      }
      check_field(x, y);
      check_step(x, y);
    }
  }

 private:
  void check_field(const Lanes& x, const Lanes& y) const {
    const auto result_of = [&](LaneKernels::Binary kernel) {
      Words out(2 * pack());
      kernel(modulus_, out.data(), rows(x).data(), rows(y).data());
      return out;
    };
    const Words sum = result_of(kernels_.add);
    const Words difference = result_of(kernels_.subtract);
    const Words product = result_of(kernels_.multiply);
    Words plain(2 * pack());
    kernels_.canonical(modulus_, plain.data(), rows(x).data());
    const BigNum scale = (r_ % p_).inverse_mod(p_).value();
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Numbers& a = x[lane];
      const Numbers& b = y[lane];
      for (const std::size_t i : {0, 1}) {
        check_result(sum, i, lane, a[i] + b[i]);
        check_result(difference, i, lane, a[i] - b[i]);
        check_result(product, i, lane, (a[1 - i] * b[1 - i] - a[0] * b[1] - a[1] * b[0]) * scale);
        REQUIRE(number(&plain[i * pack() + lane], kLanes) == a[i] * scale % p_);
      }
    }
  }

  // Each lane has its own entry, in the second page.
  void check_step(const Lanes& x, const Lanes& entries) {
    Words pages(6 * pack());
    const Words second = rows(entries);
    pages.insert(pages.end(), second.begin(), second.end());
    Digits digits;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      digits.index[lane] = kLanes + lane;
      digits.negative[lane] = random_.word() & 1;
    }
    Words cell = rows(x);
    kernels_.step(modulus_, cell.data(), pages.data(), 1, digits);
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Numbers expected =
          expected_step(x[lane], entries[lane], digits.negative[lane] != 0, p_, r_);
      for (std::size_t i = 0; i < expected.size(); ++i) check_result(cell, i, lane, expected[i]);
    }
  }

  void check_result(const Words& words, std::size_t i, std::size_t lane,
                    const BigNum& expected) const {
    const BigNum value = number(&words[i * pack() + lane], kLanes);
    REQUIRE(value < bound_);
    REQUIRE(value % p_ == expected % p_);
  }

  std::size_t pack() const { return modulus_.limbs * kLanes; }

  BigNum number(const Word* limbs, std::size_t stride) const {
    BigNum value;
    for (std::size_t i = modulus_.limbs; i-- > 0;) {
      value = (value << kLaneLimbBits) + limbs[i * stride];
    }
    return value;
  }

  Words rows(const Lanes& x) const {
    Words words(6 * pack());
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (std::size_t k = 0; k < 6; ++k) {
        const LaneLimbs limbs = lane_limbs(x[lane][k]);
        for (std::size_t i = 0; i < modulus_.limbs; ++i) {
          words[k * pack() + i * kLanes + lane] = limbs[i];
        }
      }
    }
    return words;
  }

  BigNum p_;
  LaneKernels kernels_;
  LaneModulus modulus_;
  BigNum r_;
  BigNum bound_;
  test::Random random_{2};
};

// The twin is built for the least size, and for that of xtr-672.
std::vector<LaneKernels> kernels_for(const BigNum& p) {
  std::vector<LaneKernels> all;
  const std::size_t limbs = LaneModulus(p).limbs;
  if (limbs == 4) all.push_back(Kernels<test::TwinLanes, 4>::all());
  if (limbs == 13) all.push_back(Kernels<test::TwinLanes, 13>::all());
#ifdef __x86_64__
  if (usable_cpu_paths().ifma) all.push_back(ifma_kernels(p.bits()));
#endif
  return all;
}

TEST_CASE("the lanes' kernels hold on the largest elements") {
  for (const test::LimbEdge& edge : test::kLimbEdges) {
    for (const BigNum& p : edge.primes()) {
      CAPTURE(p);
      for (const LaneKernels& kernels : kernels_for(p)) LaneCheck(p, kernels).run();
    }
  }
  for (const LaneKernels& kernels : kernels_for(5)) LaneCheck(5, kernels).run();
}

TEST_CASE("the batch methods give the same on the twin as on the portable path") {
  for (const BigNum& p : {test::kLimbEdges[0].below(), test::kLimbEdges[1].below()}) {
    const GroupSpec spec = test::group_of(p, test::kShortOrder);
    const Exponents x = test::Random(3).exponents_below(spec.q, 19);
    const std::vector<Bytes> expected = make_group(spec, {})->prepare(spec.g)->raise(x);
    const MethodsPtr twin = lane_methods(spec, Kernels<test::TwinLanes, 4>::all());
    CHECK(twin->table(spec.g, {.count = kManyItems})->raise(x) == expected);
    CHECK(twin->kway(spec.g, {.count = x.size()})->raise(x) == expected);
  }
}

}  // namespace
}  // namespace xtr::trace::lift
