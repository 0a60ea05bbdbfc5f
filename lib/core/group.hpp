// Groups of prime order, and what keys need of them. The schemes are written against this alone.
#pragma once

#include "core/domain.hpp"
#include "core/failure.hpp"
#include "core/group_spec.hpp"

namespace xtr {

// A field operation to be timed. `run` does that many, each depending on the last, and throws
// std::logic_error if the result is wrong.
struct Primitive {
  std::string_view name;
  std::function<void(std::size_t times)> run;
};

// The group of prime order q that a GroupSpec defines.
class Group : public Domain {
 public:
  Group(const GroupSpec& spec, CpuPath path);

  const GroupSpec& spec() const { return spec_; }
  ByteView generator() const final { return spec_.g; }
  const ScalarField* scalars() const final { return &scalars_; }
  virtual std::vector<Primitive> primitives() const { return {}; }

 private:
  GroupSpec spec_;
  ScalarField scalars_;
};

// One that has keys.
class KeyGroup : public Group {
 public:
  using Group::Group;

  // Whether k, which is not 0, may be a secret key.
  virtual Mask allows_secret(const Scalar& /*k*/) const { return Mask::from_bit(1); }
  virtual bool is_identity_var(ByteView element) const = 0;
  // Z, the part of an element other than the identity that two parties share. Constant time.
  virtual Bytes shared_value(ByteView element) const { return copy_of(element); }

  // check_element, and if there is a `next`, that it belongs to the element. Returns the value
  // with its `derived`.
  PublicValue check_public(PublicValue value) const;

  // The same for many, in place, and side by side where the back end has lanes. Returns why each
  // is refused, if it is.
  virtual std::vector<std::optional<Failure>> check_publics(std::span<PublicValue> values) const;

  // bases[i] to the secret exponent i, or to the only one. The bases have passed check_element.
  virtual std::vector<Bytes> raise_each(std::span<const Bytes> bases,
                                        const Exponents& secrets) const;

  // The values that the `next` of an element which has passed can have, each once, in the order
  // of their bytes.
  virtual std::vector<Bytes> next_candidates_var(ByteView /*element*/) const { return {}; }

  // The value has passed check_public, and has its `next` if has_next().
  PublicPowers prepare_verifier_var(const PublicValue& y, const Request& request = {}) const {
    return prepare_job_var({*this, request, generator(), &y}, {MethodKind::double_power});
  }

 private:
  // Called only if has_next(), once the element has passed. Returns the `derived`.
  virtual Bytes check_next(const PublicValue& /*value*/) const { return {}; }
};

using KeyGroupPtr = std::shared_ptr<const KeyGroup>;

}  // namespace xtr
