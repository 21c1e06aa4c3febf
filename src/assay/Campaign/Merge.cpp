#include "assay/Campaign/Causes.h"
#include "assay/Campaign/Summary.h"
#include "assay/Support/Files.h"
#include "llvm/Support/JSON.h"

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
  std::vector<Summary> shards(folders.size());
  std::vector<Located> all;
  for (auto [folder, shard] : zip_equal(folders, shards)) {
    if (auto error = Summary::read(folder, environment).moveInto(shard))
      return error;
    addCounts(merged, shard);
    for (const Finding &finding : shard.findings)
      for (const Variant &variant : finding.variants)
        all.push_back({&variant, &finding, &shard, folder});
  }
  merged.fixed = fixedInAll(folders);
  if (auto error = prepareFolder(out))
    return error;
  if (auto error = regroup(all, merged, out))
    return error;
  if (auto error = merged.write(out))
    return error;
  return merged;
}

} // namespace assay
