#ifndef ASSAY_TRANSFORMS_PASSES_H
#define ASSAY_TRANSFORMS_PASSES_H

namespace assay {

/// Registers the passes of all five transforms. A compiler that wants only one
/// links that one's library and calls, say, `registerDpsPasses`.
void registerTransformPasses();

} // namespace assay

#endif // ASSAY_TRANSFORMS_PASSES_H
