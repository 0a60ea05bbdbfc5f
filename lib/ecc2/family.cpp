#include "ecc2/family.hpp"

#include "core/failure.hpp"
#include "ecc2/powers.hpp"
#include "ecc2/primitives.hpp"

namespace xtr::ecc2 {
namespace {

class CurveGroup final : public Group {
 public:
  CurveGroup(GroupSpec numbers, const Kernels& kernels)
      : Group(std::move(numbers)), curve_(spec(), kernels), g_(curve_.decode(generator())) {}

  std::span<const Method> methods() const override { return kMethods; }
  double multiplications(const Counts& counts) const override {
    return static_cast<double>(counts.multiplications);
  }
  std::vector<Primitive> primitives() const override {
    return field_primitives(curve_.field(), g_);
  }
  bool is_identity_var(ByteView element) const override { return element.size() == 1; }
  Bytes shared_value(ByteView element) const override {
    return copy_of(element.subspan(1, curve_.field().bytes()));
  }

 private:
  void do_check_element(ByteView element) const override {
    validate(element.size() != 1 || element[0] != 0, "the point is the identity");
    validate(element.size() == curve_.encoded_size(), "the point has the wrong length");
    validate(element[0] == 4, "the point does not start with 04");
    const Point p = curve_.decode(element);
    const BinaryField& field = curve_.field();
    validate(field.is_reduced_var(p.x) && field.is_reduced_var(p.y), "a coordinate is not reduced");
    validate(curve_.contains_var(p), "the point is not on the curve");
    validate(has_order_q_var(p), "the point does not have order q");
  }

  // Traces rule out the factors 2 of the cofactor. Any other factor takes a ladder.
  bool has_order_q_var(const Point& p) const {
    if (!curve_.has_odd_order_var(p)) return false;
    return spec().cofactor <= 4 ||
           ladder_pair(curve_, p.x, spec().q.to_words(curve_.field().words())).z0.is_zero_var();
  }

  // The plan's method; or else `plain`, unless a table for each base is cheaper than its
  // multiplications for each bit.
  std::string_view choose(const Plan& plan, const Method& plain, double per_bit,
                          const Method& tabled) const {
    if (!plan.method.empty()) return plan.method;
    const double bases = tabled.kind == MethodKind::double_power ? 2 : 1;
    const auto bits = static_cast<double>(curve_.order_bits() * plan.count);
    return bases * Table::cost(curve_, plan.count) < per_bit * bits ? tabled.name : plain.name;
  }

  std::unique_ptr<const Powers> do_prepare(ByteView base, const Plan& plan) const override {
    const Point p = curve_.decode(base);
    const std::string_view method =
        choose(plan, kLadder, curve_.kernels().is_wide() ? 2.7 : 6, kTable);
    if (method == kTable.name) return std::make_unique<TablePowers>(curve_, p, plan.count);
    if (method == kAffine.name)
      return std::make_unique<OneByOne>(kAffine, double_and_add_var, curve_, p);
    if (method == kNaf.name)
      return std::make_unique<OneByOne>(kNaf, add_and_subtract_var, curve_, p);
    return std::make_unique<OneByOne>(kLadder, ladder, curve_, p);
  }

  std::unique_ptr<const DoublePowers> prepare_pair(const Point& y, const Plan& plan) const {
    const std::string_view method = curve_.kernels().is_wide()
                                        ? choose(plan, kTwoLadders, 5.6, kTables)
                                        : choose(plan, kInterleaved, 8, kTables);
    if (method == kTables.name) return std::make_unique<TwoTables>(curve_, g_, y, plan.count);
    if (method == kTwoLadders.name) return std::make_unique<TwoLadders>(curve_, g_, y);
    return std::make_unique<InterleavedPowers>(curve_, g_, y);
  }

  std::unique_ptr<const DoublePowers> do_prepare_double_var(WordView k,
                                                            const Plan& plan) const override {
    Exponents padded(curve_.order_bits());
    padded.add(k);
    return prepare_pair(ladder(curve_, g_, padded[0]), plan);
  }

  std::unique_ptr<const DoublePowers> do_prepare_verifier(const PublicValue& y,
                                                          const Plan& plan) const override {
    return prepare_pair(curve_.decode(y.element), plan);
  }

  Curve curve_;
  Point g_;
};

}  // namespace

GroupPtr make_group_on(GroupSpec spec, const Kernels& kernels) {
  return std::make_shared<CurveGroup>(std::move(spec), kernels);
}

GroupPtr make_group(GroupSpec spec, CpuPaths paths) {
  const Kernels& kernels = kernels_for(spec.polynomial, paths);
  return make_group_on(std::move(spec), kernels);
}

}  // namespace xtr::ecc2
