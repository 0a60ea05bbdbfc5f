// The batch methods, which lift a base to GF(P^6) and take traces at the end.
#pragma once

#include "arith/cpu.hpp"
#include "core/group_spec.hpp"
#include "xtr/lift/kway.hpp"
#include "xtr/lift/table.hpp"

namespace xtr::trace {

template <std::size_t N>
class QuadraticField;

namespace lift {

// The method that a plan names, or else the quickest for its count: in constant time for single
// powers. It is empty where the traces' own methods are quicker.
std::string_view single_method(const Plan& plan, const GroupSpec& spec, CpuPaths paths);
std::string_view double_method(const Plan& plan, const GroupSpec& spec, CpuPaths paths);

// What it prepares may outlive it.
class Methods {
 public:
  virtual ~Methods() = default;

  virtual bool has_room_for(const Plan& plan) const = 0;
  virtual std::unique_ptr<const Powers> table(ByteView base, const Plan& plan) const = 0;
  virtual std::unique_ptr<const Powers> kway(ByteView base, const Plan& plan) const = 0;
  // `column` has the coefficients of the second base in (1/g, 1, g).
  virtual std::unique_ptr<const DoublePowers> tables_var(ByteView base, const Triple<Bytes>& column,
                                                         const Plan& plan) const = 0;
};

using MethodsPtr = std::unique_ptr<const Methods>;

template <Engine E>
class MethodsOn final : public Methods {
 public:
  MethodsOn(const E& engine, const GroupSpec& spec) : engine_(engine), bits_(spec.q.bits()) {}

  bool has_room_for(const Plan& plan) const override {
    return Layout{bits_, E::kWidth, sizeof(Vector<typename E::Trace>)}.fits(plan);
  }
  std::unique_ptr<const Powers> table(ByteView base, const Plan& plan) const override {
    return std::make_unique<TablePowers<E>>(engine_, base, bits_, plan.count);
  }
  std::unique_ptr<const Powers> kway(ByteView base, const Plan& plan) const override {
    return std::make_unique<KwayPowers<E>>(engine_, base, bits_, plan);
  }
  std::unique_ptr<const DoublePowers> tables_var(ByteView base, const Triple<Bytes>& column,
                                                 const Plan& plan) const override {
    return std::make_unique<TablesPowers<E>>(engine_, base, column, bits_, plan.count);
  }

 private:
  E engine_;
  std::size_t bits_;
};

template <Engine E>
MethodsPtr methods_on(const E& engine, const GroupSpec& spec) {
  return std::make_unique<MethodsOn<E>>(engine, spec);
}

template <TraceField F>
MethodsPtr methods_over(const F& f, const GroupSpec& spec, CpuPaths paths, const Plan& /*plan*/) {
  const double scan = paths.ifma ? 0.07 : 0.015;  // IFMA speeds the products alone.
  return methods_on(SerialEngine(f, {.build = 3, .entry_scan = scan, .cell_scan = scan}), spec);
}

// For m = 1 there are cheaper entries, and lanes if the plan has room for them.
MethodsPtr quadratic_methods(const GroupSpec& spec, CpuPaths paths, const Plan& plan);

template <std::size_t N>
MethodsPtr methods_over(const QuadraticField<N>& /*f*/, const GroupSpec& spec, CpuPaths paths,
                        const Plan& plan) {
  return quadratic_methods(spec, paths, plan);
}

}  // namespace lift
}  // namespace xtr::trace
