// The methods that square their way down one exponent, or one pair, at a time.
#include "batch/windows.hpp"
#include "core/serial.hpp"
#include "modp/methods.hpp"

namespace xtr::modp {
namespace {

constexpr std::size_t kMaxWidth = 7;

// The width from 1 to kMaxWidth for which `cost` is least.
template <class Cost>
std::size_t cheapest_width(Cost cost) {
  std::size_t best = 1;
  for (std::size_t width = 2; width <= kMaxWidth; ++width) {
    if (cost(width) < cost(best)) best = width;
  }
  return best;
}

double squarings_cost(const Job& job) {
  return static_cast<double>(job.plan.count * job.bits) * job.engine.single->costs().square;
}

// Besides the squarings.
double fixed_windows_cost(const Job& job, std::size_t width) {
  const Costs& costs = job.engine.single->costs();
  const auto entries = static_cast<double>(std::size_t{1} << width);
  const auto windows = static_cast<double>(job.plan.count * ceil_div(job.bits, width));
  return entries * costs.shared + windows * (1 + entries * costs.select);
}

std::size_t fixed_width(const Job& job) {
  return cheapest_width([&](std::size_t width) { return fixed_windows_cost(job, width); });
}

double sliding_windows_cost(std::size_t bits, std::size_t count, std::size_t width) {
  const std::size_t windows = count * bits / (width + 1);
  return static_cast<double>((std::size_t{1} << (width - 1)) + windows);
}

std::size_t sliding_width(std::size_t bits, std::size_t count) {
  return cheapest_width(
      [&](std::size_t width) { return sliding_windows_cost(bits, count, width); });
}

// entries[i] = entries[i - 1] step, from `first` on.
void fill_progression(const SingleArithmetic& arithmetic, Residues entries, std::size_t first,
                      WordView step) {
  Multiplier m(arithmetic);
  const auto times_step = m.by(step);
  for (std::size_t i = first; i < entries.size(); ++i) {
    Multiplier::copy(entries[i], entries[i - 1]);
    times_step(entries[i]);
  }
}

// Fixed windows, each read by a pass over the whole table.
class WindowPowers final : public Powers {
 public:
  WindowPowers(const Job& job, const BigNum& base)
      : arithmetic_(*job.engine.single),
        width_(fixed_width(job)),
        table_(arithmetic_.make_cells(std::size_t{1} << width_)) {
    arithmetic_.set_one(table_[0]);
    arithmetic_.load_var(table_[1], base);
    fill_progression(arithmetic_, table_.cells(), 2, table_[1]);
  }

  std::string_view method() const override { return "window"; }

 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const override {
    const batch::Windows windows(exponents.bits(), width_);
    const ResidueStore cells = arithmetic_.make_cells(2);
    const WordSpan power = cells[0];
    const WordSpan entry = cells[1];
    std::vector<Bytes> powers;
    for (std::size_t i = 0; i < exponents.size(); ++i) {
      const auto look_up = [&](WordSpan out, std::size_t row) {
        const Word digit = windows.digit(exponents[i], row);
        arithmetic_.select(out, table_.cells(), {&digit, 1});
      };
      look_up(power, windows.rows() - 1);
      for (std::size_t row = windows.rows() - 1; row-- > 0;) {
        look_up(entry, row);
        for (std::size_t bit = 0; bit < width_; ++bit) arithmetic_.square(power, power);
        arithmetic_.multiply(power, power, entry);
      }
      powers.push_back(arithmetic_.finish(power, entry));
    }
    return powers;
  }

  const SingleArithmetic& arithmetic_;
  std::size_t width_;
  ResidueStore table_;
};

// Figure 2.5, where a square is a product like any other: 1.5 a bit.
class BinaryPowers final : public SerialPowers {
 public:
  BinaryPowers(const Job& job, const BigNum& base)
      : arithmetic_(*job.engine.single), base_(arithmetic_.make_cells(1)) {
    arithmetic_.load_var(base_[0], base);
  }

  std::string_view method() const override { return "binary"; }

