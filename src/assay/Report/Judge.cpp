#include "assay/Report/Judge.h"

#include "assay/Report/Metric.h"
#include "assay/Report/Peers.h"
#include "assay/Report/Statistics.h"
#include "assay/Report/Wording.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace assay::report {

using Verdict = Judgement::Verdict;

/// Twenty runs tell a benchmark's noise. Pooling over five gains nothing more.
constexpr size_t runsForNoise = 20;
constexpr size_t mostPooled = 5;
/// What differs by more from run to run is a series of real steps.
constexpr double mostNoise = 0.2;
/// A shared core at most doubles a time, so more needs no statistics.
constexpr double unmistakableFactor = 2;

StringRef nameOf(Verdict verdict) {
  switch (verdict) {
  case Verdict::Steady:
    return "ok";
  case Verdict::Accepted:
    return "accepted";
  case Verdict::Regressed:
    return "regressed";
  case Verdict::Failed:
    return "failed";
  case Verdict::Unsure:
    return "unsure";
  case Verdict::NotCompared:
    return "not compared";
  case Verdict::Missing:
    return "missing";
  case Verdict::Removed:
    return "removed";
  case Verdict::Peer:
    return "peer";
  }
  llvm_unreachable("every verdict has a name");
}

namespace {
/// A reading beside a baseline.
struct Contrast {
  bool isLarge() const { return change > limit; }

  Metric metric;
  Readings baseline;
  double change;
  /// How much the benchmark varies from run to run.
  double noise;
  /// The change that matters.
  double limit;
};

/// A slowdown that has been neither fixed nor accepted.
struct Slowdown {
  bool isDrift() const { return baseline.empty(); }

  const Run *since;
  /// The runs before a sudden one. A drift is measured from the best.
  Readings baseline;
  /// The readings that have it, and how many were found to have regressed.
  Readings readings;
  unsigned confirmations = 0;
};

/// Follows one benchmark from run to run.
class BenchmarkJudge {
public:
  explicit BenchmarkJudge(const Thresholds &thresholds)
      : thresholds(thresholds) {}

  Judgement judge(const Reading &now);
  /// Makes `now` the only baseline.
  void accept(const Reading &now);

private:
  std::optional<Contrast> contrast(ArrayRef<Reading> candidates,
                                   const Reading &now) const;
  std::optional<Contrast> contrastWithBest(const Reading &now) const;
  Judgement compare(const Reading &now);
  void noteBest(const Contrast &recent);
  std::optional<Contrast> lookForSlowdown(const Contrast &recent,
                                          const Reading &now);
  const Run *findStartOfDrift(const Contrast &drift, const Reading &now) const;
  bool persists(const Contrast &found) const;
  Judgement judgeSlowdown(const Contrast &found, const Reading &now);
  Judgement judgeSteady(const Contrast &found, const Reading &now);

  Thresholds thresholds;
  /// Every earlier reading, which tells the noise.
  Readings all;
  /// Those without a slowdown, since the last acceptance.
  Readings normal;
  /// The lowest baseline that there has been, which shows up a slow drift.
  Readings best;
  std::optional<Slowdown> slowdown;
};
} // namespace

/// A whole run errs by a few percent, however many repetitions it has. So a
/// baseline is the latest runs together, back to the last real step.
static Readings poolLatest(ArrayRef<Reading> candidates, const Metric &metric,
                           double limit) {
  if (metric.unit == Metric::Unit::Instructions)
    return {candidates.back()};
  size_t first = candidates.size() - 1;
  for (; first > 0 && metric.appliesTo(candidates[first - 1]); --first) {
    double step = std::log(metric.getLevel(candidates[first]) /
                           metric.getLevel(candidates[first - 1]));
    // One lucky run must not set a standard that no other can meet.
    bool isAlone = first + 1 == candidates.size();
    if (std::abs(step) > std::log1p(limit) * (isAlone ? 2 : 1))
      break;
  }
  return candidates.drop_front(first).vec();
}

