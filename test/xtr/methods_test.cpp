#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/vectors.hpp"
#include "xtr/family.hpp"

namespace xtr::trace {
namespace {

TEST_CASE("every method gives the known powers of the named groups with m = 1") {
  for (const GroupSpec& spec : test::named(Family::xtr)) {
    if (spec.m != 1) continue;
    for (const CpuPaths paths : test::all_cpu_paths()) {
      const GroupPtr group = make_group(spec, paths);
      group->check_element(spec.g);
      test::check_known_powers(*group);
      test::check_methods_agree(*group, 4);
      group->check_public(group->prepare(spec.g)->public_values(
          Exponents(*group->scalars(), group->scalars()->reduce(as_bytes("key"))))[0]);
      if (spec.name.starts_with("xtr-")) {
        CHECK(find_generator_var(spec, as_bytes(spec.name), paths) == spec.g);
      }
    }
  }
}

}  // namespace
}  // namespace xtr::trace
