// What the batch methods share.
#pragma once

#include "core/exponentiation.hpp"
#include "xtr/lift/engine.hpp"

namespace xtr::trace::lift {

// An engine, and the field that a base defines on it.
template <Engine E>
struct Workspace {
  Workspace(const E& with, ByteView base) : engine(with), lifted(f(), f().decode(base)) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const typename E::Field& f() const { return engine.field(); }

  E engine;
  LiftedField<typename E::Field> lifted;
};

// A constant-time method that finds the traces of g^k, and of g^(k+1) if there is room for them.
class LiftedPowers : public Powers {
 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const final;
  std::vector<PublicValue> do_public_values(const Exponents& secrets) const final;
  virtual void find_traces(const Exponents& exponents, std::span<Bytes> traces,
                           std::span<Bytes> next) const = 0;
};

// Wipes the stack below the caller, where wipe_stack() would not reach far enough.
template <class Trace>
[[gnu::noinline]] void wipe_frames() {
  std::array<Trace, 128> below;
  wipe(below);
}

}  // namespace xtr::trace::lift
