#include "format/pem.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>

#include "core/libcrypto.hpp"
#include "format/der.hpp"
#include "format/text.hpp"

namespace xtr::format {
namespace {

constexpr std::string_view kBegin = "-----BEGIN ";
constexpr std::string_view kDashes = "-----";
constexpr std::size_t kNone = std::string_view::npos;

struct Span {
  std::string_view label;
  std::string_view body;
};

std::vector<Span> find_blocks(std::string_view text) {
  std::vector<Span> blocks;
  for (std::size_t at = 0; (at = text.find(kBegin)) != kNone;) {
    text.remove_prefix(at + kBegin.size());
    const std::string_view label = text.substr(0, text.find(kDashes));
    if (label.size() == text.size() || label.find('\n') != kNone) continue;
    const std::string_view rest = text.substr(label.size() + kDashes.size());
    blocks.push_back({label, rest.substr(0, rest.find(kDashes))});
  }
  return blocks;
}

const Span& most_telling(const std::vector<Span>& blocks) {
  for (const std::string_view kind : {"PRIVATE KEY", "PUBLIC KEY", "PARAMETERS"}) {
    const auto is_kind = [&](const Span& block) { return block.label.ends_with(kind); };
    validate(std::ranges::count_if(blocks, is_kind) <= 1, "it holds several keys or groups",
             "give each a file of its own");
    if (const auto at = std::ranges::find_if(blocks, is_kind); at != blocks.end()) return *at;
  }
  return blocks.front();
}

// A shell turns line breaks into spaces, and JSON into \n.
std::string_view take_word(std::string_view& text) {
  const std::size_t size = std::min(text.find_first_of(" \t\r\n\\"), text.size());
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  const bool escape = text.starts_with("\\n") || text.starts_with("\\r");
  text.remove_prefix(std::min<std::size_t>(escape ? 2 : 1, text.size()));
  return word;
}

Bytes laid_out(Span block) {
  constexpr std::size_t kColumns = 64;
  Bytes text;
  Bytes digits;
  const auto add_line = [&](std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) append(text, part);
    text.push_back('\n');
  };
  add_line({kBegin, block.label, kDashes});
  while (!block.body.empty()) {
    const std::string_view word = take_word(block.body);
    if (word.ends_with(':')) {
      add_line({word, " ", take_word(block.body)});
      if (word == "DEK-Info:") add_line({});
    } else {
      append(digits, word);
    }
  }
  for (std::size_t at = 0; at < digits.size(); at += kColumns) {
    add_line({as_text(digits).substr(at, kColumns)});
  }
  add_line({"-----END ", block.label, kDashes});
  return text;
}

// OpenSSL reads a passphrase file's first line alone, up to 1,023 bytes, and keeps any byte-order
// mark and CR.
std::vector<Bytes> readings_of(const Bytes& passphrase) {
  std::string_view line = as_text(passphrase).substr(0, as_text(passphrase).find('\n'));
  if (line.ends_with('\r')) line.remove_suffix(1);
  std::vector<Bytes> readings = {passphrase};
  for (const std::string_view mark : {"", "\xef\xbb\xbf"}) {
    for (const std::string_view end : {"", "\r"}) {
      Bytes reading;
      for (const std::string_view part : {mark, line, end}) append(reading, part);
      if (reading.size() > 1023) reading.resize(1023);
      if (std::ranges::count(readings, reading) == 0) readings.push_back(reading);
    }
  }
  return readings;
}

void check_cipher(bool available) {
  validate(available, "the key is encrypted with a cipher that this libcrypto lacks",
           "encrypt it again with `openssl pkcs8 -topk8 -v2 aes256` where it was made");
}

// These two give nothing for a passphrase that leaves bad padding.
Bytes open_pkcs8(const X509_SIG& sealed, const Bytes& passphrase) {
  const X509_ALGOR* algorithm = nullptr;
  const ASN1_OCTET_STRING* text = nullptr;
  X509_SIG_get0(&sealed, &algorithm, &text);
  std::uint8_t* data = nullptr;
  int size = 0;
  if (PKCS12_pbe_crypt(algorithm, passphrase.empty() ? "" : as_text(passphrase).data(),
                       static_cast<int>(passphrase.size()), ASN1_STRING_get0_data(text),
                       ASN1_STRING_length(text), &data, &size, 0) == nullptr) {
    check_cipher(ERR_GET_REASON(ERR_peek_last_error()) == PKCS12_R_PKCS12_CIPHERFINAL_ERROR);
    return {};
  }
  Bytes der = copy_of({data, static_cast<std::size_t>(size)});
  OPENSSL_clear_free(data, size);
  return der;
}

Bytes open_traditional(EVP_CIPHER_INFO cipher, ByteView sealed, Bytes passphrase) {
  const auto answer = [](char* buffer, int capacity, int /*writing*/, void* given) {
    const Bytes& bytes = *static_cast<const Bytes*>(given);
    const int size = std::min(capacity, static_cast<int>(bytes.size()));
    std::copy_n(bytes.begin(), size, buffer);
    return size;
  };
  const Owned<EVP_CIPHER, EVP_CIPHER_free> available(
      EVP_CIPHER_fetch(nullptr, EVP_CIPHER_get0_name(cipher.cipher), nullptr));
  check_cipher(available != nullptr);
  Bytes der = copy_of(sealed);
  auto size = static_cast<long>(der.size());
  if (PEM_do_header(&cipher, der.data(), &size, answer, &passphrase) != 1) return {};
  der.resize(size);
  return der;
}

}  // namespace

