// A summary as a campaign prints it at its end.

#include "assay/Campaign/Cause.h"
#include "assay/Campaign/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {

static void printFindings(raw_ostream &stream, ArrayRef<Finding> findings,
                          StringRef folder) {
  for (const Finding &finding : findings) {
    std::string cases = std::to_string(finding.count) +
                        (finding.count == 1 ? " case" : " cases");
    if (finding.isKnown) {
      stream << formatv("known: {0} ({1}{2})\n", finding.file, cases,
                        finding.pattern == foldingPattern
                            ? "; a fold is at fault, and not the pass"
                            : "");
      continue;
    }
    stream << formatv("{0}/{1} ({2} ops, {3})\n{4}\n", folder, finding.file,
                      finding.opCount, cases, finding.outcome.describe());
    if (!finding.pattern.empty())
      stream << "  pattern:  " << finding.pattern << "\n";
    stream << "\n";
  }
}

static void printTable(raw_ostream &stream, ArrayRef<Tally> rows) {
  constexpr const char *row = "{0,-26} {1,8} {2,8} {3,8} {4,8} {5,8} {6,8}\n";
  stream << formatv(row, "target", "cases", "compared", "changed", "fired",
                    "judged", "findings");
  for (const Tally &tally : rows)
    stream << formatv(row, abbreviate(tally.name, 23), tally.cases,
                      tally.compared, tally.changed,
                      tally.fired ? std::to_string(tally.fired) : "never",
                      tally.judged, tally.findings);
  for (const Tally &tally : rows)
    if (auto asked = static_cast<double>(tally.asked); asked > 0)
      stream << formatv("{0}: of {1} cases put to the solver, {2:P0} were "
                        "proved and {3:P0} bounded\n",
                        abbreviate(tally.name, 23), tally.asked,
                        tally.proved / asked, tally.bounded / asked);
}

/// Prints nothing if there are no `names`. The summary has those that are cut.
static void printNames(raw_ostream &stream, const Twine &title,
                       ArrayRef<std::string> names) {
  constexpr size_t most = 40, width = 100;
  if (names.empty())
    return;
  stream << title;
  size_t column = width;
  for (const std::string &name : names.take_front(most)) {
    if (column + name.size() > width) {
      stream << "\n";
      column = 0;
    }
    stream << "  " << name;
    column += name.size() + 2;
  }
  if (names.size() > most)
    stream << formatv("\n  and {0} more, in summary.json", names.size() - most);
  stream << "\n";
}

static std::vector<std::string> idlePatternsOf(const Summary &summary) {
  std::vector<std::string> idle;
  for (const auto &[name, count] : summary.patterns)
    if (count.fired == 0)
      idle.push_back(abbreviate(shortNameOf(name), 96));
  llvm::sort(idle);
  return idle;
}

/// A dialect that was left alone as a whole goes by its name, and comes first.
static std::vector<std::string> untouchedOpsOf(const Summary &summary) {
  std::set<StringRef> touchedDialects;
  for (StringRef op : summary.actedOn)
    touchedDialects.insert(op.split('.').first);
  std::set<std::string> dialects, ops;
  for (const std::string &op : make_first_range(summary.opCounts)) {
    StringRef dialect = StringRef(op).split('.').first;
    if (!touchedDialects.contains(dialect))
      dialects.insert(dialect.str() + ".*");
    else if (!summary.actedOn.contains(op))
      ops.insert(op);
  }
  std::vector<std::string> names(dialects.begin(), dialects.end());
  append_range(names, ops);
  return names;
}

void Summary::print(raw_ostream &stream, StringRef folder) const {
  // For several targets together, these would say nothing of any.
  if (tallies.size() == 1 && !actedOn.empty())
    printNames(stream, "Ops on which it never acted:", untouchedOpsOf(*this));
  if (tallies.size() == 1) {
    std::vector<std::string> idle = idlePatternsOf(*this);
    printNames(stream,
               formatv("{0} patterns fired; {1} were tried and never fired:",
                       patterns.size() - idle.size(), idle.size()),
               idle);
  }
  printNames(stream, "Left out, because the tool does not read them as we do:",
             std::vector(leftOut.begin(), leftOut.end()));
  for (const std::string &file : fixed)
    stream << "fixed: " << file << " no longer reproduces\n";
  printFindings(stream, findings, folder);
  std::vector<Tally> rows = tallies;
  if (rows.size() > 1)
    rows.push_back(total());
  printTable(stream, rows);
  printCommonest(stream, "Not compared:", reasons);
  for (const std::string &warning : warnings())
    stream << "warning: " << warning << "\n";
}

} // namespace assay
