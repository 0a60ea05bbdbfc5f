// The 512-bit registers in plain C++, so that the algorithms of the VPCLMULQDQ path can be tested
// on any machine, and under valgrind.
#pragma once

#include "arith/carryless.hpp"
#include "ecc2/group.hpp"
#include "ecc2/instances.hpp"

namespace xtr::test {

struct PlainZmm {
  static constexpr std::size_t kWidth = 8;
  static constexpr std::size_t kPickWidth = 16;

  struct Vector {
    Word words[kWidth];

    Word operator[](std::size_t j) const { return words[j]; }
    Vector operator^(const Vector& v) const {
      return each([&](std::size_t j) { return words[j] ^ v[j]; });
    }
    Vector operator&(const Vector& v) const {
      return each([&](std::size_t j) { return words[j] & v[j]; });
    }
    Vector operator<<(std::size_t bits) const {
      return each([&](std::size_t j) { return words[j] << bits; });
    }
    Vector operator>>(std::size_t bits) const {
      return each([&](std::size_t j) { return words[j] >> bits; });
    }
  };

  template <class Function>
  [[gnu::noinline]] static Vector each(Function word) {
    Vector v;
    for (std::size_t j = 0; j < kWidth; ++j) v.words[j] = word(j);
    return v;
  }

  static Vector broadcast(Word word) {
    return each([&](std::size_t) { return word; });
  }
  static Vector load(const Word* from) {
    return each([&](std::size_t j) { return from[j]; });
  }
  static void store(Word* to, const Vector& v) { std::memcpy(to, v.words, sizeof v); }
  static Vector is_zero(const Vector& v) {
    return each([&](std::size_t j) { return Mask::is_zero(v[j]).word(); });
  }

  static Vector permute(const Vector& low, const Vector& high, const Vector& index) {
    return each([&](std::size_t j) {
      Word word = 0;
      for (std::size_t i = 0; i < kPickWidth; ++i) {
        word |=
            Mask::equal(index[j] % kPickWidth, i).word() & (i < kWidth ? low : high)[i % kWidth];
      }
      return word;
    });
  }
  static Vector pick(const Word* row, const Vector& index) {
    return permute(load(row), load(row + kWidth), index);
  }

  template <std::size_t Shift>
  static Vector funnel(const Vector& high, const Vector& low) {
    return (low >> Shift) ^ (high << (kWordBits - Shift));
  }

  static Vector multiply_even(const Vector& a, const Vector& b) { return multiply(a, b, 0); }
  static Vector multiply_odd(const Vector& a, const Vector& b) { return multiply(a, b, 1); }
  static Vector zip_even(const Vector& a, const Vector& b) {
    return each([&](std::size_t j) { return j % 2 == 0 ? a[j] : b[j - 1]; });
  }
  static Vector zip_odd(const Vector& a, const Vector& b) {
    return each([&](std::size_t j) { return j % 2 == 0 ? a[j + 1] : b[j]; });
  }

 private:
  [[gnu::noinline]] static Vector multiply(const Vector& a, const Vector& b, std::size_t odd) {
    Vector v;
    for (std::size_t j = 0; j < kWidth; j += 2) {
      const Wide product = carryless_product(a[j + odd], b[j + odd]);
      v.words[j] = CarrylessWord::low(product);
      v.words[j + 1] = CarrylessWord::high(product);
    }
    return v;
  }
};

template <class Modulus>
inline constexpr ecc2::Kernels kTwinKernels =
    ecc2::make_wide_kernels<CarrylessWord, CarrylessWord, PlainZmm, Modulus>({2.7, 8, 5.6, 18, 2.4,
                                                                              0.008});

inline KeyGroupPtr curve_on(const GroupSpec& spec, const ecc2::Kernels& kernels) {
  return std::make_shared<ecc2::CurveGroup>(spec, ecc2::Backend{&kernels});
}

}  // namespace xtr::test
