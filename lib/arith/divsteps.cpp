#include "arith/divsteps.hpp"

#include <algorithm>
#include <array>

#include "arith/mask.hpp"

namespace xtr {
namespace {

using Limbs = std::array<Word, 36>;

// 2^steps (f, g) becomes (uf + vg, qf + rg). Entries are signed; |u| + |v| and |q| + |r| are at
// most 2^steps.
struct Transition {
  Word u = 1;
  Word v = 0;
  Word q = 0;
  Word r = 1;
};

// Each step takes (delta, f, g) to (1 - delta, g, (g - f)/2) if delta > 0 and g is odd, and else
// to (1 + delta, f, (g + (g mod 2) f)/2). The low `steps` bits of f and g decide them all.
Transition take_steps(Word& delta, Word f, Word g, std::size_t steps) {
  Transition t;
  for (std::size_t i = 0; i < steps; ++i) {
    const Word positive = Mask::from_bit((0 - delta) >> (kWordBits - 1)).word();
    const Word odd = Mask::from_bit(g & 1).word();
    const Word swap = positive & odd;
    const auto combine = [&](Word& first, Word& second) {
      second += ((first ^ positive) - positive) & odd;
      first += second & swap;
    };
    combine(f, g);
    combine(t.u, t.q);
    combine(t.v, t.r);
    delta = (delta ^ swap) - swap + 1;
    g >>= 1;
    t.u <<= 1;
    t.v <<= 1;
  }
  return t;
}

// (a, b) = t(a, b)/2^limb_bits mod p. A centred multiple of p makes each division exact, so the
// larger of the two grows by p/2 at most. For f and g that multiple is 0.
void apply(const Transition& t, Limbs& a, Limbs& b, WordView p, std::size_t limb_bits) {
  const std::size_t unused = kWordBits - limb_bits;
  const auto multiple = [&](Word low) {
    return static_cast<std::int64_t>((low * negated_inverse(p[0])) << unused) >> unused;
  };
  const Word for_a = multiple(t.u * a[0] + t.v * b[0]);
  const Word for_b = multiple(t.q * a[0] + t.r * b[0]);
  SignedWide sum_a = 0;
  SignedWide sum_b = 0;
  for (std::size_t i = 0; i < p.size(); ++i) {
    sum_a += signed_product(t.u, a[i]) + signed_product(t.v, b[i]) + signed_product(for_a, p[i]);
    sum_b += signed_product(t.q, a[i]) + signed_product(t.r, b[i]) + signed_product(for_b, p[i]);
    if (i > 0) {
      a[i - 1] = static_cast<Word>(sum_a) << unused >> unused;
      b[i - 1] = static_cast<Word>(sum_b) << unused >> unused;
    }
    sum_a >>= limb_bits;
    sum_b >>= limb_bits;
  }
  a[p.size() - 1] = static_cast<Word>(sum_a);
  b[p.size() - 1] = static_cast<Word>(sum_b);
}

}  // namespace

// Throughout, dx = fy and ex = gy mod p. In the end g is 0, and f is 1 or -1 unless x is 0.
void divide_mod(WordSpan y, WordView x, WordView p, std::size_t bits, std::size_t limb_bits) {
  Limbs f{};
  Limbs g{};
  Limbs d{};
  Limbs e{};
  std::copy(p.begin(), p.end(), f.begin());
  std::copy(x.begin(), x.end(), g.begin());
  std::copy(y.begin(), y.end(), e.begin());
  Word delta = 1;
  // Their bound on the steps, which makes at most 104 rounds here.
  for (std::size_t done = 0; done < (49 * bits + 80) / 17; done += limb_bits) {
    const Transition t = take_steps(delta, f[0], g[0], limb_bits);
    apply(t, f, g, p, limb_bits);
    apply(t, d, e, p, limb_bits);
  }
  const Mask negative = Mask::from_bit(f[p.size() - 1] >> (kWordBits - 1));
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = negative.select(0 - d[i], d[i]);
}

}  // namespace xtr
