#pragma once

#include "core/group.hpp"
#include "ecc2/curve.hpp"

namespace xtr::ecc2 {

// Any curve that meets the terms of Curve will do.
class CurveGroup final : public KeyGroup {
 public:
  CurveGroup(const GroupSpec& spec, Backend backend)
      : KeyGroup(spec, backend.path), curve_(spec, *backend.kernels) {}

  const Curve& curve() const { return curve_; }
  std::vector<Primitive> primitives() const override;
  bool is_identity_var(ByteView element) const override { return element.size() == 1; }
  Bytes shared_value(ByteView element) const override {
    return copy_of(element.subspan(1, curve_.field().bytes()));
  }

 private:
  void do_check_element(ByteView element) const override;
  bool has_order_q_var(const Point& p, bool proves_order) const;

  Curve curve_;
};

}  // namespace xtr::ecc2
