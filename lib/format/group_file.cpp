#include "format/group_file.hpp"

#include <nlohmann/json.hpp>

#include "core/advice.hpp"
#include "core/hex.hpp"
#include "format/text.hpp"
#include "groups/named.hpp"

namespace xtr::format {
namespace {

constexpr std::array<std::string_view, 3> kSearchNames = {"standard", "nice", "given"};

// Each candidate for p hashes the whole seed. The limit is that of Linux on one argument.
std::string checked_seed(std::string seed) {
  validate(seed.size() <= std::size_t{128} << 10, "too large: the limit for a seed is 128 KiB");
  return seed;
}

void read_member(GroupSpec& spec, Member member, const Node& node) {
  switch (member) {
    case Member::m:
      spec.m = node["m"].count();
      return;
    case Member::binomial:
      if (const std::optional<Node> w = node.find("binomial")) {
        spec.binomial = w->is_text() ? w->hex_integer() : w->count();
        w->validate(!spec.binomial.is_zero(), "the constant is 0");
      }
      return;
    case Member::polynomial:
      node["polynomial"].validate(node["polynomial"].size() <= kMaxFieldBits,
                                  "it has more than 4096 terms");
      for (const Node& term : node["polynomial"].items()) spec.polynomial.push_back(term.count());
      return;
    // clang-format off
    case Member::p:         spec.p = node["p"].hex_integer();          return;
    case Member::a:         spec.a = node["a"].hex_integer();          return;
    case Member::b:         spec.b = node["b"].hex_integer();          return;
    case Member::cofactor:  spec.cofactor = node["cofactor"].count();  return;
      // clang-format on
  }
}

void write_member(nlohmann::ordered_json& object, Member member, const GroupSpec& spec) {
  switch (member) {
    case Member::binomial:  // Readers of JSON keep a number exact only up to 2^53.
      if (spec.binomial.bits() > 53) {
        object["binomial"] = spec.binomial.to_hex();
      } else if (!spec.binomial.is_zero()) {
        object["binomial"] = spec.binomial.low_word();
      }
      return;
    // clang-format off
    case Member::m:           object["m"] = spec.m;                    return;
    case Member::polynomial:  object["polynomial"] = spec.polynomial;  return;
    case Member::p:           object["p"] = spec.p.to_hex();           return;
    case Member::a:           object["a"] = spec.a.to_hex();           return;
    case Member::b:           object["b"] = spec.b.to_hex();           return;
    case Member::cofactor:    object["cofactor"] = spec.cofactor;      return;
      // clang-format on
  }
}

GroupSpec read_numbers(const Node& node) {
  GroupSpec spec;
  const std::string name = node["family"].text();
  spec.family = groups::find_family(name);
  validate(spec.family != nullptr, "group: there is no family " + format::quoted(name));
  for (const Member member : spec.family->members) read_member(spec, member, node);
  spec.q = node["q"].hex_integer();
  spec.g = node["g"].hex();
  return groups::identify(std::move(spec));
}

GroupSpec read_spec(const Node& node) {
  if (!node.is_text()) return read_numbers(node);
  std::optional<GroupSpec> spec = groups::find_named(node.text());
  node.validate(spec.has_value(), "no group is named " + format::quoted(node.text()),
                Advice::list_known_names);
  return std::move(spec).value();
}

nlohmann::ordered_json numbers_of(const GroupSpec& spec) {
  nlohmann::ordered_json object = {{"family", spec.family->name}};
  for (const Member member : spec.family->members) write_member(object, member, spec);
  object["q"] = spec.q.to_hex();
  object["g"] = to_hex(spec.g);
  return object;
}

}  // namespace

std::shared_ptr<const Group> read_group(const Document& document, groups::Registry& registry) {
  document.expect({Kind::group, Kind::public_key, Kind::secret_key});
  const GroupSpec spec = read_spec(document.root()["group"]);
  return in_member("group", [&] { return registry.load(spec); });
}

std::optional<groups::Derivation> read_derivation(const Document& document) {
  const std::optional<Node> seed = document.root().find("seed");
  if (!seed) return std::nullopt;
  groups::Derivation derivation = {checked_seed(seed->text())};
  if (const std::optional<Node> primes = document.root().find("primes")) {
    const auto* const name = std::find(kSearchNames.begin(), kSearchNames.end(), primes->text());
    primes->validate(name != kSearchNames.end(), "not one of standard, nice and given");
    derivation.search = static_cast<groups::Search>(name - kSearchNames.begin());
  }
  return derivation;
}

nlohmann::ordered_json group_member(const GroupSpec& spec) {
  return spec.name.empty() ? numbers_of(spec) : nlohmann::ordered_json(spec.name);
}

std::string write_group(const GroupSpec& spec,
                        const std::optional<groups::Derivation>& derivation) {
  nlohmann::ordered_json file = start_document(Kind::group);
  if (derivation) {
    file["seed"] = checked_seed(derivation->seed);
    if (derivation->search != groups::Search::standard) {
      file["primes"] = kSearchNames.at(static_cast<std::size_t>(derivation->search));
    }
  }
  file["group"] = numbers_of(spec);
  return dump(file, Layout::indented);
}

}  // namespace xtr::format
