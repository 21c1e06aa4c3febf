// Stands in for libFuzzer: runs the given files, and those in given folders.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <set>
#include <vector>

namespace fs = std::filesystem;

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv);
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// NOLINTNEXTLINE(bugprone-exception-escape): an I/O error should end the run.
int main(int argc, char **argv) {
  std::set<fs::path> inputs;
  for (int i = 1; i < argc; ++i)
    if (fs::is_directory(argv[i]))
      inputs.insert(fs::directory_iterator(argv[i]), {});
    else
      inputs.insert(argv[i]);
  if (inputs.empty()) {
    std::cerr
        << "usage: " << argv[0] << " FILE-OR-FOLDER...\n"
        << "This build only replays; ci/libfuzzer makes one that fuzzes\n";
    return 2;
  }
  LLVMFuzzerInitialize(&argc, &argv);
  for (const fs::path &input : inputs) {
    std::ifstream file(input, std::ios::binary);
    if (!file || !fs::is_regular_file(input)) {
      std::cerr << input.string() << ": error: cannot be read\n";
      return 2;
    }
    std::cerr << "Running " << input.string() << "\n";
    std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
  return 0;
}
