#ifndef ASSAY_PROVE_PROVE_H
#define ASSAY_PROVE_PROVE_H

#include "assay/Check/Oracle.h"

namespace assay {

class TermTable;

/// What an `Oracle` calls to strengthen its verdicts with the terms of `table`,
/// which must outlive it. It gives a finding only for an input that the oracle
/// has replayed, and otherwise says in a pass's evidence how much was shown.
Prover proverWith(const TermTable &table);

} // namespace assay

#endif // ASSAY_PROVE_PROVE_H
