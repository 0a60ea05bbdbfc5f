// Runs the corpus with no fuzzer. An input must be accepted if and only if its name starts "good".
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/targets.hpp"

int main(int argc, char** argv) try {
  int replayed = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(argv[argc - 1])) {
    if (entry.is_directory()) continue;
    const std::filesystem::path& path = entry.path();
    std::ifstream file(path, std::ios::binary);
    const xtr::Bytes input(std::istreambuf_iterator<char>(file), {});
    std::cout << path.string() << '\n' << std::flush;
    if (xtr::test::fuzz(path.parent_path().filename().string(), input) !=
        path.filename().string().starts_with("good")) {
      return 1;
    }
    ++replayed;
  }
  return replayed > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
