#include "lucas/family.hpp"

#include "core/failure.hpp"
#include "lucas/chains.hpp"
#include "lucas/named.hpp"
#include "lucas/recurrences.hpp"

namespace xtr::lucas {
namespace {

// `power` takes a log, and then one exponent or two.
template <class Power>
Evaluate one_by_one(const Job& job, const Power& power) {
  const auto with = [&](auto& log) {
    const auto each = [power, &log](auto... exponents) { return power(log, exponents...); };
    if constexpr (std::is_invocable_v<Power, decltype(log), WordView>) {
      return each_power(each);
    } else {
      return each_pair(each);
    }
  };
  return job.request.steps ? item_by_item(job, with(*job.request.steps)) : with(kNoStepLog);
}

template <class R>
class Sequence final : public Group {
 public:
  explicit Sequence(const GroupSpec& spec) : Group(spec, CpuPath::portable), recurrence_(spec) {
    XTR_CHECK(spec.p.bits() <= max_prime_bits(R::kLimbs));
  }

  static std::shared_ptr<const Group> make(const GroupSpec& spec, CpuPaths /*paths*/) {
    return std::make_shared<Sequence>(spec);
  }

  static Evaluate prepare_ladder(const Job& job) {
    const auto& s = job.in<Sequence>();
    return one_by_one(job, [&s, base = s.recurrence_.decode(job.base)](auto& log, WordView n) {
      return s.encode(ladder(s.recurrence_, base, n, s.scalars()->bits(), log).first);
    });
  }

  static Evaluate prepare_fibonacci(const Job& job) {
    const auto& s = job.in<Sequence>();
    return one_by_one(job, [&s, base = s.recurrence_.decode(job.base)](auto& log, WordView n) {
      return s.encode(fibonacci_var(s.recurrence_, base, Natural(n), log));
    });
  }

  // n = high t + low, for a power of two t near the root of q: a double power of half the length.
  static Evaluate prepare_split(const Job& job) {
    const auto& s = job.in<Sequence>();
    const BigNum t = power_of_two(ceil_div(s.spec().q.bits(), 2));
    return one_by_one(job, [&s, t, terms = s.triple_var(job.base, t)](auto& log, WordView words) {
      const BigNum n = BigNum::from_words(words);
      const Natural high((n / t).to_words(words.size()));
      const Natural low((n % t).to_words(words.size()));
      return s.encode(euclid_var(s.recurrence_, high, low, terms, log));
    });
  }

  static Evaluate prepare_euclid(const Job& job) {
    const auto& s = job.in<Sequence>();
    return one_by_one(job, [&s, terms = s.triple_var(job.base, BigNum::from_words(job.k))](
                               auto& log, WordView a, WordView b) {
      return s.encode(euclid_var(s.recurrence_, Natural(b), Natural(a), terms, log));
    });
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
  Triple<Term> triple_var(ByteView element, const BigNum& k) const {
    const Term base = recurrence_.decode(element);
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

  R recurrence_;
};

double only_choice(const Job& /*job*/) { return 0; }

template <class R>
constexpr Method kMethods[4] = {
    {"ladder", MethodKind::constant_time, Serves::one, "one step for each bit", only_choice,
     Sequence<R>::prepare_ladder},
    {"fibonacci", MethodKind::variable_time, Serves::one, "a Euclidean chain from the golden split",
     nullptr, Sequence<R>::prepare_fibonacci},
    {"split", MethodKind::variable_time, Serves::several, "a double power of half the length",
     nullptr, Sequence<R>::prepare_split},
    {"euclid", MethodKind::double_power, Serves::several, "a Euclidean chain", only_choice,
     Sequence<R>::prepare_euclid},
};

Strength luc_strength(const GroupSpec& spec) {
  return strength_against_sieves(spec, prime_field_strength(2 * spec.p.bits()));
}
Strength curve_strength(const GroupSpec& spec) { return strength_of_sizes(spec.q.bits()); }

constexpr Member kLucMembers[] = {Member::p};
constexpr Member kCurveMembers[] = {Member::p, Member::a};

}  // namespace

constinit const Family kLucFamily = {.name = "luc",
                                     .members = kLucMembers,
                                     .named = kLucGroups,
                                     .methods = kMethods<Luc>,
                                     .counted = Counted::multiplications,
                                     .foreign = Foreign::none,
                                     .has_keys = false,
                                     .recipe = nullptr,
                                     .id = prime_group_id,
                                     .check_numbers = nullptr,
                                     .strength = luc_strength,
                                     .make = Sequence<Luc>::make};

constinit const Family kMontgomeryFamily = {.name = "montgomery",
                                            .members = kCurveMembers,
                                            .named = kMontgomeryCurves,
                                            .methods = kMethods<MontgomeryCurve>,
                                            .counted = Counted::multiplications,
                                            .foreign = Foreign::none,
                                            .has_keys = false,
                                            .recipe = nullptr,
                                            .id = prime_group_id,
                                            .check_numbers = nullptr,
                                            .strength = curve_strength,
                                            .make = Sequence<MontgomeryCurve>::make};

}  // namespace xtr::lucas
