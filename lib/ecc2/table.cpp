#include "ecc2/table.hpp"

#include <algorithm>

#include "batch/table.hpp"

namespace xtr::ecc2 {
namespace {

constexpr std::size_t kMaxEntries = 4096;

struct PublicPoints {
  const Curve& curve;

  static void set_one(Projective& out) { out = {}; }
  static void copy(Projective& out, const Projective& p) { out = p; }
  void multiply(Projective& out, const Projective& p, const Projective& q) const {
    out = add_var(curve, p, q);
  }
};

// In multiplications of one element, as measured. An entry takes a full addition and its share of
// the normalisation.
batch::TableCosts costs_of(const Kernels& kernels) {
  if (kernels.is_wide()) return {.build = 18, .product = 2.4, .scan = 0.008};
  if (kernels.lanes > 1) return {.build = 16, .product = 6, .scan = 0.1};
  return {.build = 16, .product = 8.5, .scan = 0.02};
}

batch::SignedWindows windows_for(const Curve& curve, std::size_t count) {
  return batch::cheapest_windows<batch::SignedWindows>(curve.order_bits(), count,
                                                       costs_of(curve.kernels()), kMaxEntries);
}

}  // namespace

double Table::cost(const Curve& curve, std::size_t count) {
  const std::size_t lanes = curve.kernels().lanes;
  const auto inversions = static_cast<double>(curve.field().degree()) / 2;
  return inversions +
         costs_of(curve.kernels()).of(windows_for(curve, count), ceil_div(count, lanes) * lanes);
}

Table::Table(const Curve& curve, const Point& base, std::size_t count)
    : curve_(curve),
      windows_(windows_for(curve, count)),
      chunks_(ceil_div(windows_.row_size(), curve.kernels().pick_width)) {
  std::vector<Projective> points(windows_.table_size());
  PublicPoints addition = {curve};
  batch::build_table(addition, windows_, std::span(points), to_projective(curve, base));
  const auto entries = normalize(curve, points);

  const std::size_t width = curve.kernels().pick_width;
  const std::size_t words = curve.field().words();
  words_.resize(windows_.rows() * chunks_ * 2 * words * width);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::size_t index = i % windows_.row_size();
    const std::size_t chunk = i / windows_.row_size() * chunks_ + index / width;
    Word* const first = &words_[chunk * 2 * words * width + index % width];
    for (std::size_t j = 0; j < words; ++j) {
      first[j * width] = entries[i].x.words[j];
      first[(words + j) * width] = entries[i].l.words[j];
    }
  }
}

WipedVector<Projective> Table::multiply(const Exponents& exponents) const {
  // As multiples of the base, the sum before row i is smaller in size than any of its entries, and
  // the two differ by less than 2^(w(i + 1)). While that is below q, they are different points.
  const std::size_t plain_rows = (curve_.order_bits() - 1) / windows_.width();
  const TableView view = {words_.data(), windows_.rows(), chunks_, plain_rows, curve_.a_is_one()};

  const std::size_t lanes = curve_.kernels().lanes;
  WipedVector<Projective> sums(ceil_div(exponents.size(), lanes) * lanes);
  Words digits(view.rows * 2 * lanes);
  for (std::size_t first = 0; first < exponents.size(); first += lanes) {
    for (std::size_t lane = 0; lane < lanes && first + lane < exponents.size(); ++lane) {
      const WordView exponent = exponents[first + lane];
      for (std::size_t row = 0; row < view.rows; ++row) {
        const batch::SignedDigit digit = windows_.digit(exponent, row);
        digits[2 * row * lanes + lane] = digit.magnitude - 1;
        digits[(2 * row + 1) * lanes + lane] = digit.negative.word() & 1;
      }
    }
    curve_.kernels().sum_rows(view, digits.data(), &sums[first]);
  }
  sums.resize(exponents.size());
  return sums;
}

}  // namespace xtr::ecc2
