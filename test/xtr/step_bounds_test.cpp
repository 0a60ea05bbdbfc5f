// The lazy arithmetic of the batch methods on its worst operands, against plain integers. The
// checking build asserts each bound on the way.
#include "arith/lanes/narrow_modulus.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/edge_primes.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/fields/quadratic.hpp"
#include "xtr/lanes/kernels.hpp"
#include "xtr/limb_edges.hpp"

namespace xtr::trace {
namespace {

using Numbers = std::vector<BigNum>;

// What a step should make of x, which has x1 and x2 for each of three elements. The entry has the
// shared parts and then the own ones. All are in Montgomery's form.
Numbers expected_step(const Numbers& x, const Numbers& entry, bool negative, const BigNum& p,
                      const BigNum& r) {
  const BigNum scale = (r % p).inverse_mod(p).value() * (negative ? p - 1 : 1);
  Numbers result;
  for (const std::size_t i : {0, 1, 2}) {
    const auto y = [&](std::size_t part) {
      const auto at = [&](std::size_t k) { return x[2 * k + part]; };
      return entry[3 + i] * at(i) + entry[after(i)] * (at(i) + at(before(i))) +
             entry[before(i)] * (at(i) + at(after(i)));
    };
    result.push_back((x[2 * i] + (y(0) - y(1) * 2) * scale) % p);
    result.push_back((x[2 * i + 1] + (y(0) * 2 - y(1)) * scale) % p);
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

void check_portable_step(const BigNum& p) {
  const auto f = QuadraticField::make(p);
  const BigNum r = power_of_two(f->limbs() * f->limb_bits());
  const BigNum top = r >> f->limb_bits();
  const auto residues = [&](const Numbers& values) {
    Words words;
    for (const BigNum& value : values) {
      for (const Word limb : (value % top).to_words(f->limbs() - 1, f->limb_bits()))
        words.push_back(limb);
      const Word high = (value / top).low_word();
      words.push_back(value.is_negative() ? 0 - high : high);
    }
    return words;
  };
  const Numbers extremes = {r / 128 - 1, -(r / 128), top - 1 - r / 128, 0};
  test::Random random(1);
  for (std::size_t turn = 0; turn < 48; ++turn) {
    const Numbers x = draw(extremes, turn / 2, random);
    const Numbers entry = turn < 32 ? Numbers(6, extremes[turn % 2]) : draw(extremes, turn, random);
    Words cell = residues(x);
    Words page = residues(entry);
    const batch::Digits digits = {{0}, {random.word() & 1}};
    f->step(cell.data(), {0, 0, {page.data(), page.size(), 1}, digits, batch::Indices::secret});
    const Words expected = residues(expected_step(x, entry, digits.negative[0] != 0, p, r));
    for (std::size_t at = 0; at < cell.size(); at += f->words()) {
      REQUIRE(Trace::copy_from(*f, &cell[at]).bytes() ==
              Trace::copy_from(*f, &expected[at]).bytes());
    }
  }
}

TEST_CASE("the portable step holds on the largest residues") {
  for (const test::LimbEdge& edge : test::kLimbEdges) {
    for (const BigNum& p : edge.primes()) check_portable_step(p);
  }
}

// Six integers in each lane.
using Lanes = std::array<Numbers, kLanes>;

class LaneCheck {
 public:
  LaneCheck(const BigNum& p, const Backend& backend)
      : p_(p),
        f_(*backend.widest().field),
        spread_(*backend.spread),
        modulus_(*backend.modulus),
        r_(power_of_two(modulus_.limbs * modulus_.limb_bits)),
        bound_(number(modulus_.ceiling) * 501 / 500) {}

  void run() {
    const BigNum top = r_ >> modulus_.limb_bits;
    Numbers extremes = {bound_ - 1, 0, bound_ / top * top - 1, p_};
    if (is_narrow()) {
      const BigNum full = test::fullest_narrow_below(bound_, modulus_);
      extremes = {full, -full, bound_ - 1, 1 - bound_};
    }
    for (std::size_t turn = 0; turn < 6; ++turn) {
      Lanes x;
      Lanes y;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        x[lane] = draw(extremes, turn / 2 * kLanes + lane, random_);
        y[lane] = draw(extremes, turn % 2 == 0 ? 0 : turn / 2 * kLanes + lane, random_);
      }
      check_field(x, y);
      check_step(x, y);
      check_spread_step(x[turn], y[turn]);
    }
  }

 private:
  void check_field(const Lanes& x, const Lanes& y) const {
    const auto result_of = [&](auto operation) {
      Words out(2 * pack());
      (f_.*operation)(out.data(), rows(x).data(), rows(y).data());
      return out;
    };
    const Words sum = result_of(&TraceField::add);
    const Words difference = result_of(&TraceField::subtract);
    const Words product = result_of(&TraceField::multiply);
    Words doubled(2 * pack());
    f_.twice(doubled.data(), rows(x).data());
    Words crossed = rows(x);
    f_.cross(crossed.data(), crossed.data(), rows(y).data(), rows(y).data(), crossed.data());
    std::array<Bytes, kLanes> plain;
    f_.encode(plain, rows(x).data());
    const BigNum scale = (r_ % p_).inverse_mod(p_).value();
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Numbers& a = x[lane];
      const Numbers& b = y[lane];
      for (const std::size_t i : {0, 1}) {
        check_result(sum, i, lane, a[i] + b[i]);
        check_result(difference, i, lane, a[i] - b[i]);
        check_result(product, i, lane, (a[1 - i] * b[1 - i] - a[0] * b[1] - a[1] * b[0]) * scale);
        const std::size_t j = 1 - i;
        check_result(doubled, i, lane, a[j] * (a[j] - a[i] * 2) * scale - a[j] * 2);
        check_result(crossed, i, lane,
                     (b[i] * (b[i] - a[j] - b[j]) + b[j] * (a[j] - a[i] + b[j])) * scale + a[i]);
        REQUIRE(BigNum::from_bytes(ByteView(plain[lane]).subspan(i * p_.bytes(), p_.bytes())) ==
                a[i] * scale % p_);
      }
    }
  }

  // Each lane has its own entry, in the second page.
  void check_step(const Lanes& x, const Lanes& entries) {
    const batch::CellStore pages(f_.shape().page_words, 2);
    const std::size_t width = f_.shape().page_entries;
    Words packs = rows(entries);
    Parts<6> parts;
    for (std::size_t k = 0; k < parts.size(); ++k) parts[k] = &packs[k * pack()];
    batch::Digits digits;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      f_.store_entry(pages[1].data(), width - 1 - lane, parts, lane, batch::Indices::secret);
      digits.index[lane] = 2 * width - 1 - lane;
      digits.negative[lane] = random_.word() & 1;
    }
    Words cell = rows(x);
    Words scratch(2 * cell.size());
    f_.step(cell.data(), {0, 0, pages, digits, batch::Indices::secret, scratch});
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Numbers expected =
          expected_step(x[lane], entries[lane], digits.negative[lane] != 0, p_, r_);
      for (std::size_t i = 0; i < expected.size(); ++i) check_result(cell, i, lane, expected[i]);
    }
  }

