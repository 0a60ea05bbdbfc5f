#include "format/der.hpp"

#include <openssl/asn1.h>

#include "core/failure.hpp"
#include "groups/named.hpp"
#include "modp/family.hpp"
#include "xtr/family.hpp"

namespace xtr::format {
namespace {

void free_sequence(ASN1_SEQUENCE_ANY* sequence) { sk_ASN1_TYPE_pop_free(sequence, ASN1_TYPE_free); }
using Sequence = Owned<ASN1_SEQUENCE_ANY, free_sequence>;

Sequence read_sequence(ByteView der) {
  const std::uint8_t* end = der.data();
  Sequence sequence(d2i_ASN1_SEQUENCE_ANY(nullptr, &end, static_cast<long>(der.size())));
  return end == der.data() + der.size() ? std::move(sequence) : nullptr;
}

// Empty unless the bytes are a sequence of integers from 0 up, and no more.
std::vector<BigNum> read_integers(ByteView der) {
  const Sequence sequence = read_sequence(der);
  if (sequence == nullptr) return {};
  std::vector<BigNum> integers;
  for (int i = 0; i < sk_ASN1_TYPE_num(sequence.get()); ++i) {
    const ASN1_TYPE* item = sk_ASN1_TYPE_value(sequence.get(), i);
    if (ASN1_TYPE_get(item) != V_ASN1_INTEGER) return {};
    BigNum& integer = integers.emplace_back();
    require_libcrypto(ASN1_INTEGER_to_BN(item->value.integer, integer.get()), "read an integer");
    if (integer.is_negative()) return {};
  }
  return integers;
}

Bytes write_integers(std::initializer_list<BigNum> integers) {
  const Sequence sequence(sk_ASN1_TYPE_new_null());
  for (const BigNum& integer : integers) {
    ASN1_TYPE* item = ASN1_TYPE_new();
    ASN1_INTEGER* value = BN_to_ASN1_INTEGER(integer.get(), nullptr);
    require_libcrypto(item && value && sk_ASN1_TYPE_push(sequence.get(), item) > 0, "write DER");
    ASN1_TYPE_set(item, V_ASN1_INTEGER, value);
  }
  const int size = i2d_ASN1_SEQUENCE_ANY(sequence.get(), nullptr);
  require_libcrypto(size > 0, "write DER");
  Bytes der(size);
  std::uint8_t* end = der.data();
  i2d_ASN1_SEQUENCE_ANY(sequence.get(), &end);
  return der;
}

GroupSpec xtr_spec(const BigNum& p, const BigNum& q, const BigNum& g1, const BigNum& g2) {
  GroupSpec spec;
  spec.family = &trace::kFamily;
  spec.m = 1;
  spec.p = p;
  spec.q = q;
  spec.g = residue_bytes(g1, p);
  append(spec.g, residue_bytes(g2, p));
  return groups::identify(std::move(spec));
}

}  // namespace

bool is_sequence(ByteView der) { return read_sequence(der) != nullptr; }

Bytes residue_bytes(const BigNum& residue, const BigNum& p) {
  validate(!residue.is_negative() && residue < p, "a value is not reduced mod p");
  return residue.to_bytes(p.bytes());
}

GroupSpec modp_spec(const BigNum& p, const BigNum& q, const BigNum& g) {
  GroupSpec spec;
  spec.family = &modp::kFamily;
  spec.p = p;
  spec.q = q;
  spec.g = residue_bytes(g, p);
  return groups::identify(std::move(spec));
}

std::optional<GroupSpec> read_bare_parameters(ByteView der) {
  const std::vector<BigNum> n = read_integers(der);
  if (n.size() != 3 && n.size() != 4) return std::nullopt;
  const auto is_order = [&](const BigNum& q) { return q > 3 && n[0] % q == 1; };
  if (n.size() == 3 && is_order(n[1])) return modp_spec(n[0], n[1], n[2]);
  if (is_order(n[2]) && (n.size() == 3 || n[2] * n[3] + 1 == n[0])) {
    return modp_spec(n[0], n[2], n[1]);
  }
  if (n.size() == 4) return xtr_spec(n[0], n[1], n[2], n[3]);
  return std::nullopt;
}

Bytes write_xtr_parameters(const GroupSpec& spec) {
  const ByteView g = spec.g;
  return write_integers({spec.p, spec.q, BigNum::from_bytes(g.first(g.size() / 2)),
                         BigNum::from_bytes(g.last(g.size() / 2))});
}

}  // namespace xtr::format
