// Lane types of BinaryLanes on carry-less multiply instructions. `Registers` wraps those of one
// width. A CPU-specific file keeps it in an anonymous namespace, so that nothing made from it is
// visible to the linker.
#pragma once

#include "arith/word.hpp"

namespace xtr {

// An instruction multiplies one word of each pair, so using only the even words halves the work.
// The odd words hold garbage.
template <class Registers>
struct EvenWords : Registers {
  using Vector = typename Registers::Vector;
  using Product = Vector;
  static constexpr std::size_t kStride = 2;
  static constexpr bool kFoldsByProduct = true;
  static constexpr bool kCounted = false;

  static Product product(const Vector& a, const Vector& b) {
    return Registers::multiply_even(a, b);
  }
  static Product square(const Vector& a) { return product(a, a); }
  static Vector low(const Product& product) { return product; }
  static Vector high(const Product& product) { return Registers::zip_odd(product, product); }
};

template <class Registers>
struct AllWords : Registers {
  using Vector = typename Registers::Vector;
  struct Product {
    Vector even;
    Vector odd;

    Product operator^(const Product& other) const { return {even ^ other.even, odd ^ other.odd}; }
  };
  static constexpr std::size_t kStride = 1;
  // The widest registers shift across words in one instruction, and wait on the multiplier.
  static constexpr bool kFoldsByProduct = Registers::kWidth < 8;
  static constexpr bool kCounted = false;

  static Product product(const Vector& a, const Vector& b) {
    return {Registers::multiply_even(a, b), Registers::multiply_odd(a, b)};
  }
  static Product square(const Vector& a) { return product(a, a); }
  static Vector low(const Product& p) { return Registers::zip_even(p.even, p.odd); }
  static Vector high(const Product& p) { return Registers::zip_odd(p.even, p.odd); }
};

}  // namespace xtr
