#include <set>

#include "groups/generate.hpp"
#include "groups/named.hpp"
#include "scheme/dh.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"

namespace xtr::test {
namespace {

using scheme::SecretKey;

std::vector<scheme::Message> numbered_messages(std::size_t count) {
  std::vector<scheme::Message> messages(count);
  for (std::size_t i = 0; i < count; ++i) messages[i].digest = sha256(four_bytes(i));
  return messages;
}

std::vector<std::string> methods_of(const KeyGroup& group, MethodKind kind) {
  std::vector<std::string> names = {""};
  for (const Method* method : group.methods()) {
    if (method->kind == kind) names.emplace_back(method->name);
  }
  return names;
}

TEST_CASE("every scheme works in every named group that has keys") {
  for (const std::string_view name : groups::names()) {
    if (name == "luc-512" || name == "curve25519") continue;
    INFO(name);
    const KeyGroupPtr group = key_group(named(name));
    const SecretKey alice = SecretKey::generate(group);
    const SecretKey bob = SecretKey::generate(group);
    const scheme::PublicKey sent =
        read_key(format::write_public_key(alice.public_key())).public_key();
    const Bytes message = pattern(100);
    CHECK(scheme::agree(alice, bob.public_key()) == scheme::agree(bob, sent));
    CHECK(decrypted(alice, encrypted({&sent, 1}, message)) == message);
    const scheme::Signature signature =
        scheme::Signer(alice).sign(scheme::Message::recoverable(message));
    CHECK(scheme::Verifier({&sent, 1}).verify_var({signature, std::nullopt}) == message);
  }
}

// Here nonces, challenges and s are often 0 or otherwise special.
TEST_CASE("every key of a tiny group signs, or is one of the three that are excluded") {
  const KeyGroupPtr group = key_group(groups::with_generator_var(
      groups::find_primes_var({&trace::kFamily, 10, 5}, {"tiny"}), "tiny", {}));
  const Word q = group->spec().q.low_word();
  const std::vector<scheme::Message> messages = numbered_messages(3 * q);
  std::size_t excluded = 0;
  for (std::uint8_t k = 1; k < q; ++k) {
    try {
      const SecretKey key = SecretKey::from_bytes(group, Bytes(1, k));
      CHECK_NOTHROW(group->check_public(key.public_key().value()));
      CHECK_NOTHROW(scheme::Signer(key, {.deterministic = true}).sign(messages));
    } catch (const Failure&) {
      ++excluded;
    }
  }
  CHECK(excluded == 3);
  const auto generator = group->prepare(group->generator());
  for (const SecretKey& key : SecretKey::generate(group, generator, 10 * q)) {
    CHECK_NOTHROW(SecretKey::from_bytes(group, key.to_bytes()));
  }
}

TEST_CASE("a deterministic batch equals single signatures, by any method and on any path") {
  const std::string group = GENERATE("xtr-170", "oef36-30", "oakley-3", "modp-2048");
  const std::vector<scheme::Message> messages = numbered_messages(11);
  const scheme::Signer single(read_secret_key(known_key(group, "alice")), {.deterministic = true});
  for (const CpuPaths paths : paths_for(group)) {
    const SecretKey key = read_secret_key(known_key(group, "alice"), paths);
    for (const std::string& method : methods_of(key.group(), MethodKind::constant_time)) {
      INFO(group << ' ' << method << ' ' << describe(paths));
      const auto batch = scheme::Signer(key, {true, {method, messages.size()}}).sign(messages);
      for (std::size_t i = 0; i < messages.size(); ++i) {
        CHECK(text_of(batch[i]) == text_of(single.sign(messages[i])));
      }
    }
  }
}

TEST_CASE("every double method finds the one bad signature of a batch") {
  const std::string group = GENERATE("xtr-170", "oef36-30b", "sect283k1", "modp-2048");
  const SecretKey key = read_secret_key(known_key(group, "alice"));
  const std::vector<scheme::Message> messages = numbered_messages(10);
  std::vector<scheme::Claim> claims;
  for (const scheme::Signature& signature : scheme::Signer(key).sign(messages)) {
    claims.push_back({signature, messages[claims.size()].digest});
  }
  claims[4].digest = messages[5].digest;
  for (const std::string& method : methods_of(key.group(), MethodKind::double_power)) {
    INFO(group << ' ' << method);
    const auto verdicts = scheme::Verifier({&key.public_key(), 1}, {method, 10}).verify_var(claims);
    for (std::size_t i = 0; i < claims.size(); ++i)
      CHECK(verdicts[i].failure.has_value() == (i == 4));
  }
}

TEST_CASE("a repeated message gets a new nonce each time") {
  const scheme::Signer signer(read_secret_key(known_key("xtr-170", "alice")));
  const std::vector<scheme::Message> messages(100, numbered_messages(1).front());
  std::set<Bytes> masks;
  for (int call = 0; call < 2; ++call) {
    for (const scheme::Signature& signature : signer.sign(messages)) masks.insert(signature.e);
  }
  CHECK(masks.size() == 200);
}

TEST_CASE("a deterministic signature with a faulty power is not released") {
  const SecretKey key = read_secret_key(known_key("xtr-170", "alice"));
  trace::Backend faulty = trace::quadratic_backend(key.group().spec());
  faulty.climb = [](auto&&...) {};  // The ladder takes no step.
  const scheme::Signer signer(key.on(group_on(key.group().spec(), faulty)),
                              {.deterministic = true});
  CHECK_THROWS_AS(signer.sign(numbered_messages(1)), std::runtime_error);
}

TEST_CASE("flipping any bit of a signature's values is refused") {
  const std::string group = GENERATE("xtr-170", "oakley-3");
  const bool recoverable = GENERATE(false, true);
  const SecretKey key = read_secret_key(known_key(group, "alice"));
  const ByteView message = as_bytes("abc");
  scheme::Signature signature =
      scheme::Signer(key).sign(recoverable ? scheme::Message::recoverable(message)
                                           : scheme::Message::detached(sha256(message)));
  const scheme::Verifier verifier({&key.public_key(), 1});
  const auto status = [&] {
    return status_of([&] { verifier.verify_var(claim_of(signature, message)); });
  };
  for (const ByteSpan value :
       {ByteSpan(signature.key), ByteSpan(signature.e), ByteSpan(signature.s)}) {
    for (std::size_t bit = 0; bit < 8 * value.size(); ++bit) {
      value[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
      CHECK(status() == 1);
      value[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
    }
  }
  CHECK(status() == 0);
}

// Only a key's owner can make it, but Z of the identity is not defined in every family.
TEST_CASE("a signature with the nonce 0 is refused") {
  const SecretKey key = read_secret_key(known_key("xtr-170", "alice"));
  const ScalarField& field = *key.group().scalars();
  const scheme::PublicKey& trusted = key.public_key();
  const Bytes signer = hash("signer", 32, {trusted.id(), trusted.value().next});
  const Bytes identity = scheme::raise_to_secret(key.group(), key.group().generator(), Scalar());
  const Bytes e = hash("mask", 32, {signer, identity});
  const Scalar h = field.reduce(hash("challenge", field.bytes() + 16, {signer, {}, e}));
  const scheme::Signature signature = {trusted.fingerprint(), true, e,
                                       field.to_bytes(field.multiply(key.scalar(), h))};
  CHECK(fails(Status::refused, "bad signature", [&] {
    scheme::Verifier({&trusted, 1}).verify_var({signature, std::nullopt});
  }));
}

TEST_CASE("conjugate keys share a fingerprint, and not their signatures") {
  const SecretKey key = read_secret_key(known_key("xtr-170", "alice"));
  const GroupSpec& spec = key.group().spec();
  const BigNum k = BigNum::from_bytes(key.to_bytes()) * spec.p * spec.p % spec.q;
  const std::vector<scheme::PublicKey> keys = {
      SecretKey::from_bytes(key.public_key().group(), k.to_bytes(spec.q.bytes())).public_key(),
      key.public_key()};
  REQUIRE(keys[0].fingerprint() == keys[1].fingerprint());
  const scheme::Claim claim = {scheme::Signer(key).sign(scheme::Message::recoverable({})), {}};
  CHECK(fails(Status::refused, "bad", [&] { scheme::Verifier({&keys[0], 1}).verify_var(claim); }));
  CHECK_NOTHROW(scheme::Verifier(keys).verify_var(claim));
  CHECK_NOTHROW(scheme::Verifier(std::vector(keys.rbegin(), keys.rend())).verify_var(claim));
}

TEST_CASE("the schemes refuse what they cannot do") {
  const SecretKey key = read_secret_key(known_key("xtr-170", "alice"));
  const SecretKey other = read_secret_key(known_key("oakley-3", "alice"));
  const scheme::PublicKey partial =
      scheme::PublicKey::checked(key.public_key().group(), {key.public_key().value().element});
  const Bytes large(scheme::kMaxRecoverableSize + 1);
  CHECK(
      fails(Status::invalid, "different groups", [&] { scheme::agree(key, other.public_key()); }));
  CHECK(fails(Status::usage, "16 to 1024", [&] { scheme::agree(key, partial, {}, 15); }));
  CHECK(fails(Status::invalid, "public_next", [&] { scheme::Verifier({&partial, 1}); }));
  CHECK(fails(Status::usage, "variable time", [&] { scheme::Signer(key, {false, {"split"}}); }));
  CHECK(fails(Status::invalid, "1 MiB",
              [&] { scheme::Signer(key).sign(scheme::Message::recoverable(large)); }));
  CHECK(fails(Status::invalid, "not detached", [&] {
    scheme::Verifier({&key.public_key(), 1})
        .verify_var({scheme::Signer(key).sign(scheme::Message::recoverable({})), Digest{}});
  }));
}

}  // namespace
}  // namespace xtr::test
