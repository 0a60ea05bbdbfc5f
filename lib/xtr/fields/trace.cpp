#include "xtr/fields/trace.hpp"

namespace xtr::trace {
namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local Recycling* recycling = nullptr;

std::size_t block_size(const TraceField& field) { return field.words() + batch::kLineWords; }

Word* pop(Word*& list) {
  Word* block = list;
  std::memcpy(static_cast<void*>(&list), block, sizeof list);
  return block;
}

template <class Operation, class... Operands>
Trace run(Operation operation, const Trace& x, const Operands&... others) {
  Trace result(x.field());
  (x.field().*operation)(result.words(), x.words(), others.words()...);
  return result;
}

std::size_t count_zeros_var(const Trace& x) {
  std::vector<Bytes> lanes(x.field().shape().lanes);
  x.field().encode(lanes, x.words());
  return static_cast<std::size_t>(std::count_if(lanes.begin(), lanes.end(), [](const Bytes& bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](std::uint8_t byte) { return byte == 0; });
  }));
}

}  // namespace

Recycling::Recycling(const TraceField& field)
    : size_(block_size(field)), outer_(std::exchange(recycling, this)) {}

Recycling::~Recycling() {
  recycling = outer_;
  while (spare_ != nullptr) WipingAllocator<Word>().deallocate(pop(spare_), size_);
}

Trace::Trace(const TraceField& field)
    : field_(&field),
      size_(block_size(field)),
      block_(recycling && recycling->size_ == size_ && recycling->spare_
                 ? pop(recycling->spare_)
                 : WipingAllocator<Word>().allocate(size_)) {}

Trace::~Trace() {
  if (block_ == nullptr) return;
  if (recycling && recycling->size_ == size_) {
    std::memcpy(static_cast<void*>(block_), static_cast<void*>(&recycling->spare_), sizeof(Word*));
    recycling->spare_ = block_;
  } else {
    WipingAllocator<Word>().deallocate(block_, size_);
  }
}

Trace& Trace::operator=(Trace other) noexcept {
  std::swap(field_, other.field_);
  std::swap(size_, other.size_);
  std::swap(block_, other.block_);
  return *this;
}

Trace Trace::copy_from(const TraceField& field, const Word* words) {
  Trace x(field);
  std::copy_n(words, field.words(), x.words());
  return x;
}

Trace Trace::in_lanes(const TraceField& field, std::span<const ByteView> lanes) {
  Trace x(field);
  field.decode_each(x.words(), lanes);
  return x;
}

Trace Trace::integer(Word value) const {
  Trace x(field());
  field().integer(x.words(), value);
  return x;
}

Bytes Trace::bytes() const {
  Bytes first;
  field().encode({&first, 1}, words());
  return first;
}

Trace operator~(const Trace& x) { return run(&TraceField::conjugate, x); }
Trace operator+(const Trace& x, const Trace& y) { return run(&TraceField::add, x, y); }
Trace operator-(const Trace& x, const Trace& y) { return run(&TraceField::subtract, x, y); }
Trace operator*(const Trace& x, const Trace& y) { return run(&TraceField::multiply, x, y); }
Trace inverse(const Trace& x) { return run(&TraceField::invert, x); }
Trace inverse_var(const Trace& x) { return run(&TraceField::invert_var, x); }
Trace twice(const Trace& x) { return run(&TraceField::twice, x); }
Trace cross(const Trace& x, const Trace& y, const Trace& z, const Trace& w) {
  return run(&TraceField::cross, x, y, z, w);
}

Trace select(Mask mask, const Trace& if_true, const Trace& if_false) {
  Trace x(if_true.field());
  x.field().select(x.words(), mask, if_true.words(), if_false.words());
  return x;
}

bool is_zero_var(const Trace& x) { return count_zeros_var(x) == x.field().shape().lanes; }
bool has_zero_var(const Trace& x) { return count_zeros_var(x) > 0; }

}  // namespace xtr::trace
