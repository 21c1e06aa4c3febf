#include "assay/Transforms/Lowering/Declarations.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Lowering/Attributes.h"

using namespace mlir;

namespace assay::lowering {

void Declarations::add(const RuntimeFunction &function) {
  if (!declared.insert({function.name, function.type}).second)
    return;
  auto declaration = LLVM::LLVMFuncOp::create(
      rewriter, withoutDebugScopes(function.loc), function.name, function.type);
  // An op of `math` does not set `errno`, so nothing depends on that.
  if (isa<FloatType>(function.type.getReturnType()))
    markWithoutEffects(declaration);
}

void Declarations::add(StringConstant string) {
  if (names.empty())
    for (auto symbol : module.getOps<SymbolOpInterface>())
      if (auto name = symbol->getAttrOfType<StringAttr>("sym_name"))
        names.insert(name);
  std::string name;
  do
    name = (string.address.getGlobalName() + Twine(numStrings++)).str();
  while (names.contains(name));
  std::string text = string.text.str() + '\0';
  LLVM::GlobalOp::create(
      rewriter, string.address.getLoc(),
      LLVM::LLVMArrayType::get(rewriter.getI8Type(), text.size()),
      /*isConstant=*/true, LLVM::Linkage::Private, name,
      rewriter.getStringAttr(text));
  rewriter.modifyOpInPlace(string.address,
                           [&] { string.address.setGlobalName(name); });
}

void Declarations::add(const Needs &needs) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (const auto &need : needs) {
    rewriter.setInsertionPointToStart(module.getBody());
    std::visit([&](const auto &one) { add(one); }, need);
  }
}

} // namespace assay::lowering
