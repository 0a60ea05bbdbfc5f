// Parameters that are a bare DER sequence of integers, with nothing to say what they are.
#pragma once

#include <optional>

#include "core/group_spec.hpp"

namespace xtr::format {

// DSA's (p, q, g), X9.42's (p, g, q) or (p, g, q, j), and Crypto++'s XTR (p, q, g1, g2), told
// apart by which number divides p - 1. Nothing for any other bytes. The group is not validated.
std::optional<GroupSpec> read_bare_parameters(ByteView der);

// For m = 1.
Bytes write_xtr_parameters(const GroupSpec& spec);

// A residue as an element or a coordinate. Fails with Status::invalid if it is not reduced.
Bytes residue_bytes(const BigNum& residue, const BigNum& p);

GroupSpec modp_spec(const BigNum& p, const BigNum& q, const BigNum& g);

}  // namespace xtr::format
