#ifndef ASSAY_DRIVER_CHECKREPORT_H
#define ASSAY_DRIVER_CHECKREPORT_H

#include "assay/Campaign/Attribution.h"
#include "assay/Campaign/Summary.h"
#include "assay/Driver/FileCases.h"

namespace assay {

/// What `assay check` prints: a line for each module, and then the totals.
class CheckReport {
public:
  CheckReport(bool printsJson, bool isStrict)
      : printsJson(printsJson), isStrict(isStrict) {}

  void add(const FileCase &checked, const Outcome &outcome,
           const Attribution &attribution = {});
  /// A module gets its worst verdict, which hides that one subject declined it.
  void addRefusal() { hasRefusal = true; }
  void addSkipped(uint64_t count) { skipped += count; }
  /// Prints the totals, and gives the exit status.
  int finish();

private:
  /// Whether less was tested than the exit status 0 would claim.
  bool showsTooLittle(llvm::raw_ostream &stream);

  bool printsJson, isStrict, hasRefusal = false;
  /// Here a module that has changed counts as fired.
  Tally tally;
  std::map<Verdict, uint64_t> counts;
  std::map<std::string, uint64_t> reasons;
  uint64_t skipped = 0, knownFindings = 0;
};

} // namespace assay

#endif // ASSAY_DRIVER_CHECKREPORT_H
