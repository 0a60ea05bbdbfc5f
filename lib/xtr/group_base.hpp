// The part of an XTR group that does not depend on how its field is represented.
#pragma once

#include "arith/cpu.hpp"
#include "core/group.hpp"

namespace xtr::trace {

class GroupBase : public Group {
 public:
  // `identity` is the trace 3. Stam-Lenstra 4.4 is among the methods only if `has_frobenius`.
  GroupBase(GroupSpec numbers, CpuPaths paths, Bytes identity, bool has_frobenius);

  std::span<const Method> methods() const final { return methods_; }
  double multiplications(const Counts& counts) const final;
  std::vector<Primitive> primitives() const final;
  bool has_next() const final { return true; }
  Mask allows_secret(const Scalar& k) const final;
  bool is_identity_var(ByteView element) const final;

  // Algorithm 3.22 of Lenstra-Verheul, with its draws made from the seed.
  Bytes find_generator_var(ByteView seed) const;

 protected:
  CpuPaths paths() const { return paths_; }
  WordView order() const { return order_; }

 private:
  void check_encoding(ByteView element) const;
  void do_check_element(ByteView element) const final;
  Bytes do_check_next(const PublicValue& value) const final;

  // These take any canonical bytes.
  virtual bool order_divides_q_var(ByteView element) const = 0;
  // Fails with Status::invalid unless the two traces are those of a triple.
  virtual Bytes previous_trace_var(const PublicValue& value) const = 0;
  virtual bool is_in_subfield_var(ByteView element) const = 0;
  virtual Bytes ladder_var(ByteView element, WordView n, std::size_t bits) const = 0;

  CpuPaths paths_;
  Bytes identity_;
  Bytes p_bytes_;
  Words order_;
  std::vector<Method> methods_;
};

}  // namespace xtr::trace
