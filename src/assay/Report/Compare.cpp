#include "assay/Report/Compare.h"

#include "assay/Report/Statistics.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace assay::report {

using Verdict = Change::Verdict;

std::string formatSeconds(double seconds) {
  const char *units[] = {"s", "ms", "us", "ns"};
  size_t unit = 0;
  for (; seconds < 0.9995 && unit + 1 < std::size(units); ++unit)
    seconds *= 1000;
  std::string text;
  raw_string_ostream(text) << format(seconds < 999 ? "%.3g %s" : "%.0f %s",
                                     seconds, units[unit]);
  return text;
}

double Pairing::getSpeedup() const {
  return median(peer->seconds) / median(ours->seconds);
}

bool isPeer(const Series &series, const Run &run) {
  std::string ours = series.subject + "/" + ourVariant.str();
  // Names are sorted, and ours all start alike.
  for (auto entry = run.benchmarks.lower_bound(ours);
       entry != run.benchmarks.end() && entry->first.starts_with(ours); ++entry)
    if (entry->second.subject == series.subject &&
        entry->second.variant == ourVariant)
      return series.variant != ourVariant;
  return false;
}

std::vector<Pairing> pairWithPeers(const Run &run) {
  using Entry = decltype(run.benchmarks)::value_type;
  std::map<std::pair<StringRef, std::optional<int64_t>>,
           SmallVector<const Entry *>>
      groups;
  for (const Entry &entry : run.benchmarks)
    if (!entry.second.seconds.empty())
      groups[{entry.second.subject, entry.second.size}].push_back(&entry);
  std::vector<Pairing> pairings;
  for (auto &[key, group] : groups) {
    llvm::sort(group, [](const Entry *lhs, const Entry *rhs) {
      return median(lhs->second.seconds) < median(rhs->second.seconds);
    });
    for (const Entry *ours : group)
      for (const Entry *peer : group)
        if (ours->second.variant == ourVariant &&
            peer->second.variant != ourVariant)
          pairings.push_back(
              {ours->first, peer->first, &ours->second, &peer->second});
  }
  return pairings;
}

namespace {
/// One measure of a benchmark, before and after.
struct Samples {
  std::string measure;
  std::vector<double> before;
  std::vector<double> after;
  bool isCalibrated = false;
  /// The least change that stands out from the benchmark's own history.
  double noise = 0;

  /// Whatever disturbs a benchmark lengthens its time, so the fast repetitions
  /// say most. A calibration loop can be disturbed too, so there the middle
  /// ones do.
  double typical(const std::vector<double> &samples) const {
    return quantile(samples, isCalibrated ? 0.5 : 0.1);
  }
  double getChange() const { return typical(after) / typical(before) - 1; }

  void divideBy(const Samples &peer, StringRef variant) {
    measure = ("time relative to " + variant).str();
    double unitBefore = typical(peer.before);
    double unitAfter = typical(peer.after);
    for (double &sample : before)
      sample /= unitBefore;
    for (double &sample : after)
      sample /= unitAfter;
  }
};

class Comparison {
public:
  Comparison(ArrayRef<const Run *> earlier, const Run &after,
             const Thresholds &thresholds)
      : earlier(earlier.take_back(mostRuns)), after(after),
        thresholds(thresholds),
        isOneMachine(earlier.empty() ||
                     earlier.back()->machine == after.machine) {
    for (const Pairing &pairing : pairWithPeers(after))
      if (!findEarlier(pairing.peerName).empty())
        peers.try_emplace(pairing.name, pairing.peerName);
  }

  Change compare(const std::string &name) const;

private:
  /// Ten runs tell a benchmark's noise. Pooling over five gains nothing more.
  static constexpr size_t mostRuns = 10;
  static constexpr size_t mostPooled = 5;

  SmallVector<const Series *> findEarlier(const std::string &name) const;
  Samples getTimes(const std::string &name) const;
  std::optional<Samples> getCalibrated(const std::string &name) const;
  Change judge(const std::string &name, const Samples &samples) const;
  Change compareTimes(const std::string &name) const;

  ArrayRef<const Run *> earlier;
  const Run &after;
  Thresholds thresholds;
  bool isOneMachine;
  std::map<std::string, std::string> peers;
};
} // namespace

static std::string formatChange(double change) {
  return formatv("{0}{1:F1}%", change < 0 ? "" : "+", change * 100);
}

