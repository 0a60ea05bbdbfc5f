// Build it with the CMakeLists.txt beside it, or with
//   c++ -std=c++17 example.cpp $(pkg-config --cflags --libs xtr)
#include <iostream>
#include <sstream>
#include <xtr.hpp>

int main() try {
  const xtr::SecretKey alice = xtr::SecretKey::generate();
  const xtr::SecretKey bob = xtr::SecretKey::generate();
  const xtr::PublicKey alice_public = xtr::PublicKey::parse(alice.public_key().to_json());

  if (xtr::agree(alice, bob.public_key()) != xtr::agree(bob, alice_public)) return 1;

  std::istringstream note("Meet me at noon.\n");
  std::stringstream encrypted;
  xtr::encrypt({bob.public_key()}, note, encrypted);
  xtr::decrypt(bob, encrypted, std::cout);

  std::vector<std::string> signatures;
  const xtr::Cost cost = xtr::count([&] { signatures = xtr::sign_batch(alice, {"one", "two"}); });
  if (!xtr::verify(alice_public, signatures[1], "two")) return 1;
  std::cout << "Two signatures took " << cost.total() << " multiplications.\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
