#include "arith/word.hpp"

#include <endian.h>

namespace xtr {
namespace {

// Word i of a big-endian integer, counting from the least.
Word word_of(ByteView bytes, std::size_t i) {
  const std::size_t end = bytes.size() - std::min(bytes.size(), i * sizeof(Word));
  Word word = 0;
  if (end >= sizeof word) {
    std::memcpy(&word, &bytes[end - sizeof word], sizeof word);
    return be64toh(word);
  }
  for (const std::uint8_t byte : bytes.first(end)) word = word << 8U | byte;
  return word;
}

void set_word(ByteSpan bytes, std::size_t i, Word word) {
  std::size_t end = bytes.size() - i * sizeof word;
  if (end >= sizeof word) {
    word = htobe64(word);
    std::memcpy(&bytes[end - sizeof word], &word, sizeof word);
    return;
  }
  for (; end > 0; word >>= 8U) bytes[--end] = static_cast<std::uint8_t>(word);
}

// Cuts the limbs from(0), from(1), ... into `count` of another width, for to(i, limb).
template <class To, class From>
void recut(std::size_t count, To to, std::size_t to_bits, From from, std::size_t from_bits) {
  const Word mask = ~Word{0} >> (kWordBits - to_bits);
  std::size_t next = 0;
  Word pending = 0;
  std::size_t pending_bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    Word limb = pending;
    std::size_t taken = to_bits;  // Of `pending`.
    for (; pending_bits < to_bits; pending_bits += from_bits) {
      pending = from(next++);
      limb |= pending << pending_bits;
      taken = to_bits - pending_bits;
    }
    to(i, limb & mask);
    pending = pending >> 1U >> (taken - 1);
    pending_bits -= to_bits;
  }
}

auto reading(WordView limbs) {
  return [limbs](std::size_t i) { return i < limbs.size() ? limbs[i] : 0; };
}
auto writing(WordSpan limbs) {
  return [limbs](std::size_t i, Word limb) { limbs[i] = limb; };
}

}  // namespace

void limbs_from_bytes(WordSpan limbs, ByteView bytes, std::size_t limb_bits) {
  const auto from = [bytes](std::size_t i) { return word_of(bytes, i); };
  recut(limbs.size(), writing(limbs), limb_bits, from, kWordBits);
}

void limbs_to_bytes(ByteSpan bytes, WordView limbs, std::size_t limb_bits) {
  const auto to = [bytes](std::size_t i, Word word) { set_word(bytes, i, word); };
  recut(ceil_div(bytes.size(), sizeof(Word)), to, kWordBits, reading(limbs), limb_bits);
}

void repack(WordSpan to, std::size_t to_bits, WordView from, std::size_t from_bits) {
  recut(to.size(), writing(to), to_bits, reading(from), from_bits);
}

}  // namespace xtr
