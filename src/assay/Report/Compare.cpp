// page/comparison.js makes the same table, and the browser test holds the two
// together.

#include "assay/Report/Compare.h"

#include "assay/Report/History.h"
#include "assay/Report/Timeline.h"
#include "assay/Report/Wording.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay::report {
namespace {

/// The runs of two commits on one machine.
struct Ends {
  Runs from, to;
};

/// In the order of the table.
enum class Shift { Failed, Slower, Unsure, Removed, Added, Faster, Same };
constexpr const char *shiftNames[] = {"failed", "slower", "unsure", "removed",
                                      "added",  "faster", "same"};

struct ComparedRow {
  std::string name;
  std::optional<TimelinePoint> from, to;
  Shift shift = Shift::Same;
  std::optional<double> change;
};

} // namespace

/// The runs of the one commit that is `name` or, failing that, starts with it.
static Runs findRunsOf(StringRef name, const Runs &runs) {
  Runs named, started;
  for (const Run *run : runs) {
    if (run->commit == name || run->getLabel() == name)
      named.push_back(run);
    else if (run->commit.starts_with(name))
      started.push_back(run);
  }
  bool isAmbiguous = any_of(started, [&](const Run *run) {
    return run->commit != started[0]->commit;
  });
  return !named.empty() || isAmbiguous ? named : started;
}

static std::optional<Ends> findEnds(const CompareOptions &options,
                                    const Runs &runs) {
  bool areTwoFiles = options.paths.size() == 2 && runs.size() == 2 &&
                     is_contained(options.paths, runs[0]->path) &&
                     is_contained(options.paths, runs[1]->path);
  if (areTwoFiles && options.from.empty() && options.to.empty()) {
    size_t first = runs[0]->path == options.paths[0] ? 0 : 1;
    return Ends{{runs[first]}, {runs[1 - first]}};
  }
  Ends ends;
  ends.to = findRunsOf(
      options.to.empty() ? runs.back()->getLabel() : options.to, runs);
  if (ends.to.empty())
    return std::nullopt;
  if (!options.from.empty())
    ends.from = findRunsOf(options.from, runs);
  else if (auto first = find(runs, ends.to.front()); first != runs.begin())
    ends.from = findRunsOf((*std::prev(first))->getLabel(), runs);
  return ends.from.empty() ? std::nullopt : std::optional(ends);
}

/// The last point of `runs`, unless they lack the benchmark.
static std::optional<TimelinePoint> findPoint(ArrayRef<TimelinePoint> points,
                                              const Runs &runs) {
  for (const TimelinePoint &point : reverse(points))
    if (is_contained(runs, point.run) &&
        (point.hasTime() || point.verdict == Judgement::Verdict::Failed))
      return point;
  return std::nullopt;
}

/// A change counts if it is over the gate's threshold. It is sure if there are
/// quartiles to speak of, and those are apart.
static Shift judgeShift(const TimelinePoint &from, const TimelinePoint &to) {
  auto [faster, slower] = std::minmax(
      from, to, [](auto &lhs, auto &rhs) { return lhs.middle < rhs.middle; });
  if (slower.middle <= faster.middle * (1 + Thresholds().time))
    return Shift::Same;
  if (std::min(from.repetitions, to.repetitions) < 3 ||
      slower.low <= faster.high)
    return Shift::Unsure;
  return to.middle > from.middle ? Shift::Slower : Shift::Faster;
}

static void judgeRow(ComparedRow &row) {
  if (!row.to) {
    row.shift = Shift::Removed;
  } else if (!row.to->hasTime()) {
    row.shift = Shift::Failed;
  } else if (!row.from || !row.from->hasTime()) {
    row.shift = Shift::Added;
  } else {
    row.shift = judgeShift(*row.from, *row.to);
    row.change = row.to->middle / row.from->middle - 1;
  }
}

static std::vector<ComparedRow> makeRows(const Runs &runs, const Ends &ends) {
  std::vector<ComparedRow> rows;
  for (const auto &[name, judgements] : judgeRuns(runs, {})) {
    if (judgements.back().verdict == Judgement::Verdict::Peer)
      continue;
    std::vector<TimelinePoint> points = makeTimeline(name, judgements);
    ComparedRow row{name, findPoint(points, ends.from),
                    findPoint(points, ends.to)};
    judgeRow(row);
    if (row.from || row.to)
      rows.push_back(std::move(row));
  }
  llvm::sort(rows, [](const ComparedRow &lhs, const ComparedRow &rhs) {
    return std::tie(lhs.shift, rhs.change, lhs.name) <
           std::tie(rhs.shift, lhs.change, rhs.name);
  });
  return rows;
}

static std::string formatPoint(const std::optional<TimelinePoint> &point) {
  if (!point)
    return "";
  return point->hasTime() ? formatSeconds(point->middle) : "failed";
}

static void printRows(ArrayRef<ComparedRow> rows, raw_ostream &out) {
  out << "\n| Benchmark | Before | After | Change | Outcome |\n"
      << "|---|--:|--:|--:|---|\n";
  for (const ComparedRow &row : rows)
    out << formatv("| {0} | {1} | {2} | {3} | {4} |\n",
                   escapeMarkdown(row.name), formatPoint(row.from),
                   formatPoint(row.to),
                   row.change ? formatChange(*row.change) : "",
                   shiftNames[size_t(row.shift)]);
}

static void printComparison(const Runs &runs, const Ends &ends,
                            raw_ostream &out) {
  std::vector<ComparedRow> rows = makeRows(runs, ends);
  std::map<Shift, size_t> counts;
  for (const ComparedRow &row : rows)
    ++counts[row.shift];
  out << formatv("### Benchmarks from {0} to {1}\n\nMedians on {2}",
                 escapeMarkdown(ends.from.back()->getLabel()),
                 escapeMarkdown(ends.to.back()->getLabel()),
                 escapeMarkdown(runs.back()->machine));
  StringRef separator = ": ";
  for (auto [shift, count] : counts)
    out << std::exchange(separator, ", ") << count << " "
        << shiftNames[size_t(shift)];
  out << ".\n";
  size_t same = counts[Shift::Same];
  if (rows.size() > same)
    printRows(ArrayRef(rows).drop_back(same), out);
  if (same > 0) {
    out << "\n<details><summary>The same, within a tenth</summary>\n";
    printRows(ArrayRef(rows).take_back(same), out);
    out << "\n</details>\n";
  }
}

int compare(const CompareOptions &options, raw_ostream &out, raw_ostream &err) {
  Expected<Inputs> inputs = readInputs(options.paths, err);
  if (!inputs)
    return fail(inputs.takeError(), err);
  std::string known;
  for (const Runs &runs : groupByMachine(inputs->runs)) {
    const std::string &machine = runs.back()->machine;
    std::optional<Ends> ends = findEnds(options, runs);
    if (ends && (options.machine.empty() || options.machine == machine)) {
      printComparison(runs, *ends, out);
      return 0;
    }
    known += formatv("\n  {0} has runs from {1} to {2}", machine,
                     runs.front()->getLabel(), runs.back()->getLabel());
  }
  return fail("no one machine has a run of each of the two commits" + known,
              err);
}

} // namespace assay::report
