#include "xtr/fields/extension.hpp"

namespace xtr::trace {
namespace {

class ExtensionField final : public TraceField {
 public:
  ExtensionField(const std::shared_ptr<const extension::Arithmetic>& arithmetic, std::size_t size)
      : TraceField({size, 1, 1, 6 * size}),
        arithmetic_(arithmetic),
        kernels_(arithmetic->kernels()),
        field_(arithmetic->shape()) {}

  void decode(Word* out, ByteView bytes) const override {
    std::fill_n(out, words(), 0);
    arithmetic_->decode(out, bytes);
  }
  void encode(std::span<Bytes> lanes, const Word* x) const override {
    lanes[0] = arithmetic_->encode(x);
  }
  void integer(Word* out, Word value) const override {
    decode(out, arithmetic_->integer_bytes(value));
  }

  void select(Word* out, Mask mask, const Word* x, const Word* y) const override {
    kernels_.select(field_, out, mask.word(), x, y);
  }
  void conjugate(Word* out, const Word* x) const override { kernels_.conjugate(field_, out, x); }
  void add(Word* out, const Word* x, const Word* y) const override {
    kernels_.add(field_, out, x, y);
  }
  void subtract(Word* out, const Word* x, const Word* y) const override {
    kernels_.subtract(field_, out, x, y);
  }
  void multiply(Word* out, const Word* x, const Word* y) const override {
    kernels_.multiply(field_, out, x, y);
  }
  void invert(Word* out, const Word* x) const override {
    batch::copy({out, words()}, {x, words()});
    arithmetic_->invert(out);
  }
  void twice(Word* out, const Word* x) const override { kernels_.twice(field_, out, x); }
  void cross(Word* out, const Word* x, const Word* y, const Word* z, const Word* w) const override {
    kernels_.cross(field_, out, x, y, z, w);
  }

  void store_entry(Word* page, std::size_t /*place*/, const Parts<6>& m, std::size_t /*lane*/,
                   batch::Indices /*indices*/) const override {
    for (std::size_t k = 0; k < m.size(); ++k)
      std::copy_n(m[k], arithmetic_->words(), page + k * words());
  }

  void step(Word* cell, const batch::TableStep& by) const override {
    alignas(64) Word spare[15 * extension::kMaxWords];
    if (!fetch_entry(spare, by)) return;
    const Parts<3> x = parts<3>(cell);
    const Parts<3> change = parts<3>(spare + 6 * words());
    apply(change, parts<6>(spare), x, parts<6>(spare + 9 * words()));
    for (std::size_t i = 0; i < x.size(); ++i) {
      subtract(spare, x[i], change[i]);
      add(x[i], x[i], change[i]);
      select(x[i], Mask::from_bit(by.digits.negative[0]), spare, x[i]);
    }
  }

 private:
  std::shared_ptr<const extension::Arithmetic> arithmetic_;
  extension::Kernels kernels_;
  const extension::Shape& field_;
};

}  // namespace

std::shared_ptr<const TraceField> make_extension_field(
    const std::shared_ptr<const extension::Arithmetic>& arithmetic) {
  constexpr std::size_t kSmall = 24;
  return std::make_shared<ExtensionField>(
      arithmetic, arithmetic->words() <= kSmall ? kSmall : extension::kMaxWords);
}

}  // namespace xtr::trace
