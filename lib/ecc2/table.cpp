#include "ecc2/table.hpp"

#include "batch/table.hpp"
#include "ecc2/projective.hpp"

namespace xtr::ecc2 {
namespace {

batch::TableModel model_for(const Curve& curve) {
  const Kernels& kernels = curve.kernels();
  const auto lanes = static_cast<double>(kernels.lanes);
  return {.bits = curve.order_bits(),
          .signs = batch::Signs::booth,
          .lanes = kernels.lanes,
          .most_entries = 4096,
          .build = kernels.costs.build,
          .step = kernels.costs.step * lanes,
          .scan = kernels.costs.scan * lanes};
}

// A product has a sum for each base: within one, it is known which rows can meet a doubling.
class PointTables final : public batch::TableArithmetic {
 public:
  PointTables(const Curve& curve, const std::vector<Point>& bases, std::size_t count)
      : TableArithmetic({model_for(curve).windows(count), curve.kernels().lanes,
                         bases.size() * 3 * curve.field().words() * curve.kernels().lanes,
                         curve.kernels().pick_width,
                         2 * curve.field().words() * curve.kernels().pick_width}),
        curve_(curve),
        words_(curve.field().words()),
        sum_words_(shape().product_words / bases.size()),
        // As multiples of the base, the sum before row i is smaller in size than any of its
        // entries, and the two differ by less than 2^(w(i + 1)). While that is below q, they are
        // different.
        plain_rows_((curve.order_bits() - 1) / windows().width()),
        bases_(bases) {}

  void fill(const batch::Cells& table, std::size_t base) const override {
    const std::size_t size = windows().row_size();
    std::vector<Projective> points(windows().table_size(), to_projective(curve_, bases_[base]));
    for (std::size_t i = 1; i < points.size(); ++i) {  // A row starts with twice the last entry.
      points[i] = add_var(curve_, points[i - 1], points[i % size == 0 ? i - 1 : i - i % size]);
    }
    const auto entries = normalize(curve_, points);
    const std::size_t width = shape().page_entries;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      Word* const first = &page_of(table, i / size, i % size)[i % size % width];
      for (std::size_t j = 0; j < words_; ++j) {
        first[j * width] = entries[i].x.words[j];
        first[(words_ + j) * width] = entries[i].l.words[j];
      }
    }
  }

  void step(WordSpan product, const batch::TableStep& by) const override {
    const RowView row = {by.pages.data(), by.pages.size(), by.row == 0, by.row >= plain_rows_,
                         curve_.a_is_one()};
    curve_.kernels().add_entry(&product[by.base * sum_words_], row, by.digits);
  }

  void finish(const batch::Cells& products, std::span<Bytes> powers) const override {
    WipedVector<Projective> sums(powers.size());
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const Word* lane = &products[i / shape().lanes][i % shape().lanes];
      sums[i] = point_at(lane);
      if (bases_.size() > 1) sums[i] = add_var(curve_, sums[i], point_at(lane + sum_words_));
    }
    encode_all(curve_, sums, powers);
  }

 private:
  Projective point_at(const Word* lane) const {
    Projective p = {};
    std::size_t at = 0;
    for (Poly* coordinate : {&p.x, &p.l, &p.z}) {
      for (std::size_t j = 0; j < words_; ++j, at += shape().lanes) coordinate->words[j] = lane[at];
    }
    return p;
  }

  const Curve& curve_;
  std::size_t words_;
  std::size_t sum_words_;
  std::size_t plain_rows_;
  std::vector<Point> bases_;
};

}  // namespace

Evaluate by_tables(const Curve& curve, const std::vector<Point>& bases, std::size_t count) {
  return batch::by_tables(std::make_shared<PointTables>(curve, bases, count),
                          bases.size() == 1 ? batch::Indices::secret : batch::Indices::known);
}

// With the inversions, which take as long as half the degree's multiplications.
double table_cost(const Curve& curve, std::size_t count) {
  return static_cast<double>(curve.field().degree()) / 2 + model_for(curve).cost(count);
}

}  // namespace xtr::ecc2
