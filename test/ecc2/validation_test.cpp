#include "ecc2/family.hpp"
#include "ecc2/openssl_curve.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::ecc2 {
namespace {

bool refused(const KeyGroup& group, ByteView element, std::string_view cause) {
  return test::fails(Status::invalid, cause, [&] { group.check_element(element); });
}

TEST_CASE("malformed points are refused") {
  for (const GroupSpec& spec : test::named(&ecc2::kFamily)) {
    CAPTURE(spec.name);
    const KeyGroupPtr group = test::key_group(spec, usable_cpu_paths());
    const std::size_t size = spec.g.size() / 2;
    CHECK_NOTHROW(group->check_element(spec.g));

    CHECK(refused(*group, Bytes{0}, "identity"));
    for (const std::size_t length :
         {std::size_t{0}, std::size_t{1}, size + 1, 2 * size, 2 * size + 2}) {
      Bytes element = spec.g;
      element.resize(length);
      CHECK(refused(*group, element, "wrong length"));
    }
    for (const int tag : {0, 2, 6, 7}) {
      Bytes element = spec.g;
      element[0] = static_cast<std::uint8_t>(tag);
      CHECK(refused(*group, element, "start with 04"));
    }
    for (const std::size_t start : {std::size_t{1}, size + 1}) {
      Bytes congruent = spec.g;
      const Bytes modulus = test::modulus_of(spec).to_bytes(size);
      for (std::size_t i = 0; i < size; ++i) congruent[start + i] ^= modulus[i];
      CHECK(refused(*group, congruent, "not reduced"));

      Bytes moved = spec.g;
      moved[start + size - 1] ^= 1;
      CHECK(refused(*group, moved, "not on the curve"));
    }
    Bytes zeros(spec.g.size());
    zeros[0] = 4;
    CHECK(refused(*group, zeros, "not on the curve"));
  }
}

// The group of each curve is cyclic.
test::OpenSslCurve::Point generator_of_all(const test::OpenSslCurve& curve, const GroupSpec& spec) {
  test::Random random(spec.q.low_word());
  for (;;) {
    Bytes compressed = {2};
    append(compressed, random.below(power_of_two(spec.polynomial[0])).to_bytes(spec.g.size() / 2));
    auto point = curve.decode(compressed);
    const auto has_factor = [&](Word prime) {
      return spec.cofactor % prime != 0 ||
             curve.encode(curve.multiply(point, spec.q * (spec.cofactor / prime))) != Bytes{0};
    };
    if (point && has_factor(2) && has_factor(3)) return point;
  }
}

TEST_CASE("of the orders that divide the curve's, only q is accepted") {
  for (const GroupSpec& spec : test::named(&ecc2::kFamily)) {
    const test::OpenSslCurve curve(spec);
    const auto whole = generator_of_all(curve, spec);
    for (Word factor = 1; factor <= spec.cofactor; ++factor) {
      if (spec.cofactor % factor != 0) continue;
      const BigNum rest = spec.cofactor / factor;
      const Bytes of_order_factor = curve.encode(curve.multiply(whole, rest * spec.q));
      for (const CpuPaths paths : test::paths_for("sect163k1")) {
        CAPTURE(spec.name, factor, describe(paths));
        const KeyGroupPtr group = test::key_group(spec, paths);
        CHECK(refused(*group, of_order_factor, factor == 1 ? "identity" : "order q"));
        for (const Word unit : {1, 5, 7, 11, 13, 17}) {
          const Bytes of_order_factor_q = curve.encode(curve.multiply(whole, rest * unit));
          if (factor == 1) {
            CHECK_NOTHROW(group->check_element(of_order_factor_q));
          } else {
            CHECK(refused(*group, of_order_factor_q, "order q"));
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace xtr::ecc2
