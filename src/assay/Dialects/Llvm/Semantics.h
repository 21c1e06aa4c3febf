#ifndef ASSAY_DIALECTS_LLVM_SEMANTICS_H
#define ASSAY_DIALECTS_LLVM_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addLlvmSemantics(Semantics &table);
void addLlvmArithmeticSemantics(Semantics &table);
void addLlvmIntrinsicSemantics(Semantics &table);
void addLlvmVectorSemantics(Semantics &table);
void addLlvmPointerSemantics(Semantics &table);
void addLlvmMemorySemantics(Semantics &table);
void addLlvmControlSemantics(Semantics &table);

/// The step of an intrinsic whose result has a type that only MLIR's verifier
/// takes, and not LLVM's.
Step decodeMistyped(mlir::Operation *op);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_LLVM_SEMANTICS_H
