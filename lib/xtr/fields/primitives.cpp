#include <bit>
#include <stdexcept>

#include "arith/counters.hpp"
#include "xtr/fields/extension.hpp"

namespace xtr::trace {
namespace {

using ArithmeticPtr = std::shared_ptr<const extension::Arithmetic>;

// g^n for n > 0, by squaring and multiplying. It stays out of the counts.
Bytes power_var(const extension::Arithmetic& field, ByteView g, std::size_t n) {
  const Uncounted uncounted;
  Words base(field.words());
  field.decode(base.data(), g);
  Words x = base;
  for (std::size_t bit = std::bit_floor(n) / 2; bit != 0; bit /= 2) {
    field.kernels().multiply(field.shape(), x.data(), x.data(), x.data());
    if ((n & bit) != 0) field.kernels().multiply(field.shape(), x.data(), x.data(), base.data());
  }
  return field.encode(x.data());
}

// Multiplies by g again and again. `witness` reaches the same power by another technique.
Primitive products(std::string_view name, const Bytes& g, const ArithmeticPtr& field,
                   const ArithmeticPtr& witness) {
  return {name, [=](std::size_t times) {
            alignas(64) Word base[extension::kMaxWords];
            alignas(64) Word x[extension::kMaxWords];
            field->decode(base, g);
            field->decode(x, g);
            for (std::size_t i = 0; i < times; ++i) {
              field->kernels().multiply(field->shape(), x, x, base);
            }
            if (field->encode(x) != power_var(*witness, g, times + 1)) {
              throw std::logic_error("a field operation went wrong");
            }
          }};
}

}  // namespace

std::vector<Primitive> extension_primitives(const GroupSpec& spec,
                                            extension::VectorKernels* vectors) {
  const auto by = [&](extension::Technique technique) {
    return std::make_shared<const extension::Arithmetic>(spec.p, spec.m, spec.binomial, technique);
  };
  const bool folding = extension::is_pseudo_mersenne(spec.p);
  const ArithmeticPtr schoolbook = by({.folding = folding});
  const ArithmeticPtr karatsuba = by({.karatsuba = true, .folding = folding});
  std::vector<Primitive> primitives = {products("schoolbook", spec.g, schoolbook, karatsuba),
                                       products("karatsuba", spec.g, karatsuba, schoolbook)};
  if (vectors != nullptr) {
    primitives.push_back(
        products("vector-schoolbook", spec.g, by({.vector = vectors}), schoolbook));
  }
  return primitives;
}

}  // namespace xtr::trace
