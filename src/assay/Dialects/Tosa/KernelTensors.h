// What the kernel emitters of TOSA share. They build its ops by name.

#ifndef ASSAY_DIALECTS_TOSA_KERNELTENSORS_H
#define ASSAY_DIALECTS_TOSA_KERNELTENSORS_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

/// The elements of the integer and the float profiles.
constexpr unsigned tosaIntegers = element::i8 | element::i16 | element::i32;
constexpr unsigned tosaFloats = element::f32 | element::half;
constexpr unsigned tosaNumbers = tosaIntegers | tosaFloats;

mlir::Value pickTosa(KernelWriter &k, unsigned elements, unsigned minRank = 0,
                     unsigned maxRank = 4);

/// Builds `draft`, with the result types that the op itself infers.
mlir::Value giveInferred(KernelWriter &k, OpDraft &draft, mlir::Type element,
                         unsigned results = 1);

/// A `tosa.const_shape`.
mlir::Value constantShape(KernelWriter &k, llvm::ArrayRef<int64_t> numbers);

/// A `tosa.const` of integers, in one dimension unless `shape` is given.
mlir::Value constantList(KernelWriter &k, llvm::ArrayRef<int64_t> numbers,
                         unsigned width, llvm::ArrayRef<int64_t> shape = {});

/// It is 0 for every element but i8.
mlir::Value drawZeroPoint(KernelWriter &k, mlir::Type element);

/// The attribute `#tosa.KIND<VALUE>`, for one of `values`.
mlir::Attribute drawEnum(KernelWriter &k, llvm::StringRef kind,
                         llvm::ArrayRef<llvm::StringRef> values);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_TOSA_KERNELTENSORS_H
