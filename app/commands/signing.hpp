// What the commands that sign and verify share: the context, and how a verdict is told.
#pragma once

#include "cli/options.hpp"
#include "scheme/signature.hpp"

namespace xtr::app {
namespace option {

constexpr Option kJsonVerdicts = {"--json", "", "", "print a line of JSON for each verdict"};

}  // namespace option

scheme::Purpose purpose_of(const Arguments& arguments,
                           scheme::Purpose::Subject subject = scheme::Purpose::Subject::message);

enum class Outcome { ok, bad, unknown_key, no_signature, unreadable, changed, added, missing };

std::string_view name_of(Outcome outcome);

// What became of one item.
struct Finding {
  // For a failure to load the signature at this path.
  static Finding of_unloaded(const std::string& path, const Failure& failure);
  static Finding of(const scheme::Claim& claim, const scheme::Verdict& verdict);

  // With its newline.
  std::string json_line(std::string_view name) const;
  // The fingerprint, and any comment beside it.
  std::string signer() const;

  Outcome outcome = Outcome::unreadable;
  std::optional<scheme::Fingerprint> named = {};  // By the signature.
  const scheme::PublicKey* trusted = nullptr;
};

}  // namespace xtr::app
