#include "assay/Campaign/Summary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {

void Tally::add(const Tally &other) {
  for (auto count : {&Tally::cases, &Tally::compared, &Tally::changed,
                     &Tally::fired, &Tally::judged, &Tally::refused,
                     &Tally::asked, &Tally::proved, &Tally::bounded})
    this->*count += other.*count;
}

bool Tally::isHardlyJudged() const {
  constexpr uint64_t least = 10;
  // A few refusals do not make a subject that never fires into one that does.
  bool hasTouched = fired > 0 || refused * least > cases;
  return hasTouched && judged * least < fired + refused;
}

Tally Summary::total() const {
  Tally sum{"total"};
  for (const Tally &tally : tallies)
    sum.add(tally);
  sum.findings = findings.size();
  return sum;
}

bool Summary::isComplete() const {
  return provenance.ending == Provenance::Ending::Finished &&
         !provenance.lacksShards();
}

int Summary::exitStatus() const {
  if (any_of(findings, [](const Finding &finding) { return !finding.isKnown; }))
    return 1;
  bool hasNoVerdict = total().compared == 0 && total().judged == 0;
  bool showsLittle =
      hasNoVerdict || any_of(tallies, std::mem_fn(&Tally::isHardlyJudged));
  return showsLittle || provenance.ending == Provenance::Ending::Stopped ? 3
                                                                         : 0;
}

int Summary::strictExitStatus() const {
  int status = exitStatus();
  return status == 0 && !warnings().empty() ? 3 : status;
}

std::vector<std::string> Summary::warnings() const {
  std::vector<std::string> all;
  for (const Tally &tally : tallies) {
    std::string name = abbreviate(tally.name, 60);
    if (tally.isHardlyJudged())
      all.push_back(
          formatv("only {0} of the {1} cases that {2} touched were judged",
                  tally.judged, tally.fired + tally.refused, name));
    else if (tally.fired == 0)
      all.push_back(name +
                    " never fired: it did no more than fold and remove dead "
                    "code. Give it --seeds that it changes");
  }
  if (provenance.ending == Provenance::Ending::Stopped)
    all.emplace_back("the campaign is unfinished: it was stopped");
  if (provenance.ending == Provenance::Ending::OutOfTime)
    all.emplace_back(
        "the campaign is unfinished: --time ran out before --cases");
  if (provenance.lacksShards())
    all.push_back(formatv("shards are missing: there are {0} of {1}",
                          provenance.shardsPresent.size(), provenance.shards));
  if (unusedSeeds > 0)
    all.push_back(formatv("{0} of the seeds could not be used", unusedSeeds));
  return all;
}

void countReason(std::map<std::string, uint64_t> &reasons, StringRef reason) {
  std::string plain;
  for (char c : reason.split('\n').first.split(": index").first)
    if (!isDigit(c) ||
        (!plain.empty() && isAlnum(plain.back()) && plain.back() != 'N'))
      plain += c;
    else if (!plain.ends_with('N'))
      plain += 'N';
  constexpr size_t mostReasons = 1000;
  ++reasons[reasons.size() < mostReasons ? abbreviate(plain, 100) : "others"];
}

void printCommonest(raw_ostream &stream, StringRef title,
                    const std::map<std::string, uint64_t> &reasons) {
  if (reasons.empty())
    return;
  std::vector<std::pair<std::string, uint64_t>> sorted(reasons.begin(),
                                                       reasons.end());
  llvm::sort(sorted, [](auto &a, auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  stream << title << "\n";
  for (const auto &[reason, count] : ArrayRef(sorted).take_front(5))
    stream << formatv("{0,8}  {1}\n", count, reason);
}

} // namespace assay
