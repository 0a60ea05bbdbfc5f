#include "lucas/family.hpp"

#include "core/failure.hpp"
#include "core/serial.hpp"
#include "lucas/chains.hpp"
#include "lucas/recurrences.hpp"

namespace xtr::lucas {
namespace {

constexpr Method kMethods[] = {
    {"ladder", MethodKind::constant_time},
    {"fibonacci", MethodKind::variable_time},
    {"split", MethodKind::variable_time},
    {"euclid", MethodKind::double_power},
};

class EachPower final : public SerialPowers {
 public:
  EachPower(std::string_view method, std::function<Bytes(WordView)> power)
      : method_(method), power_(std::move(power)) {}

  std::string_view method() const override { return method_; }

 private:
  Bytes power(WordView n) const override { return power_(n); }

  std::string_view method_;
  std::function<Bytes(WordView)> power_;
};

class EachPair final : public SerialDoublePowers {
 public:
  explicit EachPair(std::function<Bytes(WordView, WordView)> power) : power_(std::move(power)) {}

  std::string_view method() const override { return "euclid"; }

 private:
  Bytes power_var(WordView a, WordView b) const override { return power_(a, b); }

  std::function<Bytes(WordView, WordView)> power_;
};

template <class R>
class Sequence final : public Subgroup {
 public:
  explicit Sequence(GroupSpec numbers) : Subgroup(std::move(numbers)), recurrence_(spec()) {
    XTR_CHECK(spec().p.bits() <= max_prime_bits(R::kLimbs));
  }

  std::span<const Method> methods() const override { return kMethods; }
  double multiplications(const Counts& counts) const override {
    return static_cast<double>(counts.multiplications);
  }

 private:
  using Term = typename R::Term;

  Bytes encode(const Term& term) const {
    Bytes bytes(spec().p.bytes());
    recurrence_.encode(bytes, term);
    return bytes;
  }

  std::pair<Term, Term> terms_from_var(const Term& base, const BigNum& n) const {
    return ladder(recurrence_, base, n.to_words(Natural::kMaxWords), n.bits());
  }

  // For u = k and v = 1.
  Triple<Term> triple_var(const Term& base, const BigNum& k) const {
    const auto [before, at] = terms_from_var(base, (k - 1) % spec().q);
    return {at, base, before};
  }

  void do_check_element(ByteView element) const override {
    validate(element.size() == spec().p.bytes(), "the element has the wrong length",
             "it takes " + std::to_string(spec().p.bytes()) + " bytes");
    validate(BigNum::from_bytes(element) < spec().p, "the element is not reduced");
    const Term term = recurrence_.decode(element);
    validate(!recurrence_.is_identity_var(term), "the element is the identity");
    validate(recurrence_.is_identity_var(terms_from_var(term, spec().q).first),
             "the element is not of order q");
  }

  std::unique_ptr<const Powers> do_prepare(ByteView element, const Plan& plan) const override {
    const Term base = recurrence_.decode(element);
    if (plan.method == "fibonacci") {
      return std::make_unique<EachPower>("fibonacci", [this, base](WordView n) {
        return encode(fibonacci_var(recurrence_, base, Natural(n)));
      });
    }
    if (plan.method == "split") return prepare_split(base);
    return std::make_unique<EachPower>("ladder", [this, base](WordView n) {
      return encode(ladder(recurrence_, base, n, scalars()->bits()).first);
    });
  }

  // n = high t + low, for a power of two t near the root of q: a double power of half the length.
  std::unique_ptr<const Powers> prepare_split(const Term& base) const {
    const BigNum t = power_of_two(ceil_div(spec().q.bits(), 2));
    const Triple<Term> terms = triple_var(base, t);
    return std::make_unique<EachPower>("split", [this, t, terms](WordView words) {
      const BigNum n = BigNum::from_words(words);
      const Natural high((n / t).to_words(words.size()));
      const Natural low((n % t).to_words(words.size()));
      return encode(euclid_var(recurrence_, high, low, terms));
    });
  }

  std::unique_ptr<const DoublePowers> do_prepare_double_var(WordView k,
                                                            const Plan& /*plan*/) const override {
    const Triple<Term> terms = triple_var(recurrence_.decode(generator()), BigNum::from_words(k));
    return std::make_unique<EachPair>([this, terms](WordView a, WordView b) {
      return encode(euclid_var(recurrence_, Natural(b), Natural(a), terms));
    });
  }

  R recurrence_;
};

}  // namespace

std::shared_ptr<const Subgroup> make_subgroup(GroupSpec spec) {
  if (spec.family == Family::luc) return std::make_shared<Sequence<Luc>>(std::move(spec));
  return std::make_shared<Sequence<MontgomeryCurve>>(std::move(spec));
}

}  // namespace xtr::lucas
