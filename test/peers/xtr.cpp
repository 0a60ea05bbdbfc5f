// XTR within one process. The rows of schemes include their hashing.
#include "facade/xtr.hpp"

#include <cryptopp/mersenne.h>
#include <cryptopp/xtrcrypt.h>

#include "facade/warm.hpp"
#include "groups/generate.hpp"
#include "peers/libraries.hpp"
#include "scheme/dh.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"

namespace xtr::test {
namespace {

using scheme::PublicKey;
using scheme::SecretKey;

// Alice, and the key that Bob has sent her. Crypto++ must agree with them.
class Parties {
 public:
  explicit Parties(std::string_view name, CpuPaths paths = usable_cpu_paths())
      : group_(key_group(named(name), paths)),
        path_(", " + describe(CpuPaths(group_->path()))),
        k_(spec().q - Random(1).below(spec().q / 4)),
        alice_(SecretKey::from_bytes(group_, k_.to_bytes(spec().q.bytes()))),
        bob_(SecretKey::generate(group_).public_key()) {
    expect(scheme::agree_raw(alice_, bob_) == cryptopp_result(spec(), bob_.value().element, k_));
  }

  Contender cryptopp(bool validated) const {
    return cryptopp_power(spec(), bob_.value().element, k_, validated);
  }

  Contender ladder() const {
    return {"exp/" + spec().name + "/ladder" + path_,
            [this] { alice_.shared_value(bob_.value().element, {"ladder"}); }};
  }

  Contender dh() const {
    return {"dh/" + spec().name + path_,
            [this] { scheme::agree(alice_, PublicKey::checked(group_, bob_.value())); }};
  }

  Contender decrypt() const {
    return {"decrypt/" + spec().name + path_,
            [this, file = encrypted({&alice_.public_key(), 1}, {})] { decrypted(alice_, file); }};
  }

  Contender sign() const {
    return {"sign/" + spec().name + path_, [this] { scheme::Signer(alice_).sign(message()); }};
  }

  // Of many signatures, so that the processor cannot learn the branches of a chain.
  Contender verify() const {
    constexpr std::size_t kCount = 64;
    const PublicKey& sent = alice_.public_key();
    return {"verify/" + spec().name + path_,
            [key = PublicKey::checked(group_, sent.value()),
             signatures = scheme::Signer(alice_).sign(std::vector(kCount, message()))] {
              for (const scheme::Signature& signature : signatures) {
                scheme::Verifier({&key, 1}).verify_var({signature, message().digest});
              }
            },
            kCount};
  }

 private:
  const GroupSpec& spec() const { return group_->spec(); }
  static scheme::Message message() { return scheme::Message::detached({}); }

  KeyGroupPtr group_;
  std::string path_;
  BigNum k_;
  SecretKey alice_;
  PublicKey bob_;
};

const Case kLadder("xtr ladder", [] {
  for (const char* name : {"xtr-170", "xtr-512", "xtr-672", "xtr-1024"}) {
    for (const CpuPaths paths : paths_for(name)) {
      const Parties parties(name, paths);
      race(parties.ladder(), parties.cryptopp(false));
    }
  }
  race(Parties("xtr-672").ladder(), Parties("xtr-672", {}).ladder());
});

const Case kSchemes("xtr schemes", [] {
  for (const CpuPaths paths : paths_for("xtr-672")) {
    const Parties parties("xtr-672", paths);
    race(parties.dh(), parties.cryptopp(true));
    race(parties.dh(), parties.ladder());
    race(parties.decrypt(), parties.ladder());
    race(parties.verify(), parties.ladder());
  }
});

// Through xtr.hpp, from the message to the text of its signature and back.
const Case kWarm("xtr warm keys", [] {
  const xtr::SecretKey key = xtr::SecretKey::generate("xtr-672");
  const xtr::PublicKey sent = key.public_key();
  const std::vector<std::string> signatures =
      sign_batch(key, std::vector<std::string>(2 * kCallsToEarn, "text"));
  const std::string path =
      ", " + describe(CpuPaths(key_group(named("xtr-672"), usable_cpu_paths())->path()));
  const Contender signing = {"sign-warm/xtr-672" + path, [&] { sign(key, "text"); }};
  const Contender verifying = {"verify-warm/xtr-672" + path,
                               [&] {
                                 for (const std::string& signature : signatures)
                                   expect(verify(sent, signature, "text"));
                               },
                               static_cast<double>(signatures.size())};
  for (std::size_t i = 0; i < signatures.size(); ++i) signing.run();
  verifying.run();
  race(signing, ecdsa_signing("P-256"));
  race(verifying, ecdsa_verifying("P-256"));
});

const Case kForScale("xtr, for scale", [] {
  const Parties parties("xtr-672");
  race(parties.ladder(), openssl_agreement("P-256"));
  race(parties.dh(), openssl_agreement("X25519"));
  race(parties.sign(), ecdsa_signing("P-256"));
  race(parties.verify(), ecdsa_verifying("P-256"));
  race(parties.sign(), rsa_signing(3072));
});

// The time varies widely with the seed, so one turn takes the mean of many.
const Case kParameters("xtr parameters", [] {
  constexpr unsigned kSeeds = 50;
  const auto ours = [] {
    for (unsigned i = 0; i < kSeeds; ++i) {
      const std::string seed = std::to_string(i);
      groups::Registry(usable_cpu_paths())
          .adopt(groups::with_generator_var(
              groups::find_primes_var({&trace::kFamily, 672, 256}, {seed}), seed,
              usable_cpu_paths()));
    }
  };
  const auto theirs = [] {
    for (unsigned seed = 0; seed < kSeeds; ++seed) {
      CryptoPP::MT19937ar random(seed);
      expect(CryptoPP::XTR_DH(random, 672, 256).GetModulus().BitCount() == 672);
    }
  };
  race({"params, 672 and 256 bits", ours, kSeeds}, {"Crypto++ XTR_DH", theirs, kSeeds}, 1);
});

}  // namespace
}  // namespace xtr::test
