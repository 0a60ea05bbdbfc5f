#include "arith/carryless_vector.hpp"
#include "arith/neon_pmull.hpp"
#include "ecc2/instances.hpp"

namespace xtr::ecc2 {

// The costs are those measured with PCLMULQDQ, which runs the same algorithms on as many lanes.
constinit const NamedKernels kPmullKernels = for_named_moduli([]<class Modulus>(Modulus) {
  return make_kernels<EvenWords<Pmull>, AllWords<Pmull>, Modulus>({6, 8, 12, 16, 6, 0.1});
});

}  // namespace xtr::ecc2
