#include "modp/arithmetic.hpp"

#include "batch/scan.hpp"

namespace xtr::modp {
namespace {

// b' is the thesis's. A pass over a cell is linear in b, where a product is quadratic.
Costs portable_costs(std::size_t words) {
  const auto b = static_cast<double>(words);
  return {.product = 1,
          .square = 0.8,
          .shared = words == 1 ? 1 : (b * b + 2 * b + 2) / (2 * b * b + b),
          .select = 0.1 / b,
          .replace = 0.19 / b};
}

class PortableArithmetic final : public SingleArithmetic {
 public:
  PortableArithmetic(const BigNum& p, std::size_t words)
      : SingleArithmetic(words, portable_costs(words)), p_(p), modulus_(p), one_(words) {
    load_var(one_, 1);
  }

  void load_var(WordSpan out, const BigNum& x) const override {
    batch::copy(out, ((x << (kWordBits * words())) % p_).to_words(words()));
  }
  void set_one(WordSpan x) const override { batch::copy(x, one_); }
  void set_plain_one(WordSpan x) const override {
    std::fill(x.begin(), x.end(), 0);
    x[0] = p_.bits() > 1 ? 1 : 0;  // Mod 1, it is 0.
  }
  void multiply(WordSpan out, WordView a, WordView b) const override {
    modulus_.multiply(out, a, b);
  }
  void square(WordSpan out, WordView x) const override { modulus_.square(out, x); }
  const Modulus* sharing_modulus() const override { return &modulus_; }

  void select(WordSpan x, const Cells& cells, const Word* indices) const override {
    batch::select(x, cells, *indices);
  }
  void replace(const Cells& cells, WordView x, const Word* indices) const override {
    batch::replace(cells, x, *indices);
  }

  Bytes to_bytes(WordView plain, std::size_t /*lane*/) const override {
    Bytes bytes(p_.bytes());
    limbs_to_bytes(bytes, plain);
    return bytes;
  }

 private:
  BigNum p_;
  Modulus modulus_;
  Words one_;
};

}  // namespace

Bytes SingleArithmetic::finish(WordView x, WordSpan scratch) const {
  set_plain_one(scratch);
  multiply(scratch, scratch, x);
  return to_bytes(scratch, 0);
}

const Arithmetic& Backend::widest() const {
  if (lanes) return *lanes;
  return *single;
}

Backend portable_backend(const BigNum& p) {
  return {std::make_unique<PortableArithmetic>(p, ceil_div(p.bits(), kWordBits))};
}

SharedFactor::SharedFactor(const Arithmetic& arithmetic, bool shares) : arithmetic_(arithmetic) {
  if (shares && arithmetic.sharing_modulus() != nullptr) {
    common_.emplace(*arithmetic.sharing_modulus());
  }
}

void SharedFactor::set(WordView c) {
  c_ = c;
  if (common_) common_->set(c);
}

void SharedFactor::fill_progression(const Cells& entries, std::size_t first) const {
  for (std::size_t i = first; i < entries.size(); ++i) {
    batch::copy(entries[i], entries[i - 1]);
    multiply(entries[i]);
  }
}

}  // namespace xtr::modp
