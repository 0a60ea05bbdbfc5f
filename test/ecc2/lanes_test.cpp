// Tiny curves through the production code, and the vector algorithms on their plain twin.
#include "ecc2/family.hpp"
#include "ecc2/openssl_curve.hpp"
#include "ecc2/twin.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/vectors.hpp"

namespace xtr::ecc2 {
namespace {

using Tiny = BinaryModulus<7, 1, 0>;
constexpr Kernels kTinyKernels =
    make_kernels<CarrylessWord, CarrylessWord, Tiny>({6, 8, 12, 16, 8.5, 0.02});

GroupSpec tiny_curve(Word a, Word b, Word q, std::size_t cofactor, Bytes g) {
  GroupSpec spec;
  spec.family = &ecc2::kFamily;
  spec.polynomial = {7, 1, 0};
  spec.a = a;
  spec.b = b;
  spec.q = q;
  spec.cofactor = cofactor;
  spec.g = std::move(g);
  return spec;
}

// Orders just below a power of two and just above one wrap in different rows of a table.
std::vector<GroupSpec> tiny_curves() {
  return {tiny_curve(0, 1, 29, 4, {4, 38, 35}), tiny_curve(0, 9, 31, 4, {4, 78, 35}),
          tiny_curve(0, 25, 11, 12, {4, 30, 62}), tiny_curve(1, 1, 71, 2, {4, 101, 89}),
          tiny_curve(1, 9, 67, 2, {4, 103, 126})};
}

TEST_CASE("every multiple on a tiny curve is OpenSSL's, with tables of every width") {
  for (const GroupSpec& spec : tiny_curves()) {
    const test::OpenSslCurve curve(spec);
    Exponents all(spec.q.bits());
    std::vector<Bytes> expected;
    for (BigNum k = 0; k < spec.q; k = k + 1) {
      all.add_var(k);
      expected.push_back(curve.encode(curve.multiply(curve.decode(spec.g), k)));
    }
    for (const Kernels* kernels : {&kTinyKernels, &test::kTwinKernels<Tiny>}) {
      const KeyGroupPtr group = test::curve_on(spec, *kernels);
      for (std::size_t count = 1; count <= kManyItems; count *= 2) {
        CAPTURE(spec.q, kernels->lanes, count);
        CHECK(group->prepare(spec.g, {.method = "table", .count = count}).raise(all) == expected);
      }
      test::check_methods_exhaustively(*group, {0, 1, 2, spec.q.low_word() - 1});
    }
  }
}

TEST_CASE("of all its points, a tiny curve accepts just the multiples of its generator") {
  for (const GroupSpec& spec : tiny_curves()) {
    const test::OpenSslCurve curve(spec);
    const KeyGroupPtr group = test::curve_on(spec, kTinyKernels);
    Word accepted = 0;
    for (std::uint8_t x = 0; x < 128; ++x) {
      for (std::uint8_t y = 0; y < 128; ++y) {
        const Bytes element = {4, x, y};
        if (!curve.decode(element)) continue;
        if (test::fails(Status::invalid, "order q", [&] { group->check_element(element); }))
          continue;
        ++accepted;
        CHECK(curve.encode(curve.multiply(curve.decode(element), spec.q)) == Bytes{0});
      }
    }
    CHECK(spec.q == accepted + 1);
  }
}

TEST_CASE("the vector algorithms give the known multiples in plain C++") {
  test::check_known_powers(*test::curve_on(test::named("sect163r2"),
                                           test::kTwinKernels<BinaryModulus<163, 7, 6, 3, 0>>));
}

}  // namespace
}  // namespace xtr::ecc2
