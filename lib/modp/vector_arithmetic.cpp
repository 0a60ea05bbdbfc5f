#include "modp/vector_arithmetic.hpp"

#include "arith/checked.hpp"

namespace xtr::modp {
namespace {

using Limbs = std::array<Word, kMaxVectorLimbs>;

// What the two layouts have in common.
struct Context {
  explicit Context(std::shared_ptr<const VectorRing> of)
      : ring(std::move(of)), one(montgomery_form_var(1)), plain_one(spread_var(ring->plain_one())) {
    XTR_CHECK(ring->layout.limbs <= kMaxVectorLimbs);
  }

  Words spread_var(const BigNum& x) const {
    Words cell(ring->spread_words);
    ring->layout.write(cell.data(), 0, ring->limbs_var(x % ring->p).data(), 1);
    return cell;
  }
  Words montgomery_form_var(const BigNum& x) const {
    return spread_var(x << (ring->layout.limb_bits * ring->layout.limbs));
  }

  // Of a single residue, or of one lane of eight.
  Limbs limbs_of(WordView cell, std::size_t lane = 0, std::size_t lanes = 1) const {
    Limbs limbs;
    ring->layout.read(cell.data(), lane, limbs.data(), lanes);
    return limbs;
  }
  Bytes to_bytes(WordView cell, std::size_t lane, std::size_t lanes) const {
    Bytes bytes(ring->p.bytes());
    ring->encode(bytes, limbs_of(cell, lane, lanes).data());
    return bytes;
  }
  bool is_in_range_var(WordView cell, std::size_t lanes) const {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (!ring->is_in_range_var(limbs_of(cell, lane, lanes).data())) return false;
    }
    return true;
  }

  std::shared_ptr<const VectorRing> ring;
  Words one;
  Words plain_one;
};

class SpreadArithmetic final : public SingleArithmetic {
 public:
  SpreadArithmetic(const Context& context, const Costs& costs)
      : SingleArithmetic(context.ring->spread_words, costs), c_(context) {}

  void load_var(WordSpan out, const BigNum& x) const override {
    batch::copy(out, c_.montgomery_form_var(x));
  }
  void set_one(WordSpan x) const override { batch::copy(x, c_.one); }
  void set_plain_one(WordSpan x) const override { batch::copy(x, c_.plain_one); }
  void multiply(WordSpan out, WordView a, WordView b) const override {
    c_.ring->multiply_spread(out.data(), a.data(), b.data());
    XTR_CHECK(c_.is_in_range_var(out, 1));
  }
  void square(WordSpan out, WordView x) const override {
    c_.ring->square_spread(out.data(), x.data());
    XTR_CHECK(c_.is_in_range_var(out, 1));
  }
  void select(WordSpan x, const Cells& cells, const Word* indices) const override {
    c_.ring->scans.select(x.data(), cells.data(), words(), cells.size(),
                          in_every_lane(*indices).data());
  }
  void replace(const Cells& cells, WordView x, const Word* indices) const override {
    c_.ring->scans.replace(cells.data(), x.data(), words(), cells.size(),
                           in_every_lane(*indices).data());
  }
  Bytes to_bytes(WordView plain, std::size_t /*lane*/) const override {
    return c_.to_bytes(plain, 0, 1);
  }

 private:
  static LaneWords in_every_lane(Word i) { return {i, i, i, i, i, i, i, i}; }

  Context c_;
};

class EightLanes final : public LaneArithmetic {
 public:
  EightLanes(const Context& context, const Costs& costs)
      : LaneArithmetic(kLanes, context.ring->layout.pack_words(), costs), c_(context) {}

  void broadcast(WordSpan cell, WordView single) const override {
    layout().broadcast(cell.data(), c_.limbs_of(single).data());
  }
  void set_one(WordSpan x) const override { broadcast(x, c_.one); }
  void set_plain_one(WordSpan x) const override { broadcast(x, c_.plain_one); }
  void multiply(WordSpan out, WordView a, WordView b) const override {
    c_.ring->multiply_lanes(out.data(), a.data(), b.data());
    XTR_CHECK(c_.is_in_range_var(out, kLanes));
  }
  void select(WordSpan x, const Cells& cells, const Word* indices) const override {
    c_.ring->scans.select(x.data(), cells.data(), words(), cells.size(), indices);
  }
  void replace(const Cells& cells, WordView x, const Word* indices) const override {
    c_.ring->scans.replace(cells.data(), x.data(), words(), cells.size(), indices);
  }
  std::size_t page_entries() const override { return layout().pick_width; }
  void store_entry(WordSpan page, std::size_t place, WordView single) const override {
    layout().write(page.data(), place, c_.limbs_of(single).data(), page_entries());
  }
  void look_up(WordSpan x, const Cells& pages, const Word* indices) const override {
    c_.ring->scans.look_up(x.data(), pages.data(), layout().limbs, pages.size(), indices);
  }
  Bytes to_bytes(WordView plain, std::size_t lane) const override {
    return c_.to_bytes(plain, lane, kLanes);
  }

 private:
  const LaneLayout& layout() const { return c_.ring->layout; }

  Context c_;
};

}  // namespace

Backend vector_backend(const std::shared_ptr<const VectorRing>& ring, const Costs& single,
                       const Costs& lanes) {
  const Context context(ring);
  return {std::make_unique<SpreadArithmetic>(context, single),
          std::make_unique<EightLanes>(context, lanes)};
}

}  // namespace xtr::modp
