#include "ecc2/family.hpp"

#include <array>

#include "core/failure.hpp"
#include "ecc2/affine.hpp"
#include "ecc2/interleaved.hpp"
#include "ecc2/ladder.hpp"
#include "ecc2/primitives.hpp"
#include "ecc2/table.hpp"

namespace xtr::ecc2 {
namespace {

constexpr Method kLadder = {"ladder", MethodKind::constant_time};
constexpr Method kTable = {"table", MethodKind::constant_time};
constexpr Method kAffine = {"affine", MethodKind::variable_time};
constexpr Method kNaf = {"naf", MethodKind::variable_time};
constexpr Method kInterleaved = {"interleaved", MethodKind::double_power};
constexpr Method kTwoLadders = {"two-ladders", MethodKind::double_power};
constexpr Method kTables = {"tables", MethodKind::double_power};
constexpr std::array kMethods = {kLadder,      kTable,      kAffine, kNaf,
                                 kInterleaved, kTwoLadders, kTables};

// A method that prepares nothing.
class OneByOne final : public Powers {
 public:
  using Multiply = Point (*)(const Curve& curve, const Point& p, WordView k);

  OneByOne(const Method& method, Multiply multiply, const Curve& curve, const Point& base)
      : name_(method.name), multiply_(multiply), curve_(curve), base_(base) {}

  std::string_view method() const override { return name_; }

 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const override {
    std::vector<Bytes> elements;
    for (std::size_t i = 0; i < exponents.size(); ++i) {
      elements.push_back(curve_.encode(multiply_(curve_, base_, exponents[i])));
    }
    return elements;
  }

  std::string_view name_;
  Multiply multiply_;
  const Curve& curve_;
  Point base_;
};

class TablePowers final : public Powers {
 public:
  TablePowers(const Curve& curve, const Point& base, std::size_t count)
      : curve_(curve), table_(curve, base, count) {}

  std::string_view method() const override { return kTable.name; }

 private:
  std::vector<Bytes> do_raise(const Exponents& exponents) const override {
    return encode_all(curve_, table_.multiply(exponents));
  }

  const Curve& curve_;
  Table table_;
};

class InterleavedPowers final : public DoublePowers {
 public:
  InterleavedPowers(const Curve& curve, const Point& g, const Point& y)
      : curve_(curve), interleaved_(curve, g, y) {}

  std::string_view method() const override { return kInterleaved.name; }

 private:
  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const override {
    std::vector<Projective> sums;
    for (std::size_t i = 0; i < a.size(); ++i)
      sums.push_back(interleaved_.multiply_var(a[i], b[i]));
    return encode_all(curve_, sums);
  }

  const Curve& curve_;
  Interleaved interleaved_;
};

// Where a ladder runs across lanes, two of them beat one chain of doublings that does not.
class TwoLadders final : public DoublePowers {
 public:
  TwoLadders(const Curve& curve, const Point& g, const Point& y) : curve_(curve), g_(g), y_(y) {}

  std::string_view method() const override { return kTwoLadders.name; }

 private:
  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const override {
    std::vector<Bytes> elements;
    for (std::size_t i = 0; i < a.size(); ++i) {
      elements.push_back(
          curve_.encode(add_var(curve_, ladder(curve_, g_, a[i]), ladder(curve_, y_, b[i]))));
    }
    return elements;
  }

  const Curve& curve_;
  Point g_;
  Point y_;
};

class TwoTables final : public DoublePowers {
 public:
  TwoTables(const Curve& curve, const Point& g, const Point& y, std::size_t count)
      : curve_(curve), g_(curve, g, count), y_(curve, y, count) {}

  std::string_view method() const override { return kTables.name; }

 private:
  std::vector<Bytes> do_raise_var(const Exponents& a, const Exponents& b) const override {
    WipedVector<Projective> sums = g_.multiply(a);
    const WipedVector<Projective> others = y_.multiply(b);
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = add_var(curve_, sums[i], others[i]);
    return encode_all(curve_, sums);
  }

  const Curve& curve_;
  Table g_;
  Table y_;
};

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
