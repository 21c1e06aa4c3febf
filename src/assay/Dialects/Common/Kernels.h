// What each dialect's Register.cpp calls to add its kernel emitters.

#ifndef ASSAY_DIALECTS_COMMON_KERNELS_H
#define ASSAY_DIALECTS_COMMON_KERNELS_H

namespace assay {
class KernelRules;

namespace gen {

void addAffineKernels(KernelRules &rules);
void addAffineLoopKernels(KernelRules &rules);
void addArithKernels(KernelRules &rules);
void addBranchKernels(KernelRules &rules);
void addBufferizationKernels(KernelRules &rules);
void addComplexKernels(KernelRules &rules);
void addFuncKernels(KernelRules &rules);
void addIndexKernels(KernelRules &rules);
void addLinalgKernels(KernelRules &rules);
void addLinalgLayoutKernels(KernelRules &rules);
void addLlvmKernels(KernelRules &rules);
void addLlvmMemoryKernels(KernelRules &rules);
void addLlvmSlotKernels(KernelRules &rules);
void addMathKernels(KernelRules &rules);
void addMemRefKernels(KernelRules &rules);
void addMemRefViewKernels(KernelRules &rules);
void addScfKernels(KernelRules &rules);
void addScfParallelKernels(KernelRules &rules);
void addTensorKernels(KernelRules &rules);
void addTensorSliceKernels(KernelRules &rules);
void addTosaKernels(KernelRules &rules);
void addTosaLayerKernels(KernelRules &rules);
void addTosaLayoutKernels(KernelRules &rules);
void addUbKernels(KernelRules &rules);
void addVectorKernels(KernelRules &rules);
void addVectorMaskKernels(KernelRules &rules);
void addVectorMemoryKernels(KernelRules &rules);
void addVectorReductionKernels(KernelRules &rules);

} // namespace gen
} // namespace assay

#endif // ASSAY_DIALECTS_COMMON_KERNELS_H
