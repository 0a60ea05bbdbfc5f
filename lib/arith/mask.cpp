#include "arith/mask.hpp"

namespace xtr {

SecrecyHooks secrecy_hooks;

void classify(ByteView bytes) {
  if (secrecy_hooks.classify != nullptr) secrecy_hooks.classify(bytes.data(), bytes.size());
}

void declassify(ByteView bytes) {
  if (secrecy_hooks.declassify != nullptr) secrecy_hooks.declassify(bytes.data(), bytes.size());
}

Mask Mask::is_zero(WordView x) {
  Word any = 0;
  for (const Word word : x) any |= word;
  return is_zero(any);
}

Mask Mask::equal(ByteView a, ByteView b) {
  if (a.size() != b.size()) return from_bit(0);
  Word difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference |= Word{a[i]} ^ b[i];
  return is_zero(difference);
}

bool Mask::declassify() const {
  Word word = word_;
  if (secrecy_hooks.declassify != nullptr) secrecy_hooks.declassify(&word, sizeof word);
  return word != 0;
}

}  // namespace xtr