  void check_spread_step(const Numbers& x, const Numbers& entry) {
    Words page(pack());
    Words cell(pack());
    for (std::size_t k = 0; k < kLanes; ++k) {
      modulus_.write(page.data(), k, limbs_of(entry[k % 6]).data());
      modulus_.write(cell.data(), k, limbs_of(x[k % 6]).data());
    }
    const batch::Digits digits = {{0}, {random_.word() & 1}};
    spread_.step(cell.data(), {0, 0, {page.data(), pack(), 1}, digits, batch::Indices::known});
    const Numbers expected = expected_step(x, entry, digits.negative[0] != 0, p_, r_);
    for (std::size_t k = 0; k < kLanes; ++k) check_result(cell, 0, k, expected[k % 6]);
  }

  void check_result(const Words& words, std::size_t i, std::size_t lane,
                    const BigNum& expected) const {
    LaneLimbs limbs;
    modulus_.read(&words[i * pack()], lane, limbs.data());
    const BigNum value = number(limbs);
    REQUIRE(std::max(value, -value) < bound_);
    REQUIRE(value % p_ == expected % p_);
  }

  std::size_t pack() const { return modulus_.pack_words(); }
  bool is_narrow() const { return modulus_.lane_bytes == sizeof(NarrowLimb); }
  BigNum number(const LaneLimbs& limbs) const { return signed_value_var(limbs.data(), modulus_); }

  Words limbs_of(const BigNum& x) const {
    return is_narrow() ? carried_limbs_var(x, modulus_)
                       : x.to_words(modulus_.limbs, modulus_.limb_bits);
  }

  Words rows(const Lanes& x) const {
    Words words(6 * pack());
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (std::size_t k = 0; k < 6; ++k) {
        modulus_.write(&words[k * pack()], lane, limbs_of(x[lane][k]).data());
      }
    }
    return words;
  }

  BigNum p_;
  const TraceField& f_;
  const SpreadProduct& spread_;
  const LaneModulus& modulus_;
  BigNum r_;
  BigNum bound_;
  test::Random random_{2};
};

TEST_CASE("the lanes' kernels hold on the largest elements, in every size") {
  for (const BigNum& p : test::edge_primes()) {
    if (p % 4 != 1) continue;
    for (const Backend& backend : test::all_backends(p)) {
      CAPTURE(p, backend.path);
      if (backend.lanes) LaneCheck(p, backend).run();
    }
  }
}

TEST_CASE("the batch methods give the same on the twin as on the portable path") {
  for (const BigNum& p : {test::kLimbEdges[0].below(), test::kLimbEdges[1].below()}) {
    const GroupSpec spec = test::group_of(p, test::kShortOrder);
    const Exponents x = test::Random(3).exponents_below(spec.q, 19);
    const std::vector<Bytes> expected = test::key_group(spec, {})->prepare(spec.g).raise(x);
    const KeyGroupPtr twin = test::group_on(spec, test::twin_backend(spec));
    CHECK(twin->prepare(spec.g, {"table", kManyItems}).raise(x) == expected);
    const Request singly = {.method = "table", .count = kManyItems, .one_at_a_time = true};
    CHECK(twin->prepare(spec.g, singly).raise(x) == expected);
    CHECK(twin->prepare(spec.g, {"kway", x.size()}).raise(x) == expected);
  }
}

}  // namespace
}  // namespace xtr::trace
