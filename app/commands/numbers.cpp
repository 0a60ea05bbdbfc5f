#include "commands/numbers.hpp"

#include "core/failure.hpp"
#include "modp/family.hpp"

namespace xtr::app {
BigNum parse_integer(std::string_view text, std::size_t limit) {
  std::string_view digits = format::trimmed(text);
  const bool hex = format::remove_hex_prefix(digits);
  const auto check_size = [&](std::size_t bits) {
    if (bits <= limit) return;
    throw Failure(Status::invalid, "too large: the limit is " + std::to_string(limit) + " bits");
  };
  // Each digit after the first is worth over 3 bits, and converting many is slow.
  const std::size_t first = digits.find_first_not_of('0');
  if (first != std::string_view::npos) check_size(3 * (digits.size() - first - 1));
  std::optional<BigNum> integer = hex ? BigNum::from_hex(digits) : BigNum::from_decimal(digits);
  if (!integer) {
    throw Failure(Status::invalid, format::quoted(text) + " is not a number in decimal or 0x hex");
  }
  check_size(integer->bits());
  return std::move(*integer);
}

BigNum ExponentSyntax::exponent(std::string_view text) const {
  const BigNum integer = parse_integer(text, modp::kMaxExponentBits);
  return order ? integer % *order : integer;
}

ExponentSyntax::Item ExponentSyntax::item(std::string_view text) const {
  const std::size_t colon = text.find(':');
  validate((colon != std::string_view::npos) == pairs,
           pairs ? "with a second base, each item is a pair A:B"
                 : "a pair A:B needs --second K or --second-key PUB");
  return {exponent(text.substr(0, colon)), pairs ? exponent(text.substr(colon + 1)) : 0};
}

std::optional<ExponentSyntax::Item> ExponentSyntax::next_item(format::Lines& lines) const {
  const std::optional<std::string_view> line = lines.next_entry();
  if (!line) return std::nullopt;
  return in_member(lines.place(), [&] { return item(*line); });
}

}  // namespace xtr::app
