#include "batch/kway.hpp"

#include "arith/lanes/lanes.hpp"
#include "batch/partition.hpp"

namespace xtr::batch {
namespace {

// The bundles that share one chain of squarings, with a bundle in each lane of a set of cells.
class Batch {
 public:
  Batch(Multiplier& m, const KwayModel& model, const Partition& partition)
      : m_(m),
        model_(model),
        partition_(partition),
        stride_(size_of(0)),
        cells_(model.cell_words, ceil_div(partition.bundles(), model.lanes) * stride_ + 1) {
    // Cell 2^i goes into the i-th result and no other.
    for_each_set([&](const Cells& own, std::size_t first) {
      for (std::size_t i = 0; i < own.size(); ++i) m_.set_one(own[i]);
      for (std::size_t i = 0; i < partition.size(first); ++i) m_.set_last_one(result(own, i));
    });
  }

  // `squares` has g^(2^j) for the first j; the rest are made here.
  void evaluate(const Cells& squares) {
    const CellStore power(squares.width(), 1);
    for (std::size_t position = 0; position < partition_.bits(); ++position) {
      if (position < squares.size()) copy(power[0], squares[position]);
      m_.share_power(power[0]);
      for_each_set([&](const Cells& own, std::size_t first) {
        model_.constant_time ? multiply(own, first, position) : multiply_var(own, first, position);
      });
      if (position + 1 >= squares.size() && position + 1 < partition_.bits())
        m_.square_shared(power[0]);
    }
  }

  void finish(const Work& work, WordView base) {
    for_each_set([&](const Cells& own, std::size_t first) {
      const std::size_t size = partition_.size(first);
      model_.combination == Combination::direct ? combine_directly(own, size)
                                                : combine_decrementally(own, size);
      for (std::size_t i = 0; i < size; ++i) {
        hand_out(result(own, i), first, i, work.powers);
        if (work.next.empty()) continue;
        m_.share_power(base);
        m_.times_shared(result(own, i));
        hand_out(result(own, i), first, i, work.next);
      }
    });
  }

 private:
  // In constant time there is a last cell more, for the positions where a bundle's bits are all 0.
  std::size_t size_of(std::size_t bundle) const {
    return (std::size_t{1} << partition_.size(bundle)) - (model_.constant_time ? 0 : 1);
  }
  static WordSpan result(const Cells& own, std::size_t i) { return own[(std::size_t{1} << i) - 1]; }

  // Calls visit(cells, the number of the bundle in their first lane).
  template <class Visit>
  void for_each_set(Visit visit) {
    for (std::size_t first = 0, at = 1; first < partition_.bundles();
         first += model_.lanes, at += stride_) {
      visit(cells_.subspan(at, size_of(first)), first);
    }
  }

  // As published, on one lane: the addresses spell out the exponents.
  void multiply_var(const Cells& own, std::size_t bundle, std::size_t position) {
    const Word d = partition_.cell(bundle, position);
    if (d != 0) m_.times_shared(own[d - 1]);
  }

  // Every bundle multiplies at every position, and reaches its cell by passes over all of them.
  void multiply(const Cells& own, std::size_t first, std::size_t position) {
    Word indices[kLanes];
    for (std::size_t lane = 0; lane < model_.lanes; ++lane) {
      indices[lane] = (partition_.cell(first + lane, position) - 1) & (own.size() - 1);
    }
    m_.select(cells_[0], own, indices);
    m_.times_shared(cells_[0]);
    m_.replace(own, cells_[0], indices);
  }

  // Both leave the i-th result in cell 2^i. No address depends on an exponent.
  void combine_directly(const Cells& own, std::size_t size) {
    for (std::size_t bit = 1; bit < (std::size_t{1} << size); bit *= 2) {
      for (std::size_t d = bit + 1; d < (std::size_t{1} << size); ++d) {
        if ((d & bit) != 0) m_.multiply(own[bit - 1], own[d - 1]);
      }
    }
  }

  // Figure 2.11: the upper half of the cells makes the last result, and folds into the lower half.
  void combine_decrementally(const Cells& own, std::size_t size) {
    for (std::size_t half = std::size_t{1} << (size - 1); half > 1; half /= 2) {
      for (std::size_t d = 1; d < half; ++d) {
        m_.share(own[half + d - 1]);
        m_.times_shared(own[half - 1]);
        m_.times_shared(own[d - 1]);
      }
    }
  }

  // The i-th results of the bundles from `first` on.
  void hand_out(WordView x, std::size_t first, std::size_t i, std::span<Bytes> results) {
    Bytes lanes[kLanes];
    std::size_t used = 0;
    while (used < model_.lanes && i < partition_.size(first + used)) ++used;
    m_.encode({lanes, used}, x);
    while (used-- > 0) results[partition_.member(first + used, i)] = std::move(lanes[used]);
  }

  Multiplier& m_;
  const KwayModel& model_;
  const Partition& partition_;
  std::size_t stride_;
  CellStore cells_;  // The first is scratch space.
};

// Section 5.2: g^(2^j), for j below `count`.
CellStore precompute_squares(const KwayArithmetic& arithmetic, std::size_t count) {
  CellStore squares(arithmetic.base.size(), count);
  const std::unique_ptr<Multiplier> m = arithmetic.multiplier();
  copy(squares[0], arithmetic.base);
  for (std::size_t j = 1; j < count; ++j) {
    copy(squares[j], squares[j - 1]);
    m->share_power(squares[j]);
    m->square_shared(squares[j]);
  }
  return squares;
}

}  // namespace

Evaluate by_kway(const KwayArithmetic& arithmetic, const Request& request) {
  const auto squares = std::make_shared<const CellStore>(
      precompute_squares(arithmetic, request.precompute ? arithmetic.model.bits : 1));
  return [=](const Work& work) {
    KwayModel model = arithmetic.model;
    model.bits = work.a.bits();
    const auto [size, bundles] = model.schedule(request);
    const std::unique_ptr<Multiplier> m = arithmetic.multiplier();
    for (std::size_t first = 0; first < work.a.size(); first += size * bundles) {
      Partition partition(work.a, first, std::min(size * bundles, work.a.size() - first), size);
      if (request.reorder) partition.reorder_var();
      Batch batch(*m, model, partition);
      batch.evaluate(*squares);
      batch.finish(work, (*squares)[0]);
    }
    wipe_stack<kBatchStackKibibytes>();
  };
}

}  // namespace xtr::batch
