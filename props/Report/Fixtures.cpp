#include "props/Report/Fixtures.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <fstream>
#include <random>

using namespace llvm;

namespace assay::test {

Folder::Folder() {
  SmallString<128> made;
  REQUIRE_FALSE(sys::fs::createUniqueDirectory("assay-report", made));
  path = made.str();
}

Folder::~Folder() { std::ignore = sys::fs::remove_directories(path); }

std::string Folder::write(const std::string &name, StringRef text) const {
  std::string file = *this / name;
  REQUIRE_FALSE(sys::fs::create_directories(sys::path::parent_path(file)));
  std::ofstream(file) << text.str();
  return file;
}

std::string Folder::read(const std::string &name) const {
  auto file = MemoryBuffer::getFile(*this / name);
  REQUIRE(static_cast<bool>(file));
  return (*file)->getBuffer().str();
}

std::string fakeRun(int index, const std::vector<FakeBenchmark> &benchmarks,
                    const std::string &machine) {
  std::mt19937 random(index);
  json::Array entries;
  for (const FakeBenchmark &benchmark : benchmarks)
    for (int i = 0; i < benchmark.repetitions; ++i) {
      double time = benchmark.milliseconds *
                    (1 + benchmark.noise * double(random() % 1000) / 1000);
      entries.push_back(json::Object{{"name", benchmark.name},
                                     {"real_time", time * 2},
                                     {"cpu_time", time},
                                     {"time_unit", "ms"}});
      if (benchmark.calibration > 0)
        (*entries.back().getAsObject())["yardsticks"] =
            time / benchmark.calibration;
    }
  std::string date =
      formatv("2026-01-02T{0:D2}:{1:D2}:00+00:00", index / 60, index % 60);
  return formatv(
      "{0}",
      json::Value(json::Object{
          {"context", json::Object{{"date", date}, {"machine", machine}}},
          {"benchmarks", std::move(entries)}}));
}

std::string recordFake(const Folder &history, int index,
                       const std::string &commit,
                       const std::vector<FakeBenchmark> &benchmarks,
                       const std::string &filter) {
  Printed recorded =
      call(report::record,
           report::RecordOptions{
               .results = history.write("run", fakeRun(index, benchmarks)),
               .history = history.path,
               .commit = commit,
               .filter = filter});
  REQUIRE(recorded.status == 0);
  return StringRef(recorded.out).trim().str();
}

json::Object parseObject(StringRef text) {
  Expected<json::Value> value = json::parse(text);
  if (!value)
    FAIL(toString(value.takeError()));
  REQUIRE(value->getAsObject());
  return std::move(*value->getAsObject());
}

} // namespace assay::test
