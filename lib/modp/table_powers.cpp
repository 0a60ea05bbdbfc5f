// Fixed-base tables: one product for each window, and no squarings.
#include "batch/table.hpp"
#include "modp/methods.hpp"

namespace xtr::modp {
namespace {

constexpr std::size_t kMaxTableBytes = std::size_t{8} << 20;

// Lanes look up by passes whether or not the indices are secret.
enum class Indices { secret, known };

batch::TableCosts table_costs(const Engine& engine, Indices indices) {
  const Costs& costs = engine.widest().costs();
  const bool scans = engine.lanes || indices == Indices::secret;
  const double storing = engine.lanes ? 0.7 : 0.1;  // Fresh memory; and the move into a lane.
  return {.build = engine.single->costs().shared + storing,
          .product = costs.product,
          .scan = scans ? costs.select / static_cast<double>(engine.widest().lanes()) : 0};
}

std::size_t cell_count(const Job& job) {
  return ceil_div(job.plan.count, job.engine.widest().lanes());
}

batch::Windows choose_windows(const Job& job, Indices indices) {
  return batch::cheapest_windows<batch::Windows>(
      job.bits, cell_count(job), table_costs(job.engine, indices),
      kMaxTableBytes / (job.engine.single->words() * sizeof(Word)));
}

double cost_of(const Job& job, Indices indices) {
  return table_costs(job.engine, indices).of(choose_windows(job, indices), cell_count(job));
}

// Where there are lanes, each cell of a row holds eight of its entries.
class Table {
 public:
  // The table that starts a product has a plain first row, so the product comes out plain.
  enum class Role { starts, continues };

  Table(const Job& job, const BigNum& base, Indices indices, Role role)
      : engine_(job.engine),
        windows_(choose_windows(job, indices)),
        indices_(indices),
        role_(role),
        row_cells_(ceil_div(windows_.row_size(), engine_.widest().lanes())),
        cells_(build(base)) {}

  // Multiplies in the powers for the exponents from `first` on, one to a lane. It goes row by row,
  // so that each row is fetched once.
  void apply(Residues products, const Exponents& exponents, std::size_t first) const {
    const Arithmetic& arithmetic = engine_.widest();
    const std::size_t lanes = arithmetic.lanes();
    const ResidueStore entry = arithmetic.make_cells(1);
    Words digits(lanes);
    for (std::size_t row = 0; row < windows_.rows(); ++row) {
      for (std::size_t cell = 0; cell < products.size(); ++cell) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          const std::size_t i = first + cell * lanes + lane;
          digits[lane] = i < exponents.size() ? windows_.digit(exponents[i], row) : 0;
        }
        const bool starts = row == 0 && role_ == Role::starts;
        look_up(starts ? products[cell] : entry[0], row, digits);
        if (!starts) arithmetic.multiply(products[cell], products[cell], entry[0]);
      }
    }
  }

 private:
  ResidueStore build(const BigNum& base) const {
    const SingleArithmetic& single = *engine_.single;
    Multiplier m(single);
    ResidueStore entries = single.make_cells(windows_.table_size());
    const ResidueStore factor = single.make_cells(1);
    single.load_var(factor[0], base);
    batch::build_table(m, windows_, entries.cells(), factor[0]);
    if (role_ == Role::starts) {
      single.set_plain_one(factor[0]);
      const auto make_plain = m.by(factor[0]);
      for (std::size_t d = 0; d < windows_.row_size(); ++d) make_plain(entries[d]);
    }
    if (!engine_.lanes) return entries;
    const LaneArithmetic& wide = *engine_.lanes;
    ResidueStore cells = wide.make_cells(windows_.rows() * row_cells_);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const std::size_t row = i / windows_.row_size();
      const std::size_t d = i % windows_.row_size();
      wide.set_lane(cells[row * row_cells_ + d / wide.lanes()], d % wide.lanes(), entries[i]);
    }
    return cells;
  }

  void look_up(WordSpan out, std::size_t row, WordView digits) const {
    const Residues cells = cells_.cells().subspan(row * row_cells_, row_cells_);
    if (engine_.lanes) {
      engine_.lanes->look_up(out, cells, digits);
    } else if (indices_ == Indices::secret) {
      engine_.single->select(out, cells, digits);
    } else {
      Multiplier::copy(out, cells[digits[0]]);
    }
  }

  const Engine& engine_;
  batch::Windows windows_;
  Indices indices_;
  Role role_;
  std::size_t row_cells_;
  ResidueStore cells_;
};

// `compute(products, first)` makes the plain results from `first` on, a block at a time.
template <class Compute>
std::vector<Bytes> in_blocks(const Arithmetic& arithmetic, std::size_t count, Compute compute) {
  const std::size_t lanes = arithmetic.lanes();
  std::vector<Bytes> results;
  results.reserve(count);
  for (std::size_t first = 0; first < count; first += kBlockSize) {
    const std::size_t size = std::min(kBlockSize, count - first);
    const ResidueStore products = arithmetic.make_cells(ceil_div(size, lanes));
    compute(products.cells(), first);
    for (std::size_t i = 0; i < size; ++i) {
      results.push_back(arithmetic.to_bytes(products[i / lanes], i % lanes));
    }
  }
  return results;
}

class TablePowers final : public Powers {
 public:
  TablePowers(const Job& job, const BigNum& base)
      : arithmetic_(job.engine.widest()), table_(job, base, Indices::secret, Table::Role::starts) {}

  std::string_view method() const override { return "table"; }

 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const override {
    return in_blocks(arithmetic_, exponents.size(), [&](Residues products, std::size_t first) {
      table_.apply(products, exponents, first);
    });
  }

  const Arithmetic& arithmetic_;
  Table table_;
};

class TablesPowers final : public DoublePowers {
 public:
  TablesPowers(const Job& job, const BigNum& g, const BigNum& y)
      : arithmetic_(job.engine.widest()),
        g_(job, g, Indices::known, Table::Role::starts),
        y_(job, y, Indices::known, Table::Role::continues) {}

  std::string_view method() const override { return "tables"; }

 private:
  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const override {
    return in_blocks(arithmetic_, a.size(), [&](Residues products, std::size_t first) {
      g_.apply(products, a, first);
      y_.apply(products, b, first);
    });
  }

  const Arithmetic& arithmetic_;
  Table g_;
  Table y_;
};

}  // namespace

std::unique_ptr<const Powers> prepare_table(const Job& job, const BigNum& base) {
  return std::make_unique<TablePowers>(job, base);
}

double table_cost(const Job& job) { return cost_of(job, Indices::secret); }

std::unique_ptr<const DoublePowers> prepare_tables(const Job& job, const BigNum& g,
                                                   const BigNum& y) {
  return std::make_unique<TablesPowers>(job, g, y);
}

double tables_cost(const Job& job) { return 2 * cost_of(job, Indices::known); }

}  // namespace xtr::modp
