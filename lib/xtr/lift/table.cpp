#include "xtr/lift/table.hpp"

namespace xtr::trace::lift {
namespace {

constexpr std::size_t kMaxTableBytes = std::size_t{4} << 20;
// What a job with no end is taken to have. A wider window would gain little on a longer one.
constexpr std::size_t kEndlessItems = 4 * kManyItems;

}  // namespace

batch::SignedWindows choose_windows(std::size_t bits, std::size_t count, std::size_t lanes,
                                    batch::TableCosts costs, std::size_t entry_bytes) {
  costs.build /= static_cast<double>(lanes);
  return batch::cheapest_windows<batch::SignedWindows>(
      bits, ceil_div(count < kManyItems ? count : kEndlessItems, lanes), costs,
      kMaxTableBytes / entry_bytes);
}

void read_digits(Digits& digits, const batch::SignedWindows& windows, std::size_t row,
                 const Exponents& exponents, std::size_t first, std::size_t lanes) {
  const std::size_t count = exponents.size();
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const batch::SignedDigit digit =
        windows.digit(first + lane < count ? exponents[first + lane] : WordView(), row);
    digits.index[lane] = digit.magnitude - 1;
    digits.negative[lane] = digit.negative.word() & 1;
  }
}

}  // namespace xtr::trace::lift
