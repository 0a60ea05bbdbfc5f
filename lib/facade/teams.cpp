// Key lines and comments, many peers, and encryption under a passphrase.
#include "core/parallel.hpp"
#include "facade/access.hpp"
#include "facade/streams.hpp"
#include "format/container.hpp"
#include "format/key_line.hpp"
#include "scheme/dh.hpp"

namespace xtr {

std::string PublicKey::to_line() const {
  return translated([&] { return format::write_key_line(Access::unwrap(*this)); });
}

std::string PublicKey::comment() const {
  return translated([&] { return Access::held(*this).comment(); });
}

SecretKey SecretKey::with_comment(std::string_view comment) const {
  return translated([&] {
    return Access::wrap(Access::held(*this).with_comment(format::checked_comment(comment)));
  });
}

std::vector<std::string> agree_batch(const SecretKey& key, const std::vector<PublicKey>& peers,
                                     std::string_view info, std::size_t length,
                                     std::size_t threads) {
  return translated([&] {
    scheme::check_shared_key_size(length);
    const scheme::SecretKey own = Access::unwrap(key);
    std::vector<const scheme::PublicKey*> held;
    held.reserve(peers.size());
    for (const PublicKey& peer : peers) held.push_back(&Access::held(peer));
    std::vector<std::string> keys;
    keys.reserve(peers.size());  // Growing would leave copies of short keys behind.
    run_blocks_in_order(threads, peers.size(), [&](std::size_t first, std::size_t size) {
      return [&, block = scheme::agree_each(own, std::span(held).subspan(first, size),
                                            as_bytes(info), length)] {
        for (const Bytes& shared : block) keys.emplace_back(as_text(shared));
      };
    });
    return keys;
  });
}

void encrypt_with_passphrase(std::string_view passphrase, std::istream& in, std::ostream& out,
                             Armor armor) {
  translated([&] {
    StreamSource source(in);
    Reader reader(source);
    StreamSink sink(out);
    format::encrypt_with_passphrase(
        as_bytes(passphrase), reader, sink,
        armor == Armor::yes ? format::Encoding::armored : format::Encoding::binary);
  });
}

void decrypt_with_passphrase(std::string_view passphrase, std::istream& in, std::ostream& out) {
  translated([&] {
    StreamSource source(in);
    Reader reader(source);
    StreamSink sink(out);
    format::EncryptedFile file(reader);
    file.decrypt(file.unlock(as_bytes(passphrase)), sink);
  });
}

}  // namespace xtr
