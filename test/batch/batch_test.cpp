// The generic algorithms, on the additive group of words: there, the power of g is g times x.
#include "batch/inversion.hpp"
#include "batch/kway.hpp"
#include "batch/partition.hpp"
#include "batch/scan.hpp"
#include "batch/table.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace xtr::batch {
namespace {

constexpr Word kBase = 0x9e3779b97f4a7c15;

Bytes bytes_of(Word x) { return BigNum(x).to_bytes(sizeof x); }

// A cell has a word for each lane.
class Addition final : public Multiplier {
 public:
  explicit Addition(std::size_t& products) : products_(products) {}

  void set_one(WordSpan x) override { std::fill(x.begin(), x.end(), 0); }
  void share(WordView cell) override { shared_.assign(cell.begin(), cell.end()); }
  void times_shared(WordSpan x) override {
    ++products_;
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += shared_[i];
  }
  void select(WordSpan x, const Cells& cells, const Word* indices) override {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = cells[indices[i]][i];
  }
  void replace(const Cells& cells, WordView x, const Word* indices) override {
    for (std::size_t i = 0; i < x.size(); ++i) cells[indices[i]][i] = x[i];
  }
  void encode(std::span<Bytes> powers, WordView x) override {
    for (std::size_t i = 0; i < powers.size(); ++i) powers[i] = bytes_of(x[i]);
  }

 private:
  std::size_t& products_;
  Words shared_;
};

// With the bases g and g^3.
class AdditionTables final : public TableArithmetic {
 public:
  AdditionTables(const Windows& windows, std::size_t lanes)
      : TableArithmetic({windows, lanes, lanes, 1, 1}) {}

