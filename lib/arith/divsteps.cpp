#include "arith/divsteps.hpp"

#include <algorithm>
#include <array>

#include "arith/mask.hpp"
#include "arith/unroll.hpp"

namespace xtr {
namespace {

using Limbs = std::array<Word, 36>;

// 2^steps (f, g) becomes (uf + vg, qf + rg). Entries are signed; |u| + |v| and |q| + |r| are at
// most 2^steps.
struct Transition {
  Word u;
  Word v;
  Word q;
  Word r;
};

// The low `bits` bits, as a signed number.
Word centred(Word x, std::size_t bits) {
  return static_cast<Word>(static_cast<std::int64_t>(x << (kWordBits - bits)) >>
                           (kWordBits - bits));
}
Word halved(Word x, std::size_t times) {
  return static_cast<Word>(static_cast<std::int64_t>(x) >> times);
}

// Each step takes (delta, f, g) to (1 - delta, g, (g - f)/2) if delta > 0 and g is odd, and else
// to (1 + delta, f, (g + (g mod 2) f)/2). Delta starts at 1/2, and zeta is -delta - 1/2.
//
// The low bits of f and g decide a run of steps, and a row of its matrix fits above them in one
// word: |f| < 2^19, and the two rows are independent, so that their sum stays below 2^63.
constexpr std::size_t kRun = 20;
constexpr std::size_t kSecondEntry = 2 * kRun + 2;

template <std::size_t kSteps>
Transition take_run(Word& zeta, Word f, Word g) {
  f = centred(f, kRun) + (Word{1} << (kSteps + kRun));
  g = centred(g, kRun) + (Word{1} << (kSteps + kSecondEntry));
  repeat<kSteps>([&](std::size_t) XTR_INLINE {
    const Word positive = opaque(halved(zeta, kWordBits - 1));
    const Mask odd = Mask::from_bit(g & 1);
    const Word swap = positive & odd.word();
    const Word sum = g + (((f ^ positive) - positive) & odd.word());
    f ^= (f ^ g) & swap;
    g = halved(sum, 1);
    zeta = (zeta ^ swap) - 1;
  });
  const auto from = [](Word row, std::size_t bit) {
    return halved(row + (Word{1} << (bit - 1)), bit);
  };
  const auto first = [&](Word row) { return centred(from(row, kRun), kSecondEntry - kRun); };
  return {first(f), from(f, kSecondEntry), first(g), from(g, kSecondEntry)};
}

template <std::size_t kSteps>
Transition take_steps(Word& zeta, Word f, Word g) {
  const Transition a = take_run<std::min(kSteps, kRun)>(zeta, f, g);
  if constexpr (kSteps > kRun) {
    const Transition b =
        take_steps<kSteps - kRun>(zeta, (a.u * f + a.v * g) >> kRun, (a.q * f + a.r * g) >> kRun);
    return {b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q,
            b.q * a.v + b.r * a.r};
  }
  return a;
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
template <std::size_t LimbBits, class IsDone>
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
    return centred(low * inverse, LimbBits);
  };
  Word zeta = ~Word{0};
  for (std::size_t steps = 0; !is_done(steps, g); steps += LimbBits) {
    const Transition t = take_steps<LimbBits>(zeta, f[0], g[0]);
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
  divide<LimbBits>(y, x, p, [bits](std::size_t steps, const Limbs& /*g*/) {
    return steps >= (45907 * bits + 26313) / 19929;
  });
}

template <std::size_t LimbBits>
void divide_mod_var(WordSpan y, WordView x, WordView p) {
  divide<LimbBits>(y, x, p, [](std::size_t /*steps*/, const Limbs& g) {
    return std::all_of(g.begin(), g.end(), [](Word limb) { return limb == 0; });
  });
}

template void divide_mod_var<58>(WordSpan y, WordView x, WordView p);
template void divide_mod_var<60>(WordSpan y, WordView x, WordView p);
template void divide_mod<58>(WordSpan y, WordView x, WordView p, std::size_t bits);
template void divide_mod<60>(WordSpan y, WordView x, WordView p, std::size_t bits);

}  // namespace xtr
