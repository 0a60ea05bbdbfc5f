#include "arith/carryless_vector.hpp"
#include "arith/xmm_pclmul.hpp"
#include "ecc2/lane_kernels.hpp"

namespace xtr::ecc2 {

constinit const NamedKernels kPclmulKernels = for_named_moduli(
    []<class Modulus>(Modulus) { return make_kernels<EvenWords<Xmm>, AllWords<Xmm>, Modulus>(); });

}  // namespace xtr::ecc2
