#include "assay/Campaign/Causes.h"
#include "assay/Campaign/Summary.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace assay {
namespace {
/// A variant, with the finding, the summary and the folder that list it.
struct Located {
  const Variant *variant;
  const Finding *finding;
  const Summary *shard;
  StringRef folder;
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

/// The known findings that no shard could reproduce.
static std::vector<std::string> fixedInAll(ArrayRef<Summary> shards) {
  std::vector<std::string> fixed;
  if (!shards.empty())
    copy_if(shards[0].fixed, std::back_inserter(fixed), [&](const auto &file) {
      return all_of(shards, [&](const Summary &shard) {
        return is_contained(shard.fixed, file);
      });
    });
  return fixed;
}

/// Makes the finding that lists `first` one of the merged campaign in `out`.
static Error adopt(const Located &first, Summary &merged, StringRef out) {
  const std::string &file = first.finding->file;
  auto contents = readFile((first.folder + "/" + file).str());
  if (!contents)
    return contents.takeError();
  // Cases go to the targets in turn.
  ArrayRef<Tally> tallies = first.shard->tallies;
  for (Tally &tally : merged.tallies)
    tally.findings +=
        !tallies.empty() &&
        tally.name == tallies[first.variant->firstCase % tallies.size()].name;
  return writeFileAtomically(out + "/" + file, *contents);
}

static Error regroup(MutableArrayRef<Located> all, Summary &merged,
                     StringRef out) {
  llvm::sort(all, [](const Located &a, const Located &b) {
    return std::pair(a.variant->firstCase, a.shard) <
           std::pair(b.variant->firstCase, b.shard);
  });
  Causes causes;
  for (const Located &next : all) {
    size_t before = causes.size();
    causes.add(*next.variant, *next.finding).countCases(next.variant->count);
    if (causes.size() > before)
      if (auto error = adopt(next, merged, out))
        return error;
  }
  merged.findings = causes.counted();
  return Error::success();
}

Expected<Summary> merge(ArrayRef<std::string> folders, StringRef out,
                        const Environment &environment) {
  Summary merged;
  std::vector<StringRef> distinct;
  for (StringRef folder : folders)
    if (none_of(distinct, [&](StringRef other) {
          return sys::fs::equivalent(folder, other);
        }))
      distinct.push_back(folder);
  std::vector<Summary> shards(distinct.size());
  std::vector<Located> all;
  for (auto [folder, shard] : zip_equal(distinct, shards)) {
    if (auto error = Summary::read(folder, environment).moveInto(shard))
      return error;
    addCounts(merged, shard);
    for (const Finding &finding : shard.findings)
      for (const Variant &variant : finding.variants)
        all.push_back({&variant, &finding, &shard, folder});
  }
  merged.fixed = fixedInAll(shards);
  if (auto error = prepareFolder(out))
    return error;
  if (auto error = regroup(all, merged, out))
    return error;
  if (auto error = merged.write(out))
    return error;
  return merged;
}

} // namespace assay
