// The field of the traces, GF(P^2) with P = p^m, as the algorithms of this family see it.
//
// Throughout, x' is the conjugate x^P, c is the trace of a base g, c_n that of g^n, so that c_0 = 3
// and c_-n = c_n', and S_n is (c_(n-1), c_n, c_(n+1)). A cost such as 3M is in multiplications in
// GF(p), for m = 1.
#pragma once

#include "batch/scan.hpp"
#include "batch/table.hpp"

namespace xtr::trace {

// S_n.
template <class Element>
struct Triple {
  Element previous;
  Element middle;
  Element next;
};

// Elements that need not lie side by side.
template <std::size_t N>
using Parts = std::array<Word*, N>;

// One element at a time, or one in each of several lanes. An element is words() words, and zero
// words are 0. Any result may be any operand, so elements are bounded by themselves, but need not
// be unique; `out` may be an operand too. Every operation is constant time and, on the portable
// path, adds its products and reductions in GF(p) to `tally`.
class TraceField {
 public:
  struct Shape {
    std::size_t words;
    std::size_t lanes;
    std::size_t page_entries;  // Of a table.
    std::size_t page_words;
  };

  explicit TraceField(const Shape& shape) : shape_(shape) {}
  virtual ~TraceField() = default;
  const Shape& shape() const { return shape_; }
  std::size_t words() const { return shape_.words; }

  // From canonical bytes, 2m reduced coordinates, into every lane; and back, from as many lanes as
  // there is room for. Changes of representation are not counted.
  virtual void decode(Word* out, ByteView bytes) const = 0;
  // One for each lane. The first fills any that are spare.
  virtual void decode_each(Word* out, std::span<const ByteView> lanes) const {
    decode(out, lanes[0]);
  }
  virtual void encode(std::span<Bytes> lanes, const Word* x) const = 0;
  virtual void integer(Word* out, Word value) const = 0;  // Below 64, but maybe not below p.

  virtual void select(Word* out, Mask mask, const Word* if_true, const Word* if_false) const;
  virtual void conjugate(Word* out, const Word* x) const = 0;
  virtual void add(Word* out, const Word* x, const Word* y) const = 0;
  virtual void subtract(Word* out, const Word* x, const Word* y) const = 0;
  virtual void multiply(Word* out, const Word* x, const Word* y) const = 0;  // 2.5M
  virtual void invert(Word* out,
                      const Word* x) const = 0;  // 0 for 0, but no lane of several may be 0.
  virtual void invert_var(Word* out, const Word* x) const { invert(out, x); }
  // x^2 - 2x', which takes c_n to c_2n: 2M.
  virtual void twice(Word* out, const Word* x) const = 0;
  // xz - yz' + w, which takes (c_u, c_(u-v), c_v, c_(u-2v)) to c_(u+v): 3M.
  virtual void cross(Word* out, const Word* x, const Word* y, const Word* z,
                     const Word* w) const = 0;

  // The rest serves batches/, whose cells are three elements.
  template <std::size_t N>
  Parts<N> parts(Word* cell) const {
    Parts<N> each;
    for (std::size_t i = 0; i < N; ++i) each[i] = cell + i * words();
    return each;
  }
  // out = mx, in 6 products. With {i, j, k} = {0, 1, 2} and s_k = m_k (x_i + x_j), part i is
  // m_(3+i) x_i + s_j + s_k: a symmetric matrix.
  void apply(const Parts<3>& out, const Parts<6>& m, const Parts<3>& x,
             const Parts<6>& scratch) const;
  // Makes an entry from one lane of such a matrix, which has m' = -m. For known indices, each
  // entry is a page of its own.
  virtual void store_entry(Word* page, std::size_t place, const Parts<6>& m, std::size_t lane,
                           batch::Indices indices) const = 0;
  // x becomes x + mx for each lane's entry, or x - mx for a negative digit. A turn moves m_k and
  // m_(3+k) on to the next k.
  virtual void step(Word* x, const batch::TableStep& by) const = 0;
  // At a secret index in each lane.
  virtual void select_cell(WordSpan x, const batch::Cells& cells, const Word* indices) const {
    batch::select(x, cells, *indices);
  }
  virtual void replace_cell(const batch::Cells& cells, WordView x, const Word* indices) const {
    batch::replace(cells, x, *indices);
  }

 protected:
  // For one lane: writes the step's entry, turned. False for a known digit 0.
  static bool fetch_entry(Word* entry, const batch::TableStep& by);

 private:
  Shape shape_;
};

// The two indices other than i.
constexpr std::size_t after(std::size_t i) { return (i + 1) % 3; }
constexpr std::size_t before(std::size_t i) { return (i + 2) % 3; }

}  // namespace xtr::trace
