// The campaigns of each subject: the latest in full, and the others as a trend.

#include "assay/Report/PageData.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace assay::report {

/// Why `counts`, of a campaign or of one target, say little about a pass.
static StringRef findDoubt(const json::Object &counts) {
  auto get = [&](StringRef key) { return counts.getNumber(key).value_or(0); };
  if (get("compared") == 0)
    return "nothing was compared";
  if (get("changed") == 0 || get("fired") == 0)
    return "the pass never fired";
  bool isHardlyJudged = get("fired") > 0 ? get("judged") * 10 < get("fired")
                                         : get("compared") * 10 < get("cases");
  return isHardlyJudged ? "under a tenth of the cases were judged" : "";
}

/// A summary's own warnings, or else those that its counts call for.
static json::Array getWarnings(const Campaign &campaign) {
  json::Array warnings = campaign.getList("warnings");
  if (!warnings.empty())
    return warnings;
  if (StringRef doubt = findDoubt(campaign.fields); !doubt.empty())
    return json::Array{doubt};
  for (const json::Value &value : campaign.getList("targets")) {
    const json::Object &target = *value.getAsObject();
    if (StringRef doubt = findDoubt(target); !doubt.empty())
      warnings.push_back(
          (target.getString("name").value_or("") + ": " + doubt).str());
  }
  if (campaign.fields.getBoolean("complete") == false)
    warnings.push_back("it did not finish");
  if (warnings.empty() && campaign.getCount("status") == 3)
    warnings.push_back("not all that was asked for was judged");
  return warnings;
}

static json::Object describeCampaign(const Campaign &campaign) {
  json::Object described =
      describeStamp(campaign.getText("commit"), campaign.getText("date"));
  for (StringRef key : {"name", "cases", "compared", "changed", "fired",
                        "judged", "mean_ops", "seconds"})
    described[key] = *campaign.fields.get(key);
  described["warnings"] = getWarnings(campaign);
  described["findings"] = campaign.getList("findings").size();
  described["patternsFired"] =
      count_if(campaign.getList("patterns"), [](const json::Value &pattern) {
        return pattern.getAsObject()->getNumber("fired") > 0;
      });
  described["patternsTried"] = campaign.getList("patterns").size();
  return described;
}

/// Whether `campaign` is `last`, or another shard of it.
static bool isPartOf(const Campaign &campaign, const Campaign &last) {
  bool isOtherShard = !last.getText("id").empty() && !campaign.generation &&
                      campaign.getText("id") == last.getText("id") &&
                      campaign.getText("commit") == last.getText("commit") &&
                      campaign.getText("name") != last.getText("name");
  return &campaign == &last || isOtherShard;
}

json::Array describeSubjects(ArrayRef<Campaign> campaigns) {
  MapVector<std::string, std::vector<const Campaign *>, StringMap<unsigned>>
      subjects;
  for (const Campaign &campaign : reverse(campaigns))
    subjects[campaign.getSubject()].push_back(&campaign);
  json::Array described;
  for (const auto &[subject, latestFirst] : subjects) {
    const Campaign &last = *latestFirst.front();
    json::Array all, latest;
    for (const Campaign *campaign : reverse(latestFirst)) {
      json::Object one = describeCampaign(*campaign);
      all.push_back(json::Object(one));
      if (!isPartOf(*campaign, last))
        continue;
      for (StringRef key :
           {"targets", "patterns", "op_coverage", "not_compared"})
        one[key] = *campaign->fields.get(key);
      latest.push_back(std::move(one));
    }
    described.push_back(json::Object{
        {"name", subject},
        {"isRetired",
         isLongBefore(last.getText("date"), campaigns.back().getText("date"))},
        {"campaigns", std::move(all)},
        {"latest", std::move(latest)}});
  }
  return described;
}

} // namespace assay::report
