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
      const CellStore scratch(2 * shape_.product_words, 1);
      for (std::size_t i = 0; i < products.size(); ++i) arithmetic_->start(products[i]);
      multiply(products, 0, recode(work.a, first, products.size()), scratch[0]);
      if (work.b != nullptr) {
        multiply(products, 1, recode(*work.b, first, products.size()), scratch[0]);
      }
      arithmetic_->finish(products, work.powers.subspan(first, size));
      if (work.next.empty()) continue;
      Digits ones = {};
      std::fill_n(ones.index, kLanes, shape_.windows.index_of(1));
      for (std::size_t i = 0; i < products.size(); ++i) {
        arithmetic_->step(products[i], {0, 0, pages(0, 0), ones, indices_, scratch[0]});
      }
      arithmetic_->finish(products, work.next.subspan(first, size));
    }
  }

 private:
  // A Digit in a third of the room.
  struct Packed {
    std::int32_t index;
    std::uint8_t negative;
    std::uint8_t turn;
  };

  Cells pages(std::size_t base, std::size_t row) const {
    return tables_[base].subspan(row * arithmetic_->row_pages(), arithmetic_->row_pages());
  }

  // The digits of the exponents from `first` on, and of 0 past the last, row after row.
  WipedVector<Packed> recode(const Exponents& exponents, std::size_t first,
                             std::size_t cells) const {
    const std::size_t count = cells * shape_.lanes;
    WipedVector<Digit> own(shape_.windows.rows());
    WipedVector<Packed> all(own.size() * count);
    for (std::size_t i = 0; i < count; ++i) {
      arithmetic_->recode(first + i < exponents.size() ? exponents[first + i] : WordView(), own);
      for (std::size_t row = 0; row < own.size(); ++row) {
        all[row * count + i] = {static_cast<std::int32_t>(own[row].index),
                                static_cast<std::uint8_t>(own[row].negative),
                                static_cast<std::uint8_t>(own[row].turn)};
      }
    }
    return all;
  }

  // It goes row by row, so that each row is fetched once.
  void multiply(const Cells& products, std::size_t base, const WipedVector<Packed>& all,
                WordSpan scratch) const {
    const Packed* next = all.data();
    Digits digits = {};
    for (std::size_t row = 0; row < shape_.windows.rows(); ++row) {
      const TableStep step = {base, row, pages(base, row), digits, indices_, scratch};
      for (std::size_t cell = 0; cell < products.size(); ++cell) {
        for (std::size_t lane = 0; lane < shape_.lanes; ++lane, ++next) {
          digits.index[lane] = static_cast<Word>(std::int64_t{next->index});
          digits.negative[lane] = next->negative;
          digits.turn[lane] = next->turn;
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
  Windows best(bits, Windows::least_width(signs), signs);
  for (std::size_t width = best.width() + 1;; ++width) {
    const Windows wider(bits, width, signs);
    if (wider.table_size() > most_entries) return best;
    if (cost_with(*this, wider, count) < cost_with(*this, best, count)) best = wider;
  }
}

double TableModel::cost(std::size_t count) const { return cost_with(*this, windows(count), count); }

Evaluate by_tables(const std::shared_ptr<const TableArithmetic>& arithmetic, Indices indices) {
  return [tables = std::make_shared<const Tables>(arithmetic, indices)](const Work& work) {
    tables->evaluate(work);
    wipe_stack<kBatchStackKibibytes>();
  };
}

}  // namespace xtr::batch