 private:
  Bytes power(WordView n) const override {
    const ResidueStore cells = arithmetic_.make_cells(2);
    const WordSpan x = cells[0];
    arithmetic_.set_one(x);
    for (std::size_t bit = BigNum::from_words(n).bits(); bit-- > 0;) {
      arithmetic_.multiply(x, x, x);
      if (bits_at(n, bit) != 0) arithmetic_.multiply(x, x, base_[0]);
    }
    return arithmetic_.finish(x, cells[1]);
  }

  const SingleArithmetic& arithmetic_;
  ResidueStore base_;
};

// The odd powers of a base below 2^width, for sliding windows.
class OddPowers {
 public:
  OddPowers(const SingleArithmetic& arithmetic, const BigNum& base, std::size_t width)
      : width_(width), powers_(arithmetic.make_cells(std::size_t{1} << (width - 1))) {
    const ResidueStore square = arithmetic.make_cells(1);
    arithmetic.load_var(powers_[0], base);
    arithmetic.square(square[0], powers_[0]);
    fill_progression(arithmetic, powers_.cells(), 1, square[0]);
  }

  struct Factor {
    std::size_t squarings;  // That follow it.
    WordView value;
  };

  // Lowest first.
  std::vector<Factor> factors_var(WordView exponent) const {
    std::vector<Factor> factors;
    for (std::size_t bit = 0; bit < exponent.size() * kWordBits;) {
      const Word window = bits_at(exponent, bit, width_);
      if (window % 2 != 0) factors.push_back({bit, powers_[window / 2]});
      bit += window % 2 != 0 ? width_ : 1;
    }
    return factors;
  }

 private:
  std::size_t width_;
  ResidueStore powers_;
};

// The product of two lists of factors, on one chain of squarings.
Bytes interleave_var(const SingleArithmetic& arithmetic, std::vector<OddPowers::Factor> first,
                     std::vector<OddPowers::Factor> second) {
  const auto height = [](const auto& list) { return list.empty() ? 0 : list.back().squarings + 1; };
  const ResidueStore cells = arithmetic.make_cells(2);
  const WordSpan power = cells[0];
  arithmetic.set_one(power);
  for (std::size_t level = std::max(height(first), height(second)); level > 0; --level) {
    for (auto* list : {&first, &second}) {
      if (height(*list) != level) continue;
      arithmetic.multiply(power, power, list->back().value);
      list->pop_back();
    }
    if (level > 1) arithmetic.square(power, power);
  }
  return arithmetic.finish(power, cells[1]);
}

class InterleavedPowers final : public SerialDoublePowers {
 public:
  InterleavedPowers(const Job& job, const BigNum& g, const BigNum& y)
      : arithmetic_(*job.engine.single),
        g_(arithmetic_, g, sliding_width(job.bits, job.plan.count)),
        y_(arithmetic_, y, sliding_width(job.bits, job.plan.count)) {}

  std::string_view method() const override { return "interleaved"; }

 private:
  Bytes power_var(WordView a, WordView b) const override {
    return interleave_var(arithmetic_, g_.factors_var(a), y_.factors_var(b));
  }

  const SingleArithmetic& arithmetic_;
  OddPowers g_;
  OddPowers y_;
};

}  // namespace

std::unique_ptr<const Powers> prepare_window(const Job& job, const BigNum& base) {
  return std::make_unique<WindowPowers>(job, base);
}

double window_cost(const Job& job) {
  return squarings_cost(job) + fixed_windows_cost(job, fixed_width(job));
}

std::unique_ptr<const Powers> prepare_binary(const Job& job, const BigNum& base) {
  return std::make_unique<BinaryPowers>(job, base);
}

std::unique_ptr<const DoublePowers> prepare_interleaved(const Job& job, const BigNum& g,
                                                        const BigNum& y) {
  return std::make_unique<InterleavedPowers>(job, g, y);
}

double interleaved_cost(const Job& job) {
  const std::size_t width = sliding_width(job.bits, job.plan.count);
  return squarings_cost(job) + 2 * sliding_windows_cost(job.bits, job.plan.count, width);
}

BigNum power_var(const SingleArithmetic& arithmetic, const BigNum& base, const BigNum& exponent) {
  const OddPowers powers(arithmetic, base, sliding_width(exponent.bits(), 1));
  const Words words = exponent.to_words(exponent.bits() / kWordBits + 1);
  return BigNum::from_bytes(interleave_var(arithmetic, powers.factors_var(words), {}));
}

}  // namespace xtr::modp