std::optional<PemBlock> read_pem(ByteView file) {
  const std::vector<Span> blocks = find_blocks(as_text(file));
  if (blocks.empty()) return std::nullopt;
  const Span& chosen = most_telling(blocks);
  PemBlock block = {std::string(chosen.label), laid_out(chosen), {}, {}};
  const Owned<BIO, BIO_free> source(
      BIO_new_mem_buf(block.text.data(), static_cast<int>(block.text.size())));
  char* label = nullptr;
  char* headers = nullptr;
  std::uint8_t* data = nullptr;
  long size = 0;
  if (PEM_read_bio(source.get(), &label, &headers, &data, &size) == 1) {
    block.headers = headers;
    block.der = copy_of({data, static_cast<std::size_t>(size)});
    OPENSSL_free(label);
    OPENSSL_free(headers);
    OPENSSL_clear_free(data, size);
  }
  return block;
}

std::optional<Bytes> decrypt_key(ByteView der, std::string headers,
                                 const PassphraseSource& passphrase) {
  const auto pkcs8 = from_der<d2i_X509_SIG, X509_SIG_free>(der);
  if (pkcs8 == nullptr && headers.empty()) return std::nullopt;
  // DES, RC2 and their like are in a module of their own, which a system may not have. It finds
  // its hashes only in a provider that was loaded by name.
  using Provider = Owned<OSSL_PROVIDER, OSSL_PROVIDER_unload>;
  const Provider standard(OSSL_PROVIDER_try_load(nullptr, "default", 1));
  const Provider legacy(OSSL_PROVIDER_try_load(nullptr, "legacy", 1));
  EVP_CIPHER_INFO cipher = {};
  check_cipher(PEM_get_EVP_CIPHER_INFO(headers.data(), &cipher) == 1);
  for (const Bytes& reading : readings_of(passphrase())) {
    Bytes opened = pkcs8 ? open_pkcs8(*pkcs8, reading) : open_traditional(cipher, der, reading);
    // A wrong passphrase leaves good padding now and then, and a stream cipher has none.
    if (is_sequence(opened)) return opened;
  }
  throw Failure(Status::refused, "wrong passphrase");
}

}  // namespace xtr::format
