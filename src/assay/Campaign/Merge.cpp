// Joining the shards of a campaign.

#include "assay/Campaign/Causes.h"
#include "assay/Campaign/OutputFolder.h"
#include "assay/Campaign/SummaryFile.h"
#include "assay/Support/Files.h"
#include "assay/Support/Json.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

namespace {
struct Shard {
  Summary summary;
  std::string folder;
};

/// A variant, with the finding and the shard that list it.
struct Located {
  const Variant *variant;
  const Finding *finding;
  const Shard *shard;
};
} // namespace

/// Whether the summary at `path` belongs with `first`, which is of its folder:
/// it ran beside that, or is of another of its shards. Earlier runs do not.
static bool belongsWith(const Provenance &first, const std::string &path) {
  auto parsed = expectedToOptional(readJson(path));
  const json::Object *fields = parsed ? parsed->getAsObject() : nullptr;
  if (!fields)
    return false;
  if (fields->getBoolean("concurrent") == true &&
      fields->getString("date") >= StringRef(first.date))
    return true;
  const json::Array *present = fields->getArray("shards_present");
  return present && fields->getString("id") == first.id &&
         fields->getString("commit") == first.commit &&
         none_of(*present, [&](const json::Value &shard) {
           return first.shardsPresent.contains(shard.getAsUINT64().value_or(0));
         });
}

static Error readShards(const std::string &folder,
                        const Environment &environment,
                        std::vector<Shard> &shards) {
  std::optional<Provenance> first;
  for (const std::string &path : findSummaries(folder)) {
    if (first && !belongsWith(*first, path))
      continue;
    auto summary = readSummary(path, environment);
    if (!summary)
      return summary.takeError();
    first = first.value_or(summary->provenance);
    shards.push_back({std::move(*summary), folder});
  }
  return Error::success();
}

/// Whether `other` is a copy of `kept`, a part of it, or the same cases again
/// with nothing more to show.
static bool isCountedIn(const Summary &kept, const Summary &other) {
  const Provenance &ours = kept.provenance, &theirs = other.provenance;
  if (std::ranges::includes(ours.parts, theirs.parts))
    return true;
  return !ours.id.empty() && ours.id == theirs.id &&
         ours.commit == theirs.commit &&
         std::ranges::includes(ours.shardsPresent, theirs.shardsPresent) &&
         all_of(other.findings, [&](const Finding &finding) {
           return any_of(kept.findings, [&](const Finding &same) {
             return same.cause == finding.cause &&
                    same.isKnown == finding.isKnown;
           });
         });
}

static std::vector<Shard> withoutRepeats(std::vector<Shard> shards) {
  // The fullest of several repeats comes first.
  std::ranges::sort(shards, std::greater(), [](const Shard &shard) {
    return std::tuple(shard.summary.provenance.parts.size(),
                      shard.summary.total().cases, shard.folder);
  });
  std::vector<Shard> distinct;
  for (Shard &shard : shards)
    if (none_of(distinct, [&](const Shard &kept) {
          return isCountedIn(kept.summary, shard.summary);
        }))
      distinct.push_back(std::move(shard));
  std::ranges::sort(distinct, {},
                    [](const Shard &shard) { return shard.folder; });
  return distinct;
}

static void addCounts(Summary &into, const Summary &shard) {
  into.seed = shard.seed;
  into.ops += shard.ops;
  into.seconds += shard.seconds;
  into.unusedSeeds = std::max(into.unusedSeeds, shard.unusedSeeds);
  into.actedOn.insert(shard.actedOn.begin(), shard.actedOn.end());
  into.leftOut.insert(shard.leftOut.begin(), shard.leftOut.end());
  for (const auto &[name, count] : shard.opCounts)
    into.opCounts[name] += count;
  for (const auto &[reason, count] : shard.reasons)
    into.reasons[reason] += count;
  for (const auto &[name, count] : shard.patterns) {
    into.patterns[name].tried += count.tried;
    into.patterns[name].fired += count.fired;
  }
  for (const Tally &tally : shard.tallies) {
    auto same =
        find_if(into.tallies, [&](Tally &t) { return t.name == tally.name; });
    if (same == into.tallies.end())
      same = into.tallies.insert(same, {tally.name, tally.pipeline});
    same->add(tally);
  }
}

