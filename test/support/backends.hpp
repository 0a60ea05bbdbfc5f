// The back ends of XTR with m = 1, the twin's among them.
#pragma once

#include "xtr/group.hpp"

namespace xtr::test {

trace::Backend twin_backend(const GroupSpec& spec);

// The portable one, the twin's, and then each that this processor can run.
std::vector<trace::Backend> all_backends(const GroupSpec& spec);
// The same for a field alone.
std::vector<trace::Backend> all_backends(const BigNum& p);

inline KeyGroupPtr group_on(const GroupSpec& spec, const trace::Backend& backend) {
  return std::make_shared<trace::TraceGroup>(spec, backend);
}

}  // namespace xtr::test
