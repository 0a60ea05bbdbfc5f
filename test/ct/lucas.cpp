#include "ct/checker.hpp"
#include "support/vectors.hpp"

namespace xtr::test {
namespace {

const Case kLadders("lucas", [] {
  raise_secrets(*make_group(named("luc-512"), {}), 1);
  raise_secrets(*make_group(named("curve25519"), {}), 1);
});

}  // namespace
}  // namespace xtr::test
