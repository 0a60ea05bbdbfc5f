#include "xtr/lift/powers.hpp"

namespace xtr::trace::lift {

std::vector<Bytes> LiftedPowers::do_raise(const Exponents& exponents) const {
  std::vector<Bytes> traces(exponents.size());
  find_traces(exponents, traces, {});
  return traces;
}

std::vector<PublicValue> LiftedPowers::do_public_values(const Exponents& secrets) const {
  std::vector<Bytes> traces(secrets.size());
  std::vector<Bytes> next(secrets.size());
  find_traces(secrets, traces, next);
  std::vector<PublicValue> values(secrets.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = {std::move(traces[i]), std::move(next[i])};
  }
  return values;
}

}  // namespace xtr::trace::lift
