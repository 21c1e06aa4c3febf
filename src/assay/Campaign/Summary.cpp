#include "assay/Campaign/Summary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {

Tally Summary::total() const {
  Tally sum{"total"};
  for (const Tally &tally : tallies) {
    sum.cases += tally.cases;
    sum.compared += tally.compared;
    sum.changed += tally.changed;
  }
  sum.findings = findings.size();
  return sum;
}

int Summary::exitStatus() const {
  if (any_of(findings, [](const Finding &finding) { return !finding.isKnown; }))
    return 1;
  return total().compared == 0 ? 3 : 0;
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

void Summary::print(raw_ostream &stream, StringRef folder) const {
  for (const std::string &file : fixed)
    stream << "fixed: " << file << " no longer reproduces\n";
  for (const Finding &finding : findings) {
    std::string cases = std::to_string(finding.count) +
                        (finding.count == 1 ? " case" : " cases");
    if (finding.isKnown)
      stream << formatv("known: {0} ({1})\n", finding.file, cases);
    else
      stream << formatv("{0}/{1} ({2} ops, {3})\n{4}\n\n", folder, finding.file,
                        finding.opCount, cases, finding.outcome.describe());
  }
  constexpr const char *row = "{0,-32} {1,9} {2,9} {3,9} {4,9}\n";
  stream << formatv(row, "target", "cases", "compared", "changed", "findings");
  std::vector<Tally> rows = tallies;
  if (rows.size() > 1)
    rows.push_back(total());
  for (const Tally &tally : rows)
    stream << formatv(row, abbreviate(tally.name, 29), tally.cases,
                      tally.compared, tally.changed, tally.findings);
  printCommonest(stream, "Not compared:", reasons);
}

} // namespace assay
