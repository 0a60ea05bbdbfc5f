#include "arith/carryless_vector.hpp"
#include "arith/xmm_pclmul.hpp"
#include "arith/zmm_vpclmul.hpp"
#include "ecc2/lane_kernels.hpp"

namespace xtr::ecc2 {

constinit const NamedKernels kVpclmulKernels = for_named_moduli(
    []<class Modulus>(Modulus) { return make_wide_kernels<EvenWords<Xmm>, Zmm, Modulus>(); });

}  // namespace xtr::ecc2