std::optional<Contrast> BenchmarkJudge::contrast(ArrayRef<Reading> candidates,
                                                 const Reading &now) const {
  std::optional<Metric> metric =
      Metric::choose(candidates, now, thresholds.time);
  if (!metric)
    return std::nullopt;
  double noise = 0;
  double limit = thresholds.instructions;
  if (metric->unit != Metric::Unit::Instructions) {
    // About two standard deviations. At three, one bad spell of the machine
    // would hide slowdowns of a fifth for as long as it is remembered.
    auto levels = metric->getLevels(ArrayRef(all).take_back(runsForNoise));
    noise = std::min(2 * meanWobble(levels), mostNoise);
    limit = std::max(thresholds.time, noise);
  }
  Readings baseline = poolLatest(candidates, *metric, limit + noise);
  double change = metric->getLevel(now) / metric->getLevel(baseline) - 1;
  return Contrast{*metric, std::move(baseline), change, noise, limit};
}

/// The best of many baselines owes something to luck, hence the margin.
std::optional<Contrast>
BenchmarkJudge::contrastWithBest(const Reading &now) const {
  std::optional<Contrast> drift = contrast(best, now);
  if (drift)
    drift->limit += drift->noise;
  return drift;
}

void BenchmarkJudge::noteBest(const Contrast &recent) {
  const Metric &metric = recent.metric;
  if (best.empty() || !metric.appliesTo(best.back()) ||
      metric.getLevel(recent.baseline) < metric.getLevel(best))
    best = recent.baseline;
}

/// The run after the last one that was as good as the drift's baseline.
const Run *BenchmarkJudge::findStartOfDrift(const Contrast &drift,
                                            const Reading &now) const {
  const Metric &metric = drift.metric;
  double good = metric.getLevel(drift.baseline) * (1 + drift.limit / 10);
  const Run *start = now.run;
  for (const Reading &reading : reverse(normal)) {
    if (!metric.appliesTo(reading) || metric.getLevel(reading) <= good)
      break;
    start = reading.run;
  }
  return start;
}

/// Opens a slowdown if `now` has taken a step up, or has drifted from the best.
std::optional<Contrast> BenchmarkJudge::lookForSlowdown(const Contrast &recent,
                                                        const Reading &now) {
  const Metric &metric = recent.metric;
  double step = metric.getLevel(now) / metric.getLevel(normal.back()) - 1;
  bool isSudden = recent.isLarge() && step > recent.change / 2;
  std::optional<Contrast> drift = contrastWithBest(now);
  if (!isSudden && drift && drift->isLarge()) {
    const Run *start = findStartOfDrift(*drift, now);
    slowdown = Slowdown{start};
    return drift;
  }
  if (!recent.isLarge())
    return std::nullopt;
  slowdown = Slowdown{now.run, recent.baseline};
  return recent;
}

/// A slowdown that two runs have shown does not end by a dip under the limit.
bool BenchmarkJudge::persists(const Contrast &found) const {
  bool isCertain = slowdown && slowdown->confirmations >= 2;
  return found.isLarge() ||
         (isCertain && found.change > (found.limit + found.noise) / 2);
}

static std::string describeNoise(const Contrast &found, double threshold) {
  if (found.noise <= threshold)
    return "";
  return formatv(", where noise reaches {0:F0}%", found.noise * 100);
}

Judgement BenchmarkJudge::judgeSlowdown(const Contrast &found,
                                        const Reading &now) {
  assert(slowdown && "there is a slowdown to judge");
  Slowdown &open = *slowdown;
  const Metric &metric = found.metric;
  open.readings.push_back(now);
  bool isGradual = open.isDrift() && open.since != open.readings[0].run;
  std::string text = formatv("{0} {1} since {2}{3}", metric.getName(),
                             formatChange(found.change), open.since->getLabel(),
                             isGradual ? ", gradually" : "");
  std::vector<double> before = metric.getSamples(found.baseline);
  std::vector<double> after =
      metric.getSamples(ArrayRef(open.readings).take_back(mostPooled));
  bool isCertain = open.confirmations > 0 ||
                   metric.unit == Metric::Unit::Instructions ||
                   *min_element(after) >
                       unmistakableFactor * metric.getLevel(found.baseline);
  if (!isCertain) {
    double p = metric.getPValue(before, after);
    isCertain = p <= thresholds.alpha;
    if (leastPValue(before.size(), after.size()) > thresholds.alpha)
      text += ", but too few repetitions (--repetitions 10)";
    else if (!isCertain)
      text += formatv(", but the repetitions vary too much (p = {0:F4})", p);
    else
      text += formatv(" (p = {0:F4})", p);
  }
  open.confirmations += isCertain;
  return {now.run,
          isCertain ? Verdict::Regressed : Verdict::Unsure,
          text + describeNoise(found, thresholds.time),
          found.change,
          open.since,
          isGradual};
}

