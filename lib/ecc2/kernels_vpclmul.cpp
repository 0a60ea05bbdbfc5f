#include "arith/carryless.hpp"
#include "arith/carryless_vector.hpp"
#include "arith/xmm_pclmul.hpp"
#include "arith/zmm_vpclmul.hpp"
#include "ecc2/instances.hpp"

namespace xtr::ecc2 {
namespace {

// Squares in the integer unit, whose latencies are shorter than the vector unit's.
struct DepositWord : SquaringWord<DepositWord> {
  static constexpr bool kCounted = false;

  static Word spread(Word x) { return _pdep_u64(x, 0x5555555555555555); }
};

}  // namespace

constinit const NamedKernels kVpclmulKernels = for_named_moduli([]<class Modulus>(Modulus) {
  return make_wide_kernels<EvenWords<Xmm>, DepositWord, Zmm, Modulus>(
      {2.7, 8, 5.6, 18, 2.4, 0.008});
});

}  // namespace xtr::ecc2
