#include "format/group_file.hpp"

#include <nlohmann/json.hpp>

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

Family read_family(const Node& node) {
  for (const Family family :
       {Family::xtr, Family::ecc2, Family::modp, Family::luc, Family::montgomery}) {
    if (node.text() == family_name(family)) return family;
  }
  throw Failure(Status::invalid, "group: there is no family " + format::quoted(node.text()));
}

GroupSpec read_numbers(const Node& node) {
  GroupSpec spec;
  spec.family = read_family(node["family"]);
  if (spec.family == Family::ecc2) {
    const Node terms = node["polynomial"];
    terms.validate(terms.size() <= kMaxFieldBits, "it has more than 4096 terms");
    for (const Node& term : terms.items()) spec.polynomial.push_back(term.count());
    spec.b = node["b"].hex_integer();
    spec.cofactor = node["cofactor"].count();
  } else {
    spec.p = node["p"].hex_integer();
  }
  if (spec.family == Family::ecc2 || spec.family == Family::montgomery) {
    spec.a = node["a"].hex_integer();
  }
  if (spec.family == Family::xtr) {
    spec.m = node["m"].count();
    if (const std::optional<Node> w = node.find("binomial")) {
      spec.binomial = w->is_text() ? w->hex_integer() : w->count();
      w->validate(!spec.binomial.is_zero(), "the constant is 0");
    }
  }
  spec.q = node["q"].hex_integer();
  spec.g = node["g"].hex();
  return groups::identify(std::move(spec));
}

GroupSpec read_spec(const Node& node) {
  if (!node.is_text()) return read_numbers(node);
  std::optional<GroupSpec> spec = groups::find_named(node.text());
  node.validate(spec.has_value(), "no group is named " + format::quoted(node.text()),
                "`xtr groups` lists the names that this version knows");
  return std::move(spec).value();
}

nlohmann::ordered_json numbers_of(const GroupSpec& spec) {
  nlohmann::ordered_json object = {{"family", family_name(spec.family)}};
  if (spec.family == Family::xtr) object["m"] = spec.m;
  // Readers of JSON keep a number exact only up to 2^53.
  if (spec.binomial.bits() > 53) {
    object["binomial"] = spec.binomial.to_hex();
  } else if (!spec.binomial.is_zero()) {
    object["binomial"] = spec.binomial.low_word();
  }
  if (spec.family == Family::ecc2) {
    object["polynomial"] = spec.polynomial;
    object["a"] = spec.a.to_hex();
    object["b"] = spec.b.to_hex();
    object["cofactor"] = spec.cofactor;
  } else {
    object["p"] = spec.p.to_hex();
  }
  if (spec.family == Family::montgomery) object["a"] = spec.a.to_hex();
  object["q"] = spec.q.to_hex();
  object["g"] = to_hex(spec.g);
  return object;
}

}  // namespace

std::shared_ptr<const Subgroup> read_group(const Document& document, groups::Registry& registry) {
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
