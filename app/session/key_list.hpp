// A key list has on each line a key line, a JSON key, or the name of a key file.
#pragma once

#include <map>

#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "format/key_reader.hpp"
#include "io/input.hpp"

namespace xtr::app {

// For every command but dh, which keeps nothing of a peer.
constexpr std::size_t kMaxListed = 1'000'000;

// Whether a file that may be a single JSON document is a key list instead. It only looks ahead.
bool is_key_list(Reader& reader);

struct ListLine {
  std::string_view text;         // Trimmed.
  std::optional<Failure> fault;  // If it hides another line.
};

// The next line that is neither blank nor a sound comment.
std::optional<ListLine> next_listed(Input& input);

struct ListedKey {
  std::size_t line;
  Bytes text;
  std::string file = {};  // If the line names one.
  scheme::Outcome<format::KeyFile> key = {};
  bool is_loaded = false;
};

class KeyList {
 public:
  // `input` is that of `path`.
  KeyList(std::string path, Input& input, groups::Registry& registry)
      : path_(std::move(path)), input_(input), reader_(registry) {}

  // The next line that says something, not yet looked at. Fails if there is none at all.
  std::optional<ListedKey> next();
  // Reads and checks the keys of a block, on any thread. Only a mistake in usage is thrown.
  void load(std::span<ListedKey> block, Input::Role role);
  // As "LIST: line N: ...".
  Failure placed(const ListedKey& listed, const Failure& failure) const;

  // Loads the whole list on all cores. `work` runs on any thread, for good keys and bad, and its
  // deliveries run in order. A failure in either gets the line's number, and ends the list.
  void for_each(const std::function<Delivery(const ListedKey&)>& work);

 private:
  void fetch(ListedKey& listed, Input::Role role) const;

  std::string path_;
  Input& input_;
  format::KeyReader reader_;
  std::size_t count_ = 0;
};

// Tells whether a key has been seen, in either form. Conjugate keys share a fingerprint, and
// differ.
class SeenKeys {
 public:
  bool is_new_var(const scheme::PublicKey& key);

 private:
  std::multimap<scheme::Fingerprint, std::variant<std::uint8_t, Digest>> seen_;  // choice, or next
};

}  // namespace xtr::app
