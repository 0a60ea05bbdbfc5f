#include "support/conformance.hpp"

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

using Numbers = std::vector<BigNum>;

Exponents reduced(const Group& group, const Numbers& numbers) {
  Exponents exponents(group.spec().q.bits());
  for (const BigNum& number : numbers) exponents.add_var(number % group.spec().q);
  return exponents;
}

std::vector<Bytes> one_at_a_time(const Group& group, const Numbers& numbers) {
  return group.prepare(group.generator()).raise(reduced(group, numbers));
}

Request request_for(const Method& method, std::size_t count) {
  return {.method = std::string(method.name), .count = count};
}

void check_singles(const Group& group, const Numbers& x, const std::vector<Bytes>& expected) {
  for (const Method* method : group.methods()) {
    if (method->kind == MethodKind::double_power) continue;
    CAPTURE(group.spec().name, method->name);
    const auto powers = group.prepare_var(group.generator(), request_for(*method, x.size()));
    CHECK(powers.method() == method->name);
    REQUIRE(powers.raise_var(reduced(group, x)) == expected);
  }
}

void check_doubles(const Group& group, const BigNum& k, const Numbers& a, const Numbers& b,
                   const std::vector<Bytes>& expected) {
  for (const Method* method : group.methods()) {
    if (method->kind != MethodKind::double_power) continue;
    CAPTURE(group.spec().name, method->name, k);
    const auto powers =
        group.prepare_pair_var(reduced(group, {k})[0], request_for(*method, a.size()));
    CHECK(powers.method() == method->name);
    REQUIRE(powers.raise_var(reduced(group, a), reduced(group, b)) == expected);
  }
}

void check_doubles(const Group& group, const BigNum& k, const Numbers& a, const Numbers& b) {
  Numbers sums;
  for (std::size_t i = 0; i < a.size(); ++i) sums.push_back(a[i] + b[i] * k);
  check_doubles(group, k, a, b, one_at_a_time(group, sums));
}

}  // namespace

void check_known_powers(const Group& group) {
  Random random(1);
  const BigNum k = random.below(group.spec().q);
  Numbers x;
  Numbers a;
  Numbers b;
  std::vector<Bytes> expected;
  for (const KnownPower& known : known_powers(group.spec().name)) {
    x.push_back(known.exponent);
    b.push_back(random.below(group.spec().q));
    a.push_back(known.exponent - b.back() * k);
    expected.push_back(known.result);
  }
  check_singles(group, x, expected);
  check_doubles(group, k, a, b, expected);
}

void check_methods_agree(const Group& group, std::size_t count) {
  const BigNum& q = group.spec().q;
  Random random(2);
  const BigNum k = random.below(q);
  const BigNum r = random.below(q / 216 + 1);
  const BigNum s = random.below(q / 216 + 1);
  Numbers a = {0, 0, 1, 1, q - 1, q - 1, r, r, 0, r * 8, r * 27, r * 216, -(s * k), r, 1};
  Numbers b = {0, 1, 0, 1, q - 1, 1, r, 0, s, s * 8, s * 27, s * 216, s, 1, s};
  for (std::size_t i = 0; i < count; ++i) {
    a.push_back(i % 2 == 0 ? random.below(q) : random.carry_heavy_below(q));
    b.push_back(i % 3 == 0 ? random.carry_heavy_below(q) : random.below(q));
  }
  check_singles(group, a, one_at_a_time(group, a));
  check_doubles(group, k, a, b);
  for (const BigNum& edge : Numbers{0, 1, q - 1}) check_doubles(group, edge, {r, s, r}, {s, s, -r});
}

void check_methods_exhaustively(const Group& group, std::initializer_list<Word> ks) {
  const Word q = group.spec().q.low_word();
  Numbers all;
  for (Word x = 0; x < q; ++x) all.emplace_back(x);
  check_singles(group, all, one_at_a_time(group, all));
  Numbers a;
  Numbers b;
  for (Word pair = 0; pair < q * q; ++pair) {
    a.emplace_back(pair / q);
    b.emplace_back(pair % q);
  }
  for (const Word k : ks) check_doubles(group, k, a, b);
}

}  // namespace xtr::test
