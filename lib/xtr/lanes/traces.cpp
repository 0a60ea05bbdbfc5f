#include "xtr/fields/quadratic.hpp"
#include "xtr/lanes/kernels.hpp"

namespace xtr::trace {
namespace {

// Eight copies of GF(p^2). For one exponent, the lanes share its products instead.
class LaneTraces final : public TraceField {
 public:
  LaneTraces(const BigNum& p, std::shared_ptr<const QuadraticField> single,
             const std::shared_ptr<const LaneModulus>& modulus, const LaneKernels& kernels)
      : TraceField(
            {2 * modulus->pack_words(), kLanes, modulus->pick_width, 6 * modulus->page_words()}),
        single_(std::move(single)),
        owner_(modulus),
        m_(*modulus),
        kernels_(kernels),
        half_(m_.pack_words()),
        bytes_(p.bytes()),
        p_(m_.limbs_of(p)),
        single_one_(m_.limbs_of(power_of_two(single_->limbs() * single_->limb_bits()) % p)) {}

  void climb(const Word* c, const Triple<Word*>& s, WordView n, std::size_t bits) const {
    alignas(64) Word pack[kMaxPackWords];
    spread(pack, {s.next, s.previous, s.middle, c});
    kernels_.climb(m_, pack, n, bits);
    collect(pack, {s.next, s.previous, s.middle});
  }

  void follow_var(Word* out, const Parts<kStateSlots>& state, std::span<const Step> steps) const {
    alignas(64) Word pack[kMaxPackWords];
    spread(pack, {state[0], state[1], state[2], state[3]});
    kernels_.follow_var(m_, pack, steps);
    collect(pack, {out});
  }

  void decode(Word* out, ByteView bytes) const override { import(out, bytes, kernels_.add); }
  // An integer n is (-n, -n).
  void integer(Word* out, Word value) const override {
    const auto n = static_cast<std::uint8_t>(value);
    import(out, std::array{n, n}, kernels_.subtract);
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
  void twice(Word* out, const Word* x) const override {
    const Trace mirror = ~value(x);
    multiply(out, x, x);
    subtract(out, out, (mirror + mirror).words());
  }
  void cross(Word* out, const Word* x, const Word* y, const Word* z, const Word* w) const override {
    const Trace factor = value(z);
    add(out, (value(x) * factor - value(y) * ~factor).words(), w);
  }

  // The lanes share one inversion, of the product of them all.
  void invert(Word* out, const Word* each) const override {
    Trace x = value(each);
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
    multiply(out, others.words(),
             Trace(*this, inverse(Trace(*single_, x.bytes())).bytes()).words());
  }

  void store_entry(Word* page, std::size_t place, const Parts<6>& m,
                   std::size_t lane) const override {
    for (std::size_t k = 0; k < m.size(); ++k) {
      LaneLimbs limbs;
      m_.read(m[k], lane, limbs.data());
      m_.write(page + k * m_.page_words(), place, limbs.data(), m_.pick_width);
    }
  }
  // Eight lanes would touch most of a row whatever their digits, so it always makes a pass.
  void step(Word* x, const batch::TableStep& by) const override {
    kernels_.step(m_, x, by.pages.data(), by.pages.size(), by.digits);
  }
  void select_cell(WordSpan x, const batch::Cells& cells, const Word* indices) const override {
    kernels_.scans.select(x.data(), cells.data(), cells.width(), cells.size(), indices);
  }
  void replace_cell(const batch::Cells& cells, WordView x, const Word* indices) const override {
    kernels_.scans.replace(cells.data(), x.data(), cells.width(), cells.size(), indices);
  }

 private:
  Trace value(const Word* x) const { return Trace::copy_from(*this, x); }

  // 0 plus or minus the element whose coordinates, below p or 64, have these bytes.
  void import(Word* out, ByteView bytes, LaneKernels::Binary combine) const {
    const Trace x(*this);
    for (const std::size_t half : {0, 1}) {
      LaneLimbs limbs;
      limbs_from_bytes({limbs.data(), m_.limbs},
                       bytes.subspan(half * bytes.size() / 2, bytes.size() / 2), m_.limb_bits);
      m_.broadcast(x.words() + half * half_, limbs.data());
      kernels_.rescale(m_, x.words() + half * half_, m_.r_squared.data());
    }
    std::fill_n(out, words(), 0);
    combine(m_, out, out, x.words());
  }

  // Single elements, each into two lanes of a pack; and back.
  void spread(Word* pack, std::initializer_list<const Word*> elements) const {
    const std::size_t count = single_->limbs();
    std::size_t lane = 0;
    for (const Word* x : elements) {
      LaneLimbs both;
      single_->canonical(both.data(), x);
      for (const std::size_t at : {std::size_t{0}, count})
        m_.put(pack, lane++, {&both[at], count}, single_->limb_bits());
    }
    kernels_.rescale(m_, pack, m_.r_squared.data());
  }
  void collect(Word* pack, std::initializer_list<Word*> elements) const {
    const std::size_t count = single_->limbs();
    kernels_.rescale(m_, pack, single_one_.data());
    std::size_t lane = 0;
    for (Word* x : elements) {
      for (Word* part : {x, x + count}) m_.get(pack, lane++, {part, count}, single_->limb_bits());
    }
  }

  std::shared_ptr<const QuadraticField> single_;
  std::shared_ptr<const LaneModulus> owner_;
  const LaneModulus& m_;
  LaneKernels kernels_;
  std::size_t half_;  // The words of a coordinate.
  std::size_t bytes_;
  LaneLimbs p_;
  LaneLimbs single_one_;  // The R of single_.
};

}  // namespace

Backend lane_backend(const GroupSpec& spec, const std::shared_ptr<const LaneModulus>& modulus,
                     const LaneKernels& kernels) {
  Backend backend = quadratic_backend(spec);
  const auto lanes = std::make_shared<const LaneTraces>(
      spec.p, std::static_pointer_cast<const QuadraticField>(backend.single.field), modulus,
      kernels);
  backend.lanes = backend.single;
  backend.lanes->field = lanes;
  backend.modulus = modulus.get();
  backend.climb = std::bind_front(&LaneTraces::climb, lanes);
  backend.follow_var = std::bind_front(&LaneTraces::follow_var, lanes);
  return backend;
}

}  // namespace xtr::trace
