#include "commands/commands.hpp"
#include "commands/numbers.hpp"
#include "commands/step_trace.hpp"
#include "core/hex.hpp"
#include "format/text.hpp"
#include "modp/family.hpp"
#include "session/blocks.hpp"

namespace xtr::app {
namespace {

using namespace option;
using Item = ExponentSyntax::Item;

constexpr Option kBase = {"--base", "", "HEX", "raise this element, not the generator"};
constexpr Option kSecond = {"--second", "", "K", "compute g^A y^B for pairs A:B, with y = g^K"};
constexpr Option kSecondKey = {"--second-key", "", "PUB",
                               "the same with a public key as y, in its group"};
constexpr Option kTrace = {"--trace", "", "FILE", "write each step of a ladder or a chain to FILE"};
constexpr Option kModulus = {"--modulus", "", "N", "work modulo any odd N, with --base"};

// Where the powers are taken.
struct Space {
  std::shared_ptr<const Domain> domain;
  std::optional<BigNum> order;
  Bytes base;
  // For double powers, one of these gives y.
  std::optional<BigNum> k = {};
  std::optional<scheme::PublicKey> key = {};

  bool has_pairs() const { return k || key; }
};

Space in_group(Session& session) {
  const std::shared_ptr<const Group> group = session.keys.chosen_group();
  Space space = {group, group->spec().q, group->spec().g};
  if (const std::optional<std::string> base = session.arguments.get(kBase)) {
    in_member(kBase.name, [&] { group->check_element(space.base = format::parse_hex(*base)); });
  }
  return space;
}

Space with_key(Session& session) {
  const std::string path = session.arguments.need(kSecondKey);
  const scheme::PublicKey key = session.keys.public_key(path);
  in_file(input_name(path), [&] { scheme::check_can_verify(key); });
  const GroupSpec& spec = key.group()->spec();
  return {key.group(), spec.q, spec.g, std::nullopt, key};
}

Space in_ring(Session& session) {
  const Arguments& arguments = session.arguments;
  const BigNum modulus = in_member(kModulus.name, [&] {
    BigNum n = parse_integer(arguments.need(kModulus), modp::kMaxModulusBits);
    if (!n.is_odd()) throw Failure(Status::usage, "it must be odd");
    return n;
  });
  const BigNum base = in_member(kBase.name, [&] {
    const std::string text = arguments.need(kBase);
    std::string_view digits = format::trimmed(text);
    format::remove_hex_prefix(digits);
    return parse_integer("0x" + std::string(digits), modp::kMaxModulusBits);
  });
  const auto ring = modp::make_ring(modulus, base % modulus, session.registry.paths());
  session.stats.add_unit(ring->unit());
  return {ring, std::nullopt, copy_of(ring->generator())};
}

// Without an order, the bound is that of the block's longest exponent.
Exponents column(const Space& space, const std::vector<Item>& items, BigNum Item::*member) {
  std::size_t bits = space.order ? space.order->bits() : 1;
  for (const Item& item : items) bits = std::max({bits, item.a.bits(), item.b.bits()});
  Exponents exponents(bits);
  for (const Item& item : items) exponents.add_var(item.*member);
  return exponents;
}

Space space_of(Session& session) {
  const Arguments& arguments = session.arguments;
  if (!arguments.has(kModulus) && arguments.has(kSecond) && arguments.has(kBase)) {
    throw arguments.misuse("--second and --base exclude each other");
  }
  if (arguments.has(kSecondKey)) return with_key(session);
  Space space = arguments.has(kModulus) ? in_ring(session) : in_group(session);
  if (const std::optional<std::string> k = arguments.get(kSecond)) {
    space.k = in_member(kSecond.name, [&] {
      return ExponentSyntax{space.order, true}.exponent(*k);
    });
  }
  return space;
}

PublicPowers prepare_var(const Space& space, const Request& request) {
  if (space.key)
    return space.key->group()->prepare_verifier_var(space.key->whole_value_var(), request);
  if (!space.k) return space.domain->prepare_var(space.base, request);
  return space.domain->prepare_pair_var(column(space, {{*space.k, 0}}, &Item::a)[0], request);
}

// A line for each item.
Bytes raise_var(const Space& space, const PublicPowers& powers, const std::vector<Item>& items) {
  Bytes text;
  const Exponents a = column(space, items, &Item::a);
  for (const Bytes& power : space.has_pairs() ? powers.raise_var(a, column(space, items, &Item::b))
                                              : powers.raise_var(a)) {
    append_hex(text, power);
    text.push_back('\n');
  }
  return text;
}

// One item at a time, so that the default method is that for one, and the steps keep their order.
void run_traced(Session& session, const Space& space,
                const std::function<std::optional<Item>()>& next, Output& output) {
  std::string steps;
  StepLog log(space.domain->unit(), [&](const StepLog::Line& line) { steps += trace_line(line); });
  Request request = request_of(session.arguments);
  request.steps = &log;
  const PublicPowers powers = prepare_var(space, request);
  if (!log.is_used()) {
    throw Failure(Status::usage,
                  "--trace cannot follow the method '" + std::string(powers.method()) + "'",
                  "it follows ladder, two-ladders, matrix, fibonacci, split, frobenius and the "
                  "euclid methods, where the group has them");
  }
  Output trace = session.outputs.open(session.arguments.need(kTrace), Content::text);
  Progress progress("traced", "powers");
  std::size_t count = 0;
  while (const std::optional<Item> item = next()) {
    const Bytes power = raise_var(space, powers, {*item});
    trace.write(std::exchange(steps, {}));
    output.write(power);
    progress.show(++count);
  }
  session.stats.set_items(count);
  if (output.is_direct()) return trace.commit_with(output);
  output.commit_with(trace);
}

int run_exp(Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.has(kTrace)) session.registry = groups::Registry({});  // Only this path counts.
  const Space space = space_of(session);
  const ExponentSyntax syntax = {space.order, space.has_pairs()};
  if (space.has_pairs()) {
    space.domain->check_request(request_of(arguments), {MethodKind::double_power});
  } else {
    space.domain->check_request(request_of(arguments),
                                {MethodKind::constant_time, MethodKind::variable_time});
  }

