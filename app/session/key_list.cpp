#include "session/key_list.hpp"

#include <climits>

#include "cli/words.hpp"
#include "io/walk.hpp"

namespace xtr::app {
namespace {

constexpr std::string_view kMakeList =
    "list a key by its file's name, or as `xtr pubkey --line` prints it";

bool holds_key(std::string_view entry) {
  return entry.starts_with(format::kKeyLinePrefix) || entry.starts_with('{');
}

bool is_name(std::string_view entry) {
  return entry.size() < PATH_MAX && entry.find('\0') == std::string_view::npos;
}

bool names_file(std::string_view entry) {
  struct stat status = {};
  return !holds_key(entry) && is_name(entry) && stat(std::string(entry).c_str(), &status) == 0 &&
         !S_ISDIR(status.st_mode);
}

bool is_json_key(std::string_view entry) {
  return entry.starts_with('{') && entry.ends_with('}') &&
         (entry.find(R"("xtr-public-key")") != std::string_view::npos ||
          entry.find(R"("xtr-secret-key")") != std::string_view::npos);
}

// After a key and its comment, or right after a word of a remark. A key may be commented out.
bool runs_into_key(std::string_view line) {
  constexpr std::size_t kShortestKey = 40;
  const std::size_t at = line.find(format::kKeyLinePrefix, 1);
  if (at == std::string_view::npos ||
      std::min(line.find(' ', at), line.size()) - at < kShortestKey) {
    return false;
  }
  return line.starts_with(format::kKeyLinePrefix) ||
         (line.starts_with('#') && std::string_view("# \t").find(line[at - 1]) == line.npos);
}

std::optional<Failure> fault_of(std::string_view line) {
  try {
    validate(line.find('\r') == std::string_view::npos, "a line ends in CR alone",
             "save the list with LF or CRLF");
    validate(!runs_into_key(line), "a second key is joined to its end",
             "the list had no final newline when that was added; start a new line for it");
    return std::nullopt;
  } catch (const Failure& failure) {
    return failure;
  }
}

}  // namespace

bool is_key_list(Reader& reader) {
  constexpr std::size_t kEnoughEntries = 8;
  const ByteView start = reader.peek(format::kMaxLineSize);
  const auto entries = format::first_entries(start, kEnoughEntries);
  if (entries.empty() || entries.front() == "{") return false;
  if (std::ranges::any_of(entries, format::resembles_key_line)) return true;
  if (!is_json_key(entries.front())) {
    return !entries.front().starts_with('{') && std::ranges::any_of(entries, names_file);
  }
  return !format::trimmed(as_text(format::without_bom(start))).starts_with('{') ||
         (entries.size() > 1 && (entries[1].starts_with('{') || names_file(entries[1])));
}

std::optional<ListLine> next_listed(Input& input) {
  while (const std::optional<std::string_view> line = input.next_entry()) {
    // Lists that are joined with cat can have a byte-order mark on any line.
    const std::string_view text = format::trimmed(as_text(format::without_bom(as_bytes(*line))));
    std::optional<Failure> fault = fault_of(text);
    if (fault || (!text.empty() && !text.starts_with('#'))) return ListLine{text, std::move(fault)};
  }
  return std::nullopt;
}

std::optional<ListedKey> KeyList::next() {
  return in_file(input_.name(), [&]() -> std::optional<ListedKey> {
    if (const std::optional<ListLine> line = next_listed(input_)) {
      const std::string_view text = line->text;
      const ByteView entry = as_bytes(text);
      // The lines that follow the start of a key may be secret, so none is taken for a name.
      const bool is_part = !holds_key(text) && format::resembles_key(entry);
      if ((count_++ == 0 && (text == "{" || is_part)) ||
          (is_part && format::resembles_secret_key(entry))) {
        throw Failure(Status::invalid, input_.lines().place() + ": this is a key, not a list",
                      kMakeList);
      }
      if (line->fault) {
        return ListedKey{input_.lines().number(), {}, {}, {.failure = line->fault}, true};
      }
      ListedKey listed = {input_.lines().number(), copy_of(entry)};
      // Many lines are read ahead, so a long one is not held. It names no file.
      if (entry.size() >= PATH_MAX) load({&listed, 1}, Input::Role::batch_item);
      return listed;
    }
    validate(count_ > 0, "it holds no key");
    return std::nullopt;
  });
}

// Puts the text of the file that a line names in the place of that name.
void KeyList::fetch(ListedKey& listed, Input::Role role) const {
  const std::string_view entry = as_text(listed.text);
  if (holds_key(entry) && entry != "{") return;
  const bool exists = names_file(entry);
  validate(exists || (entry != "{" && entry != "}" && !entry.starts_with('"')),
           "a JSON key in a list must be on one line", kMakeList);
  if (!exists && format::resembles_key_line(entry)) return;
  validate(is_name(entry), "it is neither a key nor the name of a file");
  const std::string name(entry);
  if (!exists && may_be_secret(name)) {
    throw Failure(Status::io, "it is no key, and no file has this name");
  }
  refuse_ambiguous(path_, name);
  listed.text = read_input(
      name, [](Reader& reader) { return copy_of(take_json(reader)); }, role);
  listed.file = name;
}

void KeyList::load(std::span<ListedKey> block, Input::Role role) {
  constexpr std::size_t kMostHeld = std::size_t{1} << 20;  // A block of large files goes in parts.
  for (std::size_t next = 0; next < block.size();) {
    std::vector<Bytes> texts;
    std::vector<ListedKey*> fetched;
    for (std::size_t held = 0; next < block.size() && held < kMostHeld; ++next) {
      if (std::exchange(block[next].is_loaded, true)) continue;
      try {
        fetch(block[next], role);
        held += texts.emplace_back(std::move(block[next].text)).size();
        fetched.push_back(&block[next]);
      } catch (const Failure& failure) {
        if (failure.status() == Status::usage) throw placed(block[next], failure);
        block[next].key.failure = failure;
        block[next].text = Bytes();
      }
    }
    auto keys = reader_.read_each(texts);
    for (std::size_t i = 0; i < keys.size(); ++i) fetched[i]->key = std::move(keys[i]);
  }
}

Failure KeyList::placed(const ListedKey& listed, const Failure& failure) const {
  const std::string place = "line " + std::to_string(listed.line) + ": " +
                            (listed.file.empty() ? "" : input_name(listed.file) + ": ");
  return Failure(failure.status(), place + failure.what(), failure.hint()).in_file(input_.name());
}

void KeyList::for_each(const std::function<Delivery(const ListedKey&)>& work) {
  const auto at = [this](const ListedKey& listed, const auto& action) {
    try {
      return action();
    } catch (const Failure& failure) {
      throw placed(listed, failure);
    }
  };
  const auto read_block = [&] {
    auto block = std::make_shared<std::vector<ListedKey>>();
    while (block->size() < kBlockSize) {
      std::optional<ListedKey> listed = next();
      if (!listed) break;
      at(*listed,
         [&] { validate(count_ <= kMaxListed, "the limit for a list is 1,000,000 keys"); });
      block->push_back(std::move(*listed));
    }
    return block;
  };
  auto ahead = read_block();
  run_in_order(ahead->size() < kBlockSize ? 1 : usable_cores(), [&]() -> Task {
    const auto block = ahead ? std::exchange(ahead, nullptr) : read_block();
    if (block->empty()) return {};
    return [&, block]() -> Delivery {
      load(*block, Input::Role::protected_file);
      std::vector<Delivery> deliveries;
      deliveries.reserve(block->size());
      for (const ListedKey& listed : *block) {
        deliveries.push_back(at(listed, [&] { return work(listed); }));
      }
      return [&, block, each = std::move(deliveries)] {
        for (std::size_t i = 0; i < each.size(); ++i) at((*block)[i], each[i]);
      };
    };
  });
}

// The forms are brought together only when two of them meet, as that costs a recovery.
bool SeenKeys::is_new_var(const scheme::PublicKey& key) {
  const auto mark = [&](bool as_line) -> std::variant<std::uint8_t, Digest> {
    if (as_line) return key.choice_var();
    return sha256(key.whole_value_var().next);
  };
  const auto [first, last] = seen_.equal_range(key.fingerprint());
  for (auto seen = first; seen != last; ++seen) {
    if (seen->second == mark(seen->second.index() == 0)) return false;
  }
  seen_.emplace(key.fingerprint(), mark(key.value().next.empty()));
  return true;
}

}  // namespace xtr::app
