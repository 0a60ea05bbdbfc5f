#include "arith/divsteps.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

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
// Delta starts at 1/2, and is kept doubled.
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
    delta = (delta ^ swap) - swap + 2;
    g >>= 1;
    t.u <<= 1;
    t.v <<= 1;
  }
  return t;
}

// The same steps, in runs. While delta is negative f stays, so one multiple of it clears up to six
// bits of g: 1/f is f (2 - f^2) mod 64.
Transition take_steps_var(Word& delta, Word f, Word g, std::size_t steps) {
  Transition t;
  for (;;) {
    const auto zeros = static_cast<std::size_t>(std::countr_zero(g | Word{1} << steps));
    g >>= zeros;
    t.u <<= zeros;
    t.v <<= zeros;
    delta += 2 * zeros;
    steps -= zeros;
    if (steps == 0) return t;
    if (static_cast<std::int64_t>(delta) > 0) {
      delta = 0 - delta;
      g = 0 - std::exchange(f, g);
      t = {t.q, t.r, 0 - t.u, 0 - t.v};
    }
    const Word run = std::min<Word>({(1 - delta) / 2, steps, 6});
    const Word times = g * f * (f * f - 2) & ((Word{1} << run) - 1);
    g += times * f;
    t.q += times * t.u;
    t.r += times * t.v;
  }
}

// (a, b) = (t(a, b) + added(i) in each limb i)/2^LimbBits, which must be exact.
template <std::size_t LimbBits, class Added>
void apply(const Transition t, Limbs& a, Limbs& b, std::size_t size, Added added) {
  constexpr Word kMask = (Word{1} << LimbBits) - 1;
  SignedWide sum_a = 0;
  SignedWide sum_b = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const auto [to_a, to_b] = added(i);
    sum_a += signed_product(t.u, a[i]) + signed_product(t.v, b[i]) + to_a;
    sum_b += signed_product(t.q, a[i]) + signed_product(t.r, b[i]) + to_b;
    if (i > 0) {
      a[i - 1] = static_cast<Word>(sum_a) & kMask;
      b[i - 1] = static_cast<Word>(sum_b) & kMask;
    }
    sum_a >>= LimbBits;
    sum_b >>= LimbBits;
  }
  a[size - 1] = static_cast<Word>(sum_a);
  b[size - 1] = static_cast<Word>(sum_b);
}

// Throughout, dx = fy and ex = gy mod p. In the end g is 0, and f is 1 or -1 unless x is 0.
template <std::size_t LimbBits, auto kTakeSteps, class IsDone>
void divide(WordSpan y, WordView x, WordView p, IsDone is_done) {
  Limbs f{};
  Limbs g{};
  Limbs d{};
  Limbs e{};
  std::copy(p.begin(), p.end(), f.begin());
  std::copy(x.begin(), x.end(), g.begin());
  std::copy(y.begin(), y.end(), e.begin());
  // The centred multiple of p that makes a division exact. So d and e grow by p/2 a round at most.
  const auto multiple = [inverse = negated_inverse(p[0])](Word low) {
    constexpr std::size_t kUnused = kWordBits - LimbBits;
    return static_cast<Word>(static_cast<std::int64_t>((low * inverse) << kUnused) >> kUnused);
  };
  Word delta = 1;
  for (std::size_t steps = 0; !is_done(steps, g); steps += LimbBits) {
    const Transition t = kTakeSteps(delta, f[0], g[0], LimbBits);
    apply<LimbBits>(t, f, g, p.size(), [](std::size_t) { return std::array<SignedWide, 2>{}; });
    const Word for_d = multiple(t.u * d[0] + t.v * e[0]);
    const Word for_e = multiple(t.q * d[0] + t.r * e[0]);
    apply<LimbBits>(t, d, e, p.size(), [&](std::size_t i) {
      return std::array{signed_product(for_d, p[i]), signed_product(for_e, p[i])};
    });
  }
  const Mask negative = Mask::from_bit(f[p.size() - 1] >> (kWordBits - 1));
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = negative.select(0 - d[i], d[i]);
}

}  // namespace

// Wuille's bound on the steps when delta starts at 1/2. It makes at most 83 rounds here.
template <std::size_t LimbBits>
void divide_mod(WordSpan y, WordView x, WordView p, std::size_t bits) {
  divide<LimbBits, take_steps>(y, x, p, [bits](std::size_t steps, const Limbs& /*g*/) {
    return steps >= (45907 * bits + 26313) / 19929;
  });
}

template <std::size_t LimbBits>
void divide_mod_var(WordSpan y, WordView x, WordView p) {
  divide<LimbBits, take_steps_var>(y, x, p, [](std::size_t /*steps*/, const Limbs& g) {
    return std::all_of(g.begin(), g.end(), [](Word limb) { return limb == 0; });
  });
}

template void divide_mod_var<58>(WordSpan y, WordView x, WordView p);
template void divide_mod_var<60>(WordSpan y, WordView x, WordView p);
template void divide_mod<58>(WordSpan y, WordView x, WordView p, std::size_t bits);
template void divide_mod<60>(WordSpan y, WordView x, WordView p, std::size_t bits);

}  // namespace xtr
