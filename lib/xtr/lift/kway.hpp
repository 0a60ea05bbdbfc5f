// Seo's k-way batch exponentiation in GF(P^6), in constant time, with a group in each lane.
#pragma once

#include "batch/schedule.hpp"
#include "xtr/lift/powers.hpp"

namespace xtr::trace::lift {

// What groups take in memory, one in each lane.
struct Layout {
  std::size_t bits;  // Of an exponent.
  std::size_t lanes;
  std::size_t cell_bytes;

  // Their position arrays and cells.
  std::size_t bytes(std::size_t group_size) const;
  // Whether the plan's memory has room for the smallest groups that it allows.
  bool fits(const Plan& plan) const;
};

// It fails as batch::make_schedule does.
batch::Schedule schedule_kway(const Plan& plan, const Layout& layout, std::size_t trace_bytes,
                              const Costs& costs);

// The matrix of a common multiplicand is made once: 5 of the 11 products.
template <Engine E>
class Multiplication {
 public:
  using Element = Vector<typename E::Field::Element>;

  explicit Multiplication(const Workspace<E>& space) : space_(space) {}

  static std::size_t lanes() { return E::kWidth; }
  static void copy(Element& to, const Element& from) { to = from; }
  void set_one(Element& x) const { x = space_.lifted.one(); }
  void multiply(Element& to, const Element& x, const Element& y) const {
    to = space_.lifted.multiply(x, y);
  }
  auto by(const Element& c) {
    common_ = space_.lifted.multiplier(c);
    return [this](Element& x) { x = apply(space_.f(), common_, x); };
  }

  void select(Element& x, std::span<const Element> cells, WordView indices) const {
    space_.engine.select(x, cells, indices);
  }
  void replace(std::span<Element> cells, const Element& x, WordView indices) const {
    space_.engine.replace(cells, x, indices);
  }

 private:
  const Workspace<E>& space_;
  Multiplier<typename E::Field::Element> common_;
};

template <Engine E>
class KwayPowers final : public LiftedPowers {
 public:
  KwayPowers(const E& engine, ByteView base, std::size_t bits, const Plan& plan)
      : schedule_(
            schedule_kway(plan, {bits, E::kWidth, sizeof(Element)}, base.size(), engine.costs())),
        space_(engine, base),
        squares_(plan.precompute ? bits : 1, space_.lifted.base()) {
    Multiplication<E> m(space_);
    batch::precompute_squares(m, std::span(squares_));
  }
  std::string_view method() const override { return "kway"; }

 private:
  using Element = typename Multiplication<E>::Element;

  void find_traces(const Exponents& exponents, std::span<Bytes> traces,
                   std::span<Bytes> next) const override {
    for (const batch::Partition& partition : schedule_.cut(exponents)) run(partition, traces, next);
    wipe_frames<typename E::Field::Element>();
  }

  [[gnu::noinline]] void run(const batch::Partition& partition, std::span<Bytes> traces,
                             std::span<Bytes> next) const {
    Multiplication<E> m(space_);
    const auto hand_out = [&](const Element& x, batch::Owners owners, std::span<Bytes> results) {
      std::array<Bytes, E::kWidth> lanes;
      space_.engine.encode(lanes, space_.lifted.trace(x));
      for (std::size_t i = 0; i < owners.size(); ++i) results[owners[i]] = std::move(lanes[i]);
    };
    const auto emit = [&](Element& x, batch::Owners owners) {
      hand_out(x, owners, traces);
      if (next.empty()) return;
      m.multiply(x, x, squares_[0]);
      hand_out(x, owners, next);
    };
    Element power = squares_[0];
    const auto stored = batch::precomputed_chain(m, std::span(squares_));
    const auto squaring = batch::squaring_chain(m, std::span(&power, 1), partition.bits());
    const auto chain = [&](std::size_t position, auto use) {
      squares_.size() > 1 ? stored(position, use) : squaring(position, use);
    };
    WipedVector<Element> cells(batch::cells_for_kway(partition, E::kWidth));
    batch::kway(m, partition, std::span(cells), chain, emit);
  }

  batch::Schedule schedule_;
  Workspace<E> space_;
  WipedVector<Element> squares_;  // g^(2^j)
};

}  // namespace xtr::trace::lift
