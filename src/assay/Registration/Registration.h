#ifndef ASSAY_REGISTRATION_REGISTRATION_H
#define ASSAY_REGISTRATION_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace assay {

class Registry;

/// Adds all that Assay knows: the semantics and emitters of the built-in
/// dialects, the facts about stock passes, and the five targets.
void addBuiltIns(Registry &registry);

/// Adds every upstream dialect, extension and translation to LLVM IR, then the
/// tuple dialects where their names are free. Add your own dialects first.
void registerDialects(mlir::DialectRegistry &registry);

/// Registers every upstream pass and Assay's. Further calls do nothing.
void registerPasses();

} // namespace assay

#endif // ASSAY_REGISTRATION_REGISTRATION_H
