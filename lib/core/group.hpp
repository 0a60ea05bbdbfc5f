// What keys need beyond exponentiation. The schemes are written against this alone.
#pragma once

#include <functional>

#include "core/exponentiation.hpp"
#include "core/group_spec.hpp"

namespace xtr {

// A field operation to be timed. `run` does that many, each depending on the last, and throws
// std::logic_error if the result is wrong.
struct Primitive {
  std::string_view name;
  std::function<void(std::size_t times)> run;
};

// Exponentiation in the subgroup of prime order q that a GroupSpec defines.
class Subgroup : public Exponentiation {
 public:
  explicit Subgroup(GroupSpec spec) : spec_(std::move(spec)), scalars_(spec_.q) {}

  const GroupSpec& spec() const { return spec_; }
  ByteView generator() const final { return spec_.g; }
  const ScalarField* scalars() const final { return &scalars_; }
  virtual std::vector<Primitive> primitives() const { return {}; }

 private:
  GroupSpec spec_;
  ScalarField scalars_;
};

class Group : public Subgroup {
 public:
  using Subgroup::Subgroup;

  // Whether a public value has a `next`, without which it cannot verify.
  virtual bool has_next() const { return false; }
  // Whether k, which is not 0, may be a secret key.
  virtual Mask allows_secret(const Scalar& /*k*/) const { return Mask::from_bit(1); }

  virtual bool is_identity_var(ByteView element) const = 0;
  // Z, the part of an element other than the identity that two parties share. Constant time.
  virtual Bytes shared_value(ByteView element) const { return copy_of(element); }

  // check_element, and if there is a `next`, that it belongs to the element. Returns the value
  // with its `previous`.
  PublicValue check_public(PublicValue value) const;
  // The value has passed check_public, and has its `next` if has_next().
  std::unique_ptr<const DoublePowers> prepare_verifier(const PublicValue& y,
                                                       const Plan& plan = {}) const;

 private:
  // Called only if has_next(), once the element has passed. Returns the `previous`.
  virtual Bytes do_check_next(const PublicValue& /*value*/) const { return {}; }
  virtual std::unique_ptr<const DoublePowers> do_prepare_verifier(const PublicValue& y,
                                                                  const Plan& plan) const = 0;
};

using GroupPtr = std::shared_ptr<const Group>;

}  // namespace xtr
