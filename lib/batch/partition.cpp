#include "batch/partition.hpp"

#include <bit>
#include <numeric>

namespace xtr::batch {
namespace {

int weight_of_union(WordView a, WordView b) {
  int weight = 0;
  for (std::size_t i = 0; i < a.size(); ++i) weight += std::popcount(a[i] | b[i]);
  return weight;
}

}  // namespace

Partition::Partition(const Exponents& exponents, std::size_t first, std::size_t count,
                     std::size_t bundle_size)
    : exponents_(&exponents),
      order_(count),
      bundles_(ceil_div(count, bundle_size)),
      smaller_size_(count / bundles_),
      larger_bundles_(count % bundles_) {
  std::iota(order_.begin(), order_.end(), first);
}

void Partition::reorder_var() {
  const Exponents& exponents = *exponents_;
  auto next = order_.begin();
  for (std::size_t bundle = 0; bundle < bundles_; ++bundle) {
    Words covered(exponents.words());
    for (std::size_t i = 0; i < size(bundle); ++i, ++next) {
      auto best = next;
      int least = weight_of_union(covered, exponents[*best]);
      for (auto other = next + 1; other != order_.end(); ++other) {
        const int weight = weight_of_union(covered, exponents[*other]);
        if (weight >= least) continue;
        least = weight;
        best = other;
      }
      std::iter_swap(next, best);
      for (std::size_t w = 0; w < covered.size(); ++w) covered[w] |= exponents[*next][w];
    }
  }
}

std::size_t Partition::size(std::size_t bundle) const {
  if (bundle >= bundles_) return 0;
  return smaller_size_ + (bundle < larger_bundles_ ? 1 : 0);
}

std::size_t Partition::start(std::size_t bundle) const {
  return bundle * smaller_size_ + std::min(bundle, larger_bundles_);
}

std::size_t Partition::member(std::size_t bundle, std::size_t i) const {
  return order_[start(bundle) + i];
}

Word Partition::cell(std::size_t bundle, std::size_t position) const {
  Word cell = 0;
  for (std::size_t i = size(bundle); i-- > 0;) {
    const Word word = (*exponents_)[member(bundle, i)][position / kWordBits];
    cell = (cell << 1) | ((word >> (position % kWordBits)) & 1);
  }
  return cell;
}

}  // namespace xtr::batch
