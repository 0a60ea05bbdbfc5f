// A weak group needs the user's consent.
#pragma once

#include <cstdlib>

#include "cli/options.hpp"
#include "core/family.hpp"

namespace xtr::app {

inline void refuse_weak(const Arguments& arguments, const Strength& strength,
                        const std::string& what) {
  const char* allowed = std::getenv("XTR_ALLOW_WEAK");
  if (arguments.has(option::kAllowWeak) || (allowed && std::string_view(allowed) == "1")) return;
  xtr::refuse_weak(strength, what, "for study, pass --allow-weak or set XTR_ALLOW_WEAK=1");
}

inline void refuse_weak(const Arguments& arguments, const GroupSpec& spec) {
  refuse_weak(arguments, strength_of(spec),
              spec.name.empty() ? "the group" : "the group " + spec.name);
}

}  // namespace xtr::app
