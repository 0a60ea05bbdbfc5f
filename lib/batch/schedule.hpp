// How large the bundles of a k-way method are, and how many go at once (Seo, sections 3.5 and 3.6).
#pragma once

#include "core/method.hpp"

namespace xtr::batch {

constexpr std::size_t kMaxBundleSize = 16;
// What the cells of one batch may take without Request::memory, unless a single bundle needs more.
constexpr std::size_t kDefaultMemory = std::size_t{12} << 20;

// The thesis's methods are one algorithm, less some of its improvements.
enum class Combination {
  none,         // Figure 2.6: each exponent is a bundle of its own.
  direct,       // M'Raihi and Naccache: m (2^(m-1) - 1) products.
  decremental,  // Chung et al.: 2^m - m - 1 pairs of products, each with a common multiplicand.
};

struct Schedule {
  std::size_t bundle_size;
  std::size_t bundles;  // In one batch, at most.
};

// A way to run them. Costs are times.
struct KwayModel {
  std::size_t bits;           // l, of the exponents.
  std::size_t element_bytes;  // size(p), with no padding: so every CPU refuses the same requests.
  std::size_t cell_words;
  std::size_t lanes = 1;
  double product = 1;   // Of two cells, in any unit.
  double squaring = 1;  // Of the base's power, in the same.
  double shared = 1;    // b', in products: each further one with a common multiplicand.
  double scan = 0;      // In products: to pass over a cell, reading and then writing.
  bool constant_time = true;
  Combination combination = Combination::decremental;

  // Heeds the request's bundle size and memory. The default size is the cheapest that fits. Fails
  // with Status::usage if the size is out of range, or not even one bundle fits.
  Schedule schedule(const Request& request) const;
  // Of the whole job. It is infinite if there is no room to fill the lanes.
  double cost(const Request& request) const;
};

}  // namespace xtr::batch
