#ifndef ASSAY_DRIVER_CHECKREPORT_H
#define ASSAY_DRIVER_CHECKREPORT_H

#include "assay/Driver/FileCases.h"

namespace assay {

/// What `assay check` prints: a line for each module, and then the totals.
class CheckReport {
public:
  explicit CheckReport(bool printsJson) : printsJson(printsJson) {}

  void add(const FileCase &checked, const Outcome &outcome, bool isKnown);
  void addSkipped(uint64_t count) { skipped += count; }
  /// Prints the totals, and gives the exit status.
  int finish();

private:
  bool printsJson;
  std::map<Verdict, uint64_t> counts;
  std::map<std::string, uint64_t> reasons;
  uint64_t skipped = 0, knownFindings = 0;
};

} // namespace assay

#endif // ASSAY_DRIVER_CHECKREPORT_H
