// The bare operations of the peers, with their keys and contexts made beforehand.
#pragma once

#include "core/group_spec.hpp"
#include "peers/race.hpp"

namespace xtr::test {

// Each is named as OpenSSL names it, such as "P-256" or "sect283k1". They work on a digest.
Contender ecdsa_signing(const std::string& curve);
Contender ecdsa_verifying(const std::string& curve);
Contender rsa_signing(std::size_t bits);
// One multiplication of a fresh point.
Contender openssl_agreement(const std::string& curve);

// For a modp group: g to the power k.
Contender openssl_power(const GroupSpec& spec, const BigNum& k);

// For an XTR group: base^k, after Crypto++'s own check of the base if that is asked for.
Contender cryptopp_power(const GroupSpec& spec, ByteView base, const BigNum& k,
                         bool validated = false);
// What that computes.
Bytes cryptopp_result(const GroupSpec& spec, ByteView base, const BigNum& k);

}  // namespace xtr::test
