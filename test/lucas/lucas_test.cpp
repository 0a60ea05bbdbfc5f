#include "core/ledger.hpp"
#include "lucas/family.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::lucas {
namespace {

// Of order 101: the trace 28 mod 1009, and x = 13 on y^2 = x^3 + 83x^2 + x mod 419.
std::shared_ptr<const Group> tiny(const Family* family) {
  GroupSpec spec;
  spec.family = family;
  spec.q = 101;
  spec.p = family == &kLucFamily ? 1009 : 419;
  spec.a = family == &kLucFamily ? 0 : 83;
  spec.g = BigNum(family == &kLucFamily ? 28 : 13).to_bytes(2);
  return make_group(spec, {});
}

Word small_power(const Group& group, Word n) {
  Exponents exponents(group.spec().q.bits());
  exponents.add_var(n);
  return BigNum::from_bytes(group.prepare(group.generator()).raise(exponents)[0]).low_word();
}

TEST_CASE("LUC and the curve give the known powers") {
  const auto group = make_group(test::named(GENERATE("luc-512", "curve25519")), {});
  group->check_element(group->generator());
  test::check_known_powers(*group);
  test::check_methods_agree(*group, 100);
}

TEST_CASE("the ladder equals the recurrence, and affine addition") {
  const auto luc = tiny(&kLucFamily);
  for (Word n = 0, term = 2, next = 28; n < 101; ++n) {
    CHECK(small_power(*luc, n) == term);
    term = std::exchange(next, (28 * next + 1009 - term) % 1009);
  }
  const auto curve = tiny(&kMontgomeryFamily);
  const Word multiples[] = {0, 13, 190, 225, 243, 180, 402, 368, 192, 366, 64, 185, 252, 405};
  for (Word n = 0; n < std::size(multiples); ++n) {
    CHECK(small_power(*curve, n) == multiples[n]);
    CHECK(small_power(*curve, (101 - n) % 101) == multiples[n]);
  }
}

// Many of these chains meet the identity, as an operand or as a difference.
TEST_CASE("every exponent and pair of tiny groups") {
  test::check_methods_exhaustively(*tiny(GENERATE(&kLucFamily, &kMontgomeryFamily)),
                                   {0, 1, 2, 3, 34, 51, 100});
}

TEST_CASE("only terms of order q pass") {
  const auto group = tiny(GENERATE(&kLucFamily, &kMontgomeryFamily));
  const BigNum& p = group->spec().p;
  const auto refuses = [&](const Bytes& element, std::string_view cause) {
    return test::fails(Status::invalid, cause, [&] { group->check_element(element); });
  };
  CHECK(refuses(BigNum::from_bytes(group->generator()).to_bytes(), "wrong length"));
  CHECK(refuses((BigNum::from_bytes(group->generator()) + p).to_bytes(2), "not reduced"));
  CHECK(refuses(BigNum(small_power(*group, 0)).to_bytes(2), "identity"));
  Word refused = 0;
  for (Word x = 0; x < p; ++x) refused += refuses(BigNum(x).to_bytes(2), "not of order q") ? 1 : 0;
  CHECK(refused == p.low_word() - 51);
}

// The means of a second implementation, at 170 bits for LUC and 256 for the curve.
TEST_CASE("mean counts a bit") {
  struct Row {
    const char* group;
    const char* method;
    double multiplications;
    double squarings;
  };
  constexpr std::size_t kSamples = 1000;
  for (const Row& row : {Row{"luc-512", "ladder", 1, 1},
                         {"luc-512", "euclid", 1.485, 0.331},
                         {"luc-512", "split", 0.739, 0.165},
                         {"luc-512", "fibonacci", 1.441, 0.167},
                         {"curve25519", "ladder", 6, 4},
                         {"curve25519", "euclid", 6.96, 3.64},
                         {"curve25519", "split", 3.46, 1.81},
                         {"curve25519", "fibonacci", 6.31, 3.24}}) {
    const auto group = make_group(test::named(row.group), {});
    const BigNum& q = group->spec().q;
    test::Random random(1);
    const Exponents a = random.exponents_below(q, kSamples);
    const Exponents b = random.exponents_below(q, kSamples);
    const Request request{.method = row.method};
    take_ledger();
    if (request.method == "euclid") {
      group->prepare_pair_var(a[0], request).raise_var(a, b);
    } else {
      group->prepare_var(group->generator(), request).raise_var(a);
    }
    const Counts counts = take_ledger()[Phase::exponentiate];
    const auto bits = static_cast<double>(kSamples * q.bits());
    CAPTURE(row.group, row.method);
    CHECK(group->multiplications(counts) / bits == Approx(row.multiplications).epsilon(0.02));
    CHECK(static_cast<double>(counts.squarings) / bits == Approx(row.squarings).epsilon(0.02));
  }
}

}  // namespace
}  // namespace xtr::lucas
