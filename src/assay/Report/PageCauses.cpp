// Following each cause from campaign to campaign.

#include "assay/Report/PageData.h"
#include "assay/Support/Files.h"
#include "assay/Support/Header.h"
#include "assay/Support/Text.h"
#include "llvm/Support/Path.h"

#include <deque>

using namespace llvm;

namespace assay::report {
namespace {

/// A finding, as one campaign lists it.
struct Sighting {
  StringRef getText(StringRef key) const {
    return finding->getString(key).value_or("");
  }
  StringRef getFileName() const { return sys::path::filename(getText("file")); }
  bool isKnown() const { return finding->getBoolean("known") == true; }

  const Campaign *campaign;
  const json::Object *finding;
};

struct CauseHistory {
  /// Whether the file `name` stands for it: the one under which it was last
  /// seen, or last seen as new.
  bool goesBy(StringRef name) const;

  /// What the summaries call it. Those of format 1 do not.
  StringRef cause;
  /// The first file that it was known by.
  StringRef file;
  /// Oldest first. It is empty for a known finding that was fixed before any.
  std::vector<Sighting> sightings;
  /// The first campaign since its last sighting to say that it is fixed.
  const Campaign *fixedIn = nullptr;
  bool hasReturned = false;
};

class CauseBook {
public:
  void add(const Campaign &campaign);

  std::deque<CauseHistory> causes;

private:
  CauseHistory &findCause(const Sighting &sighting);
  void noteFixed(StringRef file, const Campaign &campaign);

  std::map<StringRef, CauseHistory *> byCause, byFileName;
};

} // namespace

bool CauseHistory::goesBy(StringRef name) const {
  auto lastNew = find_if(reverse(sightings),
                         [](const Sighting &one) { return !one.isKnown(); });
  return sightings.empty() || sightings.back().getFileName() == name ||
         (lastNew != sightings.rend() && lastNew->getFileName() == name);
}

/// A finding keeps the name of its file when it becomes a known one. That links
/// the sightings that do not name their cause.
CauseHistory &CauseBook::findCause(const Sighting &sighting) {
  StringRef cause = sighting.getText("cause");
  CauseHistory *&named = byFileName[sighting.getFileName()];
  bool isSame = named && (cause.empty() || named->cause.empty());
  if (auto found = byCause.find(cause); found != byCause.end())
    named = found->second;
  else if (!isSame)
    named = &causes.emplace_back(CauseHistory{cause, sighting.getText("file")});
  if (!cause.empty()) {
    named->cause = cause;
    byCause[cause] = named;
  }
  return *named;
}

void CauseBook::noteFixed(StringRef file, const Campaign &campaign) {
  StringRef name = sys::path::filename(file);
  CauseHistory *&history = byFileName[name];
  if (!history)
    history = &causes.emplace_back(CauseHistory{"", file});
  if (!history->fixedIn && history->goesBy(name))
    history->fixedIn = &campaign;
}

void CauseBook::add(const Campaign &campaign) {
  // A cause that is seen is not fixed, though one of its files may be.
  for (const json::Value &file : campaign.getList("fixed"))
    noteFixed(file.getAsString().value_or(""), campaign);
  for (const json::Value &finding : campaign.getList("findings")) {
    Sighting sighting{&campaign, finding.getAsObject()};
    CauseHistory &history = findCause(sighting);
    history.hasReturned |= history.fixedIn && history.fixedIn != &campaign;
    history.fixedIn = nullptr;
    history.sightings.push_back(sighting);
  }
}

static json::Object describeStampOf(const Campaign &campaign) {
  return describeStamp(campaign.getText("commit"), campaign.getText("date"));
}

/// Keeps an unreduced finding from swamping the page.
static std::string cutForPage(StringRef text) {
  constexpr size_t maxShownBytes = 64 << 10;
  return asUTF8(text.take_front(maxShownBytes)) +
         (text.size() > maxShownBytes ? "\n(cut short)" : "");
}

/// A command to run where the report was made.
static std::string getReplayCommand(const Sighting &sighting, StringRef path,
                                    StringRef tool) {
  std::string command = "assay replay " + shellQuote(path);
  for (const json::Value &flag : sighting.campaign->getList("plugins"))
    command += " " + shellQuote(flag.getAsString().value_or(""));
  if (!tool.empty())
    command += " --opt " + shellQuote(tool);
  return asUTF8(command);
}

/// The fields that come from the latest sighting whose file is at hand.
static json::Object describeEvidence(ArrayRef<Sighting> sightings) {
  const Sighting *shown = &sightings.back();
  std::optional<std::string> text;
  for (const Sighting &sighting : reverse(sightings)) {
    text = sighting.campaign->readOwnFile(sighting.getText("file"));
    if (text) {
      shown = &sighting;
      break;
    }
  }
  std::string path = shown->getText("file").str();
  if (text || !shown->isKnown())
    path = shown->campaign->folder + "/" + path;
  Header header = expectedToOptional(Header::parse(text.value_or(""), path))
                      .value_or(Header());
  // Without the file, only the campaign's own command tells the tool.
  StringRef tool = header["OPT"];
  if (!text && shown->getText("command").contains(" --opt "))
    tool = shown->getText("pipeline");

  json::Object evidence{{"file", asUTF8(path)},
                        {"ops", *shown->finding->get("ops")},
                        {"program", cutForPage(text.value_or(""))},
                        {"command", getReplayCommand(*shown, path, tool)}};
  for (StringRef key :
       {"kind", "pipeline", "pattern", "reason", "diff", "after"})
    evidence[key] = cutForPage(shown->getText(key));
  for (StringRef key : {"inputs", "expected", "actual"})
    evidence[key] = cutForPage(header[key.upper()]);
  return evidence;
}

/// A new finding stays new until a campaign says that it is known or fixed, or
/// the user deletes it from a folder that is used again.
static StringRef getState(const CauseHistory &history) {
  if (history.fixedIn)
    return "fixed";
  const Sighting &last = history.sightings.back();
  if (last.isKnown())
    return "known";
  bool isDeleted = last.campaign->generation &&
                   !last.campaign->readOwnFile(last.getText("file"));
  return isDeleted ? "deleted" : "new";
}

static json::Object describeSightings(ArrayRef<Sighting> sightings) {
  json::Object seen = describeEvidence(sightings);
  double cases = 0;
  std::set<const Campaign *> campaigns;
  for (const Sighting &sighting : sightings) {
    cases += sighting.finding->getNumber("count").value_or(0);
    campaigns.insert(sighting.campaign);
  }
  seen["cases"] = cases;
  seen["campaigns"] = campaigns.size();
  seen["first"] = describeStampOf(*sightings.front().campaign);
  seen["last"] = describeStampOf(*sightings.back().campaign);
  return seen;
}

json::Array describeCauses(ArrayRef<Campaign> campaigns) {
  CauseBook book;
  for (const Campaign &campaign : campaigns)
    book.add(campaign);
  json::Array described;
  for (const CauseHistory &history : reverse(book.causes)) {
    StringRef name = sys::path::filename(history.file);
    json::Object cause{
        {"id", fingerprint(history.cause.empty() ? name : history.cause)},
        {"name", name.str()},
        {"state", getState(history)},
        {"hasReturned", history.hasReturned},
        {"seen", nullptr},
        {"fixed", nullptr}};
    if (!history.sightings.empty())
      cause["seen"] = describeSightings(history.sightings);
    if (history.fixedIn)
      cause["fixed"] = describeStampOf(*history.fixedIn);
    described.push_back(std::move(cause));
  }
  return described;
}

} // namespace assay::report
