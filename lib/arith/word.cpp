#include "arith/word.hpp"

namespace xtr {

void limbs_from_bytes(WordSpan limbs, ByteView bytes, std::size_t limb_bits) {
  const Word mask = ~Word{0} >> (kWordBits - limb_bits);
  std::size_t unread = bytes.size();
  Wide pending = 0;
  std::size_t pending_bits = 0;
  for (Word& limb : limbs) {
    for (; pending_bits < limb_bits; pending_bits += 8) {
      if (unread > 0) pending |= Wide{bytes[--unread]} << pending_bits;
    }
    limb = static_cast<Word>(pending) & mask;
    pending >>= limb_bits;
    pending_bits -= limb_bits;
  }
}

void limbs_to_bytes(ByteSpan bytes, WordView limbs, std::size_t limb_bits) {
  std::size_t next = 0;
  Wide pending = 0;
  std::size_t pending_bits = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) {
    if (pending_bits < 8) {
      if (next < limbs.size()) pending |= Wide{limbs[next++]} << pending_bits;
      pending_bits += limb_bits;
    }
    bytes[i] = static_cast<std::uint8_t>(pending);
    pending >>= 8;
    pending_bits -= 8;
  }
}

}  // namespace xtr
