#include "core/ledger.hpp"
#include "ecc2/family.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace xtr::ecc2 {
namespace {

TEST_CASE("every method gives the known multiples on every curve and path") {
  REQUIRE(test::named(Family::ecc2).size() == 13);
  for (const CpuPaths paths : test::all_cpu_paths()) {
    CAPTURE(describe(paths));
    for (const GroupSpec& spec : test::named(Family::ecc2)) {
      test::check_known_powers(*make_group(spec, paths));
    }
  }
}

}  // namespace
}  // namespace xtr::ecc2
