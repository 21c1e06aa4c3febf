#include "assay/Transforms/Lowering/TargetLayout.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay::lowering {

llvm::Expected<llvm::DataLayout> getTargetLayout(ModuleOp module) {
  if (auto text = module->getAttrOfType<StringAttr>(
          LLVM::LLVMDialect::getDataLayoutAttrName()))
    return llvm::DataLayout::parse(text);
  if (!module.getDataLayoutSpec())
    return llvm::DataLayout();
  DataLayout specified(module);
  Builder types(module.getContext());
  auto describe = [&](StringRef letter, Type type) {
    return llvm::formatv("{0}{1}:{2}", letter,
                         specified.getTypeSizeInBits(type).getFixedValue(),
                         8 * specified.getTypeABIAlignment(type))
        .str();
  };
  std::string text = describe("p:", types.getType<LLVM::LLVMPointerType>());
  for (unsigned width : {1, 16, 32, 64})
    text += describe("-i", types.getIntegerType(width));
  for (Type type : {types.getF16Type(), types.getF32Type(), types.getF64Type()})
    text += describe("-f", type);
  return llvm::DataLayout::parse(text);
}

/// `type` is an integer or a float, or a fixed vector of those.
static llvm::Align getAbiAlignment(const llvm::DataLayout &layout, Type type) {
  static thread_local llvm::LLVMContext context;
  return layout.getABITypeAlign(
      LLVM::TypeToLLVMIRTranslator(context).translateType(type));
}

int64_t getScalarBytes(const llvm::DataLayout &layout, Type scalar) {
  uint64_t bytes = llvm::divideCeil(scalar.getIntOrFloatBitWidth(), 8);
  if (layout.isDefault())
    return llvm::PowerOf2Ceil(bytes);
  return llvm::alignTo(bytes, getAbiAlignment(layout, scalar));
}

bool hasNoPadding(const llvm::DataLayout &layout, Type scalar) {
  return 8 * getScalarBytes(layout, scalar) == scalar.getIntOrFloatBitWidth();
}

int64_t getLaneAlignment(const llvm::DataLayout &layout, Type scalar) {
  if (layout.isDefault())
    return std::min<int64_t>(getScalarBytes(layout, scalar), 8);
  return getAbiAlignment(layout, scalar).value();
}

int64_t getElementAlignment(const llvm::DataLayout &layout, Type lowered) {
  constexpr int64_t ofMalloc = 16;
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(lowered))
    lowered = array.getElementType();
  Type lane = getElementTypeOrSelf(lowered);
  int64_t alignment = 1;
  if (!layout.isDefault() && lane.isIntOrFloat())
    if (int64_t asked = getAbiAlignment(layout, lowered).value();
        asked > ofMalloc)
      alignment = asked;
  auto vector = dyn_cast<VectorType>(lowered);
  if (!vector)
    return alignment;
  // By default LLVM aligns a vector to its size.
  int64_t laneBits = lane.isIntOrFloat() ? lane.getIntOrFloatBitWidth() : 64;
  return std::max<int64_t>(
      alignment, llvm::PowerOf2Ceil(
                     llvm::divideCeil(vector.getNumElements() * laneBits, 8)));
}

} // namespace assay::lowering
