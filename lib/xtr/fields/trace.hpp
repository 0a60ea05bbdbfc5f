// An element of a TraceField as a value, so that formulas off the hot paths read as they do on
// paper. It points to its field. It lives on the heap, as eight lanes of one can take 5 KiB.
#pragma once

#include "xtr/fields/field.hpp"

namespace xtr::trace {

class Trace {
 public:
  explicit Trace(const TraceField& field);  // With no value yet.
  Trace(const TraceField& field, ByteView bytes) : Trace(field) { field.decode(words(), bytes); }
  Trace(const Trace& other) : Trace(copy_from(other.field(), other.words())) {}
  Trace(Trace&& other) noexcept
      : field_(other.field_), size_(other.size_), block_(std::exchange(other.block_, nullptr)) {}
  Trace& operator=(Trace other) noexcept;
  ~Trace();

  static Trace copy_from(const TraceField& field, const Word* words);
  static Trace in_lanes(const TraceField& field, std::span<const ByteView> lanes);
  Trace integer(Word value) const;  // In the same field.

  const TraceField& field() const { return *field_; }
  Word* words() const { return batch::next_line(block_); }
  Bytes bytes() const;  // Of the first lane.
  // The first lane, in every lane of another field for the same GF(P^2).
  Trace in(const TraceField& other) const {
    return &other == field_ ? *this : Trace(other, bytes());
  }

 private:
  const TraceField* field_;
  std::size_t size_;
  Word* block_;
};

Trace operator~(const Trace& x);  // x'
Trace operator+(const Trace& x, const Trace& y);
Trace operator-(const Trace& x, const Trace& y);
Trace operator*(const Trace& x, const Trace& y);
Trace inverse(const Trace& x);
Trace inverse_var(const Trace& x);
Trace twice(const Trace& x);
Trace cross(const Trace& x, const Trace& y, const Trace& z, const Trace& w);
Trace select(Mask mask, const Trace& if_true, const Trace& if_false);
inline Trace times_3(const Trace& x) { return x + x + x; }

bool is_zero_var(const Trace& x);   // In every lane.
bool has_zero_var(const Trace& x);  // In any.
inline bool equal_var(const Trace& x, const Trace& y) { return is_zero_var(x - y); }

template <std::size_t N>
Parts<N> parts_of(const std::array<Trace, N>& traces) {
  Parts<N> parts;
  for (std::size_t i = 0; i < N; ++i) parts[i] = traces[i].words();
  return parts;
}

// While it lives, this thread's Traces in the field pass their storage on, and it is wiped once.
class Recycling {
 public:
  explicit Recycling(const TraceField& field);
  Recycling(const Recycling&) = delete;
  Recycling& operator=(const Recycling&) = delete;
  ~Recycling();

 private:
  friend class Trace;
  std::size_t size_;
  Recycling* outer_;
  Word* spare_ = nullptr;  // A block's first word points to the next.
};

}  // namespace xtr::trace
