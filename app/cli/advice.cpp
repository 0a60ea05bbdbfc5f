#include "cli/advice.hpp"

#include "core/advice.hpp"

namespace xtr::app {
namespace {

struct Wording {
  std::string_view hint;
  std::string_view phrase = {};   // Of the message, for which the program has
  std::string_view options = {};  // these.
};

Wording wording_of(Advice advice) {
  using enum Advice;
  // clang-format off
  switch (advice) {
    case none:                    break;
    case batch_options:           return {"", "the batch options need a method",
                                          "--group-size, --memory, --precompute and --reorder need a --method"};
    case no_reorder:              return {"", "reordering", "--reorder"};
    case more_memory:             return {"", "the memory", "--memory"};
    case more_memory_or_smaller_bundles:
                                  return {"a smaller --group-size takes less", "the memory", "--memory"};
    case search_for_p:            return {"use --p-bits to search for a prime that suits m"};
    case lower_q:                 return {"lower --q-bits"};
    case lower_q_or_search_for_p: return {"lower --q-bits, or use --p-bits to search for another prime"};
    case lower_q_or_other_p:      return {"lower --q-bits, or try another --p-bits"};
    case lower_p_or_q:            return {"lower --p-bits, or keep --q-bits 16 or more below half of it"};
    case other_p_or_m:            return {"try another --p-bits, or another m"};
    case list_groups:             return {"`xtr groups` lists them"};
    case list_curves:             return {"`xtr groups` lists its binary curves"};
    case list_known_names:        return {"`xtr groups` lists the names that this version knows"};
    case study_only:              return {"it serves `xtr exp` and `xtr bench` only"};
    case inspect_file:            return {"`xtr inspect` says what it is"};
    case inspect_keys:            return {"`xtr inspect` shows the recipients of a file, and the fingerprint of a key"};
    case inspect_signer:          return {"`xtr inspect` shows the fingerprint of a key"};
    case decrypt:                 return {"`xtr decrypt` opens it"};
    case import:                  return {"`xtr import` converts OpenSSL's keys and parameters"};
    case export_group:            return {"`xtr export -g KEY` writes the group; Crypto++ takes its `public` and "
                                          "`secret` members as raw bytes"};
    case export_parameters:       return {"make the key from the parameters that `xtr export GROUP` prints"};
    case key_in_same_group:       return {"make a key in the peer's group with `xtr keygen -g PEER.pub`"};
    case protect_from_text_mode:  return {"if a shell or a mailer has treated it as text, encrypt with -o or --armor"};
    case saved_as_utf16:          return {"PowerShell's > does that. Armor can be saved again as UTF-8, but binary is "
                                          "lost: encrypt with -o or --armor"};
    case verify_detached:         return {"check it with `xtr verify -p PUB -s SIG FILE`"};
    case verify_recoverable:      return {"check it with `xtr verify -p PUB --recover SIG`"};
    case use_key_list:            return {"a list of keys goes with -R or -P"};
    case decrypt_with_passphrase: return {"`xtr decrypt` opens it if -k is left out"};
    case ask_for_whole_key:       return {"ask its owner for the whole key, as `xtr pubkey` prints it"};
  }
  // clang-format on
  return {};
}

}  // namespace

Failure in_program_terms(const Failure& failure) {
  const auto [hint, phrase, options] = wording_of(failure.hint().advice);
  std::string message = failure.what();
  if (const std::size_t at = message.rfind(phrase); at != std::string::npos) {
    message.replace(at, phrase.size(), options);
  }
  return {failure.status(), message, hint.empty() ? failure.hint().text : hint};
}

}  // namespace xtr::app
