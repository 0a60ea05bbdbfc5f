#include "peers/libraries.hpp"

#include <cryptopp/xtrcrypt.h>
#include <openssl/bn.h>
#include <openssl/evp.h>

namespace xtr::test {
namespace {

using Context = std::shared_ptr<EVP_PKEY_CTX>;

constexpr std::array<std::uint8_t, 32> kDigest = {1};

// Takes the key over.
Context context_for(EVP_PKEY* key) {
  Context context(EVP_PKEY_CTX_new(key, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY_free(key);
  return context;
}

Context signer_for(EVP_PKEY* key) {
  Context context = context_for(key);
  expect(EVP_PKEY_sign_init(context.get()) == 1);
  return context;
}

Context curve_signer(const std::string& curve) {
  return signer_for(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve.c_str()));
}

Bytes sign(const Context& signer) {
  Bytes signature(512);
  std::size_t size = signature.size();
  expect(EVP_PKEY_sign(signer.get(), signature.data(), &size, kDigest.data(), kDigest.size()) == 1);
  signature.resize(size);
  return signature;
}

std::function<Bytes()> cryptopp_agreement(const GroupSpec& spec, ByteView base, const BigNum& k,
                                          bool validated) {
  const auto integer = [](ByteView x) { return CryptoPP::Integer(x.data(), x.size()); };
  const ByteView g = spec.g;
  const CryptoPP::XTR_DH group(integer(spec.p.to_bytes()), integer(spec.q.to_bytes()),
                               {integer(g.first(g.size() / 2)), integer(g.last(g.size() / 2))});
  return [=, element = copy_of(base), secret = k.to_bytes(spec.q.bytes())] {
    Bytes power(element.size());
    expect(group.Agree(power.data(), secret.data(), element.data(), validated));
    return power;
  };
}

}  // namespace

Contender ecdsa_signing(const std::string& curve) {
  return {"OpenSSL ECDSA signing, " + curve, [signer = curve_signer(curve)] { sign(signer); }};
}

Contender ecdsa_verifying(const std::string& curve) {
  const Context context = curve_signer(curve);
  const Bytes signature = sign(context);
  expect(EVP_PKEY_verify_init(context.get()) == 1);
  return {"OpenSSL ECDSA verification, " + curve, [=] {
            expect(EVP_PKEY_verify(context.get(), signature.data(), signature.size(),
                                   kDigest.data(), kDigest.size()) == 1);
          }};
}

Contender rsa_signing(std::size_t bits) {
  return {
      "OpenSSL RSA-" + std::to_string(bits) + " signing",
      [signer = signer_for(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", bits))] { sign(signer); }};
}

Contender openssl_agreement(const std::string& curve) {
  const Context context = context_for(
      EVP_PKEY_Q_keygen(nullptr, nullptr, curve == "X25519" ? "X25519" : "EC", curve.c_str()));
  expect(EVP_PKEY_derive_init(context.get()) == 1 &&
         EVP_PKEY_derive_set_peer(context.get(), EVP_PKEY_CTX_get0_pkey(context.get())) == 1);
  return {"OpenSSL DH, " + curve, [=] {
            std::array<std::uint8_t, 32> shared{};
            std::size_t size = shared.size();
            expect(EVP_PKEY_derive(context.get(), shared.data(), &size) == 1);
          }};
}

Contender openssl_power(const GroupSpec& spec, const BigNum& k) {
  const std::shared_ptr<BN_MONT_CTX> constants(BN_MONT_CTX_new(), BN_MONT_CTX_free);
  BN_MONT_CTX_set(constants.get(), spec.p.get(), BigNum::context());
  return {"OpenSSL BN_mod_exp_mont_consttime", [=, g = BigNum::from_bytes(spec.g)] {
            BigNum power;
            expect(BN_mod_exp_mont_consttime(power.get(), g.get(), k.get(), spec.p.get(),
                                             BigNum::context(), constants.get()) == 1);
          }};
}

Contender cryptopp_power(const GroupSpec& spec, ByteView base, const BigNum& k, bool validated) {
  return {"Crypto++ XTR_DH, " + spec.name + (validated ? ", validated" : ""),
          cryptopp_agreement(spec, base, k, validated)};
}

Bytes cryptopp_result(const GroupSpec& spec, ByteView base, const BigNum& k) {
  return cryptopp_agreement(spec, base, k, false)();
}

}  // namespace xtr::test
