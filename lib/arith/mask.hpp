// Conditions on secrets, and the marks that let a checker follow secrets through the program.
#pragma once

#include "arith/word.hpp"

namespace xtr {

// The constant-time test sets these, so that it checks the very objects that are shipped.
struct SecrecyHooks {
  void (*classify)(const void* data, std::size_t size) = nullptr;
  void (*declassify)(const void* data, std::size_t size) = nullptr;
};
extern SecrecyHooks secrecy_hooks;

// From here on the bytes are secret, or public. Say why beside each call of declassify.
void classify(ByteView bytes);
void declassify(ByteView bytes);

// Hides a value's range from the optimiser, which could otherwise turn masking into a branch.
inline Word opaque(Word value) {
#ifdef XTR_MSAN  // It takes any use of a secret in assembly for a leak.
  const volatile Word copy = value;
  return copy;
#else
  asm("" : "+r"(value));
  return value;
#endif
}

// The same for a mask in a vector. With AVX-512 the optimiser could otherwise make a load under it,
// which skips the cache lines that it does not need.
template <class Vector>
[[gnu::always_inline]] inline Vector opaque_vector(Vector mask) {
#if defined(__x86_64__) && !defined(XTR_MSAN)
  asm("" : "+v"(mask));
#elif defined(__aarch64__) && !defined(XTR_MSAN)
  asm("" : "+w"(mask));
#endif
  return mask;
}

// All ones for true, all zeros for false.
class Mask {
 public:
  static Mask from_bit(Word bit) { return Mask(opaque(0 - bit)); }
  static Mask is_zero(Word x) { return from_bit((~x & (x - 1)) >> (kWordBits - 1)); }
  static Mask equal(Word a, Word b) { return is_zero(a ^ b); }
  // For a and b below 2^63.
  static Mask less(Word a, Word b) { return from_bit((a - b) >> (kWordBits - 1)); }

  static Mask is_zero(WordView x);
  // The sizes may leak, and need not be the same.
  static Mask equal(ByteView a, ByteView b);

  Word word() const { return word_; }
  Word select(Word if_true, Word if_false) const {
    return if_false ^ (word_ & (if_true ^ if_false));
  }
  void copy_if(WordSpan to, WordView from) const {
    for (std::size_t i = 0; i < to.size(); ++i) to[i] = select(from[i], to[i]);
  }

  Mask operator~() const { return Mask(~word_); }
  Mask operator&(Mask other) const { return Mask(word_ & other.word_); }
  Mask operator|(Mask other) const { return Mask(word_ | other.word_); }

  // The only way to a bool. Say why the answer is harmless beside each call.
  bool declassify() const;

 private:
  explicit Mask(Word word) : word_(word) {}
  Word word_;
};

}  // namespace xtr