/// The shards of several campaigns, or commits, are numbered one campaign after
/// another.
static Provenance joinProvenances(ArrayRef<Shard> shards) {
  Provenance joined{.shards = 0, .shardsPresent = {}, .isMerged = true};
  std::map<std::pair<std::string, std::string>, uint64_t> offsets;
  for (const Shard &shard : shards) {
    const Provenance &part = shard.summary.provenance;
    auto [offset, isNew] =
        offsets.try_emplace({part.id, part.commit}, joined.shards);
    if (isNew)
      joined.shards += part.shards;
    for (uint64_t number : part.shardsPresent)
      joined.shardsPresent.insert(offset->second + number);
    joined.parts.insert(part.parts.begin(), part.parts.end());
    joined.ending = std::max(joined.ending, part.ending);
    if (joined.date.empty() || (!part.date.empty() && part.date < joined.date))
      joined.date = part.date;
    if (joined.commit.empty())
      joined.commit = part.commit;
    if (joined.plugins.empty())
      joined.plugins = part.plugins;
  }
  joined.id = join(make_first_range(make_first_range(offsets)), "+");
  return joined;
}

/// The known findings that no shard could reproduce.
static std::vector<std::string> fixedInAll(ArrayRef<Shard> shards) {
  std::vector<std::string> fixed;
  if (!shards.empty())
    copy_if(shards[0].summary.fixed, std::back_inserter(fixed),
            [&](const auto &file) {
              return all_of(shards, [&](const Shard &shard) {
                return is_contained(shard.summary.fixed, file);
              });
            });
  return fixed;
}

/// Makes the finding that lists `first` one of the merged campaign in `out`.
static Error adopt(const Located &first, Summary &merged, StringRef out) {
  const std::string &file = first.finding->file;
  auto contents = readFile(first.shard->folder + "/" + file);
  if (!contents)
    return contents.takeError();
  // Cases go to the targets in turn.
  ArrayRef<Tally> tallies = first.shard->summary.tallies;
  for (Tally &tally : merged.tallies)
    tally.findings +=
        !tallies.empty() &&
        tally.name == tallies[first.variant->firstCase % tallies.size()].name;
  return writeFileAtomically(out + "/" + file, *contents);
}

static Error regroup(ArrayRef<Shard> shards, Summary &merged, StringRef out) {
  std::vector<Located> all;
  for (const Shard &shard : shards)
    for (const Finding &finding : shard.summary.findings)
      for (const Variant &variant : finding.variants)
        all.push_back({&variant, &finding, &shard});
  std::ranges::sort(all, {}, [](const Located &each) {
    return std::pair(each.variant->firstCase, each.shard);
  });
  Causes causes;
  for (const Located &next : all) {
    size_t before = causes.size();
    causes.add({next.finding->outcome, *next.variant}, *next.finding)
        .countCases(next.variant->count);
    if (causes.size() > before)
      if (auto error = adopt(next, merged, out))
        return error;
  }
  merged.findings = causes.counted();
  return Error::success();
}

Expected<Summary> merge(ArrayRef<std::string> folders, StringRef out,
                        const Environment &environment) {
  std::vector<Shard> shards;
  for (const std::string &folder : folders)
    if (auto error = readShards(folder, environment, shards))
      return error;
  shards = withoutRepeats(std::move(shards));
  Summary merged{.fixed = fixedInAll(shards),
                 .provenance = joinProvenances(shards)};
  for (const Shard &shard : shards)
    addCounts(merged, shard.summary);
  if (auto error = prepareFolder(out))
    return error;
  if (auto error = regroup(shards, merged, out))
    return error;
  if (auto error = merged.write(out))
    return error;
  return merged;
}

} // namespace assay
