// The rows exp/GROUP/METHOD and field/GROUP/NAME.
#include "bench/rows.hpp"
#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "scheme/keys.hpp"

namespace xtr::app::bench {
namespace {

// How the work is divided for a method.
enum class Shape {
  fresh_base,  // Each item prepares its base.
  kept_base,   // The papers count these methods without their precomputation.
  batch,       // One preparation, and a batch.
};

Shape shape_of(const Method& method) {
  if (method.takes_batch_options || method.name.starts_with("table")) return Shape::batch;
  const bool precomputes = method.name == "split" || method.name == "frobenius";
  return precomputes || method.kind == MethodKind::double_power ? Shape::kept_base
                                                                : Shape::fresh_base;
}

// Computes y^a, or for a double method g^a y^b, where y = g^k.
class PowerJob {
 public:
  PowerJob(const Setting& setting, const Method& method)
      : group_(setting.group),
        method_(method),
        shape_(shape_of(method)),
        threads_(shape_ == Shape::batch ? setting.threads : 1),
        results_(shape_ == Shape::batch ? kBatchItems : kSingleItems),
        k_(fixed_scalar(*group_, "k", 0)),
        y_(reference(k_, "")) {
    const std::size_t block_size = shape_ == Shape::batch ? kBlockSize : 1;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (i % block_size == 0) {
        a_.emplace_back(field().bits());
        b_.emplace_back(field().bits());
      }
      a_.back().add(fixed_scalar(*group_, "a", i));
      b_.back().add(fixed_scalar(*group_, "b", i));
    }
    if (shape_ == Shape::kept_base) prepare();
  }

  std::size_t items() const { return results_.size(); }
  std::size_t threads() const { return threads_; }

  void run() {
    if (shape_ != Shape::batch) {
      for (std::size_t i = 0; i < items(); ++i) {
        if (shape_ == Shape::fresh_base) prepare();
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
    const std::span<const Method> methods = group_->methods();
    const auto other = std::find_if(methods.begin(), methods.end(), [&](const Method& method) {
      return method.name != method_.name && shape_of(method) == Shape::fresh_base;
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
  bool is_double() const { return method_.kind == MethodKind::double_power; }

  Bytes reference(const Scalar& exponent, std::string_view method) const {
    return group_->prepare(group_->generator(), {std::string(method)})
        ->raise(Exponents(field(), exponent))
        .front();
  }

  void prepare() {
    const Plan plan = {std::string(method_.name), shape_ == Shape::batch ? kBatchItems : 1};
    if (is_double()) {
      double_ = group_->prepare_double_var(Exponents(field(), k_)[0], plan);
    } else {
      single_ = group_->prepare(y_, plan);
    }
  }

  std::vector<Bytes> raise(std::size_t block) const {
    return is_double() ? double_->raise_var(a_[block], b_[block]) : single_->raise(a_[block]);
  }

  std::shared_ptr<const Subgroup> group_;
  Method method_;
  Shape shape_;
  std::size_t threads_;
  std::vector<Bytes> results_;
  Scalar k_;
  Bytes y_;
  std::vector<Exponents> a_;
  std::vector<Exponents> b_;
  std::unique_ptr<const Powers> single_;
  std::unique_ptr<const DoublePowers> double_;
};

}  // namespace

// Never 0, so that a power is never the identity.
Scalar fixed_scalar(const Subgroup& group, std::string_view purpose, std::size_t index) {
  const ScalarField& field = *group.scalars();
  Scalar scalar = field.reduce(
      hash("bench", field.bytes() + scheme::kScalarMargin, {as_bytes(purpose), four_bytes(index)}));
  scalar.words[0] |= scalar.is_zero().select(1, 0);
  return scalar;
}

void expect(bool right) {
  if (!right) throw std::logic_error("a result is wrong");
}

std::vector<Row> power_rows(const Subgroup& group, const std::string& label) {
  std::vector<Row> rows;
  for (const Method& method : group.methods()) {
    rows.push_back(
        {"exp/" + label + "/" + std::string(method.name), [method](const Setting& setting) {
           const auto job = std::make_shared<PowerJob>(setting, method);
           return Workload{job->items(), [job] { job->run(); }, [job] { job->check(); },
                           job->threads()};
         }});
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
