#include "facade/warm.hpp"

namespace xtr {
namespace {

constinit std::atomic<std::size_t> granted = 0;

}  // namespace

Allowance::Allowance(std::size_t tables) : bytes_(tables * kMaxKeptTableBytes) {
  std::size_t before = granted.load();
  do {
    if (before + bytes_ > kMaxWarmBytes) bytes_ = 0;
  } while (!granted.compare_exchange_weak(before, before + bytes_));
}

Allowance::~Allowance() { granted -= bytes_; }

}  // namespace xtr
