#ifndef ASSAY_EXECUTE_CASEBYTES_H
#define ASSAY_EXECUTE_CASEBYTES_H

#include <cstddef>

namespace assay {

/// The first bytes of a case are for its target, and the rest for the program.
/// So the pipeline stays as the program shrinks.
inline constexpr size_t pipelineBytes = 32;

} // namespace assay

#endif // ASSAY_EXECUTE_CASEBYTES_H
