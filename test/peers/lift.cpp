#include <cryptopp/xtrcrypt.h>
#include <openssl/evp.h>

#include <stdexcept>

#include "peers/race.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"

namespace xtr::test {
namespace {

constexpr std::size_t kBlocks = 16;

void expect(bool agrees) {
  if (!agrees) throw std::logic_error("a contender gave a wrong answer");
}

// The arithmetic of a job of several blocks on one thread, its tables and its bytes included.
class Job {
 public:
  Job(CpuPaths paths, std::size_t blocks)
      : group_(trace::make_group(named("xtr-672"), paths)),
        blocks_(blocks),
        label_(std::string(paths.ifma ? ", xtr-672, IFMA x" : ", xtr-672, portable x") +
               std::to_string(blocks * kBlockSize)),
        a_(Random(1).exponents_below(group_->spec().q, kBlockSize)),
        b_(Random(2).exponents_below(group_->spec().q, kBlockSize)),
        key_(group_->prepare(group_->generator())->public_values(first(a_))[0]),
        pair_(group_->prepare_verifier(key_)->raise_var(first(a_), first(b_))[0]) {}

  Contender signing() const {
    const auto run = [this] {
      const auto powers = group_->prepare_for_secrets(group_->generator(), {.count = kManyItems});
      for (std::size_t i = 0; i < blocks_; ++i) expect(powers->raise(a_)[0] == key_.element);
    };
    return {"batch of powers" + label_, run, static_cast<double>(blocks_ * kBlockSize)};
  }

  Contender verifying() const {
    const auto run = [this] {
      const auto powers = group_->prepare_verifier(key_, {.count = kManyItems});
      for (std::size_t i = 0; i < blocks_; ++i) expect(powers->raise_var(a_, b_)[0] == pair_);
    };
    return {"batch of double powers" + label_, run, static_cast<double>(blocks_ * kBlockSize)};
  }

  Contender cryptopp() const {
    const auto integer = [](ByteView x) { return CryptoPP::Integer(x.data(), x.size()); };
    const GroupSpec& spec = group_->spec();
    const ByteView g = spec.g;
    const CryptoPP::XTR_DH peer(integer(spec.p.to_bytes()), integer(spec.q.to_bytes()),
                                {integer(g.first(g.size() / 2)), integer(g.last(g.size() / 2))});
    const Bytes secret = BigNum::from_words(a_[0]).to_bytes(spec.q.bytes());
    return {"Crypto++ XTR_DH", [=, this] {
              Bytes power(g.size());
              peer.Agree(power.data(), secret.data(), g.data(), false);
              expect(power == key_.element);
            }};
  }

 private:
  static Exponents first(const Exponents& all) {
    Exponents one(all.bits());
    one.add(all[0]);
    return one;
  }

  GroupPtr group_;
  std::size_t blocks_;
  std::string label_;
  Exponents a_;
  Exponents b_;
  PublicValue key_;
  Bytes pair_;
};

// On a digest, with the key and the contexts made beforehand.
class Ecdsa {
 public:
  Ecdsa() {
    expect(EVP_PKEY_sign_init(signer_.get()) == 1 && EVP_PKEY_verify_init(verifier_.get()) == 1);
    sign();
  }

  Contender signing() {
    return {"OpenSSL ECDSA P-256 signing", [this] { sign(); }};
  }
  Contender verifying() const {
    return {"OpenSSL ECDSA P-256 verification", [this] {
              expect(EVP_PKEY_verify(verifier_.get(), signature_.data(), size_, digest_.data(),
                                     digest_.size()) == 1);
            }};
  }

 private:
  using Context = std::shared_ptr<EVP_PKEY_CTX>;

  Context context() const { return {EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free}; }
  void sign() {
    size_ = signature_.size();
    expect(EVP_PKEY_sign(signer_.get(), signature_.data(), &size_, digest_.data(),
                         digest_.size()) == 1);
  }

  std::shared_ptr<EVP_PKEY> key_{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
  Context signer_ = context();
  Context verifier_ = context();
  Bytes digest_ = Random(3).bytes(32);
  std::array<std::uint8_t, 72> signature_{};
  std::size_t size_ = 0;
};

const Case kLanesCase("xtr batches with IFMA", [] {
  if (!usable_cpu_paths().ifma) return;
  const Job job(usable_cpu_paths(), kBlocks);
  Ecdsa ecdsa;
  race(job.signing(), ecdsa.signing(), 1);
  race(job.verifying(), ecdsa.verifying(), 1);
});

const Case kPortableCase("xtr batches, portable", [] {
  const Job job({}, kManyItems / kBlockSize);
  race(job.signing(), job.cryptopp(), 5);
});

}  // namespace
}  // namespace xtr::test
