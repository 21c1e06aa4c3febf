#include "assay/Campaign/Summary.h"
#include "assay/Support/Files.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace assay {
namespace {
struct Located {
  Finding finding;
  /// The folder that it is in, and the tally that it counts for.
  std::string folder, tally;
};
} // namespace

static void addCounts(Summary &into, const Summary &shard) {
  into.seed = shard.seed;
  into.ops += shard.ops;
  into.seconds += shard.seconds;
  for (const auto &[name, count] : shard.opCounts)
    into.opCounts[name] += count;
  for (const auto &[reason, count] : shard.reasons)
    into.reasons[reason] += count;
  for (const Tally &tally : shard.tallies) {
    auto same =
        find_if(into.tallies, [&](Tally &t) { return t.name == tally.name; });
    if (same == into.tallies.end())
      same = into.tallies.insert(same, {tally.name, tally.pipeline});
    same->cases += tally.cases;
    same->compared += tally.compared;
    same->changed += tally.changed;
  }
}

/// The known findings that no longer reproduced for the shard in `folder`.
static std::vector<std::string> fixedIn(const std::string &folder) {
  std::vector<std::string> fixed;
  auto text = expectedToOptional(readFile(folder + "/summary.json"));
  if (auto summary = expectedToOptional(json::parse(text.value_or("")))) {
    json::Path::Root root;
    if (json::ObjectMapper fields(*summary, root); fields)
      fields.mapOptional("fixed", fixed);
  }
  return fixed;
}

/// The known findings that no shard could reproduce.
static std::vector<std::string> fixedInAll(ArrayRef<std::string> folders) {
  std::vector<std::string> fixed;
  for (auto [i, folder] : enumerate(folders)) {
    std::vector<std::string> here = fixedIn(folder);
    if (i == 0)
      fixed = here;
    erase_if(fixed,
             [&](const auto &file) { return !is_contained(here, file); });
  }
  return fixed;
}

/// The finding that one campaign over all cases would have counted `next` for.
static Finding *groupOf(const Finding &next, std::vector<Finding> &groups,
                        ArrayRef<Located> all) {
  size_t earlier = 0;
  for (const Located &other : all)
    if (other.finding.isLike(next.outcome))
      earlier += count_if(other.finding.firstCases, [&](uint64_t index) {
        return index < next.firstCases[0];
      });
  for (Finding &group : groups)
    if (earlier >= alwaysReduced && group.explains(next.outcome, next.firstOps))
      return &group;
  auto same =
      find_if(groups, [&](Finding &group) { return group.hasSameCause(next); });
  return same == groups.end() ? nullptr : &*same;
}

Expected<Summary> merge(ArrayRef<std::string> folders, StringRef out,
                        const Environment &environment) {
  Summary merged;
  std::vector<Located> all;
  for (const std::string &folder : folders) {
    auto shard = Summary::read(folder, environment);
    if (!shard)
      return shard.takeError();
    addCounts(merged, *shard);
    // Cases go to the targets in turn.
    for (Finding &finding : shard->findings)
      if (size_t targets = shard->tallies.size())
        all.push_back({finding, folder,
                       shard->tallies[finding.firstCases[0] % targets].name});
  }
  merged.fixed = fixedInAll(folders);
  llvm::sort(all, [](const Located &a, const Located &b) {
    return a.finding.firstCases[0] < b.finding.firstCases[0];
  });
  if (auto error = prepareFolder(out))
    return error;

  for (const auto &[finding, folder, tally] : all) {
    if (Finding *group = groupOf(finding, merged.findings, all)) {
      group->count += finding.count;
      append_range(group->firstCases, finding.firstCases);
      sort(group->firstCases);
      group->firstCases.resize(
          std::min(group->firstCases.size(), alwaysReduced));
      continue;
    }
    auto contents = readFile(folder + "/" + finding.file);
    if (!contents)
      return contents.takeError();
    if (auto error = writeFileAtomically(out + "/" + finding.file, *contents))
      return error;
    merged.findings.push_back(finding);
    for (Tally &candidate : merged.tallies)
      candidate.findings += candidate.name == tally;
  }
  if (auto error = merged.write(out))
    return error;
  return merged;
}

} // namespace assay
