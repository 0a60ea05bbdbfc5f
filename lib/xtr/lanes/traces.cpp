#include "xtr/lanes/traces.hpp"

#include "xtr/fields/trace.hpp"

namespace xtr::trace {
namespace {

// Makes `count` limbs of a pack from an integer for each lane, whose limbs lie side by side.
template <class Limb>
void transpose(Word* pack, const std::array<const std::uint8_t*, kLanes> integers,
               std::size_t count) {
  auto* to = reinterpret_cast<std::uint8_t*>(pack);
  for (std::size_t i = 0; i < count; ++i) {
    repeat<kLanes>([&](std::size_t lane) XTR_INLINE {
      std::memcpy(to + (i * kLanes + lane) * sizeof(Limb), integers[lane] + i * sizeof(Limb),
                  sizeof(Limb));
    });
  }
}

class LaneTraces final : public TraceField {
 public:
  LaneTraces(const BigNum& p, std::shared_ptr<const TraceField> single,
             const std::shared_ptr<const LaneModulus>& modulus, const LaneKernels& kernels)
      : TraceField(
            {2 * modulus->pack_words(), kLanes, modulus->pick_width, 6 * modulus->page_words()}),
        single_(std::move(single)),
        owner_(modulus),
        m_(*modulus),
        kernels_(kernels),
        half_(m_.pack_words()),
        bytes_(p.bytes()),
        p_(m_.limbs_of(p)) {}

  void decode(Word* out, ByteView bytes) const override { decode_each(out, {&bytes, 1}); }
  void decode_each(Word* out, std::span<const ByteView> lanes) const override {
    import(out, lanes, kernels_.add);
  }
  // An integer n is (-n, -n).
  void integer(Word* out, Word value) const override {
    const auto n = static_cast<std::uint8_t>(value);
    import(out, std::array{ByteView(std::array{n, n})}, kernels_.subtract);
  }

  void encode(std::span<Bytes> lanes, const Word* x) const override {
    constexpr LaneLimbs kOne = {1};
    lanes = lanes.first(std::min(kLanes, lanes.size()));
    for (Bytes& bytes : lanes) bytes.resize(2 * bytes_);
    for (const std::size_t half : {0, 1}) {
      alignas(64) Word pack[kMaxPackWords];
      std::copy_n(x + half * half_, half_, pack);
      kernels_.rescale(m_, pack, kOne.data());
      for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        LaneLimbs limbs;
        m_.read(pack, lane, limbs.data());
        m_.encode(ByteSpan(lanes[lane]).subspan(half * bytes_, bytes_), limbs.data(), p_.data());
      }
    }
  }

  void conjugate(Word* out, const Word* x) const override {
    if (out == x) {
      std::swap_ranges(out, out + half_, out + half_);
    } else {
      std::rotate_copy(x, x + half_, x + words(), out);
    }
  }
  void add(Word* out, const Word* x, const Word* y) const override { kernels_.add(m_, out, x, y); }
  void subtract(Word* out, const Word* x, const Word* y) const override {
    kernels_.subtract(m_, out, x, y);
  }
  void multiply(Word* out, const Word* x, const Word* y) const override {
    kernels_.multiply(m_, out, x, y);
  }
  void twice(Word* out, const Word* x) const override { kernels_.twice(m_, out, x); }
  void cross(Word* out, const Word* x, const Word* y, const Word* z, const Word* w) const override {
    kernels_.cross(m_, out, x, y, z, w);
  }

  // The lanes share one inversion, of the product of them all.
  void invert(Word* out, const Word* each) const override {
    Trace x = Trace::copy_from(*this, each);
    Trace others = x.integer(1);
    for (std::size_t distance = 1; distance < kLanes; distance *= 2) {
      const Trace across(*this);
      for (std::size_t i = 0; i < 2 * kLanes; ++i) {
        const std::size_t at = i / kLanes * half_;
        LaneLimbs limbs;
        m_.read(x.words() + at, i % kLanes, limbs.data());
        m_.write(across.words() + at, (i % kLanes) ^ distance, limbs.data());
      }
      others = others * across;
      x = x * across;
    }
    multiply(out, others.words(), inverse(x.in(*single_)).in(*this).words());
  }

