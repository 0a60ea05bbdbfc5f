// Keys in either form, a line or JSON, one at a time or by the block.
#pragma once

#include <map>
#include <mutex>

#include "format/key_file.hpp"
#include "format/key_line.hpp"

namespace xtr::format {

// Threads may share one, while nothing else uses the registry.
class KeyReader {
 public:
  explicit KeyReader(groups::Registry& registry) : registry_(registry) {}

  // Each text is a key file, or holds one key line. Their elements are checked side by side.
  std::vector<scheme::Outcome<KeyFile>> read_each(std::span<const Bytes> texts);
  KeyFile read(ByteView text);

 private:
  const KnownGroup* named(std::string_view name);
  const KnownGroup& group_of(const Document& document);
  // A secret key is checked at once, against its secret.
  std::variant<scheme::UncheckedKey, KeyFile> parse(ByteView text);

  groups::Registry& registry_;
  std::mutex mutex_;
  std::map<std::string, KnownGroup, std::less<>> named_;
  std::map<const Group*, KnownGroup> custom_;
};

}  // namespace xtr::format
