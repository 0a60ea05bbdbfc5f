// XTR's encryption beside RSA's. Each side wraps a file key; ours checks the element that it gets.
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/rsa.h>

#include "core/libcrypto.hpp"
#include "peers/race.hpp"
#include "scheme/elgamal.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

using Key = std::shared_ptr<EVP_PKEY>;
using Context = std::shared_ptr<EVP_PKEY_CTX>;

Bytes file_key() { return Bytes(scheme::kFileKeySize, 7); }

Context rsa_context() {
  return {EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr), EVP_PKEY_CTX_free};
}

Key rsa_key(int bits, BigNum exponent) {
  const Context context = rsa_context();
  EVP_PKEY* key = nullptr;
  expect(EVP_PKEY_keygen_init(context.get()) == 1 &&
         EVP_PKEY_CTX_set_rsa_keygen_bits(context.get(), bits) == 1 &&
         EVP_PKEY_CTX_set1_rsa_keygen_pubexp(context.get(), exponent.get()) == 1 &&
         EVP_PKEY_generate(context.get(), &key) == 1);
  return {key, EVP_PKEY_free};
}

// Without its primes, a key cannot use the Chinese remainder theorem.
Key without_primes(const Key& whole) {
  OSSL_PARAM* exported = nullptr;
  expect(EVP_PKEY_todata(whole.get(), EVP_PKEY_KEYPAIR, &exported) == 1);
  const Owned<OSSL_PARAM, OSSL_PARAM_free> all(exported);
  std::array kept = {*OSSL_PARAM_locate(exported, OSSL_PKEY_PARAM_RSA_N),
                     *OSSL_PARAM_locate(exported, OSSL_PKEY_PARAM_RSA_E),
                     *OSSL_PARAM_locate(exported, OSSL_PKEY_PARAM_RSA_D),
                     OSSL_PARAM_construct_end()};
  const Context context = rsa_context();
  EVP_PKEY* key = nullptr;
  expect(EVP_PKEY_fromdata_init(context.get()) == 1 &&
         EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_KEYPAIR, kept.data()) == 1);
  return {key, EVP_PKEY_free};
}

template <auto kInit, auto kRun>
std::function<Bytes(ByteView)> with_oaep(const Key& key) {
  const Context context(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
  expect(kInit(context.get()) == 1 &&
         EVP_PKEY_CTX_set_rsa_padding(context.get(), RSA_PKCS1_OAEP_PADDING) == 1);
  return [context](ByteView in) {
    Bytes out(512);
    std::size_t size = out.size();
    expect(kRun(context.get(), out.data(), &size, in.data(), in.size()) == 1);
    out.resize(size);
    return out;
  };
}

void race_both_ways(const std::string& group, const Key& rsa, bool also_without_primes) {
  const auto key = scheme::SecretKey::generate(key_group(named(group)));
  const auto wrap = [&] { return scheme::wrap({&key.public_key(), 1}, file_key()); };
  const scheme::Envelope envelope = wrap().front();
  const std::string peer = "OpenSSL RSA-" + std::to_string(EVP_PKEY_get_bits(rsa.get()));
  const auto encrypt = with_oaep<EVP_PKEY_encrypt_init, EVP_PKEY_encrypt>(rsa);
  race({"encrypt/" + group, wrap}, {peer + " encryption", [&] { encrypt(file_key()); }});

  const Bytes sealed = encrypt(file_key());
  const auto race_decryption = [&](const Key& secret, const char* how) {
    const auto decrypt = with_oaep<EVP_PKEY_decrypt_init, EVP_PKEY_decrypt>(secret);
    race({"decrypt/" + group, [&] { expect(scheme::unwrap(key, envelope) == file_key()); }},
         {peer + how, [&] { expect(decrypt(sealed) == file_key()); }});
  };
  race_decryption(rsa, " decryption");
  if (also_without_primes) race_decryption(without_primes(rsa), " decryption, no CRT");
}

// The paper's public exponents are odd, random and of 32 bits.
const Case kPaper("paper, Stam-Lenstra, table 2: rsa",
                  [] { race_both_ways("xtr-170", rsa_key(1020, 0x9e3779b9), true); });

const Case kToday("xtr, for scale: rsa",
                  [] { race_both_ways("xtr-672", rsa_key(3072, 65537), false); });

}  // namespace
}  // namespace xtr::test
