// Fixed-base tables: one product for each window, and no squarings.
#include "batch/table.hpp"
#include "modp/methods.hpp"

namespace xtr::modp {
namespace {

using batch::Indices;

constexpr std::size_t kMaxTableBytes = std::size_t{8} << 20;

// Null if each product is alone.
const LaneArithmetic* lanes_for(const Job& job) {
  return job.request.one_at_a_time ? nullptr : job.in<Residues>().backend.lanes.get();
}

const Arithmetic& widest_for(const Job& job) {
  const Backend& backend = job.in<Residues>().backend;
  return lanes_for(job) ? backend.widest() : *backend.single;
}

// Lanes look up by passes whether or not the indices are secret.
batch::TableModel model_for(const Job& job, Indices indices) {
  const Backend& backend = job.in<Residues>().backend;
  const Arithmetic& widest = widest_for(job);
  const bool scans = lanes_for(job) || indices == Indices::secret;
  const double storing = lanes_for(job) ? 0.7 : 0.1;  // Fresh memory; and the move into a lane.
  const std::size_t most_bytes = job.request.one_at_a_time ? kMaxKeptTableBytes : kMaxTableBytes;
  return {.bits = job.in<Residues>().bits,
          .signs = batch::Signs::none,
          .lanes = widest.lanes(),
          .most_entries = most_bytes / (widest.words() * sizeof(Word) / widest.lanes()),
          .build = backend.single->costs().shared + storing,
          .step = widest.costs().product,
          .scan = scans ? widest.costs().select / static_cast<double>(widest.lanes()) : 0};
}

batch::TableArithmetic::Shape shape_for(const Job& job, Indices indices) {
  const Arithmetic& widest = widest_for(job);
  const std::size_t entries = lanes_for(job) ? lanes_for(job)->page_entries() : 1;
  return {model_for(job, indices).windows(job.request.items()), widest.lanes(), widest.words(),
          entries, widest.words() * entries / widest.lanes()};
}

// The first row of all is plain, so the product comes out plain.
class ResidueTables final : public batch::TableArithmetic {
 public:
  ResidueTables(const Job& job, Indices indices)
      : TableArithmetic(shape_for(job, indices)),
        single_(*job.in<Residues>().backend.single),
        lanes_(lanes_for(job)),
        widest_(widest_for(job)),
        bases_{BigNum::from_bytes(job.base), indices == Indices::known ? second_base_var(job) : 0} {
  }

  void fill(const Cells& table, std::size_t base) const override {
    const SingleArithmetic& single = single_;
    const std::size_t size = windows().row_size();
    const CellStore entries = single.make_cells(size + 1);  // The last is the next row's base.
    const CellStore plain_one = single.make_cells(1);
    SharedFactor factor(single);
    single.load_var(entries[size], bases_[base]);
    for (std::size_t row = 0; row < windows().rows(); ++row) {
      single.set_one(entries[0]);
      batch::copy(entries[1], entries[size]);
      factor.set(entries[1]);
      factor.fill_progression(entries.subspan(0, row + 1 < windows().rows() ? size + 1 : size), 2);
      if (base == 0 && row == 0) {
        single.set_plain_one(plain_one[0]);
        factor.set(plain_one[0]);
        for (std::size_t d = 0; d < size; ++d) factor.multiply(entries[d]);
      }
      for (std::size_t d = 0; d < size; ++d) {
        const WordSpan page = page_of(table, row, d);
        lanes_ ? lanes_->store_entry(page, d % shape().page_entries, entries[d])
               : batch::copy(page, entries[d]);
      }
    }
  }

  void step(WordSpan product, const batch::TableStep& by) const override {
    const bool starts = by.base == 0 && by.row == 0;
    const WordSpan entry = starts ? product : by.scratch.first(product.size());
    if (lanes_) {
      lanes_->look_up(entry, by.pages, by.digits.index);
    } else if (by.indices == Indices::secret) {
      single_.select(entry, by.pages, by.digits.index);
    } else {
      batch::copy(entry, by.pages[by.digits.index[0]]);
    }
    if (!starts) widest_.multiply(product, product, entry);
  }

  void finish(const Cells& products, std::span<Bytes> powers) const override {
    for (std::size_t i = 0; i < powers.size(); ++i) {
      powers[i] = widest_.to_bytes(products[i / shape().lanes], i % shape().lanes);
    }
  }

 private:
  const SingleArithmetic& single_;
  const LaneArithmetic* lanes_;
  const Arithmetic& widest_;
  std::array<BigNum, 2> bases_;
};

}  // namespace

Evaluate prepare_table(const Job& job) {
  return batch::by_tables(std::make_shared<ResidueTables>(job, Indices::secret), Indices::secret);
}

Evaluate prepare_tables(const Job& job) {
  return batch::by_tables(std::make_shared<ResidueTables>(job, Indices::known), Indices::known);
}

// For one item the window method is known to win.
double table_cost(const Job& job) {
  const std::size_t count = job.request.items();
  return count == 1 ? window_cost(job) : model_for(job, Indices::secret).cost(count);
}

double tables_cost(const Job& job) {
  return 2 * model_for(job, Indices::known).cost(job.request.items());
}

}  // namespace xtr::modp
