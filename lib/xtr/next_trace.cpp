// c_(k+1) from c_k alone, up to a choice of three: Lenstra-Verheul 3.3, by Lagrange's resolvents.
// docs/xtr.md has the derivation. Everything here is public.
#include <algorithm>

#include "core/hash.hpp"
#include "xtr/group.hpp"

namespace xtr::trace {
namespace {

// Cube roots in GF(P^2), by Adleman, Manders and Miller, where P^2 - 1 = 3^s t.
class CubeRoots {
 public:
  CubeRoots(const GroupSpec& spec, const BigNum& big_p, const TraceField& field)
      : big_p_(big_p), t_(big_p * big_p - 1), one_(Trace(field).integer(1)) {
    std::size_t s = 0;
    for (; t_ % 3 == 0; t_ = t_ / 3) ++s;
    if (s == 0) throw std::logic_error("characteristic 3 has no cube root of unity");
    // Two elements in three are not cubes. They come from a hash, so that counts repeat.
    for (std::size_t attempt = 0; tower_.empty() || equal_var(unity(), one_); ++attempt) {
      Bytes bytes;
      for (std::size_t i = 0; i < 2 * spec.m; ++i) {
        const Bytes draw = hash("cube", spec.p.bytes() + 1, {four_bytes(attempt), four_bytes(i)});
        append(bytes, (BigNum::from_bytes(draw) % spec.p).to_bytes(spec.p.bytes()));
      }
      const Trace z(field, bytes);
      if (is_zero_var(z)) continue;
      tower_ = {power_var(z, t_)};
      while (tower_.size() < s) tower_.push_back(cube(tower_.back()));
    }
  }

  // An element of order 3.
  const Trace& unity() const { return tower_.back(); }

  // Of a cube other than 0. root^3/x starts with an order that divides 3^(s-1), and each round
  // takes a factor 3 off that.
  Trace root_var(const Trace& x) const {
    Trace root = power_var(x, (t_ * (t_ % 3 == 2 ? 1 : 2) + 1) / 3);
    Trace error = cube(root) * inverse(x);
    for (std::size_t i = 1; i < tower_.size(); ++i) {
      Trace sign = error;
      for (std::size_t j = i + 1; j < tower_.size(); ++j) sign = cube(sign);
      for (int turn = 0; turn < 2 && !equal_var(sign, one_); ++turn) {
        root = root * tower_[i - 1];
        error = error * tower_[i];
        sign = sign * unity();
      }
    }
    return root;
  }

 private:
  static Trace cube(const Trace& x) { return x * x * x; }

  // x^(a + bP) is x^a x'^b, which halves the squarings. Two bits of each go at a time.
  Trace power_var(const Trace& x, const BigNum& exponent) const {
    const BigNum a = exponent % big_p_;
    const BigNum b = exponent / big_p_;
    std::vector<Trace> table = {one_};
    for (std::size_t i = 1; i < 16; ++i) {
      table.push_back(i < 4 ? table[i - 1] * x : table[i - 4] * ~x);
    }
    const auto digit = [](const BigNum& n, std::size_t i) {
      return (n.bit(2 * i) ? 1U : 0U) + (n.bit(2 * i + 1) ? 2U : 0U);
    };
    Trace result = one_;
    for (std::size_t i = ceil_div(big_p_.bits(), 2); i-- > 0;) {
      result = result * result;
      result = result * result;
      if (const unsigned index = digit(a, i) + 4 * digit(b, i)) result = result * table[index];
    }
    return result;
  }

  BigNum big_p_;
  BigNum t_;
  Trace one_;
  std::vector<Trace> tower_;  // Elements of order 3^s, 3^(s-1), ..., 3, each the cube of the last.
};

// (h + w h^(P^2) + w^2 h^(P^4))^3 for a w of order 3, from c = Tr(h) and turn = Tr(h^(P^2+2)).
Trace resolvent_cubed(const Trace& c, const Trace& turn, const Trace& w) {
  return c * c * c + times_3(c.integer(3) - c * ~c + w * (turn + w * ~turn));
}

}  // namespace

std::vector<Bytes> TraceGroup::next_candidates_var(ByteView element) const {
  const PhaseScope scope(Phase::validate);
  const TraceField& f = backend_.field();
  BigNum big_p = 1;
  for (std::size_t i = 0; i < spec().m; ++i) big_p = big_p * spec().p;
  Exponents exponent(scalars()->bits());
  exponent.add_var((big_p + 1) % spec().q);  // P^2 + 2
  const Trace c_turn(f, prepare_var(generator()).raise_var(exponent).front());
  const Trace y_turn(f, prepare_var(element).raise_var(exponent).front());

  const Recycling recycling(f);
  const Trace c(f, generator());
  const Trace y(f, element);
  const CubeRoots roots(spec(), big_p, f);
  const Trace& w = roots.unity();
  Trace u = roots.root_var(resolvent_cubed(c, c_turn, w) * resolvent_cubed(y, y_turn, w * w));
  Trace v = (c * c - times_3(~c)) * (y * y - times_3(~y)) * inverse(u);
  const Trace third = inverse(c.integer(3));
  std::vector<Bytes> candidates;
  for (int i = 0; i < 3; ++i) {
    candidates.push_back(((c * y + u + v) * third).bytes());
    u = u * w;
    v = v * w * w;
  }
  std::sort(candidates.begin(), candidates.end(),
            [](const Bytes& a, const Bytes& b) { return as_text(a) < as_text(b); });
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  return candidates;
}

}  // namespace xtr::trace
