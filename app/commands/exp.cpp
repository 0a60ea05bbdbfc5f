#include "commands/commands.hpp"
#include "commands/numbers.hpp"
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
constexpr Option kModulus = {"--modulus", "", "N", "work modulo any odd N, with --base"};

// Where the powers are taken.
struct Space {
  std::shared_ptr<const Domain> domain;
  std::optional<BigNum> order;
  Bytes base;
};

Space in_group(Session& session) {
  const std::shared_ptr<const Group> group = session.keys.chosen_group();
  Space space = {group, group->spec().q, group->spec().g};
  if (const std::optional<std::string> base = session.arguments.get(kBase)) {
    in_member(kBase.name, [&] { group->check_element(space.base = format::parse_hex(*base)); });
  }
  return space;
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

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  if (!arguments.has(kModulus) && arguments.has(kSecond) && arguments.has(kBase)) {
    throw arguments.misuse("--second and --base exclude each other");
  }
  const Space space = arguments.has(kModulus) ? in_ring(session) : in_group(session);
  const ExponentSyntax syntax = {space.order, arguments.has(kSecond)};
  std::optional<BigNum> k;
  if (arguments.has(kSecond)) {
    k = in_member(kSecond.name, [&] { return syntax.exponent(arguments.need(kSecond)); });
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
  Blocks<Item> blocks(
      [&]() -> std::optional<Item> {
        if (input) return in_file(input->name(), [&] { return syntax.next_item(input->lines()); });
        if (taken == operands.size()) return std::nullopt;
        const std::string& text = operands[taken++];
        return in_member("exponent " + std::to_string(taken), [&] { return syntax.item(text); });
      },
      {session, {input ? &*input : nullptr}});
  const Request request = request_of(arguments, blocks.count());
  const PublicPowers powers =
      k ? space.domain->prepare_pair_var(column(space, {{*k, 0}}, &Item::a)[0], request)
        : space.domain->prepare_var(space.base, request);
  Progress progress("computed", "powers");
  blocks.run(session, progress, [&](const std::vector<Item>& block) {
    Bytes text;
    const Exponents a = column(space, block, &Item::a);
    for (const Bytes& power :
         k ? powers.raise_var(a, column(space, block, &Item::b)) : powers.raise_var(a)) {
      append_hex(text, power);
      text.push_back('\n');
    }
    return [&, lines = std::move(text)] { output.write(lines); };
  });
  output.commit();
  return 0;
}

}  // namespace

Command exp_command() {
  return {"exp",
          "Compute powers by any of the papers' methods, for study",
          "[-g GROUP] [--method METHOD] [--base HEX] [EXPONENT...]\n"
          "[-g GROUP] [--method METHOD] --second K [A:B...]\n"
          "--modulus N --base HEX [--method METHOD] [EXPONENT...]",
          "xtr exp -g xtr-170 --method fibonacci --stats 0xdeadbeefcafe\n"
          "seq 100 | xtr exp --modulus 1000003 --base 2 --method kway-var",
          {kGroup, method_option(kAnyMethod), kBase, kSecond, kModulus, kGroupSize, kMemory,
           kPrecompute, kReorder, kThreads, kOutput, kForce, kStats, kStatsFile},
          kAnyNumber,
          run,
          {{kModulus, kExcludes, kGroup}}};
}

}  // namespace xtr::app
