// The batch methods of Seo's thesis.
#include "batch/kway.hpp"
#include "modp/methods.hpp"

namespace xtr::modp {
namespace {

// The powers of the base are single residues, whatever the cells are.
class ResidueMultiplier final : public batch::Multiplier {
 public:
  ResidueMultiplier(const Backend& backend, const Arithmetic& on, bool shares)
      : backend_(backend), on_(on), shared_(on, shares), in_lanes_(on.make_cells(1)) {}

  void set_one(WordSpan x) override { on_.set_one(x); }
  void set_last_one(WordSpan x) override { on_.set_plain_one(x); }
  void share(WordView cell) override { shared_.set(cell); }
  void times_shared(WordSpan x) override { shared_.multiply(x); }
  void share_power(WordView power) override {
    if (on_.lanes() == 1) return share(power);
    backend_.lanes->broadcast(in_lanes_[0], power);
    share(in_lanes_[0]);
  }
  void square_shared(WordSpan power) override {
    on_.lanes() == 1 ? times_shared(power) : backend_.single->square(power, power);
  }
  void select(WordSpan x, const Cells& cells, const Word* indices) override {
    on_.select(x, cells, indices);
  }
  void replace(const Cells& cells, WordView x, const Word* indices) override {
    on_.replace(cells, x, indices);
  }
  void encode(std::span<Bytes> powers, WordView x) override {
    for (std::size_t lane = 0; lane < powers.size(); ++lane) powers[lane] = on_.to_bytes(x, lane);
  }

 private:
  const Backend& backend_;
  const Arithmetic& on_;
  SharedFactor shared_;
  CellStore in_lanes_;
};

batch::KwayModel model_on(const Arithmetic& arithmetic, const Job& job, Variant variant) {
  const auto& residues = job.in<Residues>();
  const Costs& costs = arithmetic.costs();
  // Asked for by name on the path that counts, a method gets the thesis's optimum.
  const bool weighs_passes = job.request.method.empty() || residues.backend.lanes;
  return {.bits = residues.bits,
          .element_bytes = ceil_div(residues.p.bits(), kWordBits) * sizeof(Word),
          .cell_words = arithmetic.words(),
          .lanes = arithmetic.lanes(),
          .product = costs.product,
          .shared = variant.shares_multiplicands ? costs.shared / costs.product : 1,
          .scan = weighs_passes ? (costs.select + costs.replace) / costs.product : 0,
          .constant_time = variant.constant_time,
          .combination = variant.combination};
}

// The arithmetic on which the job costs least, and that cost. It refuses bad options early; but
// what fits in memory depends on the length of the exponents, which a ring does not know yet.
std::pair<const Arithmetic*, double> cheapest(const Job& job, Variant variant) {
  const Backend& backend = job.in<Residues>().backend;
  const auto cost_on = [&](const Arithmetic& arithmetic) {
    batch::KwayModel model = model_on(arithmetic, job, variant);
    if (job.request.memory && job.domain.scalars() == nullptr) model.bits = 1;
    return std::pair(&arithmetic, model.cost(job.request));
  };
  auto single = cost_on(*backend.single);
  if (backend.sharing && variant.shares_multiplicands) {
    const double cost = cost_on(*backend.sharing).second * backend.sharing_product;
    if (cost < single.second) single = {backend.sharing.get(), cost};
  }
  const auto widest = variant.constant_time ? cost_on(backend.widest()) : single;
  return widest.second < single.second ? widest : single;
}

}  // namespace

Evaluate prepare_kway(const Job& job, Variant variant) {
  const Backend& backend = job.in<Residues>().backend;
  const Arithmetic& on = *cheapest(job, variant).first;
  const SingleArithmetic& single =
      &on == backend.sharing.get() ? *backend.sharing : *backend.single;
  Words base(single.words());
  single.load_var(base, BigNum::from_bytes(job.base));
  return batch::by_kway({model_on(on, job, variant), base,
                         [&backend, &on, variant] {
                           return std::make_unique<ResidueMultiplier>(backend, on,
                                                                      variant.shares_multiplicands);
                         }},
                        job.request);
}

// For one item the window method is known to win.
double kway_cost(const Job& job) {
  return job.request.items() == 1 ? window_cost(job) : cheapest(job, kConstantTime).second;
}

}  // namespace xtr::modp
