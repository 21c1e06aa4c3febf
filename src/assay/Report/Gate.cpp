#include "assay/Report/Commands.h"
#include "assay/Report/Compare.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace assay::report {

using Verdict = Change::Verdict;

static StringRef getLabel(Verdict verdict) {
  switch (verdict) {
  case Verdict::Steady:
    return "ok";
  case Verdict::Regressed:
    return "REGRESSED";
  case Verdict::Failed:
    return "FAILED";
  case Verdict::NotCompared:
    return "not compared";
  }
  llvm_unreachable("every verdict has a label");
}

/// Whether `other` is `run` itself, or the copy of it that was recorded.
static bool isSameRun(const Run &run, const Run &other) {
  return run.date == other.date &&
         llvm::equal(run.benchmarks, other.benchmarks,
                     [](const auto &lhs, const auto &rhs) {
                       return lhs.second.seconds == rhs.second.seconds;
                     });
}

static int printChanges(ArrayRef<const Run *> earlier, const Run &after,
                        const Thresholds &thresholds, raw_ostream &out,
                        raw_ostream &err) {
  const Run &before = *earlier.back();
  out << "baseline: " << before.path << "\n";
  if (before.machine != after.machine)
    out << "the baseline is from another machine (" << before.machine
        << "), so only ratios and instructions are compared\n";
  size_t compared = 0;
  size_t bad = 0;
  for (const Change &change : compareRuns(earlier, after, thresholds)) {
    out << left_justify(getLabel(change.verdict), 14) << change.name << ": "
        << change.description << "\n";
    compared += change.verdict != Verdict::NotCompared;
    bad += change.isBad();
  }
  for (const auto &[name, series] : before.benchmarks)
    if (!after.benchmarks.contains(name))
      out << left_justify("missing", 14) << name << "\n";
  if (compared == 0)
    return fail("no benchmark could be compared", err);
  out << bad << " of " << compared << " compared benchmarks got worse\n";
  return bad > 0;
}

int gate(const GateOptions &options, raw_ostream &out, raw_ostream &err) {
  const Thresholds &thresholds = options.thresholds;
  if (!(thresholds.time >= 0 && thresholds.instructions >= 0 &&
        thresholds.alpha > 0 && thresholds.alpha < 1))
    return fail("thresholds must not be negative, and alpha must be between 0 "
                "and 1",
                err);
  Expected<Run> run = readRun(options.run);
  if (!run)
    return fail(createFileError(options.run, run.takeError()), err);
  Expected<Inputs> inputs = readInputs(options.baseline, err);
  if (!inputs)
    return fail(inputs.takeError(), err);

  std::vector<Run> &others = inputs->runs;
  erase_if(others, [&](const Run &other) { return isSameRun(*run, other); });
  if (others.empty() && !inputs->skipped.empty())
    return fail("no baseline could be read", err);
  if (others.empty()) {
    out << "no baseline yet: nothing was compared\n";
    return 0;
  }
  auto runsOn = [&](const std::string &machine) {
    return filter_to_vector(
        make_pointer_range(std::as_const(others)),
        [&](const Run *other) { return other->machine == machine; });
  };
  if (auto earlier = runsOn(run->machine); !earlier.empty())
    return printChanges(earlier, *run, thresholds, out, err);
  if (!options.acrossMachines)
    return fail(
        "no baseline is from this run's machine (" + run->machine +
            "); `assay record` names a run's machine as the history does, and "
            "--across-machines compares ratios and instructions",
        err);
  return printChanges(runsOn(others.back().machine), *run, thresholds, out,
                      err);
}

} // namespace assay::report
