#include "arith/carryless_vector.hpp"
#include "arith/xmm_pclmul.hpp"
#include "arith/zmm_vpclmul.hpp"
#include "ecc2/lane_kernels.hpp"
#include "ecc2/lane_ladder.hpp"

namespace xtr::ecc2 {

constinit const NamedKernels kVpclmulKernels = for_named_moduli([]<class Modulus>(Modulus) {
  return make_kernels<EvenWords<Xmm>, AllWords<Zmm>, Modulus>(
      LaneLadder<BinaryLanes<EvenWords<Zmm>, Modulus>>::run);
});

}  // namespace xtr::ecc2
