#include "core/step_log.hpp"

namespace xtr {
namespace {

Exponents only(const Exponents& all, std::size_t i) {
  Exponents one(all.bits());
  one.add(all[i]);
  return one;
}

}  // namespace

void StepLog::chain_step(std::string_view rule, const Natural& d, const Natural& e) {
  line_.d = BigNum::from_words(d.words());
  line_.e = BigNum::from_words(e.words());
  add(rule);
}

void StepLog::ladder_start() {
  line_.d.reset();
  line_.e = 0;
  add("start");
}

void StepLog::ladder_step(WordView n, std::size_t position) {
  const Word bit = bits_at(n, position);
  line_.e = line_.e * 2 + bit;
  add(bit == 1 ? "bit on" : "bit off");
}

void StepLog::add(std::string_view rule) {
  ++line_.step;
  line_.rule = rule;
  line_.multiplications = unit_.multiplications(tally) - before_;
  write_(line_);
}

Evaluate item_by_item(const Job& job, Evaluate evaluate) {
  if (!job.request.steps) return evaluate;
  job.request.steps->is_used_ = true;
  return [&log = *job.request.steps, each = std::move(evaluate)](const Work& work) {
    for (std::size_t i = 0; i < work.powers.size(); ++i) {
      log.line_ = {.item = log.line_.item + 1, .e = BigNum::from_words(work.a[i])};
      log.before_ = log.unit_.multiplications(tally);
      const Exponents b = only(work.b ? *work.b : work.a, i);
      each({only(work.a, i), work.b ? &b : nullptr, work.powers.subspan(i, 1)});
      log.add("result");
    }
  };
}

}  // namespace xtr
