#ifndef ASSAY_CHECK_ENTRYCALL_H
#define ASSAY_CHECK_ENTRYCALL_H

#include "assay/Check/Observation.h"

namespace assay {

/// One call across a bridge, from setting up its buffers to reading them back.
class EntryCall {
public:
  /// Buffers that `merges` gives one position are passed as one.
  EntryCall(Machine &machine, const Bridge &bridge, const RunSetup &setup,
            const Remap *merges)
      : machine(machine), bridge(bridge), setup(setup), merges(merges),
        arguments(bridge.argumentTypes.size()) {}

  bool call();
  /// Appends the results, and what is left in the argument buffers.
  bool read(std::vector<Observation::Item> &items);

  Data results;

private:
  llvm::ArrayRef<int64_t> expectedSizes(size_t result) const;
  bool passArguments();
  bool passOutParameters();
  void aliasMergedBuffers();
  bool readResults(std::vector<Observation::Item> &items);
  bool readArguments(std::vector<Observation::Item> &items);
  void readPackedResults(std::vector<Observation::Item> &items);

  Machine &machine;
  const Bridge &bridge;
  const RunSetup &setup;
  const Remap *merges;
  Data arguments;
  std::vector<std::optional<View>> views;
};

} // namespace assay

#endif // ASSAY_CHECK_ENTRYCALL_H
