// Each machine's benchmarks: against their peers, over sizes and over commits.

#include "assay/Report/PageData.h"
#include "assay/Report/Peers.h"
#include "assay/Report/Statistics.h"
#include "assay/Report/Timeline.h"

#include <cmath>

using namespace llvm;

namespace assay::report {

/// Whole picoseconds take a third of the digits that seconds would.
static int64_t toPicoseconds(double seconds) {
  return std::llround(std::min(seconds, 1e6) * 1e12);
}

static json::Array describeRatios(const Run &run) {
  json::Array rows;
  for (const Pairing &pairing : pairWithPeers(run))
    rows.push_back(json::Object{{"name", pairing.name},
                                {"subject", pairing.ours->subject},
                                {"size", pairing.ours->size},
                                {"peer", pairing.peer->variant},
                                {"seconds", median(pairing.ours->seconds)},
                                {"peerSeconds", median(pairing.peer->seconds)},
                                {"opsPerSecond", pairing.ours->opsPerSecond},
                                {"peakBytes", pairing.ours->peakBytes},
                                {"speedup", pairing.getSpeedup()}});
  return rows;
}

/// One variant at ascending sizes. Where `assay bench` has fitted the growth,
/// to the numbers of ops, that stands.
static std::optional<json::Object>
describeCurve(const std::map<int64_t, const Series *> &bySize) {
  std::vector<Timing> timings;
  json::Array points;
  for (auto [size, series] : bySize) {
    // The fastest repetitions are the least disturbed.
    timings.push_back({double(size), quantile(series->seconds, 0.1)});
    points.push_back(json::Object{{"x", size}, {"y", timings.back().seconds}});
  }
  const Series &largest = *bySize.rbegin()->second;
  std::optional<Growth> growth = fitGrowth(timings);
  if (largest.exponent)
    growth = judgeGrowth(*largest.exponent, *min_element(largest.seconds));
  if (!growth)
    return std::nullopt;
  return json::Object{
      {"variant", largest.variant},
      {"isPeer", largest.isPeer},
      {"points", std::move(points)},
      {"exponent", growth->exponent},
      {"superlinear", growth->superlinear && largest.variant != wholePipeline}};
}

static json::Array describeScaling(const Run &run) {
  std::map<std::string,
           std::map<std::string, std::map<int64_t, const Series *>>>
      subjects;
  for (const auto &[name, series] : run.benchmarks)
    if (int64_t size = series.size.value_or(0); size > 0 && !series.hasFailed())
      subjects[series.subject][series.variant][size] = &series;
  json::Array charts;
  for (const auto &[subject, variants] : subjects) {
    json::Array curves;
    for (const auto &bySize : make_second_range(variants))
      if (std::optional<json::Object> curve = describeCurve(bySize))
        curves.push_back(std::move(*curve));
    if (!curves.empty())
      charts.push_back(
          json::Object{{"name", subject}, {"curves", std::move(curves)}});
  }
  return charts;
}

static json::Object
describeBenchmark(const std::string &name, ArrayRef<Judgement> judgements,
                  const DenseMap<const Run *, size_t> &indices) {
  json::Array points;
  for (const TimelinePoint &point : makeTimeline(name, judgements))
    points.push_back(
        json::Array{indices.lookup(point.run), toPicoseconds(point.low),
                    toPicoseconds(point.middle), toPicoseconds(point.high),
                    point.repetitions, nameOf(point.verdict)});
  const Judgement &last = judgements.back();
  json::Object described{{"name", name},
                         {"verdict", nameOf(last.verdict)},
                         {"description", last.description},
                         {"change", last.change},
                         {"since", nullptr},
                         {"isGradual", last.isGradual},
                         {"opsPerSecond", nullptr},
                         {"peakBytes", nullptr},
                         {"points", std::move(points)}};
  if (last.since)
    described["since"] = indices.lookup(last.since);
  if (const Series *series = last.run->find(name)) {
    described["opsPerSecond"] = series->opsPerSecond;
    described["peakBytes"] = series->peakBytes;
  }
  return described;
}

/// Whether the others have gone on without the machine whose last run is
/// `last`: for a week, or for five commits.
static bool isRetired(const Run &last, ArrayRef<Run> allRuns) {
  constexpr size_t mostCommitsMissed = 5;
  std::set<std::string> missed;
  for (const Run &later : make_range(&last + 1, allRuns.end()))
    if (later.getLabel() != last.getLabel())
      missed.insert(later.getLabel());
  return missed.size() >= mostCommitsMissed ||
         (!missed.empty() && isLongBefore(last.date, allRuns.back().date));
}

json::Array describeMachines(ArrayRef<Run> runs) {
  json::Array machines;
  for (const Runs &own : groupByMachine(runs)) {
    json::Array stamps, benchmarks;
    DenseMap<const Run *, size_t> indices;
    for (const Run *run : own) {
      indices[run] = stamps.size();
      stamps.push_back(describeStamp(run->commit, run->date));
    }
    for (const auto &[name, judgements] : judgeRuns(own, {}))
      benchmarks.push_back(describeBenchmark(name, judgements, indices));
    Run latest = getLatestState(own);
    machines.push_back(json::Object{{"name", latest.machine},
                                    {"isRetired", isRetired(*own.back(), runs)},
                                    {"runs", std::move(stamps)},
                                    {"ratios", describeRatios(latest)},
                                    {"scaling", describeScaling(latest)},
                                    {"benchmarks", std::move(benchmarks)}});
  }
  return machines;
}

} // namespace assay::report
