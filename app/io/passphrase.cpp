#include "io/passphrase.hpp"

#include <algorithm>

#include "format/text.hpp"
#include "io/input.hpp"
#include "io/prompt.hpp"
#include "scheme/passphrase.hpp"

namespace xtr::app {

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

Bytes ask_new_passphrase(std::string_view option) {
  Prompt prompt(option);
  Bytes passphrase = prompt.ask("New passphrase: ");
  scheme::check_new_passphrase(passphrase);
  // The user typed both.
  if (!Mask::equal(passphrase, prompt.ask("The same again: ")).declassify()) {
    throw Failure(Status::usage, "the two passphrases differ");
  }
  return passphrase;
}

Failure with_likely_cause_var(const Failure& wrong, ByteView passphrase) {
  std::string hint = wrong.hint();
  const auto add = [&](const char* cause) {
    hint += (hint.empty() ? "" : "; ") + std::string(cause);
  };
  if (std::ranges::count(passphrase, '\n') > 0) {
    add("the passphrase file has a second line, which is part of the passphrase");
  }
  if (std::ranges::any_of(passphrase, [](std::uint8_t byte) { return byte >= 0x80; })) {
    add("an accented letter has a composed and a decomposed form (NFC and NFD), which look alike "
        "and do not match: enter it as you did when it was set");
  }
  return {wrong.status(), wrong.what(), hint};
}

}  // namespace xtr::app
