// Fixed-base tables in the torus T2 over GF(P^3), after Rubin and Silverberg.
//
// A power h of g is x/x' for an x that is fixed up to a factor in GF(P^3). An entry has x = 1 + b
// with b = (h - 1)/(h + 1), so b' = -b; a running product has any x, and is divided out at the end.
// The identity is b = 0, and 1/h is -b. No case is exceptional: only -1 has no b, and q is odd.
// The Frobenius map only turns the coordinates of b, so an entry serves six digits.
#include "batch/inversion.hpp"
#include "xtr/batches/digits.hpp"
#include "xtr/batches/normal.hpp"
#include "xtr/powers/triple.hpp"

namespace xtr::trace {
namespace {

// What a job with no end is taken to have. A wider window would gain little on a longer one.
constexpr std::size_t kEndlessItems = 4 * kManyItems;

const SpreadProduct* spread_for(const TraceJob& t) {
  return t.job.request.one_at_a_time ? t.backend.spread.get() : nullptr;
}

batch::TableArithmetic::Shape shape_for(const TraceJob& t, batch::Indices indices) {
  const BatchField& widest = t.backend.widest();
  const SpreadProduct* spread = spread_for(t);
  const bool is_secret = indices == batch::Indices::secret;
  const TraceField::Shape& field = widest.field->shape();
  const std::size_t entry_words = spread ? spread->words() : field.page_words / field.page_entries;
  const std::size_t page_entries = is_secret && !spread ? field.page_entries : 1;
  const batch::TableModel model = {
      .bits = t.bits,
      .signs = batch::Signs::units,
      .lanes = spread ? 1 : field.lanes,
      .most_entries = kMaxKeptTableBytes / (entry_words * sizeof(Word)),
      .build = widest.build / static_cast<double>(field.lanes),
      .step = spread ? SpreadProduct::kStep : 1,
      .scan = is_secret ? widest.entry_scan : 0};
  const std::size_t count = t.job.request.items();
  return {model.windows(count < kManyItems ? count : kEndlessItems), model.lanes,
          spread ? spread->words() : 3 * field.words, page_entries, page_entries * entry_words};
}

class TorusArithmetic final : public batch::TableArithmetic {
 public:
  TorusArithmetic(const TraceJob& t, batch::Indices indices)
      : TableArithmetic(shape_for(t, indices)),
        indices_(indices),
        spread_(spread_for(t)),
        f_(*t.backend.widest().field),
        digits_(t.spec, windows().width()),
        single_(NormalField::find_var(t)),
        widest_(single_.in(f_)),
        bases_{single_.base()} {
    if (indices == batch::Indices::secret) return;
    bases_.push_back(
        power_from(centre_column_var(t.c, t.second_base_var()), single_.one(), single_.base()));
  }

  void recode(WordView exponent, std::span<batch::Digit> digits) const override {
    digits_.recode(exponent, digits);
  }

  // A power h with trace c has h^2 = ch - c' + h'.
  void fill(const batch::Cells& table, std::size_t base) const override {
    const Recycling recycling(f_);
    const std::size_t lanes = f_.shape().lanes;
    Lifted h = bases_[base];
    for (std::size_t first = 0; first < windows().rows(); first += lanes) {
      std::array<std::vector<Bytes>, 3> parts;
      for (std::size_t row = first; row < std::min(first + lanes, windows().rows()); ++row) {
        for (std::size_t i = 0; row > 0 && i < windows().width(); ++i) {
          const Trace c = trace_of(h);
          for (Trace& part : h) part = part * c - ~c + ~part;
        }
        for (std::size_t i = 0; i < h.size(); ++i) parts[i].push_back(h[i].bytes());
      }
      const auto part = [&](std::size_t i) {
        return Trace::in_lanes(f_, std::vector<ByteView>(parts[i].begin(), parts[i].end()));
      };
      fill_rows(table, first, {part(0), part(1), part(2)});
    }
  }

