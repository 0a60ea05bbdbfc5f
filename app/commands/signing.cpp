#include "commands/signing.hpp"

#include <unistd.h>

#include <cerrno>
#include <nlohmann/json.hpp>

#include "core/hex.hpp"
#include "format/json.hpp"
#include "io/terminal.hpp"

namespace xtr::app {

scheme::Purpose purpose_of(const Arguments& arguments, scheme::Purpose::Subject subject) {
  return scheme::Purpose(arguments.get(option::kContext).value_or(""), subject);
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 8> kNames = {
      "ok", "bad", "unknown-key", "unsigned", "unreadable", "changed", "added", "missing"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

Finding Finding::of_unloaded(const std::string& path, const Failure& failure) {
  if (failure.status() != Status::io) return {Outcome::bad};
  const bool absent = path != "-" && access(path.c_str(), F_OK) != 0 && errno == ENOENT;
  return {absent ? Outcome::no_signature : Outcome::unreadable};
}

Finding Finding::of(const scheme::Claim& claim, const scheme::Verdict& verdict) {
  const Outcome failed = verdict.key != nullptr ? Outcome::bad : Outcome::unknown_key;
  return {verdict.failure ? failed : Outcome::ok, claim.signature.key, verdict.key};
}

std::string Finding::json_line(std::string_view name) const {
  nlohmann::ordered_json line = {{"name", name}, {"status", name_of(outcome)}};
  if (!is_utf8(name)) line["name_hex"] = to_hex(as_bytes(name));
  if (named) line["key"] = to_hex(*named);
  if (trusted != nullptr && !trusted->comment().empty()) line["comment"] = trusted->comment();
  return format::dump(line, format::Layout::one_line);
}

std::string Finding::signer() const {
  const std::string& comment = trusted->comment();
  return to_hex(trusted->fingerprint()) + (comment.empty() ? "" : " (" + comment + ")");
}

}  // namespace xtr::app