  const std::vector<std::string>& operands = arguments.operands();
  std::optional<Input> input;
  if (operands.empty() || operands == std::vector<std::string>{"-"}) input.emplace("-");
  Output output = session.outputs.open();
  std::size_t taken = 0;
  const auto next = [&]() -> std::optional<Item> {
    if (input) return in_file(input->name(), [&] { return syntax.next_item(input->lines()); });
    if (taken == operands.size()) return std::nullopt;
    const std::string& text = operands[taken++];
    return in_member("exponent " + std::to_string(taken), [&] { return syntax.item(text); });
  };
  if (arguments.has(kTrace)) {
    run_traced(session, space, next, output);
    return 0;
  }
  Blocks<Item> blocks(next, {session, {input ? &*input : nullptr}});
  const PublicPowers powers = prepare_var(space, request_of(arguments, blocks.count()));
  Progress progress("computed", "powers");
  blocks.run(session, progress, [&](const std::vector<Item>& block) {
    return [&, lines = raise_var(space, powers, block)] { output.write(lines); };
  });
  output.commit();
  return 0;
}

}  // namespace

Command exp_command() {
  return {
      "exp",
      "Compute powers by any of the papers' methods, for study",
      "[-g GROUP] [--method METHOD] [--base HEX] [EXPONENT...]\n"
      "[-g GROUP] [--method METHOD] --second K [A:B...]\n"
      "--second-key PUB [--method METHOD] [A:B...]\n"
      "--modulus N --base HEX [--method METHOD] [EXPONENT...]",
      "xtr exp -g xtr-170 --method fibonacci --stats 0xdeadbeefcafe\n"
      "xtr exp -g xtr-170 --second 5 --trace - 314:159\n"
      "seq 100 | xtr exp --modulus 1000003 --base 2 --method kway-var",
      {kGroup, method_option(kAnyMethod), kBase, kSecond, kSecondKey, kModulus, kTrace, kGroupSize,
       kMemory, kPrecompute, kReorder, kThreads, kOutput, kForce, kStats, kStatsFile},
      kAnyNumber,
      run_exp,
      {{kModulus, kExcludes, kGroup},
       {kSecondKey, kExcludes, kGroup},
       {kSecondKey, kExcludes, kBase},
       {kSecondKey, kExcludes, kSecond},
       {kSecondKey, kExcludes, kModulus}}};
}

}  // namespace xtr::app
