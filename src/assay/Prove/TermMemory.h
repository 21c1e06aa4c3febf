#ifndef ASSAY_PROVE_TERMMEMORY_H
#define ASSAY_PROVE_TERMMEMORY_H

#include "assay/Prove/Symbolic.h"

namespace assay {

/// The terms of the symbolic bytes in a machine's memory. Addresses are those
/// of the run, so nothing needs to be known of aliasing.
class TermMemory {
public:
  void store(uint64_t address, const Format &format, const Datum &value);
  /// Gives the symbolic scalars of `value`, which was just read, their terms.
  /// One that is only in part symbolic gets none.
  void load(uint64_t address, const Format &format, Datum &value) const;
  void copy(uint64_t to, uint64_t from, uint64_t size);

private:
  /// The byte at `position` of a scalar, counted from its lowest.
  struct Byte {
    Symbolic whole;
    uint32_t position;
  };

  std::optional<Symbolic> assemble(uint64_t address,
                                   const Format &format) const;

  llvm::DenseMap<uint64_t, Byte> bytes;
};

} // namespace assay

#endif // ASSAY_PROVE_TERMMEMORY_H
