#include <bit>

#include "ecc2/family.hpp"
#include "ecc2/kernels.hpp"
#include "ecc2/parameters/count.hpp"
#include "ecc2/parameters/search.hpp"
#include "groups/named.hpp"
#include "groups/registry.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace xtr::ecc2 {
namespace {

// By trying every x and y, with arithmetic of its own.
Word count_by_hand(Word modulus, Word b) {
  const Word size = std::bit_floor(modulus);
  const auto times = [&](Word x, Word y) {
    Word product = 0;
    for (; y != 0; y >>= 1, x = (x << 1 & size) != 0 ? x << 1 ^ modulus : x << 1) {
      product ^= (y & 1) * x;
    }
    return product;
  };
  Word count = 1;
  for (Word x = 0; x < size; ++x) {
    const Word right = times(times(x, x), x) ^ b;
    for (Word y = 0; y < size; ++y) count += times(y, y ^ x) == right ? 1 : 0;
  }
  return count;
}

BinaryField field_of(const GroupSpec& spec) {
  return BinaryField(choose_backend(spec.polynomial, usable_cpu_paths()).kernels->field);
}

TEST_CASE("the count of points is that of brute force") {
  for (const std::vector<std::size_t>& terms :
       {std::vector<std::size_t>{4, 1, 0}, {5, 2, 0}, {6, 5, 0}, {7, 1, 0}, {8, 4, 3, 1, 0}}) {
    Word modulus = 0;
    for (const std::size_t term : terms) modulus |= Word{1} << term;
    for (Word b = 1; b < std::bit_floor(modulus); b += terms[0] < 8 ? 1 : 7) {
      CAPTURE(modulus, b);
      CHECK(count_points_var(terms, b).low_word() == count_by_hand(modulus, b));
    }
  }
}

// Returns how many curves have a degree in that range.
int check_named_orders(std::size_t least, std::size_t most) {
  int checked = 0;
  for (const GroupSpec& spec : test::named(&kFamily)) {
    if (field_bits(spec) < least || field_bits(spec) > most) continue;
    ++checked;
    CAPTURE(spec.name);
    const BigNum count = count_points_var(spec.polynomial, spec.b);
    // a = 1 gives the twist.
    const BigNum both = power_of_two(field_bits(spec) + 1) + 2;
    CHECK((spec.a == 1 ? both - count : count).to_hex() == (spec.q * spec.cofactor).to_hex());
  }
  return checked;
}

TEST_CASE("the count of points is the known order of each named curve up to degree 283") {
  CHECK(check_named_orders(0, 283) == 9);
}

// Each takes seconds, so it runs only when asked for.
TEST_CASE("the count of points is the known order of each larger named curve", "[.slow]") {
  CHECK(check_named_orders(284, 571) == 4);
}

TEST_CASE("the division polynomials find just the curves with a factor 3, 5 or 7") {
  const GroupSpec spec = test::named("schroeppel-155");
  std::array<int, 8> least_factors = {};
  for (Word b = 1; b <= 32; ++b) {
    CAPTURE(b);
    const BigNum count = count_points_var(spec.polynomial, b);
    const std::size_t least = count % 3 == 0 ? 3 : count % 5 == 0 ? 5 : count % 7 == 0 ? 7 : 0;
    CHECK(has_small_odd_torsion_var(field_of(spec), {{b}}) == (least != 0));
    ++least_factors[least];
  }
  for (const std::size_t least : {0, 3, 5, 7}) CHECK(least_factors[least] > 0);
}

TEST_CASE("the paper's search finds b = 203, and the next ten serve too") {
  const GroupSpec spec =
      groups::identify(find_curve_var({155, std::nullopt, usable_cpu_paths(), 3}));
  CHECK(spec.name == "schroeppel-155");
  // From PARI's ellcard.
  for (const Word b : {347, 939, 993, 1443, 1457, 1465, 1609, 1639, 1651, 1653}) {
    CHECK(prime_quarter_order_var(field_of(spec), b));
  }
}

// Whether the curve, once changed and without its name, is refused for this cause.
bool refused(std::string_view name, std::string_view cause,
             const std::function<void(GroupSpec&)>& change) {
  GroupSpec spec = test::named(name);
  spec.name.clear();
  change(spec);
  return test::fails(Status::invalid, cause, [&] { groups::Registry({}).load(spec); });
}

TEST_CASE("the named curves pass as custom ones, but for a cofactor of 12") {
  for (GroupSpec spec : test::named(&kFamily)) {
    CAPTURE(spec.name);
    spec.name.clear();
    if (spec.cofactor != 12) CHECK_NOTHROW(groups::Registry({}).load(spec));
  }
  CHECK(refused("oakley-3", "cofactor is not", [](GroupSpec&) {}));
}

TEST_CASE("each fault in a custom curve is named") {
  const char* name = "schroeppel-155";
  CHECK(refused(name, "polynomial", [](GroupSpec& s) { s.polynomial[1] = 93; }));
  CHECK(refused(name, "polynomial", [](GroupSpec& s) { s.polynomial.pop_back(); }));
  CHECK(refused(name, "polynomial", [](GroupSpec& s) { s.polynomial.clear(); }));
  CHECK(refused(name, "a is not", [](GroupSpec& s) { s.a = 2; }));
  CHECK(refused(name, "b is 0", [](GroupSpec& s) { s.b = 0; }));
  CHECK(refused(name, "b is not reduced", [](GroupSpec& s) { s.b = field_polynomial(s); }));
  CHECK(refused(name, "Hasse", [](GroupSpec& s) { s.cofactor = 2; }));
  CHECK(refused(name, "Hasse", [](GroupSpec& s) { s.q = power_of_two(153) + power_of_two(77); }));
  CHECK(refused(name, "embedding", [](GroupSpec& s) { s.q = power_of_two(153) - 1; }));
  CHECK(refused(name, "q is not prime", [](GroupSpec& s) { s.q = s.q + 1; }));
  CHECK(refused(name, "not on the curve", [](GroupSpec& s) { s.b = 347; }));
  // g has odd order, so only a ladder can tell.
  const auto next_prime = [](GroupSpec& s) {
    for (s.q = s.q + 2; !s.q.is_prime();) s.q = s.q + 2;
  };
  CHECK(refused(name, "order q", next_prime));
  CHECK(refused("sect163r2", "order q", next_prime));
  // The point (0, u) has order 2, and on this curve a half.
  CHECK(refused(name, "order q", [](GroupSpec& s) {
    s.b = 4;
    std::fill(s.g.begin() + 1, s.g.end(), 0);
    s.g.back() = 2;
  }));
}

}  // namespace
}  // namespace xtr::ecc2
