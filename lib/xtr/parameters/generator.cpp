#include "core/hash.hpp"
#include "xtr/family.hpp"
#include "xtr/powers/walk.hpp"

namespace xtr::trace {

// F(c, X) is irreducible if c_(P+1) is outside GF(P), and then its roots have orders that divide
// P^2 - P + 1.
Bytes find_generator_var(const GroupSpec& spec, ByteView seed, CpuPaths paths) {
  const Backend backend = choose_backend(spec, paths);
  const auto power = [&](const Trace& c, const BigNum& n) {
    return ladder(backend, c, n.to_words(ceil_div(n.bits(), kWordBits)), n.bits());
  };
  BigNum size = 1;  // P
  for (std::size_t i = 0; i < spec.m; ++i) size = size * spec.p;
  const BigNum cofactor = (size * size - size + 1) / spec.q;
  const std::size_t width = spec.p.bytes() + 16;
  for (std::size_t attempt = 0;; ++attempt) {
    const Bytes draw = hash("params/g", 2 * spec.m * width, {seed, four_bytes(attempt)});
    Bytes bytes;
    for (std::size_t at = 0; at < draw.size(); at += width) {
      const BigNum coordinate = BigNum::from_bytes(ByteView(draw).subspan(at, width)) % spec.p;
      append(bytes, coordinate.to_bytes(spec.p.bytes()));
    }
    const Trace c(backend.field(), bytes);
    if (const Trace test = power(c, size + 1); equal_var(test, ~test)) continue;
    if (const Trace g = power(c, cofactor); !equal_var(g, c.integer(3))) return g.bytes();
  }
}

}  // namespace xtr::trace
