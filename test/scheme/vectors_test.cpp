#include "support/vectors.hpp"

#include <nlohmann/json.hpp>

#include "scheme/dh.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace xtr::test {
namespace {

using Json = nlohmann::json;

Bytes bytes_of(const Json& hex) { return from_hex(hex.get<std::string>()).value(); }

void check_keys(const Json& known, const scheme::SecretKey& alice, CpuPaths paths) {
  CHECK(group_id(alice.group().spec()) == bytes_of(known["group_id"]));
  CHECK(copy_of(alice.public_key().fingerprint()) == bytes_of(known["alice_fingerprint"]));
  Json written = Json::parse(as_text(format::write_secret_key(alice)));
  written.erase("fingerprint");
  CHECK(written == known["alice"]);
  for (const Json& invalid : known["invalid_public_keys"]) {
    INFO(invalid["why"]);
    CHECK(fails(Status::invalid, "public", [&] { read_key(invalid["file"].dump(), paths); }));
  }
}

void check_agreement(const Json& known, const scheme::SecretKey& key,
                     const scheme::PublicKey& peer) {
  CHECK(scheme::agree_raw(key, peer) == bytes_of(known["raw"]));
  CHECK(scheme::agree(key, peer) == bytes_of(known["default"]));
  CHECK(scheme::agree(key, peer, as_bytes("backup"), 48) ==
        bytes_of(known["info_backup_length_48"]));
}

void check_signatures(const Json& known, const scheme::SecretKey& alice) {
  const scheme::Signer signer(alice, {.deterministic = true});
  const scheme::Verifier verifier({&alice.public_key(), 1});
  for (const Json& entry : known["signed_by_alice"]) {
    const Bytes message = bytes_of(entry["message"]);
    const scheme::Signature signature = read_signature(entry["signature"].dump());
    CHECK(verifier.verify_var(claim_of(signature, message)) ==
          (signature.recoverable ? message : Bytes()));
    CHECK(Json::parse(text_of(signer.sign(signature.recoverable
                                              ? scheme::Message::recoverable(message)
                                              : scheme::Message::detached(sha256(message))))) ==
          entry["signature"]);
  }
  for (const Json& invalid : known["invalid_signatures_by_alice_of_abc"]) {
    INFO(invalid["why"]);
    CHECK(status_of([&] {
            verifier.verify_var(
                claim_of(read_signature(invalid["signature"].dump()), as_bytes("abc")));
          }) == invalid["exit"].get<int>());
  }
}

void check_files(const Json& known, const scheme::SecretKey& bob) {
  for (const Json& entry : known["encrypted_to_bob"]) {
    CHECK(decrypted(bob, bytes_of(entry["file"])) == bytes_of(entry["message"]));
  }
  for (const Json& invalid : known["invalid_files_for_bob"]) {
    INFO(invalid["why"]);
    CHECK(status_of([&] { decrypted(bob, bytes_of(invalid["file"])); }) ==
          invalid["exit"].get<int>());
  }
}

TEST_CASE("the schemes give the known answers on every CPU path") {
  for (const auto& [group, known] : vectors("schemes.json").items()) {
    for (const CpuPaths paths : paths_for(group)) {
      INFO(group << " on " << describe(paths));
      const scheme::SecretKey alice = read_secret_key(known["alice"].dump(), paths);
      const scheme::SecretKey bob = read_secret_key(known["bob"].dump(), paths);
      check_keys(known, alice, paths);
      check_agreement(known["dh"], alice, bob.public_key());
      check_agreement(known["dh"], bob, alice.public_key());
      check_signatures(known, alice);
      check_files(known, bob);
    }
  }
}

TEST_CASE("the protected key opens the file of three chunks") {
  const scheme::SecretKey bob = read_secret_key(as_text(read_file("vectors/protected-key.json")));
  CHECK(decrypted(bob, read_file("vectors/three-chunks.xtr")) == pattern(131073));
}

}  // namespace
}  // namespace xtr::test