Judgement BenchmarkJudge::judgeSteady(const Contrast &found,
                                      const Reading &now) {
  slowdown.reset();
  normal.push_back(now);
  const Metric &metric = found.metric;
  std::string text = metric.getName() + " " + formatChange(found.change);
  bool couldTell =
      metric.unit == Metric::Unit::Instructions ||
      leastPValue(metric.getSamples(found.baseline).size(),
                  metric.getSamples(now).size()) <= thresholds.alpha;
  if (!couldTell)
    return {now.run, Verdict::NotCompared,
            text + ", but too few repetitions (--repetitions 10)",
            found.change};
  return {now.run, Verdict::Steady,
          text + describeNoise(found, thresholds.time), found.change};
}

Judgement BenchmarkJudge::compare(const Reading &now) {
  if (normal.empty()) {
    normal.push_back(now);
    return {now.run, Verdict::NotCompared, "not in the baseline"};
  }
  std::optional<Contrast> found;
  if (!slowdown)
    found = contrast(ArrayRef(normal).take_back(mostPooled), now);
  else if (slowdown->isDrift())
    found = contrastWithBest(now);
  else
    found = contrast(slowdown->baseline, now);
  if (!found)
    return {now.run, Verdict::NotCompared, "no peer, and another machine"};
  if (slowdown)
    return persists(*found) ? judgeSlowdown(*found, now)
                            : judgeSteady(*found, now);
  noteBest(*found);
  if (std::optional<Contrast> slower = lookForSlowdown(*found, now))
    return judgeSlowdown(*slower, now);
  return judgeSteady(*found, now);
}

Judgement BenchmarkJudge::judge(const Reading &now) {
  Judgement judgement = compare(now);
  all.push_back(now);
  return judgement;
}

void BenchmarkJudge::accept(const Reading &now) {
  all.push_back(now);
  normal = {now};
  best.clear();
  slowdown.reset();
}

/// The judgement of a benchmark that `run` lacks.
static Judgement judgeAbsence(const Run &run, bool isAccepted,
                              const Judgement &previous) {
  if (isAccepted || previous.verdict == Verdict::Removed)
    return {&run, Verdict::Removed, "no longer run"};
  const Run *since =
      previous.verdict == Verdict::Missing ? previous.since : &run;
  return {&run, Verdict::Missing, "not run since " + since->getLabel(), 0,
          since};
}

static std::vector<Judgement> judgeBenchmark(const std::string &name,
                                             const std::string &peerName,
                                             ArrayRef<const Run *> runs,
                                             const Thresholds &thresholds) {
  BenchmarkJudge judge(thresholds);
  std::vector<Judgement> judgements;
  for (const Run *run : runs) {
    const Series *series = run->find(name);
    bool isAccepted = run->accepted.contains(name);
    Reading reading{run, series, run->find(peerName)};
    if (!series) {
      if (!judgements.empty() && (isAccepted || run->covers(name)))
        judgements.push_back(judgeAbsence(*run, isAccepted, judgements.back()));
    } else if (series->hasFailed()) {
      judgements.push_back({run, Verdict::Failed, "failed: " + series->error});
    } else if (series->isPeer) {
      judgements.push_back({run, Verdict::Peer});
    } else if (isAccepted) {
      judge.accept(reading);
      judgements.push_back({run, Verdict::Accepted, "the new baseline"});
    } else {
      judgements.push_back(judge.judge(reading));
    }
  }
  return judgements;
}

Judgements judgeRuns(ArrayRef<const Run *> runs, const Thresholds &thresholds) {
  // Each benchmark keeps the peer that was fastest when it first had any, for
  // as long as that is run. Peers that took turns would look like steps.
  std::map<std::string, std::string> peers;
  for (const Run *run : runs) {
    for (const auto &[name, series] : run->benchmarks)
      peers.try_emplace(name);
    for (const Pairing &pairing : pairWithPeers(*run))
      if (!run->find(peers[pairing.name]))
        peers[pairing.name] = pairing.peerName;
  }
  Judgements judgements;
  for (const auto &[name, peerName] : peers)
    judgements[name] = judgeBenchmark(name, peerName, runs, thresholds);
  return judgements;
}

} // namespace assay::report
