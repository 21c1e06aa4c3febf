#include "assay/Report/Accept.h"

#include "assay/Report/History.h"
#include "assay/Report/Judge.h"

using namespace llvm;

namespace assay::report {

using Verdict = Judgement::Verdict;
using Chosen = std::vector<std::pair<std::string, Judgement>>;

/// The latest judgements that `options` asks to accept, on every machine.
static Chosen chooseAccepted(const AcceptOptions &options, ArrayRef<Run> runs) {
  Chosen chosen;
  for (const Runs &machine : groupByMachine(runs)) {
    if (!options.machine.empty() && machine.back()->machine != options.machine)
      continue;
    for (const auto &[name, list] : judgeRuns(machine, {})) {
      bool isOpen =
          is_contained({Verdict::Regressed, Verdict::Unsure, Verdict::Missing},
                       list.back().verdict);
      if (options.benchmarks.empty() ? isOpen
                                     : is_contained(options.benchmarks, name))
        chosen.emplace_back(name, list.back());
    }
  }
  return chosen;
}

static Error checkChoice(const AcceptOptions &options, ArrayRef<Run> runs,
                         const Chosen &chosen) {
  if (none_of(runs, [&](const Run &run) {
        return options.machine.empty() || run.machine == options.machine;
      }))
    return createStringError(options.machine.empty()
                                 ? "the history has no run"
                                 : "the history has no run from that machine");
  for (const std::string &name : options.benchmarks)
    if (!is_contained(make_first_range(chosen), name))
      return createStringError("the history has no benchmark '" + name + "'");
  for (const auto &[name, judgement] : chosen)
    if (judgement.verdict == Verdict::Failed)
      return createStringError("'" + name +
                               "' failed, so it has no time to accept");
  return Error::success();
}

int accept(const AcceptOptions &options, raw_ostream &out, raw_ostream &err) {
  Expected<Inputs> inputs = readInputs(options.history, err);
  if (!inputs)
    return fail(inputs.takeError(), err);
  Chosen chosen = chooseAccepted(options, inputs->runs);
  if (Error error = checkChoice(options, inputs->runs, chosen))
    return fail(std::move(error), err);

  std::map<const Run *, std::vector<std::string>> byRun;
  for (const auto &[name, judgement] : chosen)
    byRun[judgement.run].push_back(name);
  for (const auto &[run, names] : byRun) {
    Acceptance acceptance{run->machine, run->commit, run->date, names};
    if (Error error =
            store(options.history, run->date, acceptance.toJson()).takeError())
      return fail(std::move(error), err);
  }
  for (const auto &[name, judgement] : chosen)
    out << "accepted " << name << " at " << judgement.run->getLabel() << " on "
        << judgement.run->machine << ": " << judgement.description << "\n";
  if (chosen.empty())
    out << "nothing is slower or missing by the default thresholds; name a "
           "benchmark to accept it all the same\n";
  return 0;
}

} // namespace assay::report
