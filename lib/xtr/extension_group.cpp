#include "xtr/extension.hpp"
#include "xtr/group.hpp"

namespace xtr::trace {

std::unique_ptr<const GroupBase> make_extension_group(const GroupSpec& spec, CpuPaths paths,
                                                      extension::Technique technique) {
  constexpr std::size_t kSmall = 24;  // Enough for every named group, and quick to copy.
  const auto field =
      std::make_shared<const extension::Arithmetic>(spec.p, spec.m, spec.binomial, technique);
  ExtensionLadder* ladder = nullptr;
#ifdef __x86_64__
  if (technique.vector == extension::ifma_kernels) ladder = ifma_extension_ladder(field->shape());
#endif
  if (field->words() <= kSmall)
    return make_group_over(ExtensionField<kSmall>(field, ladder), spec, paths);
  return make_group_over(ExtensionField<extension::kMaxWords>(field), spec, paths);
}

}  // namespace xtr::trace
