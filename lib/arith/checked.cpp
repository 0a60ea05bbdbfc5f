#include "arith/checked.hpp"

#include <stdexcept>
#include <string>

namespace xtr {

void check_failed(const char* condition, const char* file, int line) {
  throw std::logic_error(std::string(file) + ":" + std::to_string(line) +
                         ": broken bound: " + condition);
}

}  // namespace xtr
