#include "commands/commands.hpp"
#include "commands/numbers.hpp"
#include "core/hex.hpp"
#include "core/random.hpp"
#include "format/group_file.hpp"
#include "xtr/parameters/extension_search.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kFamily = {"--family", "", "xtr|modp", "the kind of group (default: xtr)"};
constexpr Option kPBits = {"--p-bits", "", "P", "the size of p", kWhole, 1, kMaxFieldBits};
constexpr Option kQBits = {
    "--q-bits",         "", "Q",          "the size of q; with --m, its least size",
    kRequired | kWhole, 1,  kMaxFieldBits};
constexpr Option kSeed = {"--seed", "", "TEXT", "derive the group from TEXT (default: random)"};
constexpr Option kNice = {"--nice", "", "", "use Algorithm 3.11, whose special p is weak"};
constexpr Option kM = {
    "--m",  "", "M",          "a weak group in GF(p^6M), with p near a power of two",
    kWhole, 1,  kMaxExtension};
constexpr Option kP = {"--p", "", "N", "with --m: use this prime"};

std::size_t need_size(const Arguments& arguments, const Option& option) {
  arguments.need(option);
  return arguments.number(option).value();
}

GroupSpec find_in_extension(Session& session, Progress& progress) {
  const Arguments& arguments = session.arguments;
  trace::ExtensionRequest request = {arguments.number(kM).value(), 0, std::nullopt,
                                     need_size(arguments, kQBits)};
  try {
    if (const auto p = arguments.get(kP)) request.p = parse_integer(*p, kMaxFieldBits);
  } catch (const Failure& failure) {
    throw arguments.misuse(failure.in_member(kP.name).what());
  }
  request.p_bits = request.p ? request.p->bits() : need_size(arguments, kPBits);
  if (request.m > 1 || !request.p) {
    refuse_weak(arguments, {std::nullopt, "no estimate of strength exists for its field"},
                "a group from --m");
  }
  return trace::search_extension_var(
      request, [&](std::size_t done, std::size_t limit) { progress.show(done, limit); });
}

GroupSpec find_from_seed(Session& session, const Family* family,
                         const groups::Derivation& derivation, Progress& progress) {
  const groups::Sizes sizes = {family, need_size(session.arguments, kPBits),
                               need_size(session.arguments, kQBits)};
  groups::check_sizes(sizes);
  refuse_weak(session.arguments,
              strength_of_sizes(sizes.q_bits, family->recipe->field_strength(sizes.p_bits)),
              "a group of these sizes");
  if (derivation.search == groups::Search::nice) {
    refuse_weak(session.arguments, special_prime(), "a group from --nice");
  }
  return groups::find_primes_var(sizes, derivation,
                                 [&](std::size_t tried) { progress.show(tried); });
}

int run(Session& session) {
  const Arguments& arguments = session.arguments;
  const Family* family = groups::find_family(arguments.get(kFamily).value_or("xtr"));
  if (!family->recipe->has_special_searches && (arguments.has(kM) || arguments.has(kNice))) {
    throw arguments.misuse("--m and --nice are for the xtr family");
  }
  const groups::Derivation derivation = {arguments.get(kSeed).value_or(to_hex(random_bytes(16))),
                                         arguments.has(kM)      ? groups::Search::given
                                         : arguments.has(kNice) ? groups::Search::nice
                                                                : groups::Search::standard};
  if (!is_utf8(derivation.seed)) throw arguments.misuse("--seed is not UTF-8 text");

  Output output = session.outputs.open();
  Progress progress("tried", "candidates");
  const GroupSpec primes = arguments.has(kM)
                               ? find_in_extension(session, progress)
                               : find_from_seed(session, family, derivation, progress);
  refuse_weak(arguments, primes);
  const GroupSpec spec =
      groups::with_generator_var(primes, derivation.seed, session.registry.paths());
  session.registry.adopt(spec);
  output.commit(format::write_group(spec, derivation));
  return 0;
}

}  // namespace

Command params_command() {
  return {"params",
          "Make a new group",
          "[--family xtr|modp] --p-bits P --q-bits Q [--seed TEXT] [--nice]\n"
          "--m M (--p-bits P | --p N) --q-bits Q [--seed TEXT]",
          "xtr params --p-bits 672 --q-bits 256 --seed example.org -o group.json\n"
          "xtr keygen -g group.json -o alice.key",
          {kFamily, kPBits, kQBits, kSeed, kNice, kM, kP, kOutput, kForce, kStats, kStatsFile},
          0,
          run,
          {{kM, kExcludes, kNice}, {kP, kExcludes, kPBits}, {kP, kNeeds, kM}}};
}

}  // namespace xtr::app
