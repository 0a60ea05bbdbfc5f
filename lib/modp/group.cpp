#include "modp/group.hpp"

#include "core/failure.hpp"
#include "modp/methods.hpp"

namespace xtr::modp {
namespace {

constexpr Method kMethods[] = {
    {"window", MethodKind::constant_time},
    {"kway", MethodKind::constant_time, true},
    {"binary", MethodKind::variable_time},
    {"psm", MethodKind::variable_time, true},
    {"intersection", MethodKind::variable_time, true},
    {"chung", MethodKind::variable_time, true},
    {"kway-var", MethodKind::variable_time, true},
    {"interleaved", MethodKind::double_power},
    {"table", MethodKind::constant_time},
    {"tables", MethodKind::double_power},
};
constexpr std::size_t kTableMethods = 2;  // The last; they need exponents of a known length.

std::string_view cheapest_method(const Job& job) {
  if (job.plan.count == 1) return "window";
  const double window = window_cost(job);
  const double kway = kway_cost(job);
  if (job.bits_are_fixed && table_cost(job) < std::min(window, kway)) return "table";
  return kway < window ? "kway" : "window";
}

// All that a group and a ring have in common.
class ModularPowers {
 public:
  ModularPowers(BigNum p, Engine engine, std::size_t bits, bool bits_are_fixed)
      : p_(std::move(p)),
        engine_(std::move(engine)),
        bits_(bits),
        bits_are_fixed_(bits_are_fixed) {}

  double multiplications(const Counts& counts) const {
    const std::size_t b = words();
    return static_cast<double>(counts.word_products) / static_cast<double>(2 * b * b + b);
  }

  BigNum decode(ByteView element) const {
    validate(element.size() == p_.bytes(), "the element has the wrong length",
             "it takes " + std::to_string(p_.bytes()) + " bytes");
    BigNum x = BigNum::from_bytes(element);
    validate(x < p_, "the element is not reduced");
    return x;
  }

  BigNum power_var(ByteView base, const BigNum& exponent) const {
    return modp::power_var(*engine_.single, BigNum::from_bytes(base), exponent);
  }

  std::unique_ptr<const Powers> prepare(ByteView element, const Plan& plan) const {
    const Job job{engine_, plan, words(), bits_, bits_are_fixed_};
    const BigNum base = BigNum::from_bytes(element);
    const std::string_view method =
        plan.method.empty() ? cheapest_method(job) : std::string_view(plan.method);
    if (method == "window") return prepare_window(job, base);
    if (method == "binary") return prepare_binary(job, base);
    if (method == "table") return prepare_table(job, base);
    return prepare_batch(job, base);
  }

  std::unique_ptr<const DoublePowers> prepare_double(ByteView g, const BigNum& y,
                                                     const Plan& plan) const {
    const Job job{engine_, plan, words(), bits_, bits_are_fixed_};
    const bool tables = plan.method.empty()
                            ? bits_are_fixed_ && tables_cost(job) < interleaved_cost(job)
                            : plan.method == "tables";
    return (tables ? prepare_tables : prepare_interleaved)(job, BigNum::from_bytes(g), y);
  }

 private:
  std::size_t words() const { return ceil_div(p_.bits(), kWordBits); }

  BigNum p_;
  Engine engine_;
  std::size_t bits_;
  bool bits_are_fixed_;
};

class PrimeGroup final : public Group {
 public:
  PrimeGroup(GroupSpec numbers, Engine engine)
      : Group(std::move(numbers)), mod_p_(spec().p, std::move(engine), spec().q.bits(), true) {}

  std::span<const Method> methods() const override { return kMethods; }
  double multiplications(const Counts& counts) const override {
    return mod_p_.multiplications(counts);
  }
  bool is_identity_var(ByteView element) const override { return BigNum::from_bytes(element) == 1; }

 private:
  void do_check_element(ByteView element) const override {
    validate(mod_p_.decode(element) != 1, "the element is the identity");
    validate(mod_p_.power_var(element, spec().q) == 1, "the element is not of order q");
  }
  std::unique_ptr<const Powers> do_prepare(ByteView base, const Plan& plan) const override {
    return mod_p_.prepare(base, plan);
  }
  std::unique_ptr<const DoublePowers> do_prepare_double_var(WordView k,
                                                            const Plan& plan) const override {
    const BigNum y = mod_p_.power_var(generator(), BigNum::from_words(k));
    return mod_p_.prepare_double(generator(), y, plan);
  }
  std::unique_ptr<const DoublePowers> do_prepare_verifier(const PublicValue& y,
                                                          const Plan& plan) const override {
    return mod_p_.prepare_double(generator(), BigNum::from_bytes(y.element), plan);
  }

  ModularPowers mod_p_;
};

// It plans for exponents as long as the modulus.
class Ring final : public Exponentiation {
 public:
  Ring(const BigNum& modulus, const BigNum& base, Engine engine)
      : base_(base.to_bytes(modulus.bytes())),
        mod_p_(modulus, std::move(engine), modulus.bits(), false) {}

  std::span<const Method> methods() const override {
    return {kMethods, std::size(kMethods) - kTableMethods};
  }
  ByteView generator() const override { return base_; }
  const ScalarField* scalars() const override { return nullptr; }
  double multiplications(const Counts& counts) const override {
    return mod_p_.multiplications(counts);
  }

 private:
  void do_check_element(ByteView element) const override { mod_p_.decode(element); }
  std::unique_ptr<const Powers> do_prepare(ByteView base, const Plan& plan) const override {
    return mod_p_.prepare(base, plan);
  }
  std::unique_ptr<const DoublePowers> do_prepare_double_var(WordView k,
                                                            const Plan& plan) const override {
    return mod_p_.prepare_double(base_, mod_p_.power_var(base_, BigNum::from_words(k)), plan);
  }

  Bytes base_;
  ModularPowers mod_p_;
};

}  // namespace

GroupPtr make_group_on(GroupSpec spec, Engine engine) {
  return std::make_shared<PrimeGroup>(std::move(spec), std::move(engine));
}

std::shared_ptr<const Exponentiation> make_ring_on(const BigNum& modulus, const BigNum& base,
                                                   Engine engine) {
  return std::make_shared<Ring>(modulus, base, std::move(engine));
}

}  // namespace xtr::modp
