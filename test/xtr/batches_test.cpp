// The methods that work in GF(p^6m), against those that stay among the traces.
#include "core/ledger.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/batches/digits.hpp"
#include "xtr/family.hpp"
#include "xtr/limb_edges.hpp"

namespace xtr::trace {
namespace {

using test::group_of;

std::vector<CpuPaths> paths() { return test::paths_for("xtr-672"); }

// 0, 1, q - 1 and all ones, among random ones.
Exponents exponents_for(const KeyGroup& group, std::size_t count, Word seed = 1) {
  const BigNum& q = group.spec().q;
  const BigNum edges[] = {q - 1, 0, power_of_two(q.bits() - 1) - 1, 1};
  test::Random random(seed);
  Exponents exponents(q.bits());
  for (std::size_t i = 0; i < count; ++i) {
    const BigNum drawn = i % 2 == 0 ? random.below(q) : random.carry_heavy_below(q);
    exponents.add_var(i % 3 == 1 && i < 12 ? edges[i / 3] : drawn);
  }
  return exponents;
}

std::vector<Bytes> flatten(const std::vector<PublicValue>& values) {
  std::vector<Bytes> both;
  for (const PublicValue& value : values) both.insert(both.end(), {value.element, value.next});
  return both;
}

void check_singles(const KeyGroup& group, const Exponents& x,
                   std::initializer_list<Request> requests) {
  const auto ladder = group.prepare(group.generator(), {.method = "ladder"});
  const std::vector<PublicValue> expected = ladder.public_values(x);
  std::vector<Bytes> elements(expected.size());
  for (std::size_t i = 0; i < elements.size(); ++i) elements[i] = expected[i].element;
  for (const Request& request : requests) {
    CAPTURE(group.spec().m, group.spec().p, request.method, request.count, x.size());
    const auto powers = group.prepare(group.generator(), request);
    REQUIRE(powers.raise(x) == elements);
    REQUIRE(flatten(powers.public_values(x)) == flatten(expected));
  }
}

void check_all(const KeyGroup& group, std::size_t size, std::size_t planned) {
  const Exponents a = exponents_for(group, size);
  check_singles(group, a,
                {{.method = "table", .count = planned}, {.method = "kway", .count = planned}});
  const Exponents b = exponents_for(group, size, 2);
  const PublicValue y = group.prepare(group.generator()).public_values(test::only(2, group))[0];
  REQUIRE(group.prepare_verifier_var(y, {.method = "tables", .count = planned}).raise_var(a, b) ==
          group.prepare_verifier_var(y, {.method = "two-ladders"}).raise_var(a, b));
}

TEST_CASE("tables for one item at a time are right") {
  for (const CpuPaths cpu : paths()) {
    for (const char* name : {"xtr-170", "xtr-672"}) {
      const KeyGroupPtr group = test::key_group(test::named(name), cpu);
      const Exponents a = exponents_for(*group, 12);
      const Exponents b = exponents_for(*group, 12, 2);
      check_singles(*group, a, {{.count = kManyItems, .one_at_a_time = true}});
      const Exponents k = test::only(5, *group);
      CHECK(group->prepare_pair_var(k[0], {.count = 200, .one_at_a_time = true}).raise_var(a, b) ==
            group->prepare_pair_var(k[0]).raise_var(a, b));
    }
  }
}

TEST_CASE("the digits of an exponent add up to it, at every width") {
  for (const GroupSpec& spec :
       {group_of(41, 547), test::named("xtr-672"), test::named("oef18-61")}) {
    const BigNum& q = spec.q;
    const BigNum root = spec.p.pow_mod(2 * spec.m, q);
    const Exponents x = exponents_for(*test::key_group(spec, {}), 200);
    for (std::size_t width = 2; width <= 7; ++width) {
      const batch::Windows windows(q.bits(), width, batch::Signs::units);
      const UnitDigits recoder(spec, width);
      std::vector<BigNum> entries;
      for (Word m = 0; 3 * m < Word{1} << width; ++m) {
        for (Word g = UnitDigits::first_of(m); g < recoder.end_of(m); ++g) {
          entries.push_back(g - m * root);
        }
      }
      REQUIRE(entries.size() == windows.row_size());
      std::vector<batch::Digit> digits(windows.rows());
      for (std::size_t i = 0; i < x.size(); ++i) {
        recoder.recode(x[i], digits);
        BigNum sum;
        for (std::size_t row = 0; row < digits.size(); ++row) {
          const auto [index, negative, turn] = digits[row];
          if (index == ~Word{0}) continue;
          const BigNum unit = turn == 0 ? 1 : turn == 1 ? root : -root - 1;
          sum = sum + (entries.at(index) * (negative != 0 ? -unit : unit) << row * width);
        }
        REQUIRE(sum % q == BigNum::from_words(x[i]));
      }
    }
  }
}

TEST_CASE("batches are right for sizes around the edges of lanes and blocks") {
  for (const CpuPaths cpu : paths()) {
    const KeyGroupPtr group =
        test::key_group(group_of(test::kLimbEdges[0].below(), test::kShortOrder), cpu);
    for (const std::size_t size : {0, 1, 2, 7, 8, 9, 15, 16, 17, 63, 65, 511, 512, 513, 1025}) {
      check_all(*group, size, std::max<std::size_t>(size, 1));
    }
  }
}

TEST_CASE("batches are right in the named groups, with narrow and with wide windows") {
  for (const CpuPaths cpu : paths()) {
    for (const GroupSpec& spec : test::named(&trace::kFamily))
      check_all(*test::key_group(spec, cpu), 11, 1);
    for (const char* name : {"xtr-170", "xtr-672", "oef36-30b"}) {
      check_all(*test::key_group(test::named(name), cpu), 11, kManyItems);
    }
  }
}

TEST_CASE("batches are right for primes at the ends of each limb count") {
  for (const test::LimbEdge& edge : test::kLimbEdges) {
    for (const BigNum& p : edge.primes()) {
      const GroupSpec spec = group_of(p, test::kShortOrder);
      for (const CpuPaths cpu : test::paths_for(spec))
        check_all(*test::key_group(spec, cpu), 11, 64);
    }
  }
}

TEST_CASE("batches are right for every base and exponent of tiny groups") {
  for (const auto& [p, q] : {std::pair{5, 7}, {11, 37}, {17, 13}, {23, 13}, {101, 37}}) {
    GroupSpec spec = group_of(p, q);
    Exponents all(spec.q.bits());
    for (int x = 0; x < q; ++x) all.add_var(x);
    const std::vector<Bytes> bases = test::key_group(spec, {})->prepare(spec.g).raise(all);
    for (const CpuPaths cpu : paths()) {
      for (int k = 1; k < q; ++k) {
        spec.g = bases[k];
        check_singles(*test::key_group(spec, cpu), all,
                      {{.method = "table"},
                       {.method = "table", .count = kManyItems},
                       {.method = "kway", .count = all.size()}});
      }
      test::check_methods_exhaustively(*test::key_group(spec, cpu),
                                       {0, 1, 2, spec.q.low_word() - 1});
    }
  }
}

TEST_CASE("kway heeds its options") {
  for (const CpuPaths cpu : paths()) {
    const KeyGroupPtr group = test::key_group(test::named("xtr-170"), cpu);
    check_singles(*group, exponents_for(*group, 43),
                  {{.method = "kway", .bundle_size = 1},
                   {.method = "kway", .bundle_size = 5},
                   {.method = "kway", .bundle_size = 3, .precompute = true},
                   {.method = "kway", .count = 43, .memory = 310},
                   {.method = "kway", .count = 43, .memory = 7000},
                   {.method = "kway", .count = 43, .memory = ~std::size_t{0}},
                   {.method = "kway", .bundle_size = 2, .memory = 3000, .precompute = true}});
    const auto refuses = [&](std::string_view cause, const Request& request) {
      return test::fails(Status::usage, cause,
                         [&] { group->prepare(group->generator(), request); });
    };
    CHECK(refuses("group size", {.method = "kway", .bundle_size = 0}));
    CHECK(refuses("group size", {.method = "kway", .bundle_size = 17}));
    CHECK(refuses("memory must be at least", {.method = "kway", .memory = 280}));
    CHECK(refuses("reordering", {.method = "kway", .reorder = true}));
    CHECK(refuses("need a method", {.method = "table", .bundle_size = 2}));
  }
}

// Multiplications in GF(p), on the portable path.
struct Bill {
  double setup;
  double item;
};

Bill bill_for(const Request& request, std::size_t size, Word seed = 1) {
  static const KeyGroupPtr group = test::key_group(test::named("xtr-672"), {});
  const Exponents x = test::Random(seed).exponents_below(group->spec().q, size);
  take_ledger();
  group->prepare_var(group->generator(), request).raise_var(x);
  const Ledger ledger = take_ledger();
  return {group->multiplications(ledger[Phase::precompute]),
          group->multiplications(ledger[Phase::exponentiate]) / static_cast<double>(size)};
}

TEST_CASE("full-field takes three times the ladder's multiplications") {
  const double a_bit = bill_for({.method = "full-field"}, 64).item / 256;
  CHECK(a_bit == Approx(19.5 + 5 / 2.0).epsilon(0.02));
  CHECK(a_bit > 3 * bill_for({.method = "ladder"}, 1).item / 256);
}

TEST_CASE("the counts of table and kway do not depend on the exponents") {
  for (const char* method : {"table", "kway"}) {
    const Request request = {.method = method, .count = 9};
    CHECK(bill_for(request, 9, 1).item == bill_for(request, 9, 2).item);
  }
}

TEST_CASE("the options of kway move its counts as the thesis has it") {
  const auto item = [](Request request) {
    request.method = "kway";
    return bill_for(request, 8).item;
  };
  const double plain = item({.bundle_size = 4});
  CHECK(plain < item({.bundle_size = 2}));
  // Without the 255 squarings, at six products in GF(p^2) each.
  CHECK(plain - item({.bundle_size = 4, .precompute = true}) == 255 * 6 * 2.5 / 8);
  // With room for one group at a time, each has a chain of its own.
  CHECK(item({.bundle_size = 4, .memory = 10000}) > plain + 255 * 6 * 2.5 / 8);
}

TEST_CASE("the default method suits the size of the job") {
  for (const CpuPaths cpu : paths()) {
    for (const char* name : {"xtr-170", "oef66-16"}) {
      const KeyGroupPtr group = test::key_group(test::named(name), cpu);
      const auto single = [&](std::size_t count) {
        return group->prepare(group->generator(), {.count = count}).method();
      };
      const auto pair = [&](std::size_t count) {
        return group->prepare_pair_var(test::only(2, *group)[0], {.count = count}).method();
      };
      CHECK(single(1) == "ladder");
      CHECK(single(kBlockSize) == "table");
      CHECK(pair(1) == "euclid");
      CHECK(pair(kBlockSize) == "tables");
    }
    const KeyGroupPtr small = test::key_group(test::named("oef12-88"), cpu);
    CHECK(small->prepare(small->generator(), {.count = kManyItems}).method() ==
          (small->path() == CpuPath::portable ? "table" : "ladder"));
  }
  const double ladder = bill_for({.method = "ladder"}, 1).item;
  for (const std::size_t count : {24, 47, 48, 200}) {
    const Bill bill = bill_for({.count = count}, count);
    CHECK(bill.setup / static_cast<double>(count) + bill.item < 0.8 * ladder);
  }
}

}  // namespace
}  // namespace xtr::trace
