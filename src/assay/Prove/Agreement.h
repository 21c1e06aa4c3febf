#ifndef ASSAY_PROVE_AGREEMENT_H
#define ASSAY_PROVE_AGREEMENT_H

#include "assay/Check/Observation.h"
#include "assay/Terms/TermGraph.h"

namespace assay {

/// The condition under which all that `actual` shows refines `expected`, with
/// no tolerance and whatever its program leaves open. It is a constant unless
/// they have symbolic scalars, and no term if one of those has lost its own.
/// Neither run may have a fault.
Term agreementOf(const Observation &expected, const Observation &actual,
                 TermGraph &graph);

} // namespace assay

#endif // ASSAY_PROVE_AGREEMENT_H