  void start(WordSpan product) const override {
    spread_ ? spread_->start(product.data()) : store_cell(product.data(), widest_.one());
  }
  void step(WordSpan product, const batch::TableStep& by) const override {
    spread_ ? spread_->step(product.data(), by) : f_.step(product.data(), by);
  }

  // With one inversion for them all.
  void finish(const batch::Cells& products, std::span<Bytes> powers) const override {
    const NormalField& normal = spread_ ? single_ : widest_;
    const TraceField& f = normal.one()[0].field();
    const Recycling recycling(f);
    WipedVector<Trace> numerators;
    WipedVector<Trace> denominators;
    for (std::size_t i = 0; i < products.size(); ++i) {
      const Lifted x = spread_ ? normal.one() : load_cell(f, products[i].data());
      if (spread_) spread_->read(parts_of(x), products[i].data());
      auto [numerator, denominator] = normal.trace_of_quotient(x);
      numerators.push_back(std::move(numerator));
      denominators.push_back(std::move(denominator));
    }
    batch::invert_all(denominators, std::multiplies(),
                      indices_ == batch::Indices::secret ? inverse : inverse_var);
    for (std::size_t i = 0; i < products.size(); ++i) {
      f.encode(powers.subspan(i * shape().lanes), (numerators[i] * denominators[i]).words());
    }
  }

 private:
  // The powers of h that a row holds, in order.
  std::vector<Lifted> powers_of(const Lifted& h) const {
    const Matrix along = widest_.matrix(h);
    Lifted corner = along * ~frobenius(h);  // m - mw
    const Matrix across = widest_.matrix(corner);
    std::vector<Lifted> powers;
    for (Word m = 0; powers.size() < windows().row_size(); ++m) {
      if (m > 1) corner = across * corner;
      powers.push_back(m == 0 ? h : corner);
      for (Word g = UnitDigits::first_of(m) + 1; g < digits_.end_of(m); ++g) {
        powers.push_back(along * powers.back());
      }
    }
    return powers;
  }

  // One row in each lane. A power h with trace c has h^3 = ch^2 - c'h + 1, which inverts h + 1 and
  // gives b = (2(h - h') - (c - c'))/(2 + c + c').
  void fill_rows(const batch::Cells& table, std::size_t first, const Lifted& bases) const {
    const std::vector<Lifted> powers = powers_of(bases);
    const Trace two = bases[0].integer(2);
    std::vector<Trace> traces;
    WipedVector<Trace> scales;
    for (const Lifted& h : powers) {
      const Trace& c = traces.emplace_back(trace_of(h));
      scales.push_back(two + c + ~c);
    }
    batch::invert_all(scales, std::multiplies(), inverse_var);
    const std::size_t rows = std::min(f_.shape().lanes, windows().rows() - first);
    for (std::size_t d = 0; d < powers.size(); ++d) {
      Lifted b = powers[d];
      for (Trace& part : b) {
        part = part + part - traces[d];
        part = (part - ~part) * scales[d];
      }
      const Matrix entry = widest_.matrix(b);
      for (std::size_t lane = 0; lane < rows; ++lane) {
        Word* const page = page_of(table, first + lane, d).data();
        spread_ ? spread_->store_entry(page, parts_of(entry), lane)
                : f_.store_entry(page, d % shape().page_entries, parts_of(entry), lane, indices_);
      }
    }
  }

  batch::Indices indices_;
  const SpreadProduct* spread_;  // Null if each lane has an item.
  const TraceField& f_;
  UnitDigits digits_;
  NormalField single_;
  NormalField widest_;
  std::vector<Lifted> bases_;
};

Evaluate in_the_torus(const Job& job, batch::Indices indices) {
  return batch::by_tables(std::make_shared<TorusArithmetic>(TraceJob(job), indices), indices);
}

}  // namespace

Evaluate prepare_table(const Job& job) { return in_the_torus(job, batch::Indices::secret); }
Evaluate prepare_tables(const Job& job) { return in_the_torus(job, batch::Indices::known); }

}  // namespace xtr::trace