  void fill(const Cells& table, std::size_t base) const override {
    for (std::size_t row = 0; row < windows().rows(); ++row) {
      for (Word d = 1; windows().index_of(d) < windows().row_size(); ++d) {
        page_of(table, row, windows().index_of(d))[0] = (2 * base + 1) * d * kBase
                                                        << (row * windows().width());
      }
    }
  }
  void step(WordSpan product, const TableStep& by) const override {
    for (std::size_t i = 0; i < product.size(); ++i) {
      Word entry = 0;
      select({&entry, 1}, by.pages, by.digits.index[i]);
      product[i] += by.digits.negative[i] != 0 ? 0 - entry : entry;
    }
  }
  void finish(const Cells& products, std::span<Bytes> powers) const override {
    for (std::size_t i = 0; i < powers.size(); ++i) powers[i] = bytes_of(products.data()[i]);
  }
};

Exponents list_of(std::size_t bits, std::initializer_list<Word> values) {
  Exponents exponents(bits);
  for (const Word value : values) exponents.add_var(value);
  return exponents;
}

// g^(times x + plus)
std::vector<Bytes> expected_powers(const Exponents& x, Word times = 1, Word plus = 0) {
  std::vector<Bytes> powers(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) powers[i] = bytes_of(kBase * (times * x[i][0] + plus));
  return powers;
}

void check_powers_and_next(const Evaluate& evaluate, const Exponents& x) {
  std::vector<Bytes> powers(x.size());
  std::vector<Bytes> next(x.size());
  evaluate({x, nullptr, powers, next});
  REQUIRE(powers == expected_powers(x));
  REQUIRE(next == expected_powers(x, 1, 1));
}

// Returns the products that it took.
std::size_t check_kway(const Exponents& x, KwayModel model, const Request& request) {
  std::size_t products = 0;
  model.bits = x.bits();
  model.cell_words = model.lanes;
  const auto multiplier = [&] { return std::make_unique<Addition>(products); };
  check_powers_and_next(by_kway({model, Words(model.lanes, kBase), multiplier}, request), x);
  return products;
}

constexpr KwayModel kPublished = {0, sizeof(Word), 1, 1, 1, 1, 1, 0, false};

TEST_CASE("the thesis's Example 3") {
  const Exponents x =
      list_of(8, {0b10100111, 0b10101111, 0b11100011, 0b10010010, 0b10110101, 0b10110000});
  const Partition partition(x, 0, 6, 3);
  const Word positions[2][8] = {{7, 7, 3, 2, 0, 7, 4, 7}, {2, 1, 2, 0, 7, 6, 0, 7}};
  for (std::size_t j = 0; j < 16; ++j)
    CHECK(partition.cell(j / 8, j % 8) == positions[j / 8][j % 8]);
  // Table 3.1, four pairs to combine each bundle, and one product for each successor.
  CHECK(check_kway(x, kPublished, {.bundle_size = 3}) == 20 + 2 * 8 + 6);
}

TEST_CASE("every form gives every power, for bundles that fill the lanes or do not") {
  test::Random random(1);
  KwayModel direct = kPublished;
  direct.combination = Combination::direct;
  for (std::size_t count = 0; count <= 70; ++count) {
    const Exponents x = random.exponents_below(power_of_two(40), count);
    for (const Request& request : {Request{.bundle_size = 1},
                                   {.bundle_size = 3, .precompute = true},
                                   {.bundle_size = 4, .memory = 1400},
                                   {.bundle_size = 6, .memory = 1100},
                                   {.bundle_size = 5, .reorder = true}}) {
      CAPTURE(count, request.bundle_size.value_or(0));
      for (const KwayModel& model :
           {KwayModel{0, sizeof(Word), 1}, KwayModel{0, sizeof(Word), 8, 8}, kPublished, direct}) {
        check_kway(x, model, request);
      }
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
  const auto check = [](KwayModel model, std::size_t m, std::initializer_list<std::size_t> lasts) {
    model.constant_time = false;
    for (const std::size_t last : lasts) {
      model.bits = last;
      CHECK(model.schedule({.count = kManyItems}).bundle_size == m);
      model.bits = last + 1;
      CHECK(model.schedule({.count = kManyItems}).bundle_size == ++m);
    }
  };
  check({.bits = 0, .element_bytes = 128, .cell_words = 16, .shared = 290.0 / 528}, 4,
        {170, 408, 965});
  check({.bits = 0, .element_bytes = 512, .cell_words = 64, .shared = 4226.0 / 8256}, 4,
        {178, 427, 1011, 2354});
  check({.bits = 0, .element_bytes = 128, .cell_words = 16}, 5, {289, 684, 1594, 3657});
  check({.bits = 0, .element_bytes = 128, .cell_words = 16, .combination = Combination::direct}, 4,
        {196, 538, 1433, 3714});
}

TEST_CASE("memory bounds the batch, and then the bundle") {
  const KwayModel model{
      .bits = 256, .element_bytes = 256, .cell_words = 32, .shared = 0.524, .constant_time = false};
  const std::size_t group = 5 * 32 + 31 * 256;
  CHECK(model.schedule({.count = 99, .memory = 3 * group}).bundles == 3);
  CHECK(model.schedule({.count = 99, .memory = 3 * group - 1}).bundles == 2);
  CHECK(model.schedule({.count = 99, .memory = group - 1}).bundle_size == 4);
  CHECK(model.schedule({.bundle_size = kMaxBundleSize}).bundles == 1);
  const auto refuses = [&](const Request& request, std::string_view cause) {
    return test::fails(Status::usage, cause, [&] { model.schedule(request); });
  };
  CHECK(refuses({.memory = 287}, "at least 288 bytes"));
  CHECK(refuses({.bundle_size = 5, .memory = group - 1}, "at least 8096 bytes"));
  CHECK(refuses({.bundle_size = 0}, "from 1 to 16"));
  CHECK(refuses({.bundle_size = 17}, "from 1 to 16"));
}

TEST_CASE("digits and tables give every power") {
  constexpr std::size_t kBits = 12;
  Exponents all(kBits);
  for (Word x = 0; x < (1 << kBits); ++x) all.add({&x, 1});
  for (std::size_t width = 1; width <= 7; ++width) {
    for (const Signs signs : {Signs::none, Signs::booth}) {
      const auto tables = std::make_shared<AdditionTables>(Windows(kBits, width, signs), width + 1);
      check_powers_and_next(by_tables(tables, Indices::secret), all);
      std::vector<Bytes> pairs(all.size());
      by_tables(tables, Indices::known)({all, &all, pairs});
      REQUIRE(pairs == expected_powers(all, 4));
    }
  }
}

TEST_CASE("larger jobs get wider windows, within the limit") {
  const auto width = [](std::size_t count, std::size_t most_entries) {
    return TableModel{256, Signs::none, 1, most_entries, 1, 1, 0}.windows(count).width();
  };
  CHECK(width(10, 1 << 20) == 3);
  CHECK(width(4096, 8192) == 8);
  CHECK(width(4096, 0) == 1);
}

TEST_CASE("scans touch the one entry, whatever its size") {
  test::Random random(2);
  for (std::size_t words = 1; words <= 60; ++words) {
    Words table(5 * words);
    const Cells cells(table.data(), words, 5);
    for (Word& word : table) word = random.word();
    for (std::size_t index = 0; index <= 5; ++index) {
      Words expected = table;
      expected.resize(6 * words);
      Words entry(words, 1);
      select(entry, cells, index);
      REQUIRE(std::equal(entry.begin(), entry.end(), &expected[index * words]));
      for (std::size_t i = 0; i < words; ++i)
        expected[index * words + i] = entry[i] = random.word();
      replace(cells, entry, index);
      REQUIRE(std::equal(table.begin(), table.end(), expected.begin()));
    }
  }
}

TEST_CASE("shared inversion takes three products an element") {
  for (std::size_t n = 1; n <= 5; ++n) {
    std::size_t products = 0;
    Words values(n);
    for (std::size_t i = 0; i < n; ++i) values[i] = kBase << i;
    invert_all(
        values, [&](Word x, Word y) { return ++products, x + y; }, std::negate());
    for (std::size_t i = 0; i < n; ++i) CHECK(values[i] == 0 - (kBase << i));
    CHECK(products == 3 * (n - 1));
  }
}

}  // namespace
}  // namespace xtr::batch
