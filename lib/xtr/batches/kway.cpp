// Seo's k-way batch exponentiation in GF(P^6).
#include "batch/kway.hpp"

#include "xtr/batches/sextic.hpp"
#include "xtr/methods.hpp"

namespace xtr::trace {
namespace {

// The matrix of a common multiplicand is made once: 5 of the 11 products.
class SexticMultiplier final : public batch::Multiplier {
 public:
  SexticMultiplier(const TraceField& f, const SexticField& sextic)
      : f_(f), sextic_(sextic), recycling_(f), scratch_(f.words(), 6) {}

  void set_one(WordSpan x) override { store_cell(x.data(), sextic_.one()); }
  void share(WordView cell) override { shared_ = sextic_.matrix(load_cell(f_, cell.data())); }
  void times_shared(WordSpan x) override {
    const Parts<3> parts = f_.parts<3>(x.data());
    f_.apply({parts[2], parts[1], parts[0]}, parts_of(shared_.value()), parts,
             f_.parts<6>(scratch_.data()));
  }
  void select(WordSpan x, const batch::Cells& cells, const Word* indices) override {
    f_.select_cell(x, cells, indices);
  }
  void replace(const batch::Cells& cells, WordView x, const Word* indices) override {
    f_.replace_cell(cells, x, indices);
  }
  void encode(std::span<Bytes> powers, WordView x) override {
    f_.encode(powers, sextic_.trace(load_cell(f_, x.data())).words());
  }

 private:
  const TraceField& f_;
  const SexticField& sextic_;
  Recycling recycling_;
  batch::CellStore scratch_;
  std::optional<Matrix> shared_;
};

batch::KwayModel model_on(const BatchField& on, const TraceJob& t) {
  return {.bits = t.bits,
          .element_bytes = 3 * t.job.base.size(),
          .cell_words = 3 * on.field->words(),
          .lanes = on.field->shape().lanes,
          .product = on.product,
          .squaring = on.product,
          .shared = 6.0 / 11,
          .scan = on.cell_scan};
}

}  // namespace

Evaluate prepare_kway(const Job& job) {
  const TraceJob t(job);
  const auto cost = [&](const BatchField& on) { return model_on(on, t).cost(job.request); };
  const BatchField& on =
      cost(t.backend.widest()) < cost(t.backend.single) ? t.backend.widest() : t.backend.single;
  const TraceField& f = *on.field;
  const auto sextic = std::make_shared<const SexticField>(Trace(f, job.base));
  Words base(3 * f.words());
  store_cell(base.data(), sextic->base());
  return batch::by_kway({model_on(on, t), base,
                         [&f, sextic] { return std::make_unique<SexticMultiplier>(f, *sextic); }},
                        job.request);
}

}  // namespace xtr::trace
