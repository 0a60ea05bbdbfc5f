// GF(p^2m) as a field of traces, after Han et al.
#pragma once

#include "arith/extension/arithmetic.hpp"
#include "core/group.hpp"
#include "xtr/fields/field.hpp"

namespace xtr::trace {

// Its elements have one of two sizes: 24 words, enough for every named group, or the most.
std::shared_ptr<const TraceField> make_extension_field(
    const std::shared_ptr<const extension::Arithmetic>& arithmetic);

// Backend::climb, with the kernels of extension::ifma_vectors() inlined. Null for large elements.
using InlineLadder = void(const extension::Shape& shape, const Word* c, const Triple<Word*>& s,
                          WordView n, std::size_t bits);
InlineLadder* ifma_inline_ladder(const extension::Shape& shape);

// For the benchmark, a multiplication by each portable technique, and by `vectors` if not null.
std::vector<Primitive> extension_primitives(const GroupSpec& spec,
                                            extension::VectorKernels* vectors);

}  // namespace xtr::trace
