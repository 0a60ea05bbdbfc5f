#include "commands/commands.hpp"
#include "commands/numbers.hpp"
#include "core/curve_search.hpp"
#include "core/hex.hpp"
#include "core/random.hpp"
#include "format/group_file.hpp"
#include "groups/named.hpp"
#include "xtr/parameters/extension_search.hpp"

namespace xtr::app {
namespace {

using namespace option;

constexpr Option kFamily = {"--family", "", "xtr|modp|ecc2", "the kind of group (default: xtr)"};
constexpr Option kPBits = {"--p-bits", "", "P", "the size of p", kWhole, 1, kMaxFieldBits};
constexpr Option kQBits = {"--q-bits", "", "Q",          "the size of q; with --m, its least size",
                           kWhole,     1,  kMaxFieldBits};
constexpr Option kSeed = {"--seed", "", "TEXT", "derive the group from TEXT (default: random)"};
constexpr Option kNice = {"--nice", "", "",
                          "use Algorithm 3.11, whose p is weak; for ecc2, the least b"};
constexpr Option kM = {
    "--m",  "", "M",          "a weak group in GF(p^6M), with p near a power of two",
    kWhole, 1,  kMaxExtension};
constexpr Option kP = {"--p", "", "N", "with --m or --q: use this prime"};
constexpr Option kQ = {"--q", "", "N", "with --p: use this prime as the order"};
constexpr Option kDegree = {
    "--degree", "", "N", "for ecc2: search for a curve over GF(2^N)", kWhole, 1, kMaxFieldBits};

std::size_t need_size(const Arguments& arguments, const Option& option) {
  arguments.need(option);
  return arguments.number(option).value();
}

// Runs `action` on numbers from the command line, where any fault is one of usage.
template <class Action>
auto as_typed(const Arguments& arguments, Action action) {
  try {
    return action();
  } catch (const Failure& failure) {
    throw arguments.misuse(failure.what());
  }
}

BigNum need_prime(const Arguments& arguments, const Option& option) {
  const std::string text = arguments.need(option);
  return as_typed(arguments, [&] {
    return in_member(option.name, [&] { return parse_integer(text, kMaxFieldBits); });
  });
}

GroupSpec given_primes(const Arguments& arguments, const Family* family) {
  GroupSpec spec;
  spec.family = family;
  spec.p = need_prime(arguments, kP);
  spec.q = need_prime(arguments, kQ);
  spec.m = family->recipe->m;
  spec.g.resize(2 * spec.m * spec.p.bytes());
  as_typed(arguments,
           [&] { in_member("--p and --q make no group", [&] { groups::check_numbers(spec); }); });
  return spec;
}

GroupSpec find_in_extension(Session& session, Progress& progress) {
  const Arguments& arguments = session.arguments;
  trace::ExtensionRequest request = {arguments.number(kM).value(), 0, std::nullopt,
                                     need_size(arguments, kQBits)};
  if (arguments.has(kP)) request.p = need_prime(arguments, kP);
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

std::string make_prime_group(Session& session, const Family* family, const std::string& seed,
                             Progress& progress) {
  const Arguments& arguments = session.arguments;
  const groups::Derivation derivation = {seed, arguments.has(kM) || arguments.has(kQ)
                                                   ? groups::Search::given
                                               : arguments.has(kNice) ? groups::Search::nice
                                                                      : groups::Search::standard};
  const GroupSpec primes = arguments.has(kQ) ? given_primes(arguments, family)
                           : arguments.has(kM)
                               ? find_in_extension(session, progress)
                               : find_from_seed(session, family, derivation, progress);
  refuse_weak(arguments, primes);
  const GroupSpec spec = groups::with_generator_var(primes, seed, session.registry.paths());
  session.registry.adopt(spec);
  return format::write_group(spec, derivation);
}

std::string make_curve(Session& session, const Family* family, const std::string& seed,
                       Progress& progress) {
  const Arguments& arguments = session.arguments;
  CurveSearch search = {need_size(arguments, kDegree), seed, session.registry.paths(),
                        threads_of(arguments), [&](std::size_t tried) { progress.show(tried); }};
  if (arguments.has(kNice)) search.seed.reset();
  const GroupSpec spec = groups::identify(family->find_curve_var(search));
  refuse_weak(arguments, spec);
  session.registry.load(spec);
  return search.seed ? format::write_group(spec, {{seed}}) : format::write_group(spec);
}

void check_options(const Arguments& arguments, const Family& family) {
  const auto refuse = [&](std::initializer_list<Option> options) {
    for (const Option& option : options) {
      if (!arguments.has(option)) continue;
      throw arguments.misuse(std::string(option.name) + " is not for the " +
                             std::string(family.name) + " family");
    }
  };
  if (family.find_curve_var) {
    refuse({kPBits, kQBits, kM, kP, kQ});
    if (arguments.has(kNice) && arguments.has(kSeed)) {
      throw arguments.misuse("for a curve, --nice and --seed exclude each other");
    }
    return;
  }
  refuse({kDegree, kThreads});
  if (!family.recipe->has_special_searches) refuse({kM, kNice, kP, kQ});
  if (arguments.has(kP) && !arguments.has(kM) && !arguments.has(kQ)) {
    throw arguments.misuse("--p needs --m or --q");
  }
}

int run_params(Session& session) {
  const Arguments& arguments = session.arguments;
  const Family* family = groups::find_family(arguments.get(kFamily).value_or("xtr"));
  check_options(arguments, *family);
  const std::string seed = arguments.get(kSeed).value_or(to_hex(random_bytes(16)));
  if (!is_utf8(seed)) throw arguments.misuse("--seed is not UTF-8 text");

  Output output = session.outputs.open();
  Progress progress("tried", "candidates");
  const auto make = family->find_curve_var ? make_curve : make_prime_group;
  output.commit(make(session, family, seed, progress));
  return 0;
}

}  // namespace

Command params_command() {
  return {"params",
          "Make a new group",
          "[--family xtr|modp] --p-bits P --q-bits Q [--seed TEXT] [--nice]\n"
          "--m M (--p-bits P | --p N) --q-bits Q [--seed TEXT]\n"
          "--p N --q N [--seed TEXT]\n"
          "--family ecc2 --degree N [--seed TEXT | --nice]",
          "xtr params --p-bits 672 --q-bits 256 --seed example.org -o group.json\n"
          "xtr keygen -g group.json -o alice.key",
          {kFamily, kPBits, kQBits, kSeed, kNice, kM, kP, kQ, kDegree, kThreads, kOutput, kForce,
           kStats, kStatsFile},
          0,
          run_params,
          {{kM, kExcludes, kNice},
           {kP, kExcludes, kPBits},
           {kQ, kNeeds, kP},
           {kQ, kExcludes, kQBits},
           {kQ, kExcludes, kM},
           {kQ, kExcludes, kNice}}};
}

}  // namespace xtr::app
