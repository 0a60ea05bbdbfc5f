#include "batch/table.hpp"

namespace xtr::batch {
namespace {

double cost_with(const TableModel& model, const Windows& windows, std::size_t count) {
  const auto rows = static_cast<double>(windows.rows());
  const auto entries = static_cast<double>(windows.table_size());
  const auto cells = static_cast<double>(ceil_div(count, model.lanes));
  return entries * model.build + cells * (rows * model.step + entries * model.scan);
}

class Tables {
 public:
  Tables(const std::shared_ptr<const TableArithmetic>& arithmetic, Indices indices)
      : arithmetic_(arithmetic), shape_(arithmetic->shape()), indices_(indices) {
    for (std::size_t base = 0; base < (indices == Indices::secret ? 1U : 2U); ++base) {
      tables_.emplace_back(shape_.page_words, shape_.windows.rows() * arithmetic->row_pages());
      arithmetic->fill(tables_.back(), base);
    }
  }

  void evaluate(const Work& work) const {
    for (std::size_t first = 0; first < work.powers.size(); first += kBlockSize) {
      const std::size_t size = std::min(kBlockSize, work.powers.size() - first);
      const CellStore products(shape_.product_words, ceil_div(size, shape_.lanes));
      for (std::size_t i = 0; i < products.size(); ++i) arithmetic_->start(products[i]);
      multiply(products, 0, work.a, first);
      if (work.b != nullptr) multiply(products, 1, *work.b, first);
      arithmetic_->finish(products, work.powers.subspan(first, size));
      if (work.next.empty()) continue;
      Digits ones = {};
      std::fill_n(ones.index, kLanes, shape_.windows.index_of(1));
      for (std::size_t i = 0; i < products.size(); ++i) {
        arithmetic_->step(products[i], {0, 0, pages(0, 0), ones, Indices::known});
      }
      arithmetic_->finish(products, work.next.subspan(first, size));
    }
  }

 private:
  Cells pages(std::size_t base, std::size_t row) const {
    return tables_[base].subspan(row * arithmetic_->row_pages(), arithmetic_->row_pages());
  }

  // Multiplies in the powers for the exponents from `first` on, and 0 past the last. It goes row by
  // row, so that each row is fetched once.
  void multiply(const Cells& products, std::size_t base, const Exponents& exponents,
                std::size_t first) const {
    const std::size_t count = exponents.size();
    const CellStore scratch(products.width(), 1);
    Digits digits = {};
    for (std::size_t row = 0; row < shape_.windows.rows(); ++row) {
      const TableStep step = {base, row, pages(base, row), digits, indices_, scratch[0]};
      for (std::size_t cell = 0, i = first; cell < products.size(); ++cell) {
        for (std::size_t lane = 0; lane < shape_.lanes; ++lane, ++i) {
          const Digit digit = shape_.windows.digit(i < count ? exponents[i] : WordView(), row);
          digits.index[lane] = digit.index;
          digits.negative[lane] = digit.negative;
        }
        arithmetic_->step(products[cell], step);
      }
    }
  }

  std::shared_ptr<const TableArithmetic> arithmetic_;
  TableArithmetic::Shape shape_;
  Indices indices_;
  std::vector<CellStore> tables_;
};

}  // namespace

Windows TableModel::windows(std::size_t count) const {
  Windows best(bits, 1, signs);
  for (std::size_t width = 2; Windows(bits, width, signs).table_size() <= most_entries; ++width) {
    const Windows wider(bits, width, signs);
    if (cost_with(*this, wider, count) < cost_with(*this, best, count)) best = wider;
  }
  return best;
}

double TableModel::cost(std::size_t count) const { return cost_with(*this, windows(count), count); }

Evaluate by_tables(const std::shared_ptr<const TableArithmetic>& arithmetic, Indices indices) {
  return [tables = std::make_shared<const Tables>(arithmetic, indices)](const Work& work) {
    tables->evaluate(work);
    wipe_stack<kBatchStackKibibytes>();
  };
}

}  // namespace xtr::batch
