#include "scheme/payload.hpp"

#include "arith/mask.hpp"
#include "core/advice.hpp"
#include "core/aead.hpp"
#include "core/failure.hpp"
#include "core/hash.hpp"

namespace xtr::scheme {
namespace {

constexpr std::size_t kHeaderTagSize = 32;
constexpr std::size_t kChunkSize = 65536;
constexpr std::size_t kSealedChunkSize = kChunkSize + Aead::kTagSize;

struct PayloadKeys {
  PayloadKeys(ByteView file_key, ByteView header)
      : both(hash("payload", kHeaderTagSize + Aead::kKeySize, {file_key, header})) {}
  ByteView tag() const { return ByteView(both).first(kHeaderTagSize); }
  ByteView key() const { return ByteView(both).last(Aead::kKeySize); }
  Bytes both;
};

// The index, then a flag for the last chunk, so that none can be moved, dropped or added.
Aead::Nonce nonce_for(Word index, bool last) {
  Aead::Nonce nonce{};
  limbs_to_bytes(ByteSpan(nonce).first(nonce.size() - 1), {&index, 1});
  nonce.back() = last ? 1 : 0;
  return nonce;
}

// Calls visit(chunk, nonce) for each piece of `size` bytes. The last may be short or empty.
template <class Visit>
void for_each_chunk(Reader& reader, std::size_t size, Visit visit) {
  bool last = false;
  for (Word index = 0; !last; ++index) {
    last = reader.peek(size + 1).size() <= size;
    visit(reader.take(size), nonce_for(index, last));
  }
}

Failure damaged() { return {Status::refused, "the file is damaged or cut short"}; }

// Only an empty message has an empty chunk.
std::size_t plaintext_size(ByteView sealed, const Aead::Nonce& nonce) {
  if (sealed.size() < Aead::kTagSize + (nonce == nonce_for(0, true) ? 0 : 1)) throw damaged();
  return sealed.size() - Aead::kTagSize;
}

}  // namespace

void seal_payload(ByteView file_key, ByteView header, Reader& plaintext, Sink& sink) {
  const PayloadKeys keys(file_key, header);
  declassify(keys.tag());  // It is written to the file.
  sink.write(keys.tag());
  Aead cipher(keys.key());
  for_each_chunk(plaintext, kChunkSize, [&](ByteView chunk, const Aead::Nonce& nonce) {
    sink.write(cipher.seal(chunk, nonce));
  });
}

void open_payload(ByteView file_key, ByteView header, Reader& payload, Sink& sink) {
  const PayloadKeys keys(file_key, header);
  // Whoever sent the file learns whether it opened.
  if (!Mask::equal(keys.tag(), payload.take(kHeaderTagSize)).declassify()) {
    throw Failure(Status::refused, "the file is damaged or cut short: its header's tag is wrong",
                  Advice::protect_from_text_mode);
  }
  Aead cipher(keys.key());
  for_each_chunk(payload, kSealedChunkSize, [&](ByteView sealed, const Aead::Nonce& nonce) {
    plaintext_size(sealed, nonce);
    const std::optional<ByteView> chunk = cipher.open(sealed, nonce);
    if (!chunk) throw damaged();
    sink.write(*chunk);
  });
}

std::uint64_t measure_payload(Reader& payload) {
  payload.take(kHeaderTagSize);
  std::uint64_t size = 0;
  for_each_chunk(payload, kSealedChunkSize, [&](ByteView sealed, const Aead::Nonce& nonce) {
    size += plaintext_size(sealed, nonce);
  });
  return size;
}

}  // namespace xtr::scheme
