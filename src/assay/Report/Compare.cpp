#include "assay/Report/Compare.h"

#include "assay/Report/Statistics.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay::report {

using Verdict = Change::Verdict;

constexpr StringLiteral ourVariant = "assay";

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
/// Two runs' samples of one measure.
struct Samples {
  std::string measure;
  std::vector<double> before;
  std::vector<double> after;
};
} // namespace

/// Whatever disturbs a benchmark slows it, so its faster repetitions say most.
static double typical(const std::vector<double> &samples) {
  return quantile(samples, 0.1);
}

static std::vector<double> relativeTo(const Series &ours, const Series &peer) {
  double unit = typical(peer.seconds);
  std::vector<double> ratios = ours.seconds;
  for (double &ratio : ratios)
    ratio /= unit;
  return ratios;
}

static const Series *findTimed(const Run &run, const std::string &name) {
  auto found = run.benchmarks.find(name);
  return found == run.benchmarks.end() || found->second.seconds.empty()
             ? nullptr
             : &found->second;
}

static Change judge(const std::string &name, const Samples &samples,
                    const Thresholds &thresholds) {
  double change = typical(samples.after) / typical(samples.before) - 1;
  std::string summary = formatv("{0} {1}{2:F1}%", samples.measure,
                                change < 0 ? "" : "+", change * 100);
  if (leastPValue(samples.before.size(), samples.after.size()) >
      thresholds.alpha)
    return {name, Verdict::NotCompared, summary + ", but too few repetitions"};
  double p = pValueOfIncrease(samples.before, samples.after);
  return {name,
          change > thresholds.time && p <= thresholds.alpha ? Verdict::Regressed
                                                            : Verdict::Steady,
          formatv("{0} (p = {1:F4})", summary, p)};
}

namespace {
class Comparison {
public:
  Comparison(const Run &before, const Run &after, const Thresholds &thresholds)
      : before(before), after(after), thresholds(thresholds) {
    for (const Pairing &pairing : pairWithPeers(before))
      if (findTimed(after, pairing.peerName))
        peers.try_emplace(pairing.name, pairing.peerName);
  }

  Change compare(const std::string &name) const {
    const Series &now = after.benchmarks.at(name);
    if (now.seconds.empty())
      return {name, Verdict::Failed, "failed: " + now.error};
    const Series *then = findTimed(before, name);
    if (!then)
      return {name, Verdict::NotCompared, "not in the baseline"};
    if (then->instructions > 0 && now.instructions) {
      double change = *now.instructions / *then->instructions - 1;
      return {name,
              change > thresholds.instructions ? Verdict::Regressed
                                               : Verdict::Steady,
              formatv("instructions {0}{1:F1}%", change < 0 ? "" : "+",
                      change * 100)};
    }
    return compareTimes(name, *then, now);
  }

private:
  Change compareTimes(const std::string &name, const Series &then,
                      const Series &now) const {
    auto peer = peers.find(name);
    if (peer != peers.end()) {
      const Series &peerNow = after.benchmarks.at(peer->second);
      return judge(name,
                   {"time relative to " + peerNow.variant,
                    relativeTo(then, before.benchmarks.at(peer->second)),
                    relativeTo(now, peerNow)},
                   thresholds);
    }
    if (before.machine != after.machine)
      return {name, Verdict::NotCompared, "no peer, and another machine"};
    return judge(name, {"time", then.seconds, now.seconds}, thresholds);
  }

  const Run &before;
  const Run &after;
  Thresholds thresholds;
  std::map<std::string, std::string> peers;
};
} // namespace

std::vector<Change> compareRuns(const Run &before, const Run &after,
                                const Thresholds &thresholds) {
  StringSet<> ourSubjects;
  for (const auto &[name, series] : after.benchmarks)
    if (series.variant == ourVariant)
      ourSubjects.insert(series.subject);
  Comparison comparison(before, after, thresholds);
  std::vector<Change> changes;
  for (const auto &[name, series] : after.benchmarks)
    if (series.variant == ourVariant || series.seconds.empty() ||
        !ourSubjects.contains(series.subject))
      changes.push_back(comparison.compare(name));
  return changes;
}

} // namespace assay::report
