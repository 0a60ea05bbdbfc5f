// libFuzzer's entry. XTR_FUZZ names the target.
#include <cstdlib>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("XTR_FUZZ");
  xtr::test::fuzz(target == nullptr ? "" : target, {data, size});
  return 0;
}
