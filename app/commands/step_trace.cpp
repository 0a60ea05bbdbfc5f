#include "commands/step_trace.hpp"

#include <openssl/bn.h>

#include <nlohmann/json.hpp>

#include "core/libcrypto.hpp"
#include "format/json.hpp"
#include "session/count_json.hpp"

namespace xtr::app {
namespace {

void free_text(char* text) { OPENSSL_free(text); }

std::string decimal(const BigNum& n) {
  const Owned<char, free_text> digits(BN_bn2dec(n.get()));
  require_libcrypto(digits != nullptr, "write a number");
  return digits.get();
}

}  // namespace

std::string trace_line(const StepLog::Line& line) {
  nlohmann::ordered_json json = {{"item", line.item}, {"step", line.step}, {"rule", line.rule}};
  if (line.d) json["d"] = decimal(*line.d);
  json["e"] = decimal(line.e);
  json["multiplications"] = count_as_json(line.multiplications);
  return format::dump(json, format::Layout::one_line);
}

}  // namespace xtr::app
