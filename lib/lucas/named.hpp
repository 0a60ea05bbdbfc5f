#pragma once

#include "core/family.hpp"

namespace xtr::lucas {

inline constexpr NamedGroup kLucGroups[] = {
    {.name = "luc-512",
     .p = "8e14d1fdf4f928ed51af68574b11633750f2fdebc6f80c17bcd4f6ee08a0bfeafe27d7b917511b2c3fac1b"
          "3b473cea83a6edeb5c92d07e1f79bfc211116ab6b7",
     .q = "a3a9ff58f2dec1725c04b555f0e7bf784f680963",
     .g = "394aae90bbdfe5f5df7445f2b01b20647a52c6c1e748b61cb6a9254f654ae20b3a1beb8681fb1ca8473936"
          "2b92ee8b289e12c9929dc072dc97d46ed11256b218"},
};

inline constexpr NamedGroup kMontgomeryCurves[] = {
    {.name = "curve25519",
     .a = "76d06",
     .p = "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
     .q = "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
     .g = "0000000000000000000000000000000000000000000000000000000000000009"},
};

}  // namespace xtr::lucas
