// The lambda coordinates of Oliveira, López, Aranha and Rodríguez-Henríquez, over BinaryField or
// BinaryLanes. A point is (x, l) with l = x + y/x, and its negative is (x, l + 1). Only the point
// of order 2 has x = 0, so they serve all of a subgroup of odd order. Costs are in
// multiplications (M) and squarings (S).
#pragma once

namespace xtr::ecc2 {

template <class Element>
struct LambdaAffine {
  Element x;
  Element l;
};

// (x/z, l/z), or the identity if z is 0.
template <class Element>
struct Lambda {
  Element x;
  Element l;
  Element z;
};

// 4M + 4S, for every point. The curve's a is 0 or 1.
template <class Field, class Element>
Lambda<Element> twice(const Field& f, bool a, const Lambda<Element>& p) {
  const Element lz = f.multiply(p.l, p.z);
  const Element zz = f.square(p.z);
  const Element xz = f.multiply(p.x, p.z);
  const Element t = f.square(p.l) + (a ? lz + zz : lz);
  const Element x = f.square(t);
  const Element z = f.multiply(t, zz);
  return {x, f.square(xz) + f.multiply(t, lz) + x + z, z};
}

// p + q in 6M + 2S, given both over the denominator p.z q.z: their numerators of x, and the sum
// `dl` of those of l. `scale` multiplies by q.z. Neither is the identity. If they are equal, the
// result is not their sum, and has x = 0, which it has in no other case.
template <class Field, class Element, class Scale>
Lambda<Element> add_aligned(const Field& f, const Lambda<Element>& p, const Element& px,
                            const Element& qx, const Element& dl, Scale scale) {
  const Element dx_squared = f.square(px + qx);
  const Element u = f.multiply(dl, px);
  const Element v = f.multiply(dl, qx);
  const Element w = scale(f.multiply(dl, dx_squared));
  return {f.multiply(u, v), f.square(v + dx_squared) + f.multiply(w, p.l + p.z),
          f.multiply(w, p.z)};
}

// 8M + 2S, with the exceptions of add_aligned.
template <class Field, class Element>
Lambda<Element> add_unequal(const Field& f, const Lambda<Element>& p,
                            const LambdaAffine<Element>& q) {
  return add_aligned(f, p, p.x, f.multiply(q.x, p.z), p.l + f.multiply(q.l, p.z),
                     [](const Element& w) { return w; });
}

// 11M + 2S, likewise.
template <class Field, class Element>
Lambda<Element> add_unequal(const Field& f, const Lambda<Element>& p, const Lambda<Element>& q) {
  return add_aligned(f, p, f.multiply(p.x, q.z), f.multiply(q.x, p.z),
                     f.multiply(p.l, q.z) + f.multiply(q.l, p.z),
                     [&](const Element& w) { return f.multiply(w, q.z); });
}

}  // namespace xtr::ecc2
