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

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_LLVM_SEMANTICS_H
