#include "arith/sieve.hpp"

namespace xtr {
namespace {

constexpr Word kSieveLimit = Word{1} << 15;

// Primes whose product fits a word, so that one long division serves them all.
struct Bundle {
  Word product = 1;
  std::vector<Word> primes;
};

std::vector<Bundle> make_bundles() {
  std::vector<Bundle> bundles(1);
  const std::vector<bool> is_prime = sieve(kSieveLimit);
  for (Word prime = 2; prime < kSieveLimit; ++prime) {
    if (!is_prime[prime]) continue;
    if (bundles.back().product > ~Word{0} / prime) bundles.emplace_back();
    bundles.back().product *= prime;
    bundles.back().primes.push_back(prime);
  }
  return bundles;
}

}  // namespace

std::vector<bool> sieve(Word limit) {
  std::vector<bool> is_prime(limit + 1, true);
  for (Word d = 2; d * d <= limit; ++d) {
    for (Word k = d * d; is_prime[d] && k <= limit; k += d) is_prime[k] = false;
  }
  return is_prime;
}

bool has_no_small_factor_var(const BigNum& n) {
  static const std::vector<Bundle> bundles = make_bundles();
  const Words words = n.to_words(ceil_div(n.bits(), kWordBits));
  // Past about this prime, a division costs more than the exponentiations that it saves.
  const Word depth = n.bits() * n.bits() / 64;
  for (const Bundle& bundle : bundles) {
    if (bundle.primes.front() > depth) break;
    Word rest = 0;
    for (std::size_t i = words.size(); i-- > 0;) {
      rest = static_cast<Word>(((Wide{rest} << kWordBits) | words[i]) % bundle.product);
    }
    for (const Word prime : bundle.primes) {
      if (rest % prime == 0) return n == prime;
    }
  }
  return true;
}

bool may_be_prime_var(const BigNum& n) {
  return has_no_small_factor_var(n) && BigNum(2).pow_mod(n, n) == BigNum(2) % n;
}

}  // namespace xtr
