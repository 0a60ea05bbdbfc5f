// DER, and the parameters that are a bare sequence of integers with nothing to say what they are.
#pragma once

#include <optional>

#include "core/group_spec.hpp"
#include "core/libcrypto.hpp"

namespace xtr::format {

// What one of libcrypto's d2i functions makes of the start of the bytes, or null.
template <auto Read, auto Free>
auto from_der(ByteView der) {
  const std::uint8_t* start = der.data();
  auto* const object = Read(nullptr, &start, static_cast<long>(der.size()));
  return Owned<std::remove_pointer_t<decltype(object)>, Free>(object);
}

// Whether the bytes are one sequence, and no more.
bool is_sequence(ByteView der);

// DSA's (p, q, g), X9.42's (p, g, q) or (p, g, q, j), and Crypto++'s XTR (p, q, g1, g2), told
// apart by which number divides p - 1. Nothing for any other bytes. The group is not validated.
std::optional<GroupSpec> read_bare_parameters(ByteView der);

// For m = 1.
Bytes write_xtr_parameters(const GroupSpec& spec);

// A residue as an element or a coordinate. Fails with Status::invalid if it is not reduced.
Bytes residue_bytes(const BigNum& residue, const BigNum& p);

GroupSpec modp_spec(const BigNum& p, const BigNum& q, const BigNum& g);

}  // namespace xtr::format
