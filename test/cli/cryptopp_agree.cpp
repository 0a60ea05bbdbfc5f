// cryptopp_agree GROUP.der PEER: makes a key with Crypto++, and prints its public value and the
// value that it agrees with the peer's, all in hex.
#include <cryptopp/files.h>
#include <cryptopp/osrng.h>
#include <cryptopp/xtrcrypt.h>

#include <iostream>

#include "core/hex.hpp"

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  CryptoPP::FileSource file(argv[1], true);
  const CryptoPP::XTR_DH group(file);
  CryptoPP::AutoSeededRandomPool random;
  const xtr::Bytes peer = xtr::from_hex(argv[2]).value();
  xtr::Bytes secret(group.PrivateKeyLength());
  xtr::Bytes element(group.PublicKeyLength());
  xtr::Bytes agreed(group.AgreedValueLength());
  group.GenerateKeyPair(random, secret.data(), element.data());
  if (peer.size() != element.size() || !group.Agree(agreed.data(), secret.data(), peer.data())) {
    return 1;
  }
  std::cout << xtr::to_hex(element) << ' ' << xtr::to_hex(agreed) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
