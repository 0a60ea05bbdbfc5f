#include "core/parallel.hpp"
#include "facade/access.hpp"
#include "facade/streams.hpp"
#include "format/container.hpp"
#include "format/signature_file.hpp"
#include "scheme/dh.hpp"

namespace xtr {
namespace {

Digest digest_of(std::string_view message) { return sha256(as_bytes(message)); }

Digest digest_of(std::istream& message) {
  StreamSource source(message);
  return sha256(source);
}

scheme::Signer signer_for(const SecretKey& key, Nonce nonce, std::size_t count) {
  return scheme::Signer(Access::unwrap(key), {nonce == Nonce::deterministic, {.count = count}});
}

scheme::Verifier verifier_for(const PublicKey& key, std::size_t count) {
  const scheme::PublicKey trusted = Access::unwrap(key);
  return scheme::Verifier({&trusted, 1}, {.count = count});
}

std::string text_of(const scheme::Signature& signature) {
  Bytes text;
  format::append_signature(text, signature);
  return std::string(as_text(text));
}

std::string sign_one(const SecretKey& key, const scheme::Message& message, Nonce nonce,
                     std::string_view context) {
  return text_of(Access::signer_for_one(key, nonce)->sign(message, scheme::Purpose(context)));
}

scheme::Signature read_signature(std::string_view text) { return format::parse_signature(text); }

// A signature that cannot be read becomes one with no `s`, which no key accepts.
scheme::Claim claim_of(std::string_view signature, const Digest& digest) {
  try {
    return {read_signature(signature), digest};
  } catch (const Failure&) {
    return {{}, digest};
  }
}

bool verify_one(const PublicKey& key, std::string_view signature, const Digest& digest,
                std::string_view context) {
  const scheme::Claim claim = claim_of(signature, digest);
  return !Access::verifier_for_one(key)
              ->verify_var({&claim, 1}, scheme::Purpose(context))
              .front()
              .failure;
}

}  // namespace

std::string agree(const SecretKey& key, const PublicKey& peer, std::string_view info,
                  std::size_t length) {
  return translated([&] {
    return std::string(
        as_text(scheme::agree(Access::unwrap(key), Access::unwrap(peer), as_bytes(info), length)));
  });
}

void encrypt(const std::vector<PublicKey>& recipients, std::istream& in, std::ostream& out,
             Armor armor) {
  translated([&] {
    std::vector<scheme::PublicKey> keys;
    keys.reserve(recipients.size());
    for (const PublicKey& recipient : recipients) keys.push_back(Access::unwrap(recipient));
    StreamSource source(in);
    Reader reader(source);
    StreamSink sink(out);
    format::encrypt(keys, reader, sink,
                    armor == Armor::yes ? format::Encoding::armored : format::Encoding::binary);
  });
}

void decrypt(const SecretKey& key, std::istream& in, std::ostream& out) {
  translated([&] {
    StreamSource source(in);
    Reader reader(source);
    StreamSink sink(out);
    format::EncryptedFile(reader).decrypt(Access::unwrap(key), sink);
  });
}

SigningContext::SigningContext(std::string_view text) {
  translated([&] {
    const scheme::Purpose within_limit(text);
    text_ = text;
  });
}

std::string SigningContext::sign(const SecretKey& key, std::string_view message,
                                 Nonce nonce) const {
  return translated(
      [&] { return sign_one(key, scheme::Message::detached(digest_of(message)), nonce, text_); });
}

std::string SigningContext::sign(const SecretKey& key, std::istream& message, Nonce nonce) const {
  return translated(
      [&] { return sign_one(key, scheme::Message::detached(digest_of(message)), nonce, text_); });
}

bool SigningContext::verify(const PublicKey& key, std::string_view signature,
                            std::string_view message) const {
  return translated([&] { return verify_one(key, signature, digest_of(message), text_); });
}

bool SigningContext::verify(const PublicKey& key, std::string_view signature,
                            std::istream& message) const {
  return translated([&] { return verify_one(key, signature, digest_of(message), text_); });
}

std::string SigningContext::sign_recoverable(const SecretKey& key, std::string_view message,
                                             Nonce nonce) const {
  return translated(
      [&] { return sign_one(key, scheme::Message::recoverable(as_bytes(message)), nonce, text_); });
}

std::string SigningContext::recover(const PublicKey& key, std::string_view signature) const {
  return translated([&] {
    return std::string(as_text(Access::verifier_for_one(key)->verify_var(
        {read_signature(signature), std::nullopt}, scheme::Purpose(text_))));
  });
}

std::vector<std::string> SigningContext::sign_batch(const SecretKey& key,
                                                    const std::vector<std::string>& messages,
                                                    Nonce nonce, std::size_t threads) const {
  return translated([&] {
    const scheme::Signer signer = signer_for(key, nonce, messages.size());
    std::vector<std::string> texts;
    run_blocks_in_order(threads, messages.size(), [&](std::size_t first, std::size_t size) {
      std::vector<scheme::Message> block;
      for (std::size_t i = first; i < first + size; ++i) {
        block.push_back(scheme::Message::detached(digest_of(messages[i])));
      }
      return [&, signatures = signer.sign(block, scheme::Purpose(text_))] {
        for (const scheme::Signature& signature : signatures) texts.push_back(text_of(signature));
      };
    });
    return texts;
  });
}

std::vector<bool> SigningContext::verify_batch(const PublicKey& key,
                                               const std::vector<std::string>& signatures,
                                               const std::vector<std::string>& messages,
                                               std::size_t threads) const {
  return translated([&] {
    if (signatures.size() != messages.size()) {
      throw Failure(Status::usage, "there is not one signature for each message");
    }
    const scheme::Verifier verifier = verifier_for(key, messages.size());
    std::vector<bool> answers;
    run_blocks_in_order(threads, messages.size(), [&](std::size_t first, std::size_t size) {
      std::vector<scheme::Claim> block;
      for (std::size_t i = first; i < first + size; ++i) {
        block.push_back(claim_of(signatures[i], digest_of(messages[i])));
      }
      return [&, verdicts = verifier.verify_var(block, scheme::Purpose(text_))] {
        for (const scheme::Verdict& verdict : verdicts) answers.push_back(!verdict.failure);
      };
    });
    return answers;
  });
}

std::string version() { return XTR_VERSION; }

}  // namespace xtr
