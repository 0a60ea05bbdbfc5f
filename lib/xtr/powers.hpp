// The single exponentiations that stay among the traces. Each points to its field.
#pragma once

#include "core/group_spec.hpp"
#include "core/serial.hpp"
#include "xtr/ladder.hpp"
#include "xtr/recode.hpp"
#include "xtr/triple.hpp"

namespace xtr::trace {

// Lenstra-Verheul 2.37.
template <TraceField F>
class LadderPowers final : public SerialPowers {
 public:
  LadderPowers(const F& f, ByteView base, std::size_t bits)
      : f_(f), c_(f.decode(base)), bits_(bits) {}
  std::string_view method() const override { return "ladder"; }

 private:
  Bytes power(WordView n) const override { return f_.encode(ladder(f_, c_, n, bits_)); }

  std::vector<PublicValue> do_public_values(const Exponents& secrets) const override {
    std::vector<PublicValue> values(secrets.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto s = climb(f_, c_, secrets[i], bits_);
      values[i].element = f_.encode(trace_from(f_, s, secrets[i]));
      values[i].next = f_.encode(next_trace_from(f_, s, secrets[i]));
    }
    return values;
  }

  const F& f_;
  typename F::Element c_;
  std::size_t bits_;
};

// Stam-Lenstra 5.1.
template <TraceField F>
class FibonacciPowers final : public SerialPowers {
 public:
  FibonacciPowers(const F& f, ByteView base) : f_(f), state_(single_state(f, f.decode(base))) {}
  std::string_view method() const override { return "fibonacci"; }

 private:
  Bytes power(WordView n) const override {
    return f_.encode(follow_var(f_, state_, Chain(Natural(n), Rules::standard)));
  }

  const F& f_;
  ChainState<typename F::Element> state_;
};

// Stam-Lenstra 4.2, after the precomputation of 4.1.
template <TraceField F>
class SplitPowers final : public SerialPowers {
 public:
  SplitPowers(const F& f, ByteView base, std::size_t bits) : f_(f), half_bits_(ceil_div(bits, 2)) {
    std::array<Word, Natural::kMaxWords> ones;
    ones.fill(~Word{0});
    const auto c = f.decode(base);
    state_ = double_state(c, climb(f, c, ones, half_bits_));
  }
  std::string_view method() const override { return "split"; }

 private:
  Bytes power(WordView n) const override {
    return f_.encode(follow_var(f_, state_, split_chain_var(n, half_bits_)));
  }

  const F& f_;
  std::size_t half_bits_;
  ChainState<typename F::Element> state_;
};

template <class F>
concept HasImaginaryRoot = requires(const F& f, const typename F::Element& x, const BigNum& p) {
  { f.imaginary_root_var(x, p) } -> std::same_as<typename F::Element>;
};

// Stam-Lenstra 4.2 with t = p, after the precomputation of 4.4. For m = 1.
template <TraceField F>
class FrobeniusPowers final : public SerialPowers {
 public:
  // c_(p-2) is (cc' - 3 + sqrt D)/2. The paper has the owner of the base publish a bit to say which
  // root. Here the right one is that with which a vector of the lattice leads to the identity.
  FrobeniusPowers(const F& f, ByteView base, const GroupSpec& spec)
      : f_(f), lattice_(spec.p, spec.q) {
    const Value<F> c{f, f.decode(base)};
    const Value<F> three{f, f.integer(3)};
    const Value<F> root{f, f.imaginary_root_var(discriminant(f, c.x), spec.p)};
    const Value<F> half{f, f.invert(f.integer(2))};
    state_ = {(~c).x, c.x, c.x, ((c * ~c - three + root) * half).x};
    if (!equal_var(f, follow_var(f, state_, lattice_.shortest_chain_var()), three.x)) {
      state_.back() = f.conjugate(state_.back());
    }
  }
  std::string_view method() const override { return "frobenius"; }

 private:
  Bytes power(WordView n) const override {
    return f_.encode(follow_var(f_, state_, lattice_.chain_var(n)));
  }

  const F& f_;
  Lattice lattice_;
  ChainState<typename F::Element> state_;
};

}  // namespace xtr::trace
