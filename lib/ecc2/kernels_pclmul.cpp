#include "arith/carryless_vector.hpp"
#include "arith/xmm_pclmul.hpp"
#include "ecc2/instances.hpp"

namespace xtr::ecc2 {

constinit const NamedKernels kPclmulKernels = for_named_moduli([]<class Modulus>(Modulus) {
  return make_kernels<EvenWords<Xmm>, AllWords<Xmm>, Modulus>({6, 8, 12, 16, 6, 0.1});
});

}  // namespace xtr::ecc2
