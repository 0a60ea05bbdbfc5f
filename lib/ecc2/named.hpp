#pragma once

#include "core/family.hpp"

namespace xtr::ecc2 {

inline constexpr NamedGroup kNamedCurves[] = {
    {.name = "sect163k1",
     .polynomial = {163, 7, 6, 3},
     .cofactor = 2,
     .a = "1",
     .b = "1",
     .q = "4000000000000000000020108a2e0cc0d99f8a5ef",
     .g = "0402fe13c0537bbc11acaa07d793de4e6d5e5c94eee80289070fb05d38ff58321f2e800536d538ccdaa3d9"},
    {.name = "sect163r2",
     .polynomial = {163, 7, 6, 3},
     .cofactor = 2,
     .a = "1",
     .b = "20a601907b8c953ca1481eb10512f78744a3205fd",
     .q = "40000000000000000000292fe77e70c12a4234c33",
     .g = "0403f0eba16286a2d57ea0991168d4994637e8343e3600d51fbc6c71a0094fa2cdd545b11c5c0c797324f1"},
    {.name = "sect233k1",
     .polynomial = {233, 74},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
     .g = "04017232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad612601db537dece819b7f70f555a"
          "67c427a8cd9bf18aeb9b56e0c11056fae6a3"},
    {.name = "sect233r1",
     .polynomial = {233, 74},
     .cofactor = 2,
     .a = "1",
     .b = "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
     .q = "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
     .g = "0400fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b01006a08a41903350678e585"
          "28bebf8a0beff867a7ca36716f7e01f81052"},
    {.name = "sect283k1",
     .polynomial = {283, 12, 7, 5},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61",
     .g = "040503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac245849283601ccda380f1c"
          "9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259"},
    {.name = "sect283r1",
     .polynomial = {283, 12, 7, 5},
     .cofactor = 2,
     .a = "1",
     .b = "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5",
     .q = "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307",
     .g = "0405f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b1205303676854fe24"
          "141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4"},
    {.name = "sect409k1",
     .polynomial = {409, 87},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec4557d5ed3e3e7ca5b"
          "4b5c83b8e01e5fcf",
     .g = "040060f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee22"
          "2eb1b35540cfe902374601e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da"
          "5f6c42e9c55215aa9ca27a5863ec48d8e0286b"},
    {.name = "sect409r1",
     .polynomial = {409, 87},
     .cofactor = 2,
     .a = "1",
     .b = "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa"
          "4f50ae317b13545f",
     .q = "10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5fa47c3c9e052f8"
          "38164cd37d9a21173",
     .g = "04015d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868a1180515603"
          "aeab60794e54bb7996a70061b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38"
          "514f1fdf4b4f40d2181b3681c364ba0273c706"},
    {.name = "sect571k1",
     .polynomial = {571, 10, 5, 2},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "20000000000000000000000000000000000000000000000000000000000000000000000131850e1f19a63e"
          "4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
     .g = "04026eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca44370958493b205e647da"
          "304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c89720349dc807f4fbf374f4aeade3b"
          "ca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0ac44aea74fbebbb9f772aedcb620b01a7ba7af1b"
          "320430c8591984f601cd4c143ef1c7a3"},
    {.name = "sect571r1",
     .polynomial = {571, 10, 5, 2},
     .cofactor = 2,
     .a = "1",
     .b = "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332be7ad6"
          "756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
     .q = "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe661ce18ff55987"
          "308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
     .g = "040303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f4c0d293cdd7"
          "11a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19037bf27342da639b6dccfffeb7"
          "3d69d78c6c27a6009cbbca1980f8533921e8a684423e43bab08a576291af8f461bb2a8b3531d2f0485c19b"
          "16e2f1516e23dd3c1a4827af1b8ac15b"},
    {.name = "oakley-3",
     .polynomial = {155, 62},
     .cofactor = 12,
     .a = "0",
     .b = "7338f",
     .q = "aaaaaaaaaaaaaaaaaab1fcf1e206f421a3ea1b",
     .g = "0400aa089ae4666a422e714651ad9372213fa65a93012d29c630dda76010397809a6816be6d2ffa815"},
    {.name = "oakley-4",
     .polynomial = {185, 69},
     .cofactor = 4,
     .a = "0",
     .b = "1ee9",
     .q = "7ffffffffffffffffffffff6fcbe226dcf92105d7e53af",
     .g = "0401bd555555555555555555555555554e8000000000000158014e999999999999999999999999998d7000"
          "000000001fe6"},
    {.name = "schroeppel-155",
     .polynomial = {155, 62},
     .cofactor = 4,
     .a = "0",
     .b = "cb",
     .q = "1ffffffffffffffffffeb7b158a73dde0e75571",
     .g = "0403e8389c11bf7a0e27046fde9cc805fb7a5b624506cf80fc5063fbfa672934d9a2c7de5c32464de5"},
};

}  // namespace xtr::ecc2
