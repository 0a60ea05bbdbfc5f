// What one CPU path offers for one XTR group.
#pragma once

#include "arith/extension/arithmetic.hpp"
#include "core/group.hpp"
#include "xtr/fields/field.hpp"
#include "xtr/powers/steps.hpp"

namespace xtr::trace {

// A field, with the measured times from which windows and bundles get their sizes.
struct BatchField {
  std::shared_ptr<const TraceField> field;
  double build;        // In steps: to make an entry in every lane.
  double entry_scan;   // In steps: to pass over an entry.
  double cell_scan;    // In products of cells: to pass over one, reading and then writing.
  double product = 1;  // Of cells, in products of single elements.
};

// The time of a batch method, as a line through the measured counts at which it takes over. The
// unit is a ladder, or for `tables` a chain. Every cost grows with the bits of q alike.
struct BatchCost {
  double setup;
  double each;
};

// One running product of a table, across all the lanes. It takes words() words, as an entry does.
class SpreadProduct {
 public:
  // The time of a step, in those for a product in each lane: three passes of the multiplier for 18.
  static constexpr double kStep = 3.0 / 18;

  virtual ~SpreadProduct() = default;
  virtual std::size_t words() const = 0;
  // As in TraceField. The matrix is in the field of the lanes.
  virtual void store_entry(Word* entry, const Parts<6>& m, std::size_t lane) const = 0;
  virtual void start(Word* x) const = 0;  // Every part is 1.
  virtual void step(Word* x, const batch::TableStep& by) const = 0;
  virtual void read(const Parts<3>& singles, const Word* x) const = 0;
};

struct Backend {
  CpuPath path = CpuPath::portable;
  BatchField single;
  std::optional<BatchField> lanes = {};
  BatchCost kway;
  BatchCost table;
  BatchCost tables;

  // On elements of single.field, in place: from S_(2k+1) to S_(2j+1), where j is k followed by the
  // bits of n from `bits` - 1 down to 1. Only `bits` may leak. If empty, climb_in() serves.
  std::function<void(const Word* c, const Triple<Word*>& s, WordView n, std::size_t bits)> climb =
      {};
  // Likewise along a chain, for a field that makes all of a step's products at once.
  std::function<void(const Parts<kStateSlots>& state, std::span<const Step> steps)> follow_var = {};
  bool follows_any_rules = true;  // Or only the parallel ones, as the others leave lanes idle.
  std::shared_ptr<const SpreadProduct> spread = {};
  const LaneModulus* modulus = nullptr;         // Of the lanes.
  extension::VectorKernels* vectors = nullptr;  // For m > 1.

  const TraceField& field() const { return *single.field; }
  const BatchField& widest() const { return lanes ? *lanes : single; }
};

// The quickest that the paths allow.
Backend choose_backend(const GroupSpec& spec, CpuPaths paths);

// For m = 1, one element at a time; and for any m, by the given technique.
Backend quadratic_backend(const GroupSpec& spec);
Backend extension_backend(const GroupSpec& spec, extension::Technique technique);

}  // namespace xtr::trace
