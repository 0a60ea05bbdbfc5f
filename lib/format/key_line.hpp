// A public key on one line: xtr1:GROUP:BASE64URL(public, choice, check)[ COMMENT]
#pragma once

#include "scheme/keys.hpp"

namespace xtr::format {

constexpr std::string_view kKeyLinePrefix = "xtr1:";
constexpr std::size_t kMaxCommentSize = 256;

// Less any space at its ends. Fails with Status::invalid unless it is one line of UTF-8 that is
// within the limit.
std::string checked_comment(std::string_view text);

// Whether it starts as a key line does, or would but for a slip there.
bool resembles_key_line(std::string_view text);

// The first lines of a list, up to `most`, that are neither blank nor comments, each trimmed.
std::vector<std::string_view> first_entries(ByteView text, std::size_t most);
// Whether the first of those resembles a key line.
bool starts_with_key_line(ByteView text);

// A group with its group_id, which a list needs for every key.
struct KnownGroup {
  KeyGroupPtr group;
  Bytes id;
};
// By a name that a named group with keys has; else null.
using GroupFinder = std::function<const KnownGroup*(std::string_view name)>;

// Checks the form and the checksum of a trimmed line. Fails with Status::invalid.
scheme::UncheckedKey read_key_line(std::string_view line, const GroupFinder& find);

// With no newline. Fails with Status::usage in a custom group.
std::string write_key_line(const scheme::PublicKey& key);

}  // namespace xtr::format