/// Latest first.
SmallVector<const Series *>
Comparison::findEarlier(const std::string &name) const {
  SmallVector<const Series *> found;
  for (const Run *run : reverse(earlier))
    if (auto entry = run->benchmarks.find(name);
        entry != run->benchmarks.end() && !entry->second.seconds.empty())
      found.push_back(&entry->second);
  return found;
}

Samples Comparison::getTimes(const std::string &name) const {
  return {"time", findEarlier(name).front()->seconds,
          after.benchmarks.at(name).seconds};
}

/// A whole run errs by a few percent, however many repetitions it has. So the
/// baseline is the latest runs together, back to the last real step.
std::optional<Samples>
Comparison::getCalibrated(const std::string &name) const {
  SmallVector<const Series *> runs = findEarlier(name);
  std::vector<double> levels;
  for (const Series *run : runs) {
    if (run->calibrated.empty())
      break;
    levels.push_back(median(run->calibrated));
  }
  const Series &now = after.benchmarks.at(name);
  if (levels.empty() || now.calibrated.empty())
    return std::nullopt;
  // About two standard deviations. At three, one bad spell of the machine would
  // hide slowdowns of a fifth for the next ten runs.
  Samples samples{
      "calibrated time", {}, now.calibrated, true, 2 * meanWobble(levels)};
  double step = std::log1p(std::max(thresholds.time, samples.noise));
  for (size_t i = 0; i < std::min(levels.size(), mostPooled); ++i) {
    if (i > 0 && std::abs(std::log(levels[i] / levels[i - 1])) > step)
      break;
    append_range(samples.before, runs[i]->calibrated);
  }
  return samples;
}

Change Comparison::judge(const std::string &name,
                         const Samples &samples) const {
  double change = samples.getChange();
  std::string summary = samples.measure + " " + formatChange(change);
  if (leastPValue(samples.before.size(), samples.after.size()) >
      thresholds.alpha)
    return {name, Verdict::NotCompared,
            summary + ", but too few repetitions (--repetitions 10)"};
  double p = (samples.isCalibrated ? pValueOfShift : pValueOfIncrease)(
      samples.before, samples.after);
  summary += formatv(" (p = {0:F4})", p);
  if (samples.noise > thresholds.time)
    summary += formatv(", where noise reaches {0:F0}%", samples.noise * 100);
  bool isLarge = change > std::max(thresholds.time, samples.noise);
  bool isWorse = isLarge && p <= thresholds.alpha;
  if (isLarge && !isWorse)
    summary += "; the repetitions vary too much to be sure";
  return {name, isWorse ? Verdict::Regressed : Verdict::Steady, summary};
}

Change Comparison::compareTimes(const std::string &name) const {
  std::optional<Samples> ours = getCalibrated(name);
  auto found = peers.find(name);
  if (found == peers.end()) {
    if (!isOneMachine)
      return {name, Verdict::NotCompared, "no peer, and another machine"};
    return judge(name, ours.value_or(getTimes(name)));
  }
  std::optional<Samples> peer = getCalibrated(found->second);
  if (!ours || !peer) {
    ours = getTimes(name);
    peer = getTimes(found->second);
  }
  // The peer ran at other moments than the calibration loops did, so it only
  // adds noise, unless it shows a slowdown that they have missed.
  if (!ours->isCalibrated || !isOneMachine || judge(name, *peer).isBad())
    ours->divideBy(*peer, after.benchmarks.at(found->second).variant);
  return judge(name, *ours);
}

Change Comparison::compare(const std::string &name) const {
  const Series &now = after.benchmarks.at(name);
  if (now.seconds.empty())
    return {name, Verdict::Failed, "failed: " + now.error};
  SmallVector<const Series *> runs = findEarlier(name);
  if (runs.empty())
    return {name, Verdict::NotCompared, "not in the baseline"};
  if (runs.front()->instructions > 0 && now.instructions) {
    double change = *now.instructions / *runs.front()->instructions - 1;
    return {name,
            change > thresholds.instructions ? Verdict::Regressed
                                             : Verdict::Steady,
            "instructions " + formatChange(change)};
  }
  return compareTimes(name);
}

std::vector<Change> compareRuns(ArrayRef<const Run *> earlier, const Run &after,
                                const Thresholds &thresholds) {
  Comparison comparison(earlier, after, thresholds);
  std::vector<Change> changes;
  for (const auto &[name, series] : after.benchmarks)
    if (series.seconds.empty() || !isPeer(series, after))
      changes.push_back(comparison.compare(name));
  return changes;
}

} // namespace assay::report
