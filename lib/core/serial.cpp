#include "core/serial.hpp"

namespace xtr {

std::vector<Bytes> SerialPowers::do_raise(const Exponents& exponents) const {
  std::vector<Bytes> powers(exponents.size());
  for (std::size_t i = 0; i < powers.size(); ++i) powers[i] = power(exponents[i]);
  return powers;
}

std::vector<Bytes> SerialDoublePowers::do_raise_var(const Exponents& a, const Exponents& b) const {
  std::vector<Bytes> powers(a.size());
  for (std::size_t i = 0; i < powers.size(); ++i) powers[i] = power_var(a[i], b[i]);
  return powers;
}

}  // namespace xtr
