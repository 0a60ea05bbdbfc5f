// The checking build (-DXTR_CHECKED=ON) asserts the bounds that lazy reduction relies on.
#pragma once

namespace xtr {

#ifdef XTR_CHECKED
constexpr bool kChecked = true;
#else
constexpr bool kChecked = false;
#endif

[[noreturn]] void check_failed(const char* condition, const char* file, int line);

}  // namespace xtr

// The condition always has to compile, but only the checking build evaluates it.
#define XTR_CHECK(...)                                                           \
  do {                                                                           \
    if constexpr (::xtr::kChecked) {                                             \
      if (!(__VA_ARGS__)) ::xtr::check_failed(#__VA_ARGS__, __FILE__, __LINE__); \
    }                                                                            \
  } while (false)
