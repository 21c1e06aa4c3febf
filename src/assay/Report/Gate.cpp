#include "assay/Report/Commands.h"
#include "assay/Report/History.h"
#include "assay/Report/Judge.h"

using namespace llvm;

namespace assay::report {

/// Whether `other` is `run` itself, or a copy of it that was recorded.
static bool isSameRun(const Run &run, const Run &other) {
  bool commitsDiffer = !run.commit.empty() && !other.commit.empty() &&
                       run.commit != other.commit;
  return !commitsDiffer && run.date == other.date &&
         llvm::equal(run.benchmarks, other.benchmarks,
                     [](const auto &lhs, const auto &rhs) {
                       return lhs.first == rhs.first &&
                              lhs.second.seconds == rhs.second.seconds;
                     });
}

/// Leaves in `history` the runs that `run` is to be compared with. If it has
/// been recorded there, those are the ones before it, and `run` becomes the
/// copy, which knows its commit and what was accepted.
static void separate(Run &run, std::vector<Run> &history) {
  auto isCopy = [&](const Run &other) { return isSameRun(run, other); };
  auto copy = find_if(reverse(history), [&](const Run &other) {
    return isCopy(other) && !other.commit.empty() &&
           (run.commit.empty() || run.machine == other.machine);
  });
  if (copy != history.rend()) {
    run = *copy;
    history.erase(std::prev(copy.base()), history.end());
  }
  erase_if(history, isCopy);
}

namespace {
struct GateTally {
  size_t bad = 0;
  size_t compared = 0;
  size_t unchecked = 0;
};
} // namespace

static GateTally printJudgements(const Judgements &judgements, const Run &run,
                                 raw_ostream &out) {
  GateTally tally;
  for (const auto &[name, list] : judgements) {
    const Judgement &last = list.back();
    // What a filter left out stands as another run of this commit found it.
    bool isCurrent = last.run == &run || last.run->commit == run.commit;
    if (!isCurrent || last.verdict == Judgement::Verdict::Peer ||
        last.verdict == Judgement::Verdict::Removed)
      continue;
    StringRef word = nameOf(last.verdict);
    out << left_justify(last.isBad() ? word.upper() : word.str(), 14) << name
        << ": " << last.description << "\n";
    tally.bad += last.isBad();
    ++(last.isUnchecked() ? tally.unchecked : tally.compared);
  }
  return tally;
}

static int judgeAgainst(Runs runs, const Run &run, const GateOptions &options,
                        raw_ostream &out, raw_ostream &err) {
  if (runs.empty()) {
    out << "no baseline yet: nothing was compared\n";
  } else {
    out << "baseline: " << runs.back()->path << "\n";
    if (runs.back()->machine != run.machine)
      out << "the baseline is from another machine (" << runs.back()->machine
          << "), so only ratios and instructions are compared\n";
  }
  runs.push_back(&run);
  GateTally tally =
      printJudgements(judgeRuns(runs, options.thresholds), run, out);
  if (tally.compared == 0 && runs.size() > 1 && !options.strict)
    return fail("no benchmark could be compared", err);
  out << tally.bad << " of " << tally.compared
      << " compared benchmarks got worse\n";
  if (tally.unchecked > 0)
    out << tally.unchecked << " could not be judged"
        << (options.strict ? "" : ", which only --strict fails on") << "\n";
  if (tally.bad > 0) {
    err << "note: a regression stands until it is fixed, or until `assay "
           "accept` makes it the baseline\n";
    return 1;
  }
  return options.strict && tally.unchecked > 0 ? 3 : 0;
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
    return fail(run.takeError(), err);
  Expected<Inputs> inputs = readInputs(options.baseline, err);
  if (!inputs)
    return fail(inputs.takeError(), err);
  separate(*run, inputs->runs);
  if (inputs->runs.empty() && !inputs->skipped.empty())
    return fail("no baseline could be read", err);

  std::vector<Runs> machines = groupByMachine(inputs->runs);
  auto chosen = find_if(machines, [&](const Runs &runs) {
    return runs.back()->machine == run->machine;
  });
  if (chosen == machines.end() && !machines.empty() && !options.acrossMachines)
    return fail(
        "no baseline is from this run's machine (" + run->machine +
            "); `assay record` names a run's machine as the history does, and "
            "--across-machines compares ratios and instructions",
        err);
  if (chosen == machines.end())
    chosen = machines.begin();
  int status = judgeAgainst(machines.empty() ? Runs() : *chosen, *run, options,
                            out, err);
  bool lacksFiles = options.strict && !inputs->skipped.empty();
  return status == 0 && lacksFiles ? 3 : status;
}

} // namespace assay::report
