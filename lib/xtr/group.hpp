// An XTR group on a back end: the checks of its elements and keys.
#pragma once

#include "xtr/order_check.hpp"

namespace xtr::trace {

class TraceGroup final : public KeyGroup {
 public:
  TraceGroup(const GroupSpec& spec, Backend backend);

  const Backend& backend() const { return backend_; }
  std::vector<Primitive> primitives() const override;
  bool has_next() const override { return true; }
  Mask allows_secret(const Scalar& k) const override;
  bool is_identity_var(ByteView element) const override;
  std::vector<Bytes> next_candidates_var(ByteView element) const override;  // For p > 3.

  std::vector<std::optional<Failure>> check_publics(std::span<PublicValue> values) const override;
  std::vector<Bytes> raise_each(std::span<const Bytes> bases,
                                const Exponents& secrets) const override;

  // S_k, whose first trace is what a PublicValue keeps as `derived`.
  Triple<Trace> triple_of_var(const PublicValue& y) const;

 private:
  void check_encoding(ByteView element) const;
  void do_check_element(ByteView element) const override;
  Bytes check_next(const PublicValue& value) const override;
  void check_side_by_side(std::span<PublicValue> values) const;

  Backend backend_;
  OrderCheck order_check_;
  Bytes identity_;
  Bytes p_bytes_;
};

}  // namespace xtr::trace
