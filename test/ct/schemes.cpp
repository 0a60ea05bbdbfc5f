// Random bytes, and the digits of a key file's secret, are marked by the library itself.
#include "core/hex.hpp"
#include "ct/checker.hpp"
#include "scheme/dh.hpp"
#include "support/files.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

void use_a_key(const KeyGroupPtr& group) {
  Bytes file = format::write_secret_key(scheme::SecretKey::generate(group));
  declassify(file);  // As after a trip to the disk. The reader must mark the secret again.
  const scheme::SecretKey key = read_secret_key(as_text(file));
  const scheme::PublicKey& public_key = key.public_key();

  Bytes shared;
  append_hex(shared, scheme::agree(key, public_key));
  const Bytes message = pattern(100);
  classify(message);
  decrypted(key, encrypted({&public_key, 1}, message));
  for (const bool deterministic : {false, true}) {
    scheme::Signer(key, {deterministic}).sign(scheme::Message::detached({}));
  }
}

const Case kSchemes("keygen, key files, dh, encrypt, decrypt and sign", [] {
  for (const char* name : {"xtr-672", "oef36-30", "sect283k1", "modp-1024"}) {
    use_a_key(key_group(named(name)));
  }
});

const Case kBatches("batches of keys and of signatures", [] {
  const KeyGroupPtr group = key_group(named("xtr-170"));
  const Request request = {.count = kManyItems};
  const auto generator = group->prepare(group->generator(), request);
  const scheme::Signer signer(scheme::SecretKey::generate(group, generator, 9).back(),
                              {false, request});
  signer.sign(std::vector(9, scheme::Message::detached({})));
  scheme::Signer(scheme::SecretKey::generate(group), {false, {.count = 200, .one_at_a_time = true}})
      .sign(scheme::Message::detached({}));
});

const Case kMany("dh with many peers, and encryption to many", [] {
  for (const char* name : {"xtr-170", "sect283k1", "modp-1024"}) {
    const KeyGroupPtr group = key_group(named(name));
    const auto keys = scheme::SecretKey::generate(group, group->prepare(group->generator()), 3);
    const std::vector halves = {keys[0].public_key(), keys[1].public_key(), keys[2].public_key()};
    scheme::agree_each(keys[0], std::array{halves.data(), &halves[1], &halves[2]});
    encrypted(halves, {});
  }
});

const Case kEscapedName("a secret under an escaped name", [] {
  const std::string text = R"({"\u0073ecret": "173950869dcd0c967b8b7da0fb24efdb4c716f59"})";
  classify(as_bytes(text).subspan(17, 40));
  format::Json(as_bytes(text)).root()["secret"].hex();
});

const Case kRawSecret("a secret in raw hex", [] {
  const std::string text = " 0x173950869dcd0c967b8b7da0fb24efdb4c716f59\n";
  classify(as_bytes(text).subspan(3, 40));
  scheme::SecretKey::from_bytes(key_group(named("xtr-170")), format::parse_hex(text));
});

// scrypt's addresses depend on the passphrase by design, so that is not marked.
const Case kSealing("sealing and opening a key", [] {
  const scheme::SecretKey key = scheme::SecretKey::generate(key_group(named("xtr-170")));
  const ByteView passphrase = as_bytes("passphrase");
  open_secret(key.public_key(), seal_secret(key, passphrase, scheme::kMinLogN), passphrase);
});

const Case kFileKey("sealing and opening the key of a file", [] {
  const ByteView passphrase = as_bytes("passphrase");
  const Bytes key = pattern(scheme::kFileKeySize);
  classify(key);
  scheme::open_file_key(scheme::seal_file_key(key, passphrase, scheme::kMinLogN), passphrase);
});

}  // namespace
}  // namespace xtr::test
