// None of this calls libcrypto, since it may run before that is set up.
#include "core/hex.hpp"
#include "format/key_file.hpp"
#include "format/key_line.hpp"

namespace xtr::format {
namespace {

using namespace std::string_view_literals;

enum class Likeness { none, public_key, secret_key };

struct Element {
  std::string_view content;
  std::string_view rest;
};

// The DER or BER element at the start, or as much as there is. Empty if it has another tag.
Element element(std::string_view der, char tag) {
  if (der.size() < 2 || der[0] != tag) return {};
  const auto first = static_cast<std::uint8_t>(der[1]);
  const std::string_view digits = der.substr(2, first > 0x80 ? first - 0x80 : 0);
  if (digits.size() > 4) return {};
  der.remove_prefix(2 + digits.size());
  std::size_t size = first == 0x80 ? der.size() : first < 0x80 ? first : 0;
  for (const std::uint8_t digit : as_bytes(digits)) size = size << 8U | digit;
  return {der.substr(0, size), der.substr(std::min(size, der.size()))};
}

Likeness binary_likeness(std::string_view file) {
  constexpr char kInteger = 2;
  constexpr char kBits = 3;
  constexpr char kName = 6;
  constexpr char kSequence = 0x30;
  // Microsoft's PVK and key blobs, which OpenSSL writes too.
  if (file.starts_with("\x1e\xf1\xb5\xb0") || file.starts_with("\x07\x02\0\0"sv)) {
    return Likeness::secret_key;
  }
  if (file.starts_with("\x06\x02\0\0"sv)) return Likeness::public_key;

  const std::string_view fields = element(file, kSequence).content;
  // Private keys start with the version 0 or 1, and PKCS#12 with 3.
  const std::string_view version = element(fields, kInteger).content;
  if (version == "\0"sv || version == "\1" || version == "\3") return Likeness::secret_key;
  // The others start with an algorithm. Those of encrypted PKCS#8 are from PKCS#5 or PKCS#12.
  const Element algorithm = element(fields, kSequence);
  const std::string_view name = element(algorithm.content, kName).content;
  if (name.starts_with("\x2a\x86\x48\x86\xf7\x0d\x01\x05") ||
      name.starts_with("\x2a\x86\x48\x86\xf7\x0d\x01\x0c")) {
    return Likeness::secret_key;
  }
  return !name.empty() && algorithm.rest.starts_with(kBits) ? Likeness::public_key : Likeness::none;
}

// With no NULs, which UTF-16 puts between ASCII, and with JSON's escapes of ASCII undone.
Bytes plain_text(ByteView file) {
  Bytes text = copy_of(file);
  std::erase(text, 0);
  std::size_t size = 0;
  for (std::string_view rest = as_text(text); !rest.empty();) {
    const auto escaped = rest.starts_with("\\u00") ? from_hex(rest.substr(4, 2)) : std::nullopt;
    const bool is_escape = escaped && !escaped->empty();
    text[size++] = is_escape ? escaped->front() : as_bytes(rest).front();
    rest.remove_prefix(is_escape ? 6 : 1);
  }
  text.resize(size);
  return text;
}

// At the start of a line, but for spaces and byte-order marks.
bool holds_key_line(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(kKeyLinePrefix, at)) != std::string_view::npos; ++at) {
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t\xef\xbb\xbf\xfe\xff");
    if (before == std::string_view::npos || text[before] == '\n') return true;
  }
  return false;
}

Likeness text_likeness(ByteView file) {
  const Bytes text = plain_text(file);
  const auto holds = [&](std::string_view part) {
    return as_text(text).find(part) != std::string_view::npos;
  };
  // Ours; PEM and OpenSSH; OpenPGP; SSH2; PuTTY; age; minisign and signify.
  if ((holds("\"xtr-secret-key\"") && holds("\"secret\"")) || holds(" PRIVATE KEY-----") ||
      holds(" PRIVATE KEY BLOCK-----") || holds(" PRIVATE KEY ----") ||
      holds("PuTTY-User-Key-File-") || holds("AGE-SECRET-KEY-1") ||
      (holds("untrusted comment: ") && holds(" secret key\n") && !holds("signature from"))) {
    return Likeness::secret_key;
  }
  const bool is_public = (holds("\"xtr-public-key\"") && holds("\"public\"")) ||
                         holds(" PUBLIC KEY-----") || holds(" PUBLIC KEY BLOCK-----") ||
                         holds(" PUBLIC KEY ----") || holds_key_line(as_text(text));
  return is_public ? Likeness::public_key : Likeness::none;
}

Likeness likeness(ByteView file) {
  return std::max(binary_likeness(as_text(file)), text_likeness(file));
}

}  // namespace

bool resembles_secret_key(ByteView file) { return likeness(file) == Likeness::secret_key; }
bool resembles_key(ByteView file) { return likeness(file) != Likeness::none; }

}  // namespace xtr::format
