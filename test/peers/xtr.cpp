#include <cryptopp/xtrcrypt.h>
#include <openssl/ec.h>
#include <openssl/obj_mac.h>

#include "peers/race.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"

namespace xtr::test {
namespace {

CryptoPP::Integer integer(ByteView bytes) { return {bytes.data(), bytes.size()}; }

// One side of a key agreement, in both libraries.
class Agreement {
 public:
  Agreement(std::string_view name, CpuPaths paths)
      : spec_(named(name)),
        group_(trace::make_group(spec_, paths)),
        label_(spec_.name + (paths.ifma ? ", IFMA" : ", portable")),
        secret_(spec_.q.bits()),
        peer_(integer(spec_.p.to_bytes()), integer(spec_.q.to_bytes()),
              {integer(ByteView(spec_.g).first(spec_.p.bytes())),
               integer(ByteView(spec_.g).last(spec_.p.bytes()))}) {
    Random random(1);
    const BigNum secret = spec_.q - random.below(spec_.q / 4);
    secret_.add_var(secret);
    secret_bytes_ = secret.to_bytes(spec_.q.bytes());
    public_ = group_->prepare(spec_.g)->public_values(random.exponents_below(spec_.q, 1))[0];
    if (ours(true) != theirs(true)) throw std::logic_error("Crypto++ disagrees");
  }

  Contender ladder(bool checked) const {
    return {(checked ? "check and ladder, " : "ladder, ") + label_, [=, this] { ours(checked); }};
  }

  Contender agree(bool checked) const {
    return {checked ? "Crypto++ XTR_DH, validated" : "Crypto++ XTR_DH",
            [=, this] { theirs(checked); }};
  }

  // With many pairs, so that the processor cannot learn the chains' branches.
  Contender double_power() const {
    constexpr std::size_t kPairs = 64;
    Random random(2);
    return {"verifier's double power, " + label_,
            [verifier = std::shared_ptr(group_->prepare_verifier(public_)),
             a = random.exponents_below(spec_.q, kPairs),
             b = random.exponents_below(spec_.q, kPairs)] { verifier->raise_var(a, b); },
            kPairs};
  }

 private:
  Bytes ours(bool checked) const {
    if (checked) group_->check_element(public_.element);
    return group_->prepare(public_.element, {.method = "ladder"})->raise(secret_)[0];
  }

  Bytes theirs(bool checked) const {
    Bytes value(peer_.AgreedValueLength());
    peer_.Agree(value.data(), secret_bytes_.data(), public_.element.data(), checked);
    return value;
  }

  GroupSpec spec_;
  GroupPtr group_;
  std::string label_;
  Exponents secret_;
  Bytes secret_bytes_;
  PublicValue public_;
  CryptoPP::XTR_DH peer_;
};

// Calls race_on(agreement, target) on the IFMA path, if there is one, and on the portable path.
template <class Race>
void on_each_path(std::string_view group, double ifma_target, double portable_target,
                  Race race_on) {
  if (usable_cpu_paths().ifma) race_on(Agreement(group, usable_cpu_paths()), ifma_target);
  race_on(Agreement(group, {}), portable_target);
}

const Case kLadder("xtr ladder", [] {
  const auto race_on = [](const Agreement& a, double target) {
    race(a.ladder(false), a.agree(false), target);
  };
  on_each_path("xtr-170", 12, 3, race_on);
  on_each_path("xtr-512", 0, 0, race_on);
  on_each_path("xtr-672", 10, 2, race_on);
  on_each_path("xtr-1024", 0, 0, race_on);
});

const Case kChecked("xtr checked ladder", [] {
  on_each_path("xtr-672", 10, 2, [](const Agreement& a, double target) {
    race(a.ladder(true), a.agree(true), target);
  });
});

const Case kDouble("xtr double power", [] {
  on_each_path("xtr-672", 0.5, 0.5, [](const Agreement& a, double target) {
    race(a.double_power(), a.ladder(false), target);
  });
});

const Case kP256("xtr ladder and P-256", [] {
  const std::shared_ptr<EC_GROUP> curve(EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1),
                                        EC_GROUP_free);
  const std::shared_ptr<EC_POINT> point(EC_POINT_new(curve.get()), EC_POINT_free);
  const std::shared_ptr<EC_POINT> result(EC_POINT_new(curve.get()), EC_POINT_free);
  const BigNum k = Random(3).below(power_of_two(255));
  EC_POINT_mul(curve.get(), point.get(), k.get(), nullptr, nullptr, BigNum::context());
  const auto multiply = [&] {
    EC_POINT_mul(curve.get(), result.get(), nullptr, point.get(), k.get(), BigNum::context());
  };
  race(Agreement("xtr-672", usable_cpu_paths()).ladder(false),
       {"OpenSSL P-256 multiplication", multiply}, usable_cpu_paths().ifma ? 1 : 0);
});

}  // namespace
}  // namespace xtr::test
