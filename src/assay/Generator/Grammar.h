#ifndef ASSAY_GENERATOR_GRAMMAR_H
#define ASSAY_GENERATOR_GRAMMAR_H

namespace assay {

/// The table of what generated programs may contain.
class Grammar {};

} // namespace assay

#endif // ASSAY_GENERATOR_GRAMMAR_H
