// One item across eight lanes, which share its products: each element of GF(p^2) takes two.
#include "xtr/fields/quadratic.hpp"
#include "xtr/fields/trace.hpp"
#include "xtr/lanes/traces.hpp"

namespace xtr::trace {
namespace {

class Spread final : public SpreadProduct {
 public:
  Spread(const BigNum& p, const Backend& backend, const LaneKernels& kernels)
      : single_(static_cast<const QuadraticField&>(backend.field())),
        lanes_(*backend.widest().field),
        m_(*backend.modulus),
        kernels_(kernels),
        single_one_(m_.limbs_of(power_of_two(single_.limbs() * single_.limb_bits()) % p)),
        one_(Trace(lanes_).integer(1)) {}

  void climb(const Word* c, const Triple<Word*>& s, WordView n, std::size_t bits) const {
    alignas(64) Word pack[kMaxPackWords];
    spread(pack, {s.next, s.previous, s.middle, c});
    kernels_.climb(m_, pack, n, bits);
    collect(pack, std::array{s.next, s.previous, s.middle});
  }

  void follow_var(const Parts<kStateSlots>& state, std::span<const Step> steps) const {
    alignas(64) Word pack[kMaxPackWords];
    spread(pack, {state[0], state[1], state[2], state[3]});
    kernels_.follow_var(m_, pack, steps);
    collect(pack, state);
  }

  std::size_t words() const override { return m_.pack_words(); }

  void store_entry(Word* entry, const Parts<6>& m, std::size_t lane) const override {
    for (std::size_t k = 0; k < m.size(); ++k) {
      LaneLimbs limbs;
      m_.read(m[k], lane, limbs.data());
      m_.write(entry, k, limbs.data());
    }
  }

  // The two coordinates of 1 are the same.
  void start(Word* x) const override { std::copy_n(one_.words(), words(), x); }

  void step(Word* x, const batch::TableStep& by) const override {
    const Word index = by.digits.index[0];
    if (by.indices == batch::Indices::secret) {
      LaneWords everywhere;
      everywhere.fill(index);
      lanes_.select_cell(by.scratch, by.pages, everywhere.data());
      kernels_.spread_step(m_, x, by.scratch.data(), by.digits);
    } else if (index < by.pages.size()) {
      kernels_.spread_step(m_, x, by.pages[index].data(), by.digits);
    }
  }

  void read(const Parts<3>& singles, const Word* x) const override {
    alignas(64) Word pack[kMaxPackWords];
    std::copy_n(x, words(), pack);
    collect(pack, singles);
  }

 private:
  void spread(Word* pack, std::initializer_list<const Word*> elements) const {
    const std::size_t count = single_.limbs();
    std::size_t lane = 0;
    for (const Word* x : elements) {
      LaneLimbs both;
      single_.canonical(both.data(), x);
      for (const std::size_t at : {std::size_t{0}, count})
        m_.put(pack, lane++, {&both[at], count}, single_.limb_bits());
    }
    kernels_.rescale(m_, pack, m_.r_squared.data());
  }
  void collect(Word* pack, std::span<Word* const> elements) const {
    const std::size_t count = single_.limbs();
    kernels_.rescale(m_, pack, single_one_.data());
    std::size_t lane = 0;
    for (Word* x : elements) {
      for (Word* part : {x, x + count}) m_.get(pack, lane++, {part, count}, single_.limb_bits());
    }
  }

  // The back end owns these three.
  const QuadraticField& single_;
  const TraceField& lanes_;
  const LaneModulus& m_;
  LaneKernels kernels_;
  LaneLimbs single_one_;  // The R of single_.
  Trace one_;
};

}  // namespace

Backend lane_backend(const GroupSpec& spec, const std::shared_ptr<const LaneModulus>& modulus,
                     const LaneKernels& kernels) {
  Backend backend = quadratic_backend(spec);
  backend.lanes = backend.single;
  backend.lanes->field = make_lane_field(spec.p, backend.single.field, modulus, kernels);
  backend.modulus = modulus.get();
  const auto spread = std::make_shared<const Spread>(spec.p, backend, kernels);
  backend.climb = std::bind_front(&Spread::climb, spread);
  backend.follow_var = std::bind_front(&Spread::follow_var, spread);
  backend.spread = spread;
  return backend;
}

}  // namespace xtr::trace
