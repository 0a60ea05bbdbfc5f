#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pkcs12.h>
#include <openssl/x509.h>

#include "core/advice.hpp"
#include "core/hex.hpp"
#include "core/libcrypto.hpp"
#include "format/der.hpp"
#include "format/exchange.hpp"
#include "format/pem.hpp"
#include "format/text.hpp"
#include "groups/named.hpp"

namespace xtr::format {
namespace {

using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

constexpr std::string_view kImportable =
    "xtr imports binary curves, DSA, X9.42 DH (DHX), and Crypto++'s XTR parameters";

std::optional<BigNum> integer_of(const Key& key, const char* name) {
  BigNum integer;
  BIGNUM* value = integer.get();
  if (EVP_PKEY_get_bn_param(key.get(), name, &value) != 1) return std::nullopt;
  return integer;
}

Bytes octets_of(const Key& key, const char* name) {
  Bytes octets(512);  // More than any point of a named curve.
  std::size_t size = 0;
  const int found =
      EVP_PKEY_get_octet_string_param(key.get(), name, octets.data(), octets.size(), &size);
  octets.resize(found == 1 ? size : 0);
  return octets;
}

// libcrypto computes the public half as it reads a private key, however large the numbers.
void check_size(ByteView der) {
  validate(der.size() <= 8192, "too large: the limit for a key in DER is 8 KiB");
  const auto info = from_der<d2i_PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free>(der);
  if (info == nullptr) return;
  const std::uint8_t* secret = nullptr;
  int size = 0;
  const X509_ALGOR* algorithm = nullptr;
  PKCS8_pkey_get0(nullptr, &secret, &size, &algorithm, info.get());
  const ASN1_TYPE* group = algorithm->parameter;
  if (group == nullptr || ASN1_TYPE_get(group) != V_ASN1_SEQUENCE) return;
  validate(size <= 1024 && ASN1_STRING_length(group->value.sequence) <= 2048,
           "too large: the limit for a key's numbers is 4096 bits");
}

// Names the files that hold a key among other things.
void refuse_containers(ByteView der) {
  validate(!from_der<d2i_X509, X509_free>(der), "this is a certificate, which xtr cannot check",
           "if you trust it, `openssl x509 -pubkey -noout -in FILE` prints its key");
  validate(!from_der<d2i_X509_REQ, X509_REQ_free>(der), "this is a certificate request",
           "`openssl req -pubkey -noout -in FILE` prints its key");
  validate(!from_der<d2i_PKCS12, PKCS12_free>(der), "this is a PKCS#12 bundle",
           "`openssl pkcs12 -nocerts -in FILE` prints its key");
}

Key decode_plain(ByteView bytes, const char* syntax) {
  EVP_PKEY* decoded = nullptr;
  const Owned<OSSL_DECODER_CTX, OSSL_DECODER_CTX_free> decoder(
      OSSL_DECODER_CTX_new_for_pkey(&decoded, syntax, nullptr, nullptr, 0, nullptr, nullptr));
  require_libcrypto(decoder != nullptr, "start a decoder");
  const std::uint8_t* data = bytes.data();
  std::size_t size = bytes.size();
  OSSL_DECODER_from_data(decoder.get(), &data, &size);
  ERR_clear_error();
  return Key(decoded);
}

Key decode(ByteView file, const PassphraseSource& passphrase) {
  const std::optional<PemBlock> pem = read_pem(file);
  const ByteView der = pem ? ByteView(pem->der) : file;
  refuse_containers(der);
  const std::optional<Bytes> opened = decrypt_key(der, pem ? pem->headers : "", passphrase);
  const ByteView plain = opened ? ByteView(*opened) : der;
  if (as_text(plain).starts_with('\x30')) check_size(plain);
  // PEM's label tells apart parameters that are alike in DER.
  Key key = pem && !opened ? decode_plain(pem->text, "PEM") : decode_plain(plain, "DER");
  validate(key != nullptr,
           pem ? "its PEM block " + format::quoted(pem->label) + " is damaged, or of another kind"
               : "not a key or parameters in PEM or DER",
           kImportable);
  return key;
}

// Found by its numbers, since OpenSSL may write a named curve out in full.
GroupSpec curve_of(const Key& key) {
  // If this fails, the generator does not match below.
  EVP_PKEY_set_utf8_string_param(key.get(), OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
                                 OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED);
  const std::optional<BigNum> a = integer_of(key, OSSL_PKEY_PARAM_EC_A);
  const std::optional<BigNum> b = integer_of(key, OSSL_PKEY_PARAM_EC_B);
  const std::optional<BigNum> q = integer_of(key, OSSL_PKEY_PARAM_EC_ORDER);
  const BigNum cofactor = integer_of(key, OSSL_PKEY_PARAM_EC_COFACTOR).value_or(0);
  const Bytes g = octets_of(key, OSSL_PKEY_PARAM_EC_GENERATOR);
  std::optional<GroupSpec> custom;
  for (const std::string_view name : groups::names()) {
    GroupSpec spec = groups::find_named(name).value();
    if (spec.family->foreign != Foreign::openssl_curve ||
        integer_of(key, OSSL_PKEY_PARAM_EC_P) != field_polynomial(spec)) {
      continue;
    }
    if (a == spec.a && b == spec.b) {
      if (g == spec.g) return spec;
      validate(q == spec.q, "the curve is known, but its generator is not the one of prime order",
               Advice::export_parameters);
    }
    custom = std::move(spec);
  }
  if (custom && a && *a <= 1 && b && q) {
    custom->name.clear();
    custom->a = *a;
    custom->b = *b;
    custom->cofactor = cofactor.bits() <= kWordBits ? cofactor.low_word() : 0;
    custom->q = *q;
    custom->g = g;
    return *custom;
  }
  std::array<char, 80> name{};
  EVP_PKEY_get_group_name(key.get(), name.data(), name.size(), nullptr);
  std::string curve = name[0] == '\0' ? "an unnamed curve" : name.data();
  if (const char* nist = EC_curve_nid2nist(OBJ_sn2nid(name.data()))) {
    curve += " (" + std::string(nist) + ")";
  }
  throw Failure(Status::invalid, "this is on " + curve + ", which xtr does not have",
                Advice::list_curves);
}

GroupSpec field_group_of(const Key& key) {
  const std::optional<BigNum> p = integer_of(key, OSSL_PKEY_PARAM_FFC_P);
  const std::optional<BigNum> q = integer_of(key, OSSL_PKEY_PARAM_FFC_Q);
  const std::optional<BigNum> g = integer_of(key, OSSL_PKEY_PARAM_FFC_G);
  validate(p && q && g, "the parameters do not give the order q", kImportable);
  return modp_spec(p.value(), q.value(), g.value());
}

GroupSpec group_of(const Key& key) {
  const auto is = [&](const char* type) { return EVP_PKEY_is_a(key.get(), type) == 1; };
  if (is("EC")) return curve_of(key);
  if (is("DSA") || is("DHX") || is("DH")) return field_group_of(key);
  const char* type = EVP_PKEY_get0_type_name(key.get());
  throw Failure(Status::invalid,
                "this is a key for " + std::string(type == nullptr ? "another algorithm" : type) +
                    ", which xtr does not have",
                std::string(kImportable));
}

// Empty if there is none.
Bytes public_element_of(const Key& key, const GroupSpec& spec) {
  if (spec.family->foreign == Foreign::openssl_curve)
    return octets_of(key, OSSL_PKEY_PARAM_PUB_KEY);
  const std::optional<BigNum> y = integer_of(key, OSSL_PKEY_PARAM_PUB_KEY);
  return y ? residue_bytes(*y, spec.p) : Bytes();
}

std::optional<Bytes> from_hex_text(ByteView file) {
  std::string digits(as_text(file));
  std::erase_if(digits, [](char c) { return kWhitespace.find(c) != std::string_view::npos; });
  return from_hex(digits);
}

}  // namespace

Exchanged import_foreign(ByteView file, groups::Registry& registry,
                         const PassphraseSource& passphrase) {
  const auto load = [&](const GroupSpec& spec) {
    return groups::with_keys(registry.load(spec), Status::invalid);
  };
  file = without_bom(file);
  const std::string_view text = trimmed(as_text(file));
  validate(!text.empty(), "the file is empty");
  validate(!text.starts_with('{'), "this is JSON, not PEM or DER",
           "xtr's own files need no import");
  // DER starts with the byte 30, which is the digit 0.
  const std::optional<Bytes> unhexed = text.starts_with("30") ? from_hex_text(file) : std::nullopt;
  if (const auto spec = read_bare_parameters(unhexed ? *unhexed : file)) return {load(*spec)};

  const Key key = decode(file, passphrase);
  Exchanged item = {load(group_of(key))};
  const GroupSpec& spec = item.group->spec();
  const PublicValue value = {public_element_of(key, spec)};
  if (const std::optional<BigNum> k = integer_of(key, OSSL_PKEY_PARAM_PRIV_KEY)) {
    validate(!k->is_negative() && k->bytes() <= spec.q.bytes(), "the private key is out of range");
    item.secret_key = scheme::SecretKey::checked(item.group, k->to_bytes(spec.q.bytes()), value);
    item.public_key = item.secret_key->public_key();
  } else if (!value.element.empty()) {
    item.public_key = scheme::PublicKey::checked(item.group, value);
  }
  return item;
}

}  // namespace xtr::format
