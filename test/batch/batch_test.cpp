// The generic algorithms, on the additive group of words: there, the power of g is g times x.
#include "batch/inversion.hpp"
#include "batch/scan.hpp"
#include "batch/schedule.hpp"
#include "batch/table.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace xtr::batch {
namespace {

constexpr Word kBase = 0x9e3779b97f4a7c15;

template <std::size_t kLanes>
struct Addition {
  using Cell = std::array<Word, kLanes>;
  std::size_t products = 0;

  static std::size_t lanes() { return kLanes; }
  static void set_one(Cell& x) { x = {}; }
  static void copy(Cell& to, const Cell& from) { to = from; }
  void multiply(Cell& out, const Cell& a, const Cell& b) {
    ++products;
    for (std::size_t i = 0; i < kLanes; ++i) out[i] = a[i] + b[i];
  }
  static void invert(Cell& out, const Cell& x) { out = {0 - x[0]}; }
  static void select(Cell& x, std::span<Cell> cells, WordView indices) {
    for (std::size_t i = 0; i < kLanes; ++i) x[i] = cells[indices[i]][i];
  }
  static void replace(std::span<Cell> cells, const Cell& x, WordView indices) {
    for (std::size_t i = 0; i < kLanes; ++i) cells[indices[i]][i] = x[i];
  }
};
using Single = Addition<1>;

Exponents list_of(std::size_t bits, std::initializer_list<Word> values) {
  Exponents exponents(bits);
  for (const Word value : values) exponents.add_var(value);
  return exponents;
}

Words expected_powers(const Exponents& exponents) {
  Words powers;
  for (std::size_t i = 0; i < exponents.size(); ++i) powers.push_back(kBase * exponents[i][0]);
  return powers;
}

auto collect_into(Words& powers) {
  return [&powers](const auto& cell, Owners owners) {
    for (std::size_t lane = 0; lane < owners.size(); ++lane) powers.at(owners[lane]) += cell[lane];
  };
}

template <std::size_t kLanes>
Words by_kway(const Exponents& exponents, const Schedule& schedule) {
  using Cell = typename Addition<kLanes>::Cell;
  Addition<kLanes> m;
  std::vector<Cell> squares(exponents.bits());
  squares[0].fill(kBase);
  precompute_squares(m, std::span(squares));
  Words powers(exponents.size());
  for (const Partition& partition : schedule.cut(exponents)) {
    std::vector<Cell> cells(cells_for_kway(partition, kLanes));
    kway(m, partition, std::span(cells), precomputed_chain(m, std::span(squares)),
         collect_into(powers));
  }
  return powers;
}

Words by_kway_var(Single& m, const Exponents& exponents, const Schedule& schedule,
                  Combination combination = Combination::decremental) {
  Words powers(exponents.size());
  for (const Partition& partition : schedule.cut(exponents)) {
    std::vector<Single::Cell> cells(cells_for_kway_var(partition));
    Single::Cell power = {kBase};
    kway_var(m, partition, std::span(cells),
             squaring_chain(m, std::span(&power, 1), exponents.bits()), collect_into(powers),
             combination);
  }
  return powers;
}

TEST_CASE("the thesis's Example 3") {
  const Exponents x =
      list_of(8, {0b10100111, 0b10101111, 0b11100011, 0b10010010, 0b10110101, 0b10110000});
  const Partition partition(x, 0, 6, 3);
  const Word positions[2][8] = {{7, 7, 3, 2, 0, 7, 4, 7}, {2, 1, 2, 0, 7, 6, 0, 7}};
  for (std::size_t j = 0; j < 16; ++j)
    CHECK(partition.cell(j / 8, j % 8) == positions[j / 8][j % 8]);
  Single m;
  CHECK(by_kway_var(m, x, {3, 2}) == expected_powers(x));
  CHECK(m.products == 20 + 2 * 8);  // Table 3.1, and four pairs to combine each group.
}

TEST_CASE("every form gives every power, for groups that fill the lanes or do not") {
  test::Random random(1);
  Single m;
  for (std::size_t count = 0; count <= 70; ++count) {
    const Exponents x = random.exponents_below(power_of_two(40), count);
    const Words expected = expected_powers(x);
    for (const Schedule& schedule : {Schedule{1, 99}, {3, 99}, {4, 9}, {6, 2}, {5, 4, true}}) {
      CAPTURE(count, schedule.group_size);
      REQUIRE(by_kway<1>(x, schedule) == expected);
      REQUIRE(by_kway<8>(x, schedule) == expected);
      REQUIRE(by_kway_var(m, x, schedule) == expected);
      REQUIRE(by_kway_var(m, x, schedule, Combination::direct) == expected);
    }
  }
}

TEST_CASE("reordering groups the exponents that overlap") {
  const Exponents x = list_of(8, {0xf0, 0x07, 0x70, 0x03});
  Partition partition(x, 0, 4, 2);
  partition.reorder_var();
  const std::size_t order[] = {3, 1, 2, 0};
  for (std::size_t i = 0; i < 4; ++i) CHECK(partition.member(i / 2, i % 2) == order[i]);
}

TEST_CASE("the optimal group size changes where Table 3.3 says") {
  const auto check = [](CostModel model, std::size_t m, std::initializer_list<std::size_t> lasts) {
    model.constant_time = false;
    for (const std::size_t last : lasts) {
      model.bits = last;
      CHECK(make_schedule({}, model).group_size == m);
      model.bits = last + 1;
      CHECK(make_schedule({}, model).group_size == ++m);
    }
  };
  check({.bits = 0, .element_bytes = 128, .shared = 290.0 / 528}, 4, {170, 408, 965});
  check({.bits = 0, .element_bytes = 512, .shared = 4226.0 / 8256}, 4, {178, 427, 1011, 2354});
  check({.bits = 0, .element_bytes = 128}, 5, {289, 684, 1594, 3657});
  check({.bits = 0, .element_bytes = 128, .combination = Combination::direct}, 4,
        {196, 538, 1433, 3714});
}

TEST_CASE("memory bounds the batch, and then the group") {
  const CostModel model{.bits = 256, .element_bytes = 256, .shared = 0.524, .constant_time = false};
  const std::size_t group = 5 * 32 + 31 * 256;
  CHECK(make_schedule({.memory = 3 * group}, model).groups == 3);
  CHECK(make_schedule({.memory = 3 * group - 1}, model).groups == 2);
  CHECK(make_schedule({.memory = group - 1}, model).group_size == 4);
  CHECK(make_schedule({.group_size = kMaxGroupSize}, model).groups == 1);
  const auto refuses = [&](const Plan& plan, std::string_view cause) {
    return test::fails(Status::usage, cause, [&] { make_schedule(plan, model); });
  };
  CHECK(refuses({.memory = 287}, "at least 288 bytes"));
  CHECK(refuses({.group_size = 5, .memory = group - 1}, "at least 8096 bytes"));
  CHECK(refuses({.group_size = 0}, "from 1 to 16"));
  CHECK(refuses({.group_size = 17}, "from 1 to 16"));
}

TEST_CASE("digits and tables give every power") {
  constexpr std::size_t kBits = 12;
  Single m;
  for (std::size_t width = 1; width <= 7; ++width) {
    const Windows plain(kBits, width);
    const SignedWindows booth(kBits, width);
    std::vector<Single::Cell> plain_table(plain.table_size());
    std::vector<Single::Cell> booth_table(booth.table_size());
    build_table(m, plain, std::span(plain_table), Single::Cell{kBase});
    build_table(m, booth, std::span(booth_table), Single::Cell{kBase});
    for (Word x = 0; x < (1 << kBits); ++x) {
      Word plain_sum = 0;
      Word booth_sum = 0;
      for (std::size_t row = 0; row < plain.rows(); ++row) {
        plain_sum += plain_table.at(row * plain.row_size() + plain.digit({&x, 1}, row))[0];
      }
      for (std::size_t row = 0; row < booth.rows(); ++row) {
        const SignedDigit digit = booth.digit({&x, 1}, row);
        Single::Cell entry;
        select(entry, std::span(booth_table).subspan(row * booth.row_size(), booth.row_size()),
               digit.magnitude - 1);
        booth_sum += digit.negative.select(0 - entry[0], entry[0]);
      }
      REQUIRE((plain_sum == kBase * x && booth_sum == kBase * x));
    }
  }
}

TEST_CASE("larger jobs get wider windows, within the limit") {
  const TableCosts costs{.build = 1, .product = 1, .scan = 0};
  CHECK(cheapest_windows<Windows>(256, 10, costs, 1 << 20).width() == 3);
  CHECK(cheapest_windows<Windows>(256, 4096, costs, 8192).width() == 8);
  CHECK(cheapest_windows<Windows>(256, 4096, costs, 0).width() == 1);
}

TEST_CASE("scans touch the one entry, whatever its size") {
  test::Random random(2);
  for (std::size_t words = 1; words <= 60; ++words) {
    Words table(5 * words);
    for (Word& word : table) word = random.word();
    for (std::size_t index = 0; index <= 5; ++index) {
      Words expected = table;
      expected.resize(6 * words);
      Words entry(words, 1);
      select_words(entry.data(), table.data(), words, 5, index);
      REQUIRE(std::equal(entry.begin(), entry.end(), &expected[index * words]));
      for (std::size_t i = 0; i < words; ++i)
        expected[index * words + i] = entry[i] = random.word();
      replace_words(table.data(), entry.data(), words, 5, index);
      REQUIRE(std::equal(table.begin(), table.end(), expected.begin()));
    }
  }
}

TEST_CASE("shared inversion takes three products an element") {
  for (std::size_t n = 1; n <= 5; ++n) {
    Single m;
    std::vector<Single::Cell> values(n);
    std::vector<Single::Cell> scratch(n);
    for (std::size_t i = 0; i < n; ++i) values[i] = {kBase << i};
    invert_all(m, std::span(values), std::span(scratch));
    for (std::size_t i = 0; i < n; ++i) CHECK(values[i][0] == 0 - (kBase << i));
    CHECK(m.products == 3 * (n - 1));
  }
}

}  // namespace
}  // namespace xtr::batch