  void store_entry(Word* page, std::size_t place, const Parts<6>& m, std::size_t lane,
                   batch::Indices indices) const override {
    const std::size_t width = indices == batch::Indices::secret ? m_.pick_width : 1;
    for (std::size_t k = 0; k < m.size(); ++k) {
      LaneLimbs limbs;
      m_.read(m[k], lane, limbs.data());
      m_.write(page, k * m_.limbs * width + place, limbs.data(), width);
    }
  }
  void step(Word* x, const batch::TableStep& by) const override {
    by.indices == batch::Indices::secret ? scan(by) : gather_var(by);
    kernels_.step(m_, x, by.scratch.data(), by.digits.negative);
  }
  void select_cell(WordSpan x, const batch::Cells& cells, const Word* indices) const override {
    kernels_.scans.select(x.data(), cells.data(), cells.width(), cells.size(), indices);
  }
  void replace_cell(const batch::Cells& cells, WordView x, const Word* indices) const override {
    kernels_.scans.replace(cells.data(), x.data(), cells.width(), cells.size(), indices);
  }

 private:
  // Which of three parts a turn brings to place k.
  static Word source(std::size_t k, Word turn) {
    const Word unreduced = k + 3 - turn;
    return unreduced - Mask::less(unreduced, 3).select(0, 3);
  }

  // These two leave each lane's entry, turned, at the start of the scratch.
  void scan(const batch::TableStep& by) const {
    Word* const found = &by.scratch[6 * half_];
    kernels_.scans.look_up(found, by.pages.data(), 6 * m_.limbs, by.pages.size(), by.digits.index);
    for (std::size_t k = 0; k < 3; ++k) {
      LaneWords from;
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        from[lane] = source(k, by.digits.turn[lane]);
      for (const std::size_t first : {0, 3}) {
        kernels_.scans.select(&by.scratch[(first + k) * half_], found + first * half_, half_, 3,
                              from.data());
      }
    }
  }
  void gather_var(const batch::TableStep& by) const {
    static constexpr std::array<Word, 6 * kMaxPackWords / kLanes> kNothing{};
    for (std::size_t k = 0; k < 6; ++k) {
      std::array<const std::uint8_t*, kLanes> parts;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const Word index = by.digits.index[lane];
        const Word* entry = index < by.pages.size() ? by.pages[index].data() : kNothing.data();
        parts[lane] = reinterpret_cast<const std::uint8_t*>(entry) +
                      (k / 3 * 3 + source(k % 3, by.digits.turn[lane])) * m_.limbs * m_.lane_bytes;
      }
      (m_.lane_bytes == sizeof(Word)
           ? transpose<Word>
           : transpose<std::uint32_t>)(&by.scratch[k * half_], parts, m_.limbs);
    }
  }

  // 0 plus or minus the elements whose coordinates, below p or 64, have these bytes. The first
  // fills any spare lanes.
  void import(Word* out, std::span<const ByteView> lanes, LaneKernels::Binary combine) const {
    const Trace x(*this);
    for (const std::size_t half : {0, 1}) {
      for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const std::size_t size = lanes[lane].size() / 2;
        Word* const pack = x.words() + half * half_;
        LaneLimbs limbs;
        limbs_from_bytes({limbs.data(), m_.limbs}, lanes[lane].subspan(half * size, size),
                         m_.limb_bits);
        lane == 0 ? m_.broadcast(pack, limbs.data()) : m_.write(pack, lane, limbs.data());
      }
      kernels_.rescale(m_, x.words() + half * half_, m_.r_squared.data());
    }
    std::fill_n(out, words(), 0);
    combine(m_, out, out, x.words());
  }

  std::shared_ptr<const TraceField> single_;
  std::shared_ptr<const LaneModulus> owner_;
  const LaneModulus& m_;
  LaneKernels kernels_;
  std::size_t half_;  // The words of a coordinate.
  std::size_t bytes_;
  LaneLimbs p_;
};

}  // namespace

std::shared_ptr<const TraceField> make_lane_field(const BigNum& p,
                                                  std::shared_ptr<const TraceField> single,
                                                  const std::shared_ptr<const LaneModulus>& modulus,
                                                  const LaneKernels& kernels) {
  return std::make_shared<const LaneTraces>(p, std::move(single), modulus, kernels);
}

}  // namespace xtr::trace
