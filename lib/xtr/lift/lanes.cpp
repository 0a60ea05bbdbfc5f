#include "xtr/lift/lanes.hpp"

#include <functional>

#include "xtr/lift/methods.hpp"
#include "xtr/quadratic.hpp"

namespace xtr::trace::lift {
namespace {

// All of eight copies of GF(p^2) that does not depend on the size of an element.
class Context {
 public:
  Context(const BigNum& p, const LaneKernels& with)
      : kernels(with),
        modulus(p),
        inverse(with_limbs_for(p.bits(), [&]<std::size_t N>() -> Inverse {
          return [f = QuadraticField<N>(p)](ByteView x) { return f.encode(f.invert(f.decode(x))); };
        })) {}

  // Two big-endian integers below p or 64, into every lane. They are not in Montgomery's form.
  void spread(Word* x, ByteView bytes) const {
    LaneLimbs limbs;
    const std::size_t size = bytes.size() / 2;
    for (const ByteView half : {bytes.first(size), bytes.last(size)}) {
      limbs_from_bytes({limbs.data(), modulus.limbs}, half, kLaneLimbBits);
      for (std::size_t i = 0; i < modulus.limbs; ++i) x = std::fill_n(x, kLanes, limbs[i]);
    }
  }

  // The reverse, from one lane.
  Bytes collect(const Word* x, std::size_t lane) const {
    LaneLimbs limbs;
    const std::size_t size = ceil_div(modulus.bits, 8);
    Bytes bytes(2 * size);
    for (const ByteSpan half : {ByteSpan(bytes).first(size), ByteSpan(bytes).last(size)}) {
      for (std::size_t i = 0; i < modulus.limbs; ++i, x += kLanes) limbs[i] = x[lane];
      limbs_to_bytes(half, {limbs.data(), modulus.limbs}, kLaneLimbBits);
    }
    return bytes;
  }

  using Inverse = std::function<Bytes(ByteView)>;

  LaneKernels kernels;
  LaneModulus modulus;
  Inverse inverse;  // By the portable arithmetic.
};

// Eight copies of GF(p^2).
template <std::size_t N>
class LaneTraces {
 public:
  static constexpr std::size_t kPack = N * kLanes;  // The words of a coordinate.

  struct alignas(64) Element {
    Word words[2 * kPack];
  };

  explicit LaneTraces(std::shared_ptr<const Context> context) : context_(std::move(context)) {}
  const Context& context() const { return *context_; }

  // An integer n is (-n, -n).
  Element decode(ByteView bytes) const { return subtract(Element{}, negated(bytes)); }
  Element integer(Word value) const {
    const auto n = static_cast<std::uint8_t>(value);
    return negated(std::array{n, n});
  }

  void encode(std::span<Bytes> bytes, const Element& x) const {
    Element plain;
    context_->kernels.canonical(context_->modulus, plain.words, x.words);
    for (std::size_t lane = 0; lane < std::min(kLanes, bytes.size()); ++lane) {
      bytes[lane] = context_->collect(plain.words, lane);
    }
  }

  Element conjugate(const Element& x) const {
    Element swapped;
    std::rotate_copy(x.words, x.words + kPack, x.words + 2 * kPack, swapped.words);
    return swapped;
  }
  Element add(const Element& x, const Element& y) const { return run(&LaneKernels::add, x, y); }
  Element subtract(const Element& x, const Element& y) const {
    return run(&LaneKernels::subtract, x, y);
  }
  Element multiply(const Element& x, const Element& y) const {
    return run(&LaneKernels::multiply, x, y);
  }

  Element twice(const Element& x) const { return subtract(multiply(x, x), conjugate(add(x, x))); }
  Element cross(const Element& x, const Element& y, const Element& z, const Element& w) const {
    return add(subtract(multiply(x, z), multiply(y, conjugate(z))), w);
  }

  // No lane may be 0: they share one inversion, of the product of them all.
  Element invert(const Element& each) const {
    Element x = each;
    Element others = integer(1);
    for (std::size_t distance = 1; distance < kLanes; distance *= 2) {
      Element across;
      for (std::size_t i = 0; i < 2 * kPack; ++i) across.words[i] = x.words[i ^ distance];
      others = multiply(others, across);
      x = multiply(x, across);
    }
    Bytes product;
    encode({&product, 1}, x);
    return multiply(others, decode(context_->inverse(product)));
  }

 private:
  Element run(LaneKernels::Binary LaneKernels::*kernel, const Element& x, const Element& y) const {
    Element result;
    (context_->kernels.*kernel)(context_->modulus, result.words, x.words, y.words);
    return result;
  }

  // Minus the element with these bytes: (R^2, R^2) is -R^2.
  Element negated(ByteView bytes) const {
    Element x;
    Element factor;
    context_->spread(x.words, bytes);
    for (std::size_t i = 0; i < 2 * kPack; ++i) {
      factor.words[i] = context_->modulus.r_squared[i / kLanes % N];
    }
    return multiply(x, factor);
  }

  std::shared_ptr<const Context> context_;
};

template <std::size_t N>
class LaneEngine {
 public:
  using Field = LaneTraces<N>;
  using Trace = typename Field::Element;
  static constexpr std::size_t kWidth = kLanes;

  // A pair of the kernels' pages.
  static constexpr std::size_t kSlotEntries = 2 * kLanes;
  struct alignas(64) Slot {
    Word words[2][6][N][kLanes];
  };

  explicit LaneEngine(Field f) : f_(std::move(f)) {}

  const Field& field() const { return f_; }
  void encode(std::span<Bytes> bytes, const Trace& x) const { f_.encode(bytes, x); }

  void select(Vector<Trace>& x, std::span<const Vector<Trace>> cells, WordView indices) const {
    kernels().select(x[0].words, cells[0][0].words, cells.size(), indices.data());
  }
  void replace(std::span<Vector<Trace>> cells, const Vector<Trace>& x, WordView indices) const {
    kernels().replace(cells[0][0].words, x[0].words, cells.size(), indices.data());
  }

  std::size_t row_slots(std::size_t entries) const { return ceil_div(entries, kSlotEntries); }
  void store(std::span<Slot> row, std::size_t index, const Multiplier<Trace>& entry,
             std::size_t lane) const {
    auto& page = row[index / kSlotEntries].words[index / kLanes % 2];
    for (std::size_t k = 0; k < 6; ++k) {
      const Trace& part = k < 3 ? entry.shared[k] : entry.own[k - 3];
      for (std::size_t i = 0; i < N; ++i)
        page[k][i][index % kLanes] = part.words[i * kLanes + lane];
    }
  }

  // Eight lanes would touch most of a row whatever their digits.
  void step(Vector<Trace>& x, std::span<const Slot> row, const Digits& digits,
            Indices /*indices*/) const {
    kernels().step(f_.context().modulus, x[0].words, row[0].words[0][0][0], row.size(), digits);
  }

  Costs costs() const { return {.build = 10, .entry_scan = 0.04 / N, .cell_scan = 0.3 / N}; }

 private:
  const LaneKernels& kernels() const { return f_.context().kernels; }

  Field f_;
};

}  // namespace

MethodsPtr lane_methods(const GroupSpec& spec, const LaneKernels& kernels) {
  const auto context = std::make_shared<const Context>(spec.p, kernels);
  return with_lane_limbs_for(spec.p.bits(), [&]<std::size_t N>() -> MethodsPtr {
    return methods_on(LaneEngine<N>(LaneTraces<N>(context)), spec);
  });
}

}  // namespace xtr::trace::lift
