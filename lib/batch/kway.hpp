// Seo's k-way batch exponentiation (Figure 3.1), as published and in constant time.
//
// A group of m exponents has a cell for each d in [1, 2^m), kept at index d - 1. Evaluation
// multiplies g^(2^j) into the cell that the group's bits at position j spell. An exponent's power
// is then the product of the cells whose number has that exponent's bit.
//
// `chain(j, use)` is called for j = 0, 1, ... in turn, and calls `use(times)`, where `times(cell)`
// multiplies every lane of a cell by g^(2^j). `emit(cell, owners)` is handed the results: lane i
// is the power for the exponent at index owners[i]. It may overwrite the cell.
#pragma once

#include "batch/multiplication.hpp"
#include "batch/partition.hpp"

namespace xtr::batch {

using Owners = std::span<const std::size_t>;

enum class Combination {
  direct,       // M'Raihi and Naccache: m (2^(m-1) - 1) products.
  decremental,  // Chung et al.: 2^m - m - 1 pairs of products, each with a common multiplicand.
};

// A chain that squares as it goes, sharing each multiplicand with the cells. powers[0] starts as g.
template <class Cells, Multiplication<Cells> M>
auto squaring_chain(M& m, Cells powers, std::size_t bits) {
  return [&m, powers, bits](std::size_t position, auto use) {
    auto&& power = powers[0];
    const auto times = multiplier_by(m, power);
    use(times);
    if (position + 1 < bits) times(power);
  };
}

// Section 5.2: powers[j] = g^(2^j), from powers[0].
template <class Cells, Multiplication<Cells> M>
void precompute_squares(M& m, Cells powers) {
  for (std::size_t j = 1; j < powers.size(); ++j) {
    m.multiply(powers[j], powers[j - 1], powers[j - 1]);
  }
}

template <class M, class Powers>
auto precomputed_chain(M& m, Powers powers) {
  return [&m, powers](std::size_t position, auto use) {
    const auto& power = powers[position];
    use(multiplier_by(m, power));
  };
}

namespace detail {

// Cell 2^i goes into the i-th result and no other.
template <class M, class Cells>
void start_cells(M& m, Cells cells, std::size_t size) {
  for (std::size_t i = 0; i < cells.size(); ++i) m.set_one(cells[i]);
  if constexpr (requires { m.set_plain_one(cells[0]); }) {
    for (std::size_t i = 0; i < size; ++i) m.set_plain_one(cells[(std::size_t{1} << i) - 1]);
  }
}

// Both leave the i-th result in cell 2^i. No address depends on an exponent.
template <class M, class Cells>
void combine_directly(M& m, Cells cells, std::size_t size) {
  for (std::size_t bit = 1; bit < (std::size_t{1} << size); bit *= 2) {
    for (std::size_t d = bit + 1; d < (std::size_t{1} << size); ++d) {
      if ((d & bit) != 0) m.multiply(cells[bit - 1], cells[bit - 1], cells[d - 1]);
    }
  }
}

// Figure 2.11: the upper half of the cells makes the last result, and folds into the lower half.
template <class M, class Cells>
void combine_decrementally(M& m, Cells cells, std::size_t size) {
  for (std::size_t half = std::size_t{1} << (size - 1); half > 1; half /= 2) {
    for (std::size_t d = 1; d < half; ++d) {
      const auto& upper = cells[half + d - 1];
      const auto times_upper = multiplier_by(m, upper);
      times_upper(cells[half - 1]);
      times_upper(cells[d - 1]);
    }
  }
}

// The results of `lanes` groups from `first` on.
template <class Cells, class Emit>
void emit_results(const Partition& partition, std::size_t first, std::size_t lanes, Cells cells,
                  Emit& emit) {
  for (std::size_t i = 0; i < partition.size(first); ++i) {
    std::size_t owners[kMaxLanes];
    std::size_t used = 0;
    for (; used < lanes && i < partition.size(first + used); ++used) {
      owners[used] = partition.member(first + used, i);
    }
    emit(cells[(std::size_t{1} << i) - 1], Owners(owners, used));
  }
}

}  // namespace detail

inline std::size_t cells_for_kway_var(const Partition& partition) {
  return partition.groups() * ((std::size_t{1} << partition.size(0)) - 1);
}

// As published, on one lane: the addresses spell out the exponents.
template <class Cells, Multiplication<Cells> M, class Chain, class Emit>
void kway_var(M& m, const Partition& partition, Cells cells, Chain chain, Emit emit,
              Combination combination = Combination::decremental) {
  const std::size_t stride = (std::size_t{1} << partition.size(0)) - 1;
  const auto cells_of = [&](std::size_t group) { return cells.subspan(group * stride, stride); };
  for (std::size_t group = 0; group < partition.groups(); ++group) {
    detail::start_cells(m, cells_of(group), partition.size(group));
  }
  for (std::size_t position = 0; position < partition.bits(); ++position) {
    chain(position, [&](const auto& times) {
      for (std::size_t group = 0; group < partition.groups(); ++group) {
        const Word d = partition.cell(group, position);
        if (d != 0) times(cells_of(group)[d - 1]);
      }
    });
  }
  for (std::size_t group = 0; group < partition.groups(); ++group) {
    if (combination == Combination::direct) {
      detail::combine_directly(m, cells_of(group), partition.size(group));
    } else {
      detail::combine_decrementally(m, cells_of(group), partition.size(group));
    }
    detail::emit_results(partition, group, 1, cells_of(group), emit);
  }
}

inline std::size_t cells_for_kway(const Partition& partition, std::size_t lanes) {
  return (ceil_div(partition.groups(), lanes) << partition.size(0)) + 1;
}

// In constant time, with a group in each lane. Every group multiplies at every position, into a
// spare last cell where its bits are all 0, and reaches its cell by passes over all of them.
template <class Cells, ObliviousMultiplication<Cells> M, class Chain, class Emit>
void kway(M& m, const Partition& partition, Cells cells, Chain chain, Emit emit) {
  const std::size_t lanes = m.lanes();
  const auto cells_of = [&](std::size_t first) {
    return cells.subspan(1 + ((first / lanes) << partition.size(0)),
                         std::size_t{1} << partition.size(first));
  };
  for (std::size_t first = 0; first < partition.groups(); first += lanes) {
    detail::start_cells(m, cells_of(first), partition.size(first));
  }
  auto&& chosen = cells[0];
  Word indices[kMaxLanes];
  for (std::size_t position = 0; position < partition.bits(); ++position) {
    chain(position, [&](const auto& times) {
      for (std::size_t first = 0; first < partition.groups(); first += lanes) {
        const Cells own = cells_of(first);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          indices[lane] = (partition.cell(first + lane, position) - 1) & (own.size() - 1);
        }
        m.select(chosen, own, WordView(indices, lanes));
        times(chosen);
        m.replace(own, chosen, WordView(indices, lanes));
      }
    });
  }
  for (std::size_t first = 0; first < partition.groups(); first += lanes) {
    detail::combine_decrementally(m, cells_of(first), partition.size(first));
    detail::emit_results(partition, first, lanes, cells_of(first), emit);
  }
}

}  // namespace xtr::batch
