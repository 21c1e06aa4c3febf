// Made-up runs and campaigns, and a folder to keep them in.

#ifndef ASSAY_PROPS_REPORT_FIXTURES_H
#define ASSAY_PROPS_REPORT_FIXTURES_H

#include "assay/Report/Commands.h"
#include "props/Support/Testing.h"
#include "llvm/Support/JSON.h"

namespace assay::test {

/// A temporary folder, removed with all that it holds.
class Folder {
public:
  Folder();
  Folder(const Folder &) = delete;
  ~Folder();

  std::string operator/(const std::string &name) const {
    return path + "/" + name;
  }
  /// Makes the folders on the way, and returns the file's path.
  std::string write(const std::string &name, llvm::StringRef text) const;
  std::string read(const std::string &name) const;

  std::string path;
};

struct FakeBenchmark {
  std::string name;
  double milliseconds;
  /// Each repetition is up to this fraction slower.
  double noise = 0.03;
  int repetitions = 10;
  /// Its milliseconds, if the run is to have calibrated times.
  double calibration = 0;
};

/// Google Benchmark JSON. `index` gives the date and seeds the noise.
std::string fakeRun(int index, const std::vector<FakeBenchmark> &benchmarks,
                    const std::string &machine = "desk");

/// Records such a run in `history`, and gives the path of its file.
std::string recordFake(const Folder &history, int index,
                       const std::string &commit,
                       const std::vector<FakeBenchmark> &benchmarks,
                       const std::string &filter = "");

struct Printed {
  int status;
  std::string out;
  std::string err;
};

/// Calls a command with `arguments` and two streams.
template <typename Command, typename... Arguments>
Printed call(Command command, Arguments &&...arguments) {
  Printed outcome;
  llvm::raw_string_ostream out(outcome.out);
  llvm::raw_string_ostream err(outcome.err);
  outcome.status = command(std::forward<Arguments>(arguments)..., out, err);
  return outcome;
}

inline void expectError(const Printed &outcome, const std::string &message) {
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, contains(message));
}

llvm::json::Object parseObject(llvm::StringRef text);

} // namespace assay::test

#endif // ASSAY_PROPS_REPORT_FIXTURES_H
