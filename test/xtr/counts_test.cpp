#include "core/ledger.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"
#include "xtr/powers/recode.hpp"

namespace xtr::trace {
namespace {

// The counts for a bit of q, over `count` random exponents or pairs at xtr-672.
struct Means {
  double multiplications;
  double products;
};

Means means_for(const std::string& method, bool is_double, std::size_t count) {
  const KeyGroupPtr group = test::key_group(test::named("xtr-672"), {});
  const BigNum& q = group->spec().q;
  test::Random random(1);
  const Exponents a = random.exponents_below(q, count);
  const Exponents b = random.exponents_below(q, count);
  take_ledger();
  if (is_double) {
    group->prepare_pair_var(random.exponents_below(q, 1)[0], {.method = method}).raise_var(a, b);
  } else {
    group->prepare_var(group->generator(), {.method = method}).raise_var(a);
  }
  const Counts counts = take_ledger()[Phase::exponentiate];
  const auto bits = static_cast<double>(count * q.bits());
  return {group->multiplications(counts) / bits, static_cast<double>(counts.products) / bits};
}

auto near(double expected) { return Approx(expected).epsilon(0.02); }

// S_1 costs one doubling, and the lowest bit no step.
TEST_CASE("the ladder takes 7 multiplications and 8 products a bit") {
  const Means means = means_for("ladder", false, 4);
  CHECK(means.multiplications * 256 == 7 * 255 + 2);
  CHECK(means.products * 256 == 8 * 255 + 2);
}

TEST_CASE("the single exponentiations have the mean counts of Stam-Lenstra") {
  CHECK(means_for("fibonacci", false, 100).multiplications == near(5.13));
  CHECK(means_for("split", false, 200).multiplications == near(3.00));
  CHECK(means_for("frobenius", false, 200).multiplications == near(3.01));
}

TEST_CASE("the double exponentiations have the mean counts of their papers") {
  const double standard = means_for("euclid", true, 200).multiplications;
  const double extended = means_for("euclid-extended", true, 200).multiplications;
  CHECK(standard == near(6.02));
  CHECK(extended == near(5.90));
  CHECK(extended < standard);
  CHECK(means_for("euclid-basic", true, 200).multiplications == near(6.41));
  for (const char* method : {"two-ladders", "matrix"}) {
    const Means means = means_for(method, true, 4);
    CHECK(means.multiplications == near(14));
    CHECK(means.products == near(16));
  }
}

TEST_CASE("the portable subgroup check costs about half a Fibonacci chain, booked as validation") {
  const KeyGroupPtr group = test::key_group(test::named("xtr-672"), {});
  take_ledger();
  group->check_element(group->generator());
  const Ledger ledger = take_ledger();
  CHECK(ledger[Phase::validate] == ledger.total());
  CHECK(group->multiplications(ledger.total()) / 256 == Approx(5.13 / 2).epsilon(0.08));
}

TEST_CASE("each line of the papers' tables takes the step that it names") {
  struct Line {
    Rules rules;
    Word d;
    Word e;
    Step step;
  };
  using enum Rules;
  using enum Step;
  constexpr Line kLines[] = {
      {standard, 4, 1, reduce_d},
      {standard, 6, 1, halve_d},
      {standard, 5, 1, halve_d_less},
      {standard, 11, 2, third_d_less},
      {standard, 9, 2, halve_e},
      {standard, 1, 4, reduce_e},
      {standard, 1, 6, halve_e},
      {standard, 1, 5, halve_e_less},
      {standard, 2, 9, third_e},
      {standard, 2, 11, third_e_less},
      {standard, 2, 13, halve_d},
      {basic, 11, 2, halve_e},
      {basic, 2, 9, halve_d},
      {basic, 2, 11, halve_d},
      {extended, 11, 2, reduce_d},
      {extended, 17, 3, halve_d_less},
      {extended, 32, 5, reduce_d},
      {extended, 17, 2, third_d_less},
      {extended, 34, 5, halve_d},
      {extended, 15, 2, reduce_d},
      {extended, 19, 2, third_d_less_2e},
      {extended, 21, 2, halve_e},
      {extended, 2, 11, reduce_e},
      {extended, 1, 6, halve_e},
      {extended, 1, 7, third_e_less},
      {extended, 2, 13, third_e_less_2d},
      {extended, 15, 109, reduce_e},
      {extended, 1, 9, halve_e_less},
      {extended, 2, 15, third_e},
      {extended, 6, 47, halve_d},
  };
  for (const auto& [rules, d, e, step] : kLines) {
    CAPTURE(rules, d, e);
    CHECK(Chain(d, e, rules).steps().front() == step);
  }
}

TEST_CASE("the longest exponents fit in a chain, whatever their shape") {
  test::Random random(2);
  const BigNum bound = power_of_two(kMaxOrderBits);
  const std::vector<BigNum> numbers = {1,
                                       2,
                                       3,
                                       bound >> 1,
                                       bound - 1,
                                       bound - 3,
                                       random.below(bound),
                                       random.carry_heavy_below(bound)};
  for (const Rules rules : {Rules::standard, Rules::basic, Rules::extended, Rules::parallel}) {
    for (const BigNum& d : numbers) {
      for (const BigNum& e : numbers) {
        const Chain chain(Natural(d.to_words(16)), Natural(e.to_words(16)), rules);
        CHECK(chain.steps().size() <= 10 * kMaxOrderBits);
      }
    }
  }
}

}  // namespace
}  // namespace xtr::trace
