#pragma once

#include <string_view>

namespace xtr::app {

// Before any file is opened.
void prepare_process();
// Before libcrypto is first used.
void prepare_libcrypto(std::string_view command);

}  // namespace xtr::app
