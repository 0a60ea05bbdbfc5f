// An XTR group over a model of its trace field. This is where methods are picked; they are listed
// in group_base.cpp.
#pragma once

#include "core/failure.hpp"
#include "xtr/double_powers.hpp"
#include "xtr/group_base.hpp"
#include "xtr/lift/full_field.hpp"
#include "xtr/lift/methods.hpp"
#include "xtr/powers.hpp"

namespace xtr::trace {

template <TraceField F>
class TraceGroup final : public GroupBase {
 public:
  TraceGroup(const GroupSpec& numbers, CpuPaths cpu, const F& f)
      : GroupBase(numbers, cpu, f.encode(f.integer(3)), HasImaginaryRoot<F>), f_(f) {}

 private:
  using Element = typename F::Element;

  lift::MethodsPtr lifted(const Plan& plan) const {
    return lift::methods_over(f_, spec(), paths(), plan);
  }

  std::unique_ptr<const Powers> do_prepare(ByteView base, const Plan& plan) const override {
    const std::string_view method = lift::single_method(plan, spec(), paths());
    const std::size_t bits = scalars()->bits();
    if (method == "table") return lifted(plan)->table(base, plan);
    if (method == "kway") return lifted(plan)->kway(base, plan);
    if (method == "full-field") return std::make_unique<lift::FullFieldPowers<F>>(f_, base);
    if (method == "fibonacci") return std::make_unique<FibonacciPowers<F>>(f_, base);
    if (method == "split") return std::make_unique<SplitPowers<F>>(f_, base, bits);
    if constexpr (HasImaginaryRoot<F>) {
      if (method == "frobenius") return std::make_unique<FrobeniusPowers<F>>(f_, base, spec());
    }
    return std::make_unique<LadderPowers<F>>(f_, base, bits);
  }

  // For g, whose trace is c, and the y that S_k stands for.
  std::unique_ptr<const DoublePowers> prepare_pair_var(const Element& c, const Triple<Element>& s,
                                                       const Plan& plan) const {
    const std::string_view method = lift::double_method(plan, spec(), paths());
    if (method == "tables") {
      const auto [previous, middle, next] = centre_column(f_, c, s);
      return lifted(plan)->tables_var(
          generator(), {f_.encode(previous), f_.encode(middle), f_.encode(next)}, plan);
    }
    if (method == "two-ladders") return std::make_unique<TwoLadderPowers<F>>(f_, c, s, spec().q);
    if (method == "matrix") return std::make_unique<MatrixPowers<F>>(f_, c, s, spec().q);
    Rules rules = method.empty() && is_parallel(f_) ? Rules::parallel : Rules::standard;
    if (method == "euclid-basic") rules = Rules::basic;
    if (method == "euclid-extended") rules = Rules::extended;
    return std::make_unique<EuclidPowers<F>>(f_, c, s, rules);
  }

  std::unique_ptr<const DoublePowers> do_prepare_double_var(WordView k,
                                                            const Plan& plan) const override {
    const Element c = f_.decode(generator());
    return prepare_pair_var(c, triple_var(f_, c, k, scalars()->bits()), plan);
  }

  std::unique_ptr<const DoublePowers> do_prepare_verifier(const PublicValue& y,
                                                          const Plan& plan) const override {
    const Element c = f_.decode(generator());
    return prepare_pair_var(c, triple_of_var(c, y), plan);
  }

  Triple<Element> triple_of_var(const Element& c, const PublicValue& y) const {
    const Element middle = f_.decode(y.element);
    const Element next = f_.decode(y.next);
    if (!y.previous.empty()) return {f_.decode(y.previous), middle, next};
    const std::optional<Triple<Element>> s = complete_triple_var(f_, c, middle, next);
    validate(s.has_value(), "the two traces do not determine the one before them",
             "a key like this cannot verify signatures; make a new one");
    return s.value();
  }

  Bytes previous_trace_var(const PublicValue& value) const override {
    const Element c = f_.decode(generator());
    const Triple<Element> s = triple_of_var(c, value);
    validate(is_consistent_var(f_, c, s), "the trace is not consistent with the public element");
    return f_.encode(s.previous);
  }

  // c_q = 3. The Fibonacci chain has fewer products than the ladder, but more steps.
  bool order_divides_q_var(ByteView element) const override {
    const Element c = f_.decode(element);
    bool climbs = is_parallel(f_);
    if constexpr (HasOwnLadder<F> && !HasOwnChain<F>) climbs = f_.has_own_ladder();
    const Element power =
        climbs ? ladder(f_, c, order(), scalars()->bits())
               : follow_var(f_, single_state(f_, c), Chain(Natural(order()), Rules::standard));
    return equal_var(f_, power, f_.integer(3));
  }

  bool is_in_subfield_var(ByteView element) const override {
    const Element x = f_.decode(element);
    return equal_var(f_, x, f_.conjugate(x));
  }

  Bytes ladder_var(ByteView element, WordView n, std::size_t bits) const override {
    return f_.encode(ladder(f_, f_.decode(element), n, bits));
  }

  F f_;
};

template <TraceField F>
std::unique_ptr<const GroupBase> make_group_over(const F& f, const GroupSpec& spec,
                                                 CpuPaths paths) {
  return std::make_unique<TraceGroup<F>>(spec, paths, f);
}

}  // namespace xtr::trace
