// The plans of order_check.hpp for the groups of named.hpp, in the same order. They are what
// `test_xtr "search for chains"` prints; another test follows each to its end.
#pragma once

#include <string_view>

#include "arith/word.hpp"

namespace xtr::trace {

// A letter is a Step, from a on. Only m = 1 has a back end that works in rounds.
struct NamedChains {
  Word exception;
  std::string_view by_products;
  std::string_view by_rounds = {};
};

inline constexpr NamedChains kNamedChains[] = {
    // xtr-170
    {3,
     "ababbeaaaaaaaaaagabaaaabbbaabaabbabaaegbaaabbaeaabaaaaababaaagaabbaaggagaagjbgabaabjbaababaae"
     "aeabbbbabgba",
     "aefeefecefaeefeaacceefeeeaefaeeeefeefcehccffgcffcefcfeceffefcffeefefcecfcfcefecaffeeae"},
    // xtr-512
    {1,
     "abbababbbabababacaaabbabbeaaaaeaabafeabbbababaaabaabjaabbaaeabaaaaaabeaaaagbababbaeaaababaabg"
     "abgbabbababaaeeabeaabaeeabbabaabgagaabebacaaabaajeagcgaaaba",
     "gfffffaefaefehceaffeefhhbeeceaefeaeeaeeecebcefccffecceaeaecefffeeffaaceeaefecceceaaafaeffeaee"
     "efbgebceaffabeefeebcgaaaba"},
    // xtr-672
    {95,
     "aaababbaabaaacaaaceaabaabaaabbbaabbbaaaeaaaaaabaaaaeabebafaebabaeababbaabebabaabbaabababgaaaa"
     "cebaffeaaaeabeabebbaabeaababaaaaaaeaaaabbaabaabaaefeabaagabbaaeaaaaagabeeaeaaaeabbbab",
     "aceeefffcfefeaefcffeaefcefeeecaaaaeeabeeefebcccefhbeaeabeaffaeffeefhceffffcefabegebcebcccebce"
     "cffecfffeebceceebceaaafebceabeeeaecceaecceaakb"},
    // xtr-1024
    {1,
     "ababbaaaaeaeeldaeaaaeaaaecabaabaeeaaaaabeaaaeeaaacafaaagbaaagbabaaabbabaabbaaabaabbaabaeaeeaa"
     "baaabgabbbaaabbaebgaaaabaaaeajbegceeaabaeaaaaabeebgaaaaacaaaagaaabeeabbbaabbaaabbaabeffbggaea"
     "beaababajaaaaaacabgbali",
     "aeeaefibeeeffiffefffaaceeaeeffefefcfeceefceceefcfeceffeeecfffefeefefeeeeceeffeffeffafbceaeffa"
     "acebceeabaceaeeaeaffhcceeaffeaaccceafeffcceaeeefcbccceeeeaabeeccffeaeeabbeffffabb"},
    // oef6-174
    {3240,
     "aaeebggdagdeefebggdffeagggdeagggdeeaggdefaggdeeagdeefaggdagdefbgggdbggggdbgggdeeeefbgggdebggd"
     "eefaggdeefffeebggggdeagdagdeebgggdeagaaabgaabeeeeaabaabecbceaabbccbcb",
     "geffefeeeffeefeeefeeffefeeefeefefeffffeeeeffffeeeefeffeffffeffeeeffeeeffeefeefeeffeefeefeffee"
     "eeeefffefeffeffefffefeeeffffbgabbceaefaecefaeefeaeceeeeaabaabeaefcaabbccbcb"},
    // oef12-88
    {3,
     "abbabgdaggdagdbgdaggdagdbgaaajdaefbcababaabgabbaabgabcggaeaaaaabbceaeeaaabbceabebababaabeaabb"
     "baaaaeaaceeeabeeldabababaaaaaeaababjabaaabbabaababaafibb"},
    // oef18-61
    {1,
     "abbaeeefaggggdbgdbggdagdbgdagdbggdagdefbggdagdbggggdeefebggggdeeeffaggdagdeeagdbgdbgggdeeagdb"
     "gggdefaggggdbgdefffeffeaggdffeaggdefaggggdebggggggggdbgacecaaagcabgaefaebccbccfi"},
    // oef36-30
    {7,
     "aaeebgdbggdffebgggdagdeefagggdbggdefffaggdagggdeeagdaggggdbggdeeaggdaggdeagdeebgdagggdbgabcee"
     "gegbaabaaebgeagbgbgacaaabgggaabjbgbgacaaaceaagbababbababaaabbbbb"},
    // oef36-30b
    {1,
     "abcbccbcbcccbcccccccbcccclibclibcccclilibcccccbccccbccbclibclililibcccccbcbccbcbccbcbccccbccc"
     "cbccccbcbcccccccbcccbccbcclililibclibclibccccccbcbccbcbcccbcccccbccbcccccclilibccccbcccccbcbc"
     "cccbclilibccccccbclibccbcbcclibccbcccbcbccbccbcccccbccc"},
    // oef66-16
    {4292739360,
     "abaagdaggdaggdbgggdagdeebggdbgdefffffbgggdffbggdefagggggdebggggdeeebgggdeefefeaggdeebggdefbgb"
     "eceaegegfaefaeagceaagaaabebgagggaagaabaefldaabeffeldbcbcbcbcccbcbccbcbcbcbcbcb"},
};

}  // namespace xtr::trace
