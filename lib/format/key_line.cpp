#include "format/key_line.hpp"

#include <openssl/asn1.h>

#include <cctype>

#include "core/advice.hpp"
#include "core/hash.hpp"
#include "format/base64.hpp"
#include "format/text.hpp"

namespace xtr::format {
namespace {

constexpr std::size_t kCheckSize = 4;

Bytes check_of(ByteView key_id, std::uint8_t choice) {
  return hash("line", kCheckSize, {key_id, ByteView(&choice, 1)});
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, std::min(text.find(' '), text.find('\t')));
}

}  // namespace

std::string checked_comment(std::string_view text) {
  const std::string_view comment = trimmed(text);
  if (comment.empty()) return {};
  validate(comment.size() <= kMaxCommentSize, "too long: the limit for a comment is 256 bytes");
  validate(comment.find_first_of(std::string_view("\n\r\0", 3)) == std::string_view::npos,
           "a comment is one line, with no NUL");
  validate(ASN1_mbstring_copy(nullptr, as_bytes(comment).data(), static_cast<int>(comment.size()),
                              MBSTRING_UTF8, B_ASN1_UTF8STRING) > 0,
           "a comment must be UTF-8");
  return std::string(comment);
}

bool resembles_key_line(std::string_view text) {
  constexpr std::size_t kShorterThanAnyLine = 48;
  if (text.starts_with(kKeyLinePrefix)) return true;
  if (text.starts_with('{')) return false;
  const std::string_view word = first_word(text);
  return word.size() > kShorterThanAnyLine && word.find(':') != std::string_view::npos &&
         std::ranges::all_of(as_bytes(word), [](std::uint8_t byte) {
           return std::isalnum(byte) != 0 || byte == ':' || byte == '-' || byte == '_';
         });
}

std::vector<std::string_view> first_entries(ByteView text, std::size_t most) {
  std::vector<std::string_view> entries;
  for (std::string_view rest = as_text(without_bom(text));
       !rest.empty() && entries.size() < most;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::string_view entry = trimmed(line);
    if (!entry.empty() && !entry.starts_with('#')) entries.push_back(entry);
  }
  return entries;
}

// JSON is not searched for the ends of its lines, since it may hold a secret.
bool starts_with_key_line(ByteView text) {
  if (trimmed(as_text(without_bom(text))).starts_with('{')) return false;
  const std::vector<std::string_view> first = first_entries(text, 1);
  return !first.empty() && resembles_key_line(first.front());
}

scheme::UncheckedKey read_key_line(std::string_view line, const GroupFinder& find) {
  constexpr std::string_view kCopyAgain = "copy the whole line again";
  validate(line.starts_with(kKeyLinePrefix),
           "the key line is cut or mistyped: it does not start with xtr1:", kCopyAgain);
  const std::string_view word = first_word(line);
  const std::size_t colon = word.find(':', kKeyLinePrefix.size());
  validate(colon != std::string_view::npos,
           "the key line is cut or mistyped: it has no second colon", kCopyAgain);
  const KnownGroup* known = find(word.substr(0, colon).substr(kKeyLinePrefix.size()));
  validate(known != nullptr, "the key line is cut or mistyped: no group with keys has its name",
           Advice::list_known_names);

  const std::string_view digits = word.substr(colon + 1);
  const std::size_t size = known->group->generator().size();
  validate(digits.size() == ceil_div(4 * (size + 1 + kCheckSize), 3),
           "the key line is cut or mistyped: it has the wrong length", kCopyAgain);
  std::optional<Bytes> bytes = from_base64url(digits);
  validate(bytes.has_value(), "the key line is cut or mistyped: it is not base64url", kCopyAgain);
  const ByteView all = bytes.value();
  scheme::UncheckedKey key = {known->group, scheme::key_id(known->id, all.first(size)), {}};
  validate(as_text(check_of(key.id, all[size])) == as_text(all.last(kCheckSize)),
           "the key line is cut or mistyped: its checksum is wrong", kCopyAgain);
  key.choice = all[size];
  bytes->resize(size);
  key.value.element = std::move(*bytes);
  key.comment = checked_comment(line.substr(word.size()));
  return key;
}

std::string write_key_line(const scheme::PublicKey& key) {
  const std::string& group = key.group()->spec().name;
  if (group.empty()) {
    throw Failure(Status::usage, "a key in a custom group has no line",
                  "share its JSON, which holds the group; on one line, that serves in a list too");
  }
  const std::uint8_t choice = key.choice_var();
  Bytes bytes = key.value().element;
  bytes.push_back(choice);
  append(bytes, check_of(key.id(), choice));
  return std::string(kKeyLinePrefix) + group + ":" + to_base64url(bytes) +
         (key.comment().empty() ? "" : " " + key.comment());
}

}  // namespace xtr::format
