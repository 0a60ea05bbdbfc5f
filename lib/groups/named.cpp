#include "groups/named.hpp"

#include <array>

#include "core/hex.hpp"

namespace xtr::groups {
namespace {

// A GroupSpec in hex, which costs nothing at start-up.
struct Entry {
  std::string_view name;
  Family family;
  std::size_t m = 0;
  Word binomial = 0;
  std::array<std::size_t, 4> polynomial = {};  // Less its constant term.
  std::size_t cofactor = 0;
  std::string_view a = "0";
  std::string_view b = "0";
  std::string_view p = "0";
  std::string_view q;
  std::string_view g;
};

// The xtr- and modp- groups come from `xtr params` with their own name as the seed.
constexpr Entry kEntries[] = {
    {.name = "xtr-170",
     .family = Family::xtr,
     .m = 1,
     .p = "3c6aadf826ba5da31b2f8cae1321d2daea948d6dbd3",
     .q = "831173406b6bba86e6045edefefb630daeb9b537",
     .g = "01c2f64d117a0cecc282c8f64a8f4c472871db5cb5ec01b3bd9d5b6b0c017a956a723312d80767ecd4056b"
          "9d"},
    {.name = "xtr-512",
     .family = Family::xtr,
     .m = 1,
     .p = "e158819ee6a0c811d70bb9d058f156f369037304fca1de48c35f5f2303bff580d433519ed7cd90b684e4ee"
          "e021b6383ab71b8eb83af9681bfb01efe84822a9bb",
     .q = "c3f8523c85fd614fd6f66465d3692c1f07b1cd9ddb180dc64b1ff2e7",
     .g = "4ecf13d0eb682172bb443aaf77caee3e54445a176582bab7f7e04fd6cce365aa4fc85e68144d8a679a318d"
          "0c127a88399f11d3ef96bc4a3fa499fc6f6749f776d81f1e54b39433fda2b9057a7269b24aa09f7322b865"
          "ec085de0932a486b75adca8d9533d073f54e9e98361b3700347f2eb8cd912fbc7c8d18e24a780762a464"},
    {.name = "xtr-672",
     .family = Family::xtr,
     .m = 1,
     .p = "ab835a3d0a2b8ee811a9290fb4260928e9df814c9b40d7ef9b6ca8e792cf11b0fa25100d19f9ce053c9596"
          "cf98ead86f295fcba555ac134ba402c18f8699d6795667fa3d0c95ea9b017e712b7370f3285c078ed7",
     .q = "edd9b0f5968330c84f4db4ab7b07b23fceefc14bc002e3640c3b95fd3204803f",
     .g = "475b10c018d5b4635468c34d7af08bdb21bfff122aecc1fd20d203c312bbccc776d08fac432f725801ede5"
          "3a2410ed528fce9e1826f034ffabf1d0b15fa1f75bbde82667ccc7cd57e232b7e24c2900bb7e65e12e69bc"
          "d3a15f0b4d0e48aca5c2a835d99cd6c40fbe2eeeb8fc03cd04c29735da7d666a12058f5196cba68d085531"
          "75f62f6543fd3f3de0e109816bf199111356366125d45e4eb2d1386bf8a6f5275c9b51bd7de885"},
    {.name = "xtr-1024",
     .family = Family::xtr,
     .m = 1,
     .p = "c8ac87d89659b0872e6a3baf6b2efa122290d3f09a494480ccf3d27d54bf998c9eeea922c1454559ab549a"
          "4ca3572e39be9d670d77c2cd470a23a2b54045b00d01f27ec1f49d80cf1075bd9c38e7983b3841f594a554"
          "8a278bc86730d082cdac6429ea74e95a115149486083cd70a98e0af2f4d022af3c406d247d99c2c6918b",
     .q = "d3c32db918c1e3b6863243f3e0e4a38645259e0ae3e9b94d5c519e232a3011e44138a55171514f4f",
     .g = "983c6455175f3658b2a259a8064db767be354ff5b59b238b0f02fd4f9d6d0f1a3041cc732ea2ff2a3abd3a"
          "42c9f78500587382c017b0c6d8d8dfe8e21a135c6afff74e9f9f06af253ea320529cd8e9de26924cecba7e"
          "65f4567ed12cba7e4c412534ebf9d5abde40025cde95dccd710304be5b01ce158410d2df7c95557486375b"
          "aca533d28310df7a80170862c053f574631218e4661ce286887f8ec05dbfe3d877cf5bf947e5f64e899fef"
          "f45b93876668b4cbeb5f38d2ec74887f0b68b982a9f1e15ddc60ed76fd82e4b46dc20ef31169593dcd42f1"
          "7f6b8f16b59864d18d02f86527d2ed3cfb9142844b90af2311bc71ae44e8aa7859a546fe18256c5c50"},
    {.name = "oef6-174",
     .family = Family::xtr,
     .m = 1,
     .p = "40000000000000000000000000000000000000000007",
     .q = "408d69da97878a4273956553ef48f703727afae56068fd5797b25745bc09cfad463a53f8a2b2e9b95",
     .g = "2eb560b1adcb32bc7320b2adee630d2c2d5c1c4fac0a262e63b61cd8b563038c23d0bca835df8087f3b173"
          "eb"},
    {.name = "oef12-88",
     .family = Family::xtr,
     .m = 2,
     .p = "10000000000000000000007",
     .q = "2d465b4b5ab536970a783c88844fbfd07a487d337511233fd954d795599",
     .g = "00e4d04f9e2527333d5d19550036cf276f8e375dd0b011bf006a0baa2d567fa3b15569ef00afc22caea8fa"
          "8b545dea77"},
    {.name = "oef18-61",
     .family = Family::xtr,
     .m = 3,
     .p = "20000000000000ff",
     .q = "3f000fc003f00cc033300ccc041d69739a5ce6a0f43dbab96eae95d0c6dc68971adf1d120b31674d4ffa03"
          "643",
     .g = "1c5ba44e7d09039f0a6f58bffa9d754c08edfe8db9994229185c897450cf3d19180ad24ce006883c08306c"
          "c92a29a613"},
    {.name = "oef36-30",
     .family = Family::xtr,
     .m = 6,
     .p = "40000003",
     .q = "2026cd38b5012315e0f0986ce4352bcff03bd999f4f1ceee3ec6c5a04fa076d08d0383ff4b39",
     .g = "034cb8f439ef335933996b592c45373f09b9aa4724833a310a7c43d8240868490aae3ed13bc57f261eea96"
          "d612b7d464"},
    {.name = "oef36-30b",
     .family = Family::xtr,
     .m = 6,
     .binomial = 2,
     .p = "40000405",
     .q = "10000c0f042a57513d287986278556f902f89978bbe690e337c13d4db8fced6e4d9ef3ff0d583985dbf396"
          "18549",
     .g = "29fbd1523bdec600183a3b4e388a60611d1442ff06f0fe103eb63eee203279843dff76771ba0dbf63026f6"
          "9512c4d20b"},
    {.name = "oef66-16",
     .family = Family::xtr,
     .m = 11,
     .p = "ffef",
     .q = "feadd4e662a6ecda2e5a164ad6e2577dcfe8d3d378bec0bf487da71fb7e9ff8e3833b9939f2c55a1",
     .g = "ccb6b990faa43c01a731ed0425e32183cfbd21cc049fbd1a2fdc7db4ec069bffbbd01361a5bf22f69f3d83"
          "4b"},
    {.name = "sect163k1",
     .family = Family::ecc2,
     .polynomial = {163, 7, 6, 3},
     .cofactor = 2,
     .a = "1",
     .b = "1",
     .q = "4000000000000000000020108a2e0cc0d99f8a5ef",
     .g = "0402fe13c0537bbc11acaa07d793de4e6d5e5c94eee80289070fb05d38ff58321f2e800536d538ccdaa3d9"},
    {.name = "sect163r2",
     .family = Family::ecc2,
     .polynomial = {163, 7, 6, 3},
     .cofactor = 2,
     .a = "1",
     .b = "20a601907b8c953ca1481eb10512f78744a3205fd",
     .q = "40000000000000000000292fe77e70c12a4234c33",
     .g = "0403f0eba16286a2d57ea0991168d4994637e8343e3600d51fbc6c71a0094fa2cdd545b11c5c0c797324f1"},
    {.name = "sect233k1",
     .family = Family::ecc2,
     .polynomial = {233, 74},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
     .g = "04017232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad612601db537dece819b7f70f555a"
          "67c427a8cd9bf18aeb9b56e0c11056fae6a3"},
    {.name = "sect233r1",
     .family = Family::ecc2,
     .polynomial = {233, 74},
     .cofactor = 2,
     .a = "1",
     .b = "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
     .q = "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
     .g = "0400fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b01006a08a41903350678e585"
          "28bebf8a0beff867a7ca36716f7e01f81052"},
    {.name = "sect283k1",
     .family = Family::ecc2,
     .polynomial = {283, 12, 7, 5},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61",
     .g = "040503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac245849283601ccda380f1c"
          "9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259"},
    {.name = "sect283r1",
     .family = Family::ecc2,
     .polynomial = {283, 12, 7, 5},
     .cofactor = 2,
     .a = "1",
     .b = "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5",
     .q = "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307",
     .g = "0405f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b1205303676854fe24"
          "141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4"},
    {.name = "sect409k1",
     .family = Family::ecc2,
     .polynomial = {409, 87},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec4557d5ed3e3e7ca5b"
          "4b5c83b8e01e5fcf",
     .g = "040060f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee22"
          "2eb1b35540cfe902374601e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da"
          "5f6c42e9c55215aa9ca27a5863ec48d8e0286b"},
    {.name = "sect409r1",
     .family = Family::ecc2,
     .polynomial = {409, 87},
     .cofactor = 2,
     .a = "1",
     .b = "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa"
          "4f50ae317b13545f",
     .q = "10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5fa47c3c9e052f8"
          "38164cd37d9a21173",
     .g = "04015d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868a1180515603"
          "aeab60794e54bb7996a70061b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38"
          "514f1fdf4b4f40d2181b3681c364ba0273c706"},
    {.name = "sect571k1",
     .family = Family::ecc2,
     .polynomial = {571, 10, 5, 2},
     .cofactor = 4,
     .a = "0",
     .b = "1",
     .q = "20000000000000000000000000000000000000000000000000000000000000000000000131850e1f19a63e"
          "4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
     .g = "04026eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca44370958493b205e647da"
          "304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c89720349dc807f4fbf374f4aeade3b"
          "ca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0ac44aea74fbebbb9f772aedcb620b01a7ba7af1b"
          "320430c8591984f601cd4c143ef1c7a3"},
    {.name = "sect571r1",
     .family = Family::ecc2,
     .polynomial = {571, 10, 5, 2},
     .cofactor = 2,
     .a = "1",
     .b = "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332be7ad6"
          "756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
     .q = "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe661ce18ff55987"
          "308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
     .g = "040303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f4c0d293cdd7"
          "11a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19037bf27342da639b6dccfffeb7"
          "3d69d78c6c27a6009cbbca1980f8533921e8a684423e43bab08a576291af8f461bb2a8b3531d2f0485c19b"
          "16e2f1516e23dd3c1a4827af1b8ac15b"},
    {.name = "oakley-3",
     .family = Family::ecc2,
     .polynomial = {155, 62},
     .cofactor = 12,
     .a = "0",
     .b = "7338f",
     .q = "aaaaaaaaaaaaaaaaaab1fcf1e206f421a3ea1b",
     .g = "0400aa089ae4666a422e714651ad9372213fa65a93012d29c630dda76010397809a6816be6d2ffa815"},
    {.name = "oakley-4",
     .family = Family::ecc2,
     .polynomial = {185, 69},
     .cofactor = 4,
     .a = "0",
     .b = "1ee9",
     .q = "7ffffffffffffffffffffff6fcbe226dcf92105d7e53af",
     .g = "0401bd555555555555555555555555554e8000000000000158014e999999999999999999999999998d7000"
          "000000001fe6"},
    {.name = "schroeppel-155",
     .family = Family::ecc2,
     .polynomial = {155, 62},
     .cofactor = 4,
     .a = "0",
     .b = "cb",
     .q = "1ffffffffffffffffffeb7b158a73dde0e75571",
     .g = "0403e8389c11bf7a0e27046fde9cc805fb7a5b624506cf80fc5063fbfa672934d9a2c7de5c32464de5"},
    {.name = "modp-1024",
     .family = Family::modp,
     .p = "de97d266f77c8fb481a0dc239024b161ac1cc590ba176166e6a3f16156cc0ebd528592be677b88cd0617a9"
          "ce9e0b3529e677e6a2cd0866f9f67051571a1fc3ece0573ef224aff4e7c39d4480d10d53fdddee01921c2a"
          "fd1ea9f8228ea32d608808f407895c8057b120c33976abc1cbcca83275b975f7953197b01899f9c32c3f",
     .q = "abffc96e2846c14a9a8dc1d40674d72a332f76df",
     .g = "8f0bd1016e4b034ba17100bb3c56a27a21324754d60247e3a915c688535de34353de055727737c2adbd1f9"
          "92bce964ae38017b7da0fc5a7232fe103cc8efe74941e9765095591c2f00684a82af55e3051070e636b1ca"
          "35eda6392e6261d8630391b14c45a1423f670d88d058bc3d6b789c7199643a17bb968a6b1d0c0fd058fa"},
    {.name = "modp-2048",
     .family = Family::modp,
     .p = "ca60852501c4ffd1ff161a1067af5af9523e24622f5f2f8a888d2f4927010c898f6011ae220ecfeed9b21c"
          "cbc8b35659b562f6bb84a0e823cc31368f35f14ec3b3734c83fb746a80e634af49be307897e97f8150933d"
          "21dd04f68e11fd686aaa8a6b557af772b0cad496af41543dd4113887e33f06ed9aadfe4e1ae7a8234dadac"
          "5f6ab0db6fda759947d5862afb112f8cdde7e1b27dced5c10d9c6b27f35434c192400d84a847b7b07b1bcb"
          "6c5e40a3efdeedb561403cabe1bf0424e08f0c30433c3acb5dfb8b0b3ffbb55d010aaa278b0df774d27aba"
          "63952213ef6fb35ae3c1d553211ba13d608931ada43b0a205991f049f2ed558e2969b3ffef8b89a3b3",
     .q = "861eb70078755a4b94187b274476ea73f07cc29acf820fad16ae78d491d66e97",
     .g = "c29d4502befcce8569ccc14576a6a7090a49f1f4b2bcbd1d60c5650f07b5434f0f732e61de9ddd818969d9"
          "21e21a00cf29024671f395bb1b9794100c2b4147c169c9144d935dc4b0f085ab77934092127419c69b38ad"
          "936f654940b3ed3b87bb44e0b170f8a6ed565235ff0b167b203e783cdd22411a4a051d86f56f36291ebc2c"
          "ca5f3ceb8f5ae7ed00b602466c326a1696819edc8ed7b3f0db4c2a0ef6d24a47681a7d0ec4c1312074e7c4"
          "95ddb691c552cd777d5ad9ad2e5c81c0b2e6634722811e000fcac9cb79f01538ec57ccb482ae494510eb3e"
          "b49424d7bf3b73a22446c3b310dfc37cb963a01b98fd862c5e7e9bfc8386bd0e8de85d07d011b532d4"},
    {.name = "modp-3072",
     .family = Family::modp,
     .p = "ca8d1cdaa89f484e61a5753e48c237d18a6321758ce0f5beb81d37637417f518de2f1bfd8af1f9e7bad138"
          "ae9b87b81fddff03f20220d963be0f8a8f5d7f045eaabe80c72fdf0ef6ba33982e2859ba7c6b4000f3a239"
          "0764872155aa2eea21579ab4a5638eb3c795e495543f193f071559f8f7d9f0a8cdc045a3d7d65df7c8c41e"
          "40769d4da3ca112cfa8b6c6e43f7e2906e2bb48a361b61a33d1a468c9be18d75dfdcff74b5a3414d698239"
          "7a65ef8c539fd39b8d5779d166fdedf909312193c330ee829b6f86bb65545366c848f6646c250e3243bc65"
          "6781a62496b86c035ee82033f7df8ac6a196e04a76baf331fec0632ffe161aa90600ad88a32c5648b2b023"
          "cf428a5fab18847fc471d2f38d1ff4c6485e59c250735b6e70e0b2122ef2735ed86db4f5bb09a14c7b8eee"
          "91646021b48a98ee01b4d7a11337ab7d9813ccce0fda43b27619c2fba3cfb908c1340d08c4ef1e1d31473d"
          "217678db3009a5ef9ca77f5159ab2613eaefc85c64ec248a54f537de719bac7471f7ffd8cdd02373",
     .q = "fa2393a749d57f6aade6e4b46c82fb0591f45d1a0b099455e4a05b0e19513c13",
     .g = "3051accb822a03d02eebd0940530275a0512fcc6283caaf57169afd1b938f0624a85672d781be7424eebfc"
          "d171b58155ac005d525b39b9d8145e950fb9f778cf0b1cb987eba7fdf9d4330837275e720c5419571c6f1f"
          "8bbd0bf4ebdb3b41954250c96273f3ba919288165a4c5850dab553633921f9b9ac1e9a90cb35ebb4567ccc"
          "fb26a90a8cabbbd0b40c87d32a0058769c3f30d48f970f6ea79d150653caa536c014ac29f422849f2c3f31"
          "0e3a77216c0e2654fcc8ca34bf5655af8d2ac4939083b0b425c319247e0fb936c30f4ea88d0ec0056b5668"
          "bc2b4b00c053b3a79132a3e32df79a5599658cdf86e83fd513c1491d515b82217f996c5dada1888fb99a64"
          "e5ee5b491309bd253ec90ef1c20a1c169b0ec6d583d7d998d4d13b9627b4d52f3cc9500b74ef2b56d1284e"
          "e3b96ceb6ab88bc90aa81fb076f109b58cbf7c865ed33eb6722bd92d632cef36342256d24ca3f859a069e8"
          "b0168942ee5b06a1d26c056543513030e4cb29ddf5ac8b7dc32e213aa695b63472e0bc5cc164237e"},
    {.name = "luc-512",
     .family = Family::luc,
     .p = "8e14d1fdf4f928ed51af68574b11633750f2fdebc6f80c17bcd4f6ee08a0bfeafe27d7b917511b2c3fac1b"
          "3b473cea83a6edeb5c92d07e1f79bfc211116ab6b7",
     .q = "a3a9ff58f2dec1725c04b555f0e7bf784f680963",
     .g = "394aae90bbdfe5f5df7445f2b01b20647a52c6c1e748b61cb6a9254f654ae20b3a1beb8681fb1ca8473936"
          "2b92ee8b289e12c9929dc072dc97d46ed11256b218"},
    {.name = "curve25519",
     .family = Family::montgomery,
     .a = "76d06",
     .p = "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
     .q = "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
     .g = "0000000000000000000000000000000000000000000000000000000000000009"},
};

GroupSpec spec_of(const Entry& entry) {
  const auto number = [](std::string_view hex) { return BigNum::from_hex(hex).value(); };
  GroupSpec spec;
  spec.name = entry.name;
  spec.family = entry.family;
  spec.p = number(entry.p);
  spec.q = number(entry.q);
  spec.g = from_hex(entry.g).value();
  spec.m = entry.m;
  spec.binomial = entry.binomial;
  for (const std::size_t term : entry.polynomial) {
    if (term != 0) spec.polynomial.push_back(term);
  }
  if (entry.family == Family::ecc2) spec.polynomial.push_back(0);
  spec.a = number(entry.a);
  spec.b = number(entry.b);
  spec.cofactor = entry.cofactor;
  return spec;
}

}  // namespace

std::vector<std::string_view> names() {
  std::vector<std::string_view> all;
  for (const Entry& entry : kEntries) all.push_back(entry.name);
  return all;
}

std::optional<GroupSpec> find_named(std::string_view name) {
  for (const Entry& entry : kEntries) {
    if (entry.name == name) return spec_of(entry);
  }
  return std::nullopt;
}

GroupSpec identify(GroupSpec spec) {
  for (const Entry& entry : kEntries) {
    spec.name = entry.name;
    if (spec == spec_of(entry)) return spec;
  }
  spec.name.clear();
  return spec;
}

}  // namespace xtr::groups
