#include <fstream>
#include <sstream>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "xtr.hpp"

namespace xtr {
namespace {

template <class Action>
std::optional<Error::Kind> error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.kind();
  }
  return std::nullopt;
}

TEST_CASE("the library's keys are the program's") {
  const SecretKey alice = SecretKey::parse(test::known_key("xtr-672", "alice"));
  const SecretKey bob = SecretKey::parse(test::known_key("xtr-672", "bob"));
  CHECK(to_hex(as_bytes(agree(alice, bob.public_key()))) ==
        "f632fc27f9b37d2c13af034615fbf10dc70e59676e71f113ae7dabe9065cc35e");
  CHECK(PublicKey::parse(alice.public_key().to_json()).fingerprint() ==
        "3bcf6e80aeae86abe60fb766e124584d");
  CHECK(alice.public_key().group() == "xtr-672");
  CHECK(SecretKey::generate(alice.to_json()).public_key().group() == "xtr-672");

  const std::string locked = alice.to_json("passphrase");
  CHECK(SecretKey::parse(locked, "passphrase").to_json() == alice.to_json());
  CHECK(error_of([&] { SecretKey::parse(locked); }) == Error::Kind::usage);
  CHECK(error_of([] { SecretKey::generate("xtr-170"); }) == Error::Kind::usage);
  CHECK(error_of([] { SecretKey::generate("xtr-171"); }) == Error::Kind::usage);
  CHECK(error_of([] { PublicKey::parse("{}"); }) == Error::Kind::invalid);
  CHECK(SecretKey::generate("xtr-170", WeakGroups::allow).public_key().group() == "xtr-170");
}

TEST_CASE("the library encrypts streams") {
  const SecretKey key = SecretKey::generate();
  std::istringstream plaintext("a message");
  std::stringstream file;
  std::ostringstream opened;
  encrypt({key.public_key()}, plaintext, file, GENERATE(Armor::no, Armor::yes));
  decrypt(key, file, opened);
  CHECK(opened.str() == "a message");

  std::ifstream missing("");
  std::ofstream unwritable("");
  std::istringstream more("more");
  CHECK(error_of([&] { encrypt({key.public_key()}, missing, opened); }) == Error::Kind::io);
  CHECK(error_of([&] { encrypt({key.public_key()}, more, unwritable); }) == Error::Kind::io);
}

TEST_CASE("the library signs") {
  const SecretKey key = SecretKey::generate("sect283k1");
  std::istringstream stream("abc");
  const std::string signature = sign(key, "abc", Nonce::deterministic);
  CHECK(sign(key, stream, Nonce::deterministic) == signature);
  CHECK(verify(key.public_key(), signature, "abc"));
  CHECK_FALSE(verify(key.public_key(), signature, "abd"));
  CHECK_FALSE(verify(key.public_key(), "not a signature", "abc"));
  CHECK(recover(key.public_key(), sign_recoverable(key, "abc")) == "abc");
  CHECK(error_of([&] { recover(key.public_key(), signature); }) == Error::Kind::invalid);
}

TEST_CASE("the library's batches keep their order across threads") {
  const SecretKey key = SecretKey::generate("xtr-170", WeakGroups::allow);
  std::vector<std::string> messages(1100);
  for (std::size_t i = 0; i < messages.size(); ++i) messages[i] = std::to_string(i);
  std::vector<std::string> signatures = sign_batch(key, messages, Nonce::deterministic, 3);
  CHECK(signatures[1099] == sign(key, "1099", Nonce::deterministic));
  signatures[600] = signatures[601];
  std::vector<bool> expected(messages.size(), true);
  expected[600] = false;
  CHECK(verify_batch(key.public_key(), signatures, messages, 3) == expected);
  CHECK(error_of([&] { return verify_batch(key.public_key(), {}, messages); }) ==
        Error::Kind::usage);
}

TEST_CASE("the library counts seven multiplications a bit for a ladder") {
  const SecretKey key = SecretKey::generate();
  const Cost cost = count([&] { agree(key, key.public_key()); });
  CHECK(cost.exponentiate == Approx(7 * 256).epsilon(0.02));
  CHECK(cost.validate == 0);
  CHECK(error_of([] { count([] { count([] {}); }); }) == Error::Kind::usage);
}

}  // namespace
}  // namespace xtr
