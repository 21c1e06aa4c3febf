// The latest run of a history, as tables and in LNT's format.

#include "assay/Report/Commands.h"
#include "assay/Report/History.h"
#include "assay/Report/Peers.h"
#include "assay/Report/Statistics.h"
#include "assay/Report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay::report {

static Expected<Run> readLatestRun(const LatestRunOptions &options,
                                   raw_ostream &err) {
  Expected<Inputs> inputs = readInputs(options.paths, err);
  if (!inputs)
    return inputs.takeError();
  if (inputs->runs.empty())
    return createStringError("no run was found");
  return getLatestState(groupByMachine(inputs->runs).front());
}

int ratios(const LatestRunOptions &options, raw_ostream &out,
           raw_ostream &err) {
  Expected<Run> run = readLatestRun(options, err);
  if (!run)
    return fail(run.takeError(), err);
  out << "Medians on " << run->machine << ", " << run->date << ".\n\n"
      << "| Benchmark | Size | Time | Peer | Peer's time | Times as fast |\n"
      << "|---|--:|--:|---|--:|--:|\n";
  auto pairings = pairWithPeers(*run);
  if (pairings.empty())
    err << "note: no benchmark named SUBJECT/assay/SIZE has a peer\n";
  for (const Pairing &pairing : pairings)
    out << formatv(
        "| {0} | {1} | {2} | {3} | {4} | {5:F2} |\n", pairing.ours->subject,
        pairing.ours->size ? itostr(*pairing.ours->size) : "",
        formatSeconds(median(pairing.ours->seconds)), pairing.peer->variant,
        formatSeconds(median(pairing.peer->seconds)), pairing.getSpeedup());
  return 0;
}

static void printGrowth(const Series &small, const Series &large,
                        raw_ostream &out) {
  // The fastest repetitions are the least disturbed. Calibrated times would not
  // do: the few that follow a short timing run some percent slower.
  double times = quantile(large.seconds, 0.1) / quantile(small.seconds, 0.1);
  std::string memory;
  if (small.peakBytes > 0 && large.peakBytes)
    memory = formatv("{0:F1}", *large.peakBytes / *small.peakBytes);
  out << formatv("| {0} | {1} | {2} to {3} | {4:F1} | {5} |\n", small.subject,
                 small.variant, *small.size, *large.size, times, memory);
}

int growth(const LatestRunOptions &options, raw_ostream &out,
           raw_ostream &err) {
  Expected<Run> run = readLatestRun(options, err);
  if (!run)
    return fail(run.takeError(), err);
  out << "| Benchmark | Variant | Sizes | Times the time | Times the memory |\n"
      << "|---|---|--:|--:|--:|\n";
  auto timed = make_filter_range(
      make_second_range(run->benchmarks),
      [](const Series &one) { return one.size > 0 && !one.seconds.empty(); });
  size_t rows = 0;
  for (const Series &small : timed)
    for (const Series &large : timed)
      if (large.subject == small.subject && large.variant == small.variant &&
          *large.size % 10 == 0 && *large.size / 10 == *small.size) {
        printGrowth(small, large, out);
        ++rows;
      }
  if (rows == 0)
    err << "note: no benchmark has two sizes that are ten times apart; `assay "
           "bench --sizes 10,100` gives such\n";
  return 0;
}

int lnt(const LatestRunOptions &options, raw_ostream &out, raw_ostream &err) {
  Expected<Run> run = readLatestRun(options, err);
  if (!run)
    return fail(run.takeError(), err);
  json::Array tests;
  for (const auto &[name, series] : run->benchmarks) {
    json::Object test{{"name", name}};
    if (series.seconds.empty())
      test["execution_status"] = 1;
    else
      test["execution_time"] = series.seconds;
    if (series.peakBytes)
      test["mem_bytes"] = *series.peakBytes;
    tests.push_back(std::move(test));
  }
  // LNT orders runs by their revision as a number, which a hash is not.
  std::string order = run->date;
  erase_if(order, [](char c) { return !isDigit(c); });
  std::string time = StringRef(run->date).drop_back().str();
  llvm::replace(time, 'T', ' ');
  json::Value document =
      json::Object{{"format_version", "2"},
                   {"machine", json::Object{{"name", run->machine}}},
                   {"run", json::Object{{"start_time", time},
                                        {"end_time", time},
                                        {"llvm_project_revision", order},
                                        {"commit", run->commit}}},
                   {"tests", std::move(tests)}};
  out << formatv("{0:2}\n", document);
  return 0;
}

} // namespace assay::report
