// The rows exp/GROUP/METHOD and field/GROUP/NAME.
#include "bench/rows.hpp"
#include "core/parallel.hpp"

namespace xtr::app::bench {
namespace {

// Computes y^a, or for a double method g^a y^b, where y = g^k.
class PowerJob {
 public:
  PowerJob(const Setting& setting, const Method& method)
      : group_(setting.group),
        method_(method),
        threads_(is_batch() ? setting.threads : 1),
        results_(is_batch() ? setting.batch_items : kSingleItems),
        k_(fixed_scalar(*group_, "k", 0)),
        y_(reference(k_, "")) {
    const std::size_t block_size = is_batch() ? kBlockSize : 1;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (i % block_size == 0) {
        a_.emplace_back(field().bits());
        b_.emplace_back(field().bits());
      }
      a_.back().add(fixed_scalar(*group_, "a", i));
      b_.back().add(fixed_scalar(*group_, "b", i));
    }
    if (method.serves == Serves::several) prepare();
  }

  std::size_t items() const { return results_.size(); }
  std::size_t threads() const { return threads_; }

  void run() {
    if (!is_batch()) {
      for (std::size_t i = 0; i < items(); ++i) {
        if (method_.serves == Serves::one) prepare();
        results_[i] = std::move(raise(i).front());
      }
      return;
    }
    prepare();
    run_blocks_in_order(threads_, items(), [&](std::size_t first, std::size_t /*size*/) {
      std::vector<Bytes> block = raise(first / kBlockSize);
      std::move(block.begin(), block.end(), &results_[first]);
      return [] {};
    });
  }

  // A sample, against another method.
  void check() const {
    const std::vector<const Method*> methods = group_->methods();
    const Method* other = *std::find_if(methods.begin(), methods.end(), [&](const Method* method) {
      return method != &method_ && method->serves == Serves::one;
    });
    for (std::size_t i = items() - 1; i < items(); i -= items() / 4 + 1) {
      const Scalar a = fixed_scalar(*group_, "a", i);
      const Scalar exponent =
          is_double() ? field().add(a, field().multiply(fixed_scalar(*group_, "b", i), k_))
                      : field().multiply(a, k_);
      expect(results_[i] == reference(exponent, other->name));
    }
  }

 private:
  const ScalarField& field() const { return *group_->scalars(); }
  bool is_batch() const { return method_.serves >= Serves::batch; }
  bool is_double() const { return method_.kind == MethodKind::double_power; }

  Bytes reference(const Scalar& exponent, std::string_view method) const {
    return group_->prepare_var(group_->generator(), {std::string(method)})
        .raise_var(Exponents(field(), exponent))
        .front();
  }

  void prepare() {
    const Request request = {std::string(method_.name), is_batch() ? items() : 1};
    if (is_double()) {
      public_ = group_->prepare_pair_var(Exponents(field(), k_)[0], request);
    } else if (method_.kind == MethodKind::variable_time) {
      public_ = group_->prepare_var(y_, request);
    } else {
      secret_ = group_->prepare(y_, request);
    }
  }

  std::vector<Bytes> raise(std::size_t block) const {
    if (method_.kind == MethodKind::constant_time) return secret_.raise(a_[block]);
    return is_double() ? public_.raise_var(a_[block], b_[block]) : public_.raise_var(a_[block]);
  }

  std::shared_ptr<const Group> group_;
  const Method& method_;
  std::size_t threads_;
  std::vector<Bytes> results_;
  Scalar k_;
  Bytes y_;
  std::vector<Exponents> a_;
  std::vector<Exponents> b_;
  Powers secret_;
  PublicPowers public_;
};

}  // namespace

std::vector<Row> power_rows(const Group& group, const std::string& label) {
  std::vector<Row> rows;
  for (const Method* method : group.methods()) {
    rows.push_back({"exp/" + label + "/" + std::string(method->name),
                    [method](const Setting& setting) {
                      const auto job = std::make_shared<PowerJob>(setting, *method);
                      return Workload{job->items(), [job] { job->run(); }, [job] { job->check(); },
                                      job->threads()};
                    },
                    method->serves >= Serves::batch ? Shape::batch : Shape::single});
  }
  for (const Primitive& primitive : group.primitives()) {
    rows.push_back({"field/" + label + "/" + std::string(primitive.name),
                    [name = primitive.name](const Setting& setting) {
                      constexpr std::size_t kTimes = 1024;
                      const std::vector<Primitive> all = setting.group->primitives();
                      // The portable path counts for "vector-NAME" by its own NAME.
                      const auto same = std::find_if(
                          all.rbegin(), all.rend(),
                          [&](const auto& other) { return name.ends_with(other.name); });
                      return Workload{kTimes, [run = same->run] { run(kTimes); }, [] {}};
                    }});
  }
  return rows;
}

}  // namespace xtr::app::bench
