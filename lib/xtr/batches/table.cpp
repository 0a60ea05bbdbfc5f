// Fixed-base tables in the torus T2 over GF(P^3), after Rubin and Silverberg.
//
// A power h of g is x/x' for an x that is fixed up to a factor in GF(P^3). An entry has x = 1 + b
// with b = (h - 1)/(h + 1), so b' = -b; a running product has any x, and is divided out at the end.
// The identity is b = 0, and 1/h is -b. No case is exceptional: only -1 has no b, and q is odd.
#include "batch/inversion.hpp"
#include "xtr/batches/sextic.hpp"
#include "xtr/methods.hpp"
#include "xtr/powers/triple.hpp"

namespace xtr::trace {
namespace {

constexpr std::size_t kMaxTableBytes = std::size_t{4} << 20;
// What a job with no end is taken to have. A wider window would gain little on a longer one.
constexpr std::size_t kEndlessItems = 4 * kManyItems;

batch::TableArithmetic::Shape shape_for(const TraceJob& t, batch::Indices indices) {
  const BatchField& widest = t.backend.widest();
  const auto [words, lanes, page_entries, page_words] = widest.field->shape();
  const batch::TableModel model = {
      .bits = t.bits,
      .signs = batch::Signs::booth,
      .lanes = lanes,
      .most_entries = kMaxTableBytes / (page_words * sizeof(Word) / page_entries),
      .build = widest.build / static_cast<double>(lanes),
      .step = 1,
      .scan = indices == batch::Indices::secret || lanes > 1 ? widest.entry_scan : 0};
  const std::size_t count = t.job.request.items();
  return {model.windows(count < kManyItems ? count : kEndlessItems), lanes, 3 * words, page_entries,
          page_words};
}

void invert_all(WipedVector<Trace>& values) {
  batch::invert_all(values, std::multiplies(), inverse);
}

class TorusArithmetic final : public batch::TableArithmetic {
 public:
  TorusArithmetic(const TraceJob& t, batch::Indices indices)
      : TableArithmetic(shape_for(t, indices)),
        f_(*t.backend.widest().field),
        sextic_(Trace(f_, t.job.base)),
        bases_{sextic_.base()} {
    if (indices == batch::Indices::secret) return;
    const Triple<Trace> column = centre_column(t.c, t.second_base_var());
    const auto widened = [&](const Trace& x) { return Trace(f_, x.bytes()); };
    Lifted y = ~bases_[0] * widened(column.previous) + bases_[0] * widened(column.next);
    y[0] = y[0] + widened(column.middle);
    bases_.push_back(std::move(y));
  }

  // A power h with trace c has h^2 = ch - c' + h'.
  void fill(const batch::Cells& table, std::size_t base) const override {
    const Recycling recycling(f_);
    const std::size_t lanes = shape().lanes;
    Lifted h = bases_[base];
    Trace c = sextic_.trace(h);
    const batch::CellStore row_bases(shape().product_words, lanes + 1);
    for (std::size_t lane = 0; lane < lanes; ++lane) store_cell(row_bases[lane].data(), h);
    for (std::size_t row = 0; row < windows().rows(); ++row) {
      for (std::size_t i = 0; row > 0 && i < windows().width(); ++i) {
        h = h * c + ~h;
        h[0] = h[0] - ~c;
        c = twice(c);
      }
      const std::size_t lane = row % lanes;
      store_cell(row_bases[lane].data(), h);
      if (lane + 1 < lanes && row + 1 < windows().rows()) continue;
      constexpr LaneWords kOwnLane = {0, 1, 2, 3, 4, 5, 6, 7};
      f_.select_cell(row_bases[lanes], row_bases.subspan(0, lanes), kOwnLane.data());
      fill_rows(table, row - lane, load_cell(f_, row_bases[lanes].data()));
    }
  }

  void start(WordSpan product) const override { store_cell(product.data(), sextic_.one()); }
  void step(WordSpan product, const batch::TableStep& by) const override {
    f_.step(product.data(), by);
  }

  // With one inversion for them all.
  void finish(const batch::Cells& products, std::span<Bytes> powers) const override {
    const Recycling recycling(f_);
    WipedVector<Trace> numerators;
    WipedVector<Trace> denominators;
    for (std::size_t i = 0; i < products.size(); ++i) {
      auto [numerator, denominator] = sextic_.trace_of_quotient(load_cell(f_, products[i].data()));
      numerators.push_back(std::move(numerator));
      denominators.push_back(std::move(denominator));
    }
    invert_all(denominators);
    for (std::size_t i = 0; i < products.size(); ++i) {
      f_.encode(powers.subspan(i * shape().lanes), (numerators[i] * denominators[i]).words());
    }
  }

 private:
  // One row in each lane. As h^3 = ch^2 - c'h + 1, the coordinates of the powers of h follow the
  // recurrence of the traces. The same equation inverts h + 1, and gives
  // b = (2(h - h') - (c - c'))/(2 + c + c').
  void fill_rows(const batch::Cells& table, std::size_t first, const Lifted& h) const {
    const Trace c = sextic_.trace(h);
    const Trace two = c.integer(2);
    std::vector<Lifted> powers = {~h, sextic_.one(), h};  // From h^-1 on.
    std::vector<Trace> traces = {~c, c.integer(3), c};
    WipedVector<Trace> scales = {two + c + ~c};
    for (std::size_t d = 3; d < windows().row_size() + 2; ++d) {
      const auto part = [&](std::size_t i) {
        return cross(powers[d - 1][i], powers[d - 2][i], c, powers[d - 3][i]);
      };
      powers.push_back({part(0), part(1), part(2)});
      traces.push_back(cross(traces[d - 1], traces[d - 2], c, traces[d - 3]));
      scales.push_back(two + traces[d] + ~traces[d]);
    }
    invert_all(scales);
    for (std::size_t d = 0; d < scales.size(); ++d) {
      Lifted b = powers[d + 2] + powers[d + 2];
      b[0] = b[0] - traces[d + 2];
      for (Trace& part : b) part = (part - ~part) * scales[d];
      const Matrix entry = sextic_.matrix(b);
      for (std::size_t lane = 0; lane < shape().lanes && first + lane < windows().rows(); ++lane) {
        f_.store_entry(page_of(table, first + lane, d).data(), d % shape().page_entries,
                       parts_of(entry), lane);
      }
    }
  }

  const TraceField& f_;
  SexticField sextic_;
  std::vector<Lifted> bases_;
};

Evaluate in_the_torus(const Job& job, batch::Indices indices) {
  return batch::by_tables(std::make_shared<TorusArithmetic>(TraceJob(job), indices), indices);
}

}  // namespace

Evaluate prepare_table(const Job& job) { return in_the_torus(job, batch::Indices::secret); }
Evaluate prepare_tables(const Job& job) { return in_the_torus(job, batch::Indices::known); }

}  // namespace xtr::trace
