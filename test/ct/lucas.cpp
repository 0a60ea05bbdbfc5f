#include "ct/checker.hpp"
#include "lucas/family.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

const Case kLadders("lucas", [] {
  raise_secrets(*lucas::make_subgroup(named("luc-512")), 1);
  raise_secrets(*lucas::make_subgroup(named("curve25519")), 1);
});

}  // namespace
}  // namespace xtr::test
