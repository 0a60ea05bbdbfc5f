// OpenSSL's arithmetic on one of our curves: the tests' second opinion, and the races' peer.
#pragma once

#include <openssl/bn.h>
#include <openssl/ec.h>

#include "core/group_spec.hpp"
#include "core/libcrypto.hpp"

namespace xtr::test {

inline BigNum modulus_of(const GroupSpec& spec) {
  BigNum modulus;
  for (const std::size_t term : spec.polynomial) modulus = modulus + power_of_two(term);
  return modulus;
}

class OpenSslCurve {
 public:
  using Point = Owned<EC_POINT, EC_POINT_free>;

  // With no generator or order set, so that it multiplies points outside the subgroup too.
  explicit OpenSslCurve(const GroupSpec& spec)
      : group_(EC_GROUP_new_curve_GF2m(modulus_of(spec).get(), spec.a.get(), spec.b.get(),
                                       BigNum::context())) {
    require_libcrypto(group_ != nullptr, "make a curve");
  }
  explicit OpenSslCurve(int nid) : group_(EC_GROUP_new_by_curve_name(nid)) {
    require_libcrypto(group_ != nullptr, "find a curve");
  }

  // Null unless the bytes, which may be compressed, are of a point on the curve.
  Point decode(ByteView element) const {
    Point point(EC_POINT_new(group_.get()));
    const int done = EC_POINT_oct2point(group_.get(), point.get(), element.data(), element.size(),
                                        BigNum::context());
    return done == 1 ? std::move(point) : nullptr;
  }

  Bytes encode(const Point& point) const {
    Bytes element(256);
    element.resize(EC_POINT_point2oct(group_.get(), point.get(), POINT_CONVERSION_UNCOMPRESSED,
                                      element.data(), element.size(), BigNum::context()));
    return element;
  }

  Point multiply(const Point& point, const BigNum& k) const {
    Point product(EC_POINT_new(group_.get()));
    require_libcrypto(EC_POINT_mul(group_.get(), product.get(), nullptr, point.get(), k.get(),
                                   BigNum::context()) == 1,
                      "multiply a point");
    return product;
  }

 private:
  Owned<EC_GROUP, EC_GROUP_free> group_;
};

}  // namespace xtr::test
