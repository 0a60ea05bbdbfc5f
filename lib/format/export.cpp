#include <openssl/core_names.h>
#include <openssl/encoder.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

#include <deque>

#include "core/advice.hpp"
#include "core/libcrypto.hpp"
#include "format/der.hpp"
#include "format/exchange.hpp"

namespace xtr::format {
namespace {

using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

// libcrypto's builder keeps pointers, so this keeps the integers.
class KeyBuilder {
 public:
  void add(const char* name, BigNum value) {
    check(OSSL_PARAM_BLD_push_BN(builder_.get(), name,
                                 integers_.emplace_back(std::move(value)).get()));
  }
  void add_octets(const char* name, ByteView value) {
    check(OSSL_PARAM_BLD_push_octet_string(builder_.get(), name, value.data(), value.size()));
  }
  void add_text(const char* name, const char* value) {
    check(OSSL_PARAM_BLD_push_utf8_string(builder_.get(), name, value, 0));
  }

  Key build(const char* type, int selection) {
    const Owned<OSSL_PARAM, wipe_and_free> parameters(OSSL_PARAM_BLD_to_param(builder_.get()));
    const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(
        EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr));
    EVP_PKEY* key = nullptr;
    check(parameters != nullptr && context != nullptr &&
          EVP_PKEY_fromdata_init(context.get()) == 1 &&
          EVP_PKEY_fromdata(context.get(), &key, selection, parameters.get()) == 1);
    return Key(key);
  }

 private:
  static void check(int result) { require_libcrypto(result == 1, "build the key"); }
  static void wipe_and_free(OSSL_PARAM* parameters) {
    if (const OSSL_PARAM* secret = OSSL_PARAM_locate(parameters, OSSL_PKEY_PARAM_PRIV_KEY)) {
      wipe(secret->data, secret->data_size);
    }
    OSSL_PARAM_free(parameters);
  }

  Owned<OSSL_PARAM_BLD, OSSL_PARAM_BLD_free> builder_{OSSL_PARAM_BLD_new()};
  std::deque<BigNum> integers_;
};

// libcrypto recognises the NIST curves from their numbers, but writes a name only if given one.
void add_curve(KeyBuilder& builder, const GroupSpec& spec) {
  if (spec.name.starts_with("sect")) {
    return builder.add_text(OSSL_PKEY_PARAM_GROUP_NAME, spec.name.c_str());
  }
#ifdef OPENSSL_NO_EC_EXPLICIT_CURVES
  throw Failure(Status::invalid, "this libcrypto takes only its own curves, which lack this one");
#endif
  builder.add_text(OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PKEY_EC_ENCODING_EXPLICIT);
  builder.add_text(OSSL_PKEY_PARAM_EC_FIELD_TYPE, SN_X9_62_characteristic_two_field);
  builder.add(OSSL_PKEY_PARAM_EC_P, field_polynomial(spec));
  builder.add(OSSL_PKEY_PARAM_EC_A, spec.a);
  builder.add(OSSL_PKEY_PARAM_EC_B, spec.b);
  builder.add_octets(OSSL_PKEY_PARAM_EC_GENERATOR, spec.g);
  builder.add(OSSL_PKEY_PARAM_EC_ORDER, spec.q);
  builder.add(OSSL_PKEY_PARAM_EC_COFACTOR, spec.cofactor);
}

Key build_key(const Exchanged& item, ModpUse use, int selection) {
  const GroupSpec& spec = item.group->spec();
  KeyBuilder builder;
  if (item.secret_key) {
    builder.add(OSSL_PKEY_PARAM_PRIV_KEY, BigNum::from_bytes(item.secret_key->to_bytes()));
  }
  if (spec.family->foreign == Foreign::openssl_curve) {
    add_curve(builder, spec);
    if (item.public_key) {
      builder.add_octets(OSSL_PKEY_PARAM_PUB_KEY, item.public_key->value().element);
    }
    return builder.build("EC", selection);
  }
  builder.add(OSSL_PKEY_PARAM_FFC_P, spec.p);
  builder.add(OSSL_PKEY_PARAM_FFC_Q, spec.q);
  builder.add(OSSL_PKEY_PARAM_FFC_G, BigNum::from_bytes(spec.g));
  if (item.public_key) {
    builder.add(OSSL_PKEY_PARAM_PUB_KEY, BigNum::from_bytes(item.public_key->value().element));
  }
  return builder.build(use == ModpUse::dsa ? "DSA" : "DHX", selection);
}

Bytes encode(const Key& key, int selection, const char* structure) {
  const Owned<OSSL_ENCODER_CTX, OSSL_ENCODER_CTX_free> encoder(
      OSSL_ENCODER_CTX_new_for_pkey(key.get(), selection, "PEM", structure, nullptr));
  std::uint8_t* data = nullptr;
  std::size_t size = 0;
  require_libcrypto(encoder != nullptr && OSSL_ENCODER_to_data(encoder.get(), &data, &size) == 1,
                    "write PEM");
  Bytes pem = copy_of({data, size});
  OPENSSL_clear_free(data, size);
  return pem;
}

}  // namespace

Exported export_foreign(const Exchanged& item, ModpUse use) {
  const GroupSpec& spec = item.group->spec();
  if (spec.family->foreign == Foreign::cryptopp_xtr) {
    validate(spec.m == 1, "no other program has a format for groups with m > 1");
    validate(!item.public_key, "Crypto++ has a format for XTR groups, but none for keys",
             Advice::export_group);
    return {write_xtr_parameters(spec), true};
  }
  const auto [selection, structure] =
      item.secret_key   ? std::pair(EVP_PKEY_KEYPAIR, "PrivateKeyInfo")
      : item.public_key ? std::pair(EVP_PKEY_PUBLIC_KEY, "SubjectPublicKeyInfo")
                        : std::pair(EVP_PKEY_KEY_PARAMETERS, "type-specific");
  return {encode(build_key(item, use, selection), selection, structure), false};
}

}  // namespace xtr::format
