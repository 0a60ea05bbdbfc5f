// Methods that take their exponents one at a time.
#pragma once

#include "core/exponentiation.hpp"

namespace xtr {

class SerialPowers : public Powers {
 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const final;
  virtual Bytes power(WordView n) const = 0;
};

class SerialDoublePowers : public DoublePowers {
 private:
  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const final;
  virtual Bytes power_var(WordView a, WordView b) const = 0;
};

}  // namespace xtr
