// The search for XTR groups in GF(p^6m), after Han et al. It draws nothing at random.
#pragma once

#include <functional>
#include <optional>

#include "core/group_spec.hpp"

namespace xtr::trace {

struct ExtensionRequest {
  std::size_t m;
  std::size_t p_bits;       // The exact size of a pseudo-Mersenne prime to look for,
  std::optional<BigNum> p;  // unless the prime is given.
  std::size_t q_bits;       // The least size of q.
};

// All of a group but g: over the all-one polynomial if it can be, else over the least binomial.
// Fails with Status::usage, and says why, if the request cannot be met within `limit` steps.
GroupSpec search_extension_var(
    const ExtensionRequest& request,
    const std::function<void(std::size_t done, std::size_t limit)>& progress);

}  // namespace xtr::trace
