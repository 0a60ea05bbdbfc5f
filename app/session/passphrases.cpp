#include "session/passphrases.hpp"

#include <algorithm>

#include "format/text.hpp"
#include "io/input.hpp"
#include "io/prompt.hpp"

namespace xtr::app {
namespace {

// Less a byte-order mark, and one final LF or CRLF.
Bytes read_passphrase_file(const std::string& path) {
  Bytes passphrase = read_input(path, [](Reader& reader) {
    const ByteView all = reader.take_all(format::kMaxLineSize, "a passphrase file");
    return copy_of(format::without_newline(format::without_bom(all)));
  });
  if (format::trimmed(as_text(passphrase)).size() != passphrase.size()) {
    warn(input_name(path) + ": the spaces or blank lines around the passphrase are part of it");
  }
  return passphrase;
}

// How a passphrase may differ from one that looks the same.
Failure with_likely_cause_var(const Failure& wrong, ByteView passphrase) {
  std::string hint(wrong.hint().text);
  const auto add = [&](const char* cause) {
    hint += (hint.empty() ? "" : "; ") + std::string(cause);
  };
  if (std::ranges::count(passphrase, '\n') > 0) {
    add("the passphrase file has a second line, which may not belong in it");
  }
  if (std::ranges::any_of(passphrase, [](std::uint8_t byte) { return byte >= 0x80; })) {
    add("an accented letter has a composed and a decomposed form (NFC and NFD), which look alike "
        "and do not match: enter it as you did when it was set");
  }
  return {wrong.status(), wrong.what(), hint};
}

}  // namespace

const std::optional<Bytes>& Passphrases::from_file() {
  const std::optional<std::string> path = arguments_.get(option::kPassphraseFile);
  if (path && !from_file_) from_file_ = read_passphrase_file(*path);
  return from_file_;
}

// The file is read even if the key turns out not to need it, so that no output can replace it.
void Passphrases::offer(const std::string& path,
                        const std::function<void(const format::PassphraseSource&)>& open) {
  std::optional<Bytes> given = from_file();
  try {
    open([&] {
      if (!given)
        given =
            Prompt(option::kPassphraseFile.name).ask("Passphrase for " + input_name(path) + ": ");
      return *given;
    });
  } catch (const Failure& failure) {
    const bool wrong = given && failure.status() == Status::refused;
    throw(wrong ? with_likely_cause_var(failure, *given) : failure).in_file(input_name(path));
  }
}

scheme::SecretKey Passphrases::unlock(const format::KeyFile& file, const std::string& path) {
  std::optional<scheme::SecretKey> key;
  offer(path, [&](const format::PassphraseSource& source) { key.emplace(file.unlock(source)); });
  return std::move(key).value();
}

std::optional<Bytes> read_new_passphrase(const Arguments& arguments, const Option& option) {
  const std::optional<std::string> path = arguments.get(option);
  if (!path) return std::nullopt;
  Bytes passphrase = read_passphrase_file(*path);
  in_file(input_name(*path), [&] { scheme::check_new_passphrase(passphrase); });
  return passphrase;
}

Bytes ask_new_passphrase(const Option& option) {
  Prompt prompt(option.name);
  Bytes passphrase = prompt.ask("New passphrase: ");
  scheme::check_new_passphrase(passphrase);
  // The user typed both.
  if (!Mask::equal(passphrase, prompt.ask("The same again: ")).declassify()) {
    throw Failure(Status::usage, "the two passphrases differ");
  }
  return passphrase;
}

}  // namespace xtr::app
