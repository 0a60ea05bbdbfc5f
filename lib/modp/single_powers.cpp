// The methods that square their way down one exponent, or one pair, at a time.
#include "batch/windows.hpp"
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

// A job as these methods see it.
struct SingleJob {
  explicit SingleJob(const Job& job)
      : arithmetic(*job.in<Residues>().backend.single),
        bits(job.in<Residues>().bits),
        count(job.request.items()) {}

  double squarings_cost() const {
    return static_cast<double>(count * bits) * arithmetic.costs().square;
  }

  const SingleArithmetic& arithmetic;
  std::size_t bits;
  std::size_t count;
};

// Besides the squarings.
double fixed_windows_cost(const SingleJob& task, std::size_t width) {
  const Costs& costs = task.arithmetic.costs();
  const auto entries = static_cast<double>(std::size_t{1} << width);
  const auto windows = static_cast<double>(task.count * ceil_div(task.bits, width));
  return entries * costs.shared + windows * (1 + entries * costs.select);
}

std::size_t fixed_width(const SingleJob& task) {
  return cheapest_width([&](std::size_t width) { return fixed_windows_cost(task, width); });
}

double sliding_windows_cost(std::size_t bits, std::size_t count, std::size_t width) {
  const std::size_t windows = count * bits / (width + 1);
  return static_cast<double>((std::size_t{1} << (width - 1)) + windows);
}

std::size_t sliding_width(std::size_t bits, std::size_t count) {
  return cheapest_width(
      [&](std::size_t width) { return sliding_windows_cost(bits, count, width); });
}

// Fixed windows, each read by a pass over the whole table.
Bytes window_power(const SingleArithmetic& arithmetic, const Cells& table,
                   const batch::Windows& windows, WordView n) {
  const CellStore cells = arithmetic.make_cells(2);
  const WordSpan power = cells[0];
  const WordSpan entry = cells[1];
  const auto look_up = [&](WordSpan out, std::size_t row) {
    const Word digit = windows.digit(n, row).index;
    arithmetic.select(out, table, &digit);
  };
  look_up(power, windows.rows() - 1);
  for (std::size_t row = windows.rows() - 1; row-- > 0;) {
    look_up(entry, row);
    for (std::size_t bit = 0; bit < windows.width(); ++bit) arithmetic.square(power, power);
    arithmetic.multiply(power, power, entry);
  }
  return arithmetic.finish(power, entry);
}

// Figure 2.5, where a square is a product like any other: 1.5 a bit.
Bytes binary_power_var(const SingleArithmetic& arithmetic, WordView base, WordView n) {
  const CellStore cells = arithmetic.make_cells(2);
  const WordSpan x = cells[0];
  arithmetic.set_one(x);
  for (std::size_t bit = BigNum::from_words(n).bits(); bit-- > 0;) {
    arithmetic.multiply(x, x, x);
    if (bits_at(n, bit) != 0) arithmetic.multiply(x, x, base);
  }
  return arithmetic.finish(x, cells[1]);
}

// The odd powers of a base below 2^width, for sliding windows.
class OddPowers {
 public:
  OddPowers(const SingleArithmetic& arithmetic, const BigNum& base, std::size_t width)
      : width_(width), powers_(arithmetic.make_cells(std::size_t{1} << (width - 1))) {
    const CellStore square = arithmetic.make_cells(1);
    arithmetic.load_var(powers_[0], base);
    arithmetic.square(square[0], powers_[0]);
    SharedFactor step(arithmetic);
    step.set(square[0]);
    step.fill_progression(powers_, 1);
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
  CellStore powers_;
};

// The product of two lists of factors, on one chain of squarings.
Bytes interleave_var(const SingleArithmetic& arithmetic, std::vector<OddPowers::Factor> first,
                     std::vector<OddPowers::Factor> second) {
  const auto height = [](const auto& list) { return list.empty() ? 0 : list.back().squarings + 1; };
  const CellStore cells = arithmetic.make_cells(2);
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

}  // namespace

Evaluate prepare_window(const Job& job) {
  const SingleJob task(job);
  const SingleArithmetic& arithmetic = task.arithmetic;
  const std::size_t width = fixed_width(task);
  const auto table =
      std::make_shared<const CellStore>(arithmetic.make_cells(std::size_t{1} << width));
  arithmetic.set_one((*table)[0]);
  arithmetic.load_var((*table)[1], BigNum::from_bytes(job.base));
  SharedFactor base(arithmetic);
  base.set((*table)[1]);
  base.fill_progression(*table, 2);
  return [&arithmetic, table, width](const Work& work) {
    for (std::size_t i = 0; i < work.powers.size(); ++i) {
      work.powers[i] = window_power(arithmetic, *table, {work.a.bits(), width}, work.a[i]);
    }
  };
}

double window_cost(const Job& job) {
  const SingleJob task(job);
  return task.squarings_cost() + fixed_windows_cost(task, fixed_width(task));
}

Evaluate prepare_binary(const Job& job) {
  const SingleArithmetic& arithmetic = SingleJob(job).arithmetic;
  Words base(arithmetic.words());
  arithmetic.load_var(base, BigNum::from_bytes(job.base));
  return each_power(
      [&arithmetic, base](WordView n) { return binary_power_var(arithmetic, base, n); });
}

Evaluate prepare_interleaved(const Job& job) {
  const SingleJob task(job);
  const auto odd_powers = [&](const BigNum& base) {
    return std::make_shared<const OddPowers>(task.arithmetic, base,
                                             sliding_width(task.bits, task.count));
  };
  return each_pair([&arithmetic = task.arithmetic, g = odd_powers(BigNum::from_bytes(job.base)),
                    y = odd_powers(second_base_var(job))](WordView a, WordView b) {
    return interleave_var(arithmetic, g->factors_var(a), y->factors_var(b));
  });
}

double interleaved_cost(const Job& job) {
  const SingleJob task(job);
  const std::size_t width = sliding_width(task.bits, task.count);
  return task.squarings_cost() + 2 * sliding_windows_cost(task.bits, task.count, width);
}

BigNum power_var(const SingleArithmetic& arithmetic, const BigNum& base, const BigNum& exponent) {
  const OddPowers powers(arithmetic, base, sliding_width(exponent.bits(), 1));
  const Words words = exponent.to_words(exponent.bits() / kWordBits + 1);
  return BigNum::from_bytes(interleave_var(arithmetic, powers.factors_var(words), {}));
}

}  // namespace xtr::modp
