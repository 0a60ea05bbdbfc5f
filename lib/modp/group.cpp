#include "modp/group.hpp"

#include "core/failure.hpp"
#include "modp/family.hpp"
#include "modp/methods.hpp"

namespace xtr::modp {
namespace {

BigNum decode(const BigNum& p, ByteView element) {
  validate(element.size() == p.bytes(), "the element has the wrong length",
           "it takes " + std::to_string(p.bytes()) + " bytes");
  BigNum x = BigNum::from_bytes(element);
  validate(x < p, "the element is not reduced");
  return x;
}

class PrimeGroup final : public KeyGroup, public Residues {
 public:
  PrimeGroup(const GroupSpec& numbers, Backend on)
      : KeyGroup(numbers, on.path), Residues{std::move(on), numbers.p, numbers.q.bits()} {}

  bool is_identity_var(ByteView element) const override { return BigNum::from_bytes(element) == 1; }

 private:
  void do_check_element(ByteView element) const override {
    const BigNum x = decode(p, element);
    validate(x != 1, "the element is the identity");
    validate(power_var(*backend.single, x, spec().q) == 1, "the element is not of order q");
  }
};

// It plans for exponents as long as the modulus.
class Ring final : public Domain, public Residues {
 public:
  Ring(const BigNum& modulus, const BigNum& base, Backend on)
      : Domain(kFamily.methods, {kFamily.counted, modulus.bits()}, on.path),
        Residues{std::move(on), modulus, modulus.bits()},
        base_(base.to_bytes(modulus.bytes())) {}

  ByteView generator() const override { return base_; }
  const ScalarField* scalars() const override { return nullptr; }

 private:
  void do_check_element(ByteView element) const override { decode(p, element); }

  Bytes base_;
};

}  // namespace

BigNum second_base_var(const Job& job) {
  if (job.y) return BigNum::from_bytes(job.y->element);
  return power_var(*job.in<Residues>().backend.single, BigNum::from_bytes(job.base),
                   BigNum::from_words(job.k));
}

KeyGroupPtr make_group_on(const GroupSpec& spec, Backend backend) {
  return std::make_shared<PrimeGroup>(spec, std::move(backend));
}

std::shared_ptr<const Domain> make_ring_on(const BigNum& modulus, const BigNum& base,
                                           Backend backend) {
  return std::make_shared<Ring>(modulus, base, std::move(backend));
}

}  // namespace xtr::modp
