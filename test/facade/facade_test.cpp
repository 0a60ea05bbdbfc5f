#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

#include "facade/access.hpp"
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

TEST_CASE("a key that stays in use signs the same for less, on any number of threads") {
  for (const char* group : {"xtr-170", "sect283k1", "modp-1024"}) {
    const SecretKey key = SecretKey::generate(group, WeakGroups::allow);
    const PublicKey sent = key.public_key();
    const std::string first = sign(key, "text", Nonce::deterministic);
    const auto cost = [&] {
      return count([&] { CHECK(verify(sent, sign(key, "text"), "text")); });
    };
    const Cost cold = cost();
    std::atomic<int> wrong = 0;
    const auto use = [&] {
      for (std::size_t i = 0; i < kCallsToEarn * 2 / 3; ++i) {
        wrong += sign(key, "text", Nonce::deterministic) != first ||
                 !verify(sent, sign(key, "text"), "text") || verify(sent, first, "other");
      }
    };
    std::thread other(use);
    use();
    other.join();
    CHECK(wrong == 0);
    CHECK(cost().precompute > cold.total());
    CHECK(cost().total() < cold.total() * 0.6);
  }
}

TEST_CASE("keys do without tables once those have taken all their room") {
  const SecretKey key = SecretKey::generate("xtr-170", WeakGroups::allow);
  const auto cost = [&] { return count([&] { sign(key, "text"); }).total(); };
  const double cold = cost();
  std::optional<Allowance> all(std::in_place, kMaxWarmBytes / kMaxKeptTableBytes);
  REQUIRE(all->is_granted());
  for (std::size_t i = 0; i < kCallsToEarn; ++i) sign(key, "text");
  CHECK(cost() == cold);
  all.reset();
  cost();
  CHECK(cost() < cold / 2);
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

TEST_CASE("the library's signatures serve their context alone") {
  const SecretKey key = SecretKey::generate();
  const PublicKey pub = key.public_key();
  const SigningContext login("login");
  const std::string signature = login.sign(key, "abc", Nonce::deterministic);
  std::istringstream to_sign("abc");
  std::istringstream to_verify("abc");
  CHECK(login.sign(key, to_sign, Nonce::deterministic) == signature);
  CHECK(login.sign_batch(key, {"abc"}, Nonce::deterministic) == std::vector{signature});
  CHECK(login.verify(pub, signature, "abc"));
  CHECK(login.verify(pub, signature, to_verify));
  CHECK_FALSE(verify(pub, signature, "abc"));
  CHECK_FALSE(SigningContext("logout").verify(pub, signature, "abc"));
  CHECK(login.verify_batch(pub, {signature, sign(key, "abc")}, {"abc", "abc"}) ==
        std::vector{true, false});

  const std::string whole = login.sign_recoverable(key, "abc");
  CHECK(login.recover(pub, whole) == "abc");
  const auto not_overloaded = &recover;
  CHECK(error_of([&] { not_overloaded(pub, whole); }) == Error::Kind::refused);
  CHECK(error_of([] { return SigningContext(std::string(65537, 'x')); }) == Error::Kind::usage);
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

TEST_CASE("a read error on std::cin is not its end") {
  const SecretKey key = SecretKey::generate();
  std::array<int, 2> ends{};
  REQUIRE(pipe2(ends.data(), O_NONBLOCK) == 0);
  REQUIRE(write(ends[1], "part", 4) == 4);  // After this, a read fails with EAGAIN.
  const int saved = dup(STDIN_FILENO);
  dup2(ends[0], STDIN_FILENO);
  const auto reset = [] {
    std::clearerr(stdin);
    std::cin.clear();
  };
  std::ostringstream out;
  CHECK(error_of([&] { encrypt({key.public_key()}, std::cin, out); }) == Error::Kind::io);
  reset();
  CHECK(error_of([&] { sign(key, std::cin); }) == Error::Kind::io);
  reset();
  close(ends[1]);
  CHECK(verify(key.public_key(), sign(key, std::cin), ""));
  reset();
  dup2(saved, STDIN_FILENO);
  close(saved);
  close(ends[0]);
}

TEST_CASE("a stream's exception mask changes nothing, and is kept") {
  constexpr std::ios::iostate kAll = std::ios::failbit | std::ios::badbit | std::ios::eofbit;
  struct Throwing : std::streambuf {
    int_type underflow() override { throw 1; }
    int_type overflow(int_type /*character*/) override { throw 1; }
  } throwing;
  const SecretKey key = SecretKey::generate();
  std::stringstream plaintext("a message");
  std::stringstream file;
  std::stringstream opened;
  std::istream unreadable(&throwing);
  std::ofstream full("/dev/full");
  full << std::unitbuf;
  std::ostream unwritable(&throwing);
  const std::array<std::ios*, 6> streams = {&plaintext,  &file, &opened,
                                            &unreadable, &full, &unwritable};
  for (std::ios* stream : streams) stream->exceptions(kAll);

  encrypt({key.public_key()}, plaintext, file);
  decrypt(key, file, opened);
  CHECK(opened.str() == "a message");
  CHECK(error_of([&] { sign(key, unreadable); }) == Error::Kind::io);
  for (std::ostream* out : {&unwritable, static_cast<std::ostream*>(&full)}) {
    std::istringstream more("more");
    CHECK(error_of([&] { encrypt({key.public_key()}, more, *out); }) == Error::Kind::io);
  }
  for (const std::ios* stream : streams) CHECK(stream->exceptions() == kAll);
}

TEST_CASE("whatever goes wrong inside the library comes out as an Error") {
  CHECK(error_of([] { translated([] { throw std::bad_alloc(); }); }) == Error::Kind::io);
  CHECK(error_of([] { translated([] { throw std::length_error(""); }); }) == Error::Kind::io);
  CHECK(error_of([] { translated([] { throw 1; }); }) == Error::Kind::io);
  CHECK(error_of([] { count({}); }) == Error::Kind::usage);
  CHECK_THROWS_AS(count([] { throw std::length_error(""); }), std::length_error);

  std::vector<SecretKey> keys = {SecretKey::generate()};
  std::vector<PublicKey> peers = {keys[0].public_key()};
  CHECK(error_of([&] { sign_recoverable(keys[0], std::string((1 << 20) + 1, 'x')); }) ==
        Error::Kind::invalid);
  const std::pair taken(std::move(keys[0]), std::move(peers[0]));
  const SecretKey& key = keys[0];
  const PublicKey& peer = peers[0];
  std::stringstream stream;
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] { peer.to_json(); }, [&] { peer.fingerprint(); }, [&] { peer.group(); },
           [&] { key.to_json(); }, [&] { key.to_json("a"); }, [&] { key.public_key(); },
           [&] { agree(key, peer); }, [&] { encrypt({peer}, stream, stream); },
           [&] { sign(key, ""); }, [&] { return verify(peer, "", ""); },
           [&] { sign_recoverable(key, ""); }, [&] { recover(peer, ""); },
           [&] { sign_batch(key, {}); }, [&] { return verify_batch(peer, {}, {}); }}) {
    CHECK(error_of(call) == Error::Kind::usage);
  }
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
