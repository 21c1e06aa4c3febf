// Drawing decorations, and those that describe a whole module.

#include "assay/Targets/Decoration.h"

#include "assay/Dialects/Dialects.h"
#include "assay/Generator/Mutation/Mutation.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay::decoration {

/// Takes four bytes of `few`, which has to last for the pipeline too.
static void applySome(ArrayRef<Decoration> decorations, ModuleOp module,
                      Choices &few) {
  bool isWanted = few.chance(50);
  unsigned seed = few.below(1 << 22);
  if (!isWanted)
    return;
  module.getContext()
      ->loadDialect<arith::ArithDialect, LLVM::LLVMDialect,
                    memref::MemRefDialect, tensor::TensorDialect, ub::UBDialect,
                    vector::VectorDialect>();
  // Each has bytes of its own, so that it stays as the others' targets shrink.
  for (auto [index, decoration] : llvm::enumerate(decorations)) {
    std::vector<uint8_t> bytes = Choices::fromSeed(seed, index);
    Choices choices(bytes);
    if (choices.chance(decoration.percent))
      decoration.apply(module, choices);
  }
}

void decorateWith(Target &target, std::vector<Decoration> decorations) {
  target.decorate = [decorations = std::move(decorations)](ModuleOp module,
                                                           Choices &choices) {
    applySome(decorations, module, choices);
  };
}

const Registry &builtIns() {
  // Never destroyed, since a worker may still be drawing at exit.
  static const Registry *registry = [] {
    auto *made = new Registry;
    dialects::addAll(*made);
    return made;
  }();
  return *registry;
}

void mutateFreely(ModuleOp module, Choices &choices) {
  assay::mutateFreely(module, choices, builtIns().facts());
}

void addOps(ModuleOp module, Block &ops, Choices &choices) {
  Block *body = module.getBody();
  body->getOperations().splice(choices.chance(50) ? body->begin() : body->end(),
                               ops.getOperations());
}

void addText(ModuleOp module, StringRef text, Choices &choices) {
  Block parsed;
  if (failed(parseSourceString(
          text, &parsed,
          ParserConfig(module.getContext(), /*verifyAfterParse=*/false))))
    llvm::reportFatalInternalError("a decoration does not parse: " + text);
  addOps(module, parsed, choices);
}

SmallVector<Callee> findCallees(ModuleOp module) {
  llvm::MapVector<Operation *, Callee> callees;
  for (func::FuncOp function : collect<func::FuncOp>(module))
    callees[function].function = function;
  SymbolTableCollection tables;
  auto calleeOf = [&](Operation *user, SymbolRefAttr name) -> Callee & {
    return callees[tables.lookupNearestSymbolFrom(user, name)];
  };
  for (func::CallOp call : collect<func::CallOp>(module))
    calleeOf(call, call.getCalleeAttr()).calls.push_back(call);
  for (func::ConstantOp address : collect<func::ConstantOp>(module))
    calleeOf(address, address.getValueAttr()).isAddressTaken = true;
  return llvm::filter_to_vector(
      llvm::make_second_range(callees),
      [](const Callee &callee) { return bool(callee.function); });
}

/// `count` subprograms of one compile unit.
static ArrayAttr makeSubprograms(size_t count, MLIRContext *context) {
  constexpr StringLiteral file = R"(#llvm.di_file<"a.c" in "/">)";
  std::string text = "[";
  for (size_t id = 1; id <= count; ++id)
    text += llvm::formatv(
        "#llvm.di_subprogram<id = distinct[{0}]<>, compileUnit = "
        "#llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, "
        "file = {1}, isOptimized = false, emissionKind = Full>, scope = {1}, "
        "name = \"f{0}\", file = {1}, subprogramFlags = Definition, type = "
        "#llvm.di_subroutine_type<callingConvention = DW_CC_normal>>{2}",
        id, file, id < count ? ", " : "");
  return cast<ArrayAttr>(parseAttribute(text + "]", context));
}

void addDebugScopes(ModuleOp module, Choices &choices) {
  MLIRContext *context = module.getContext();
  SmallVector<FunctionOpInterface> functions =
      collect<FunctionOpInterface>(module);
  llvm::erase_if(functions, [](FunctionOpInterface function) {
    return function.isExternal();
  });
  auto file = StringAttr::get(context, "a.c");
  unsigned line = 0;
  ArrayAttr scopes = makeSubprograms(functions.size(), context);
  for (size_t i = 0; i < functions.size(); ++i) {
    auto next = [&]() -> Location {
      Location place = FileLineColLoc::get(file, ++line, 1);
      return FusedLoc::get(context, place, scopes[i]);
    };
    for (BlockArgument argument : functions[i].getArguments())
      argument.setLoc(next());
    functions[i].walk([&](Operation *op) {
      Location loc = next();
      if (op != functions[i] && choices.chance(10))
        loc = NameLoc::get(file, loc);
      op->setLoc(loc);
    });
  }
}

void addDataLayout(ModuleOp module, Choices &choices) {
  using Layout = std::pair<StringRef, StringRef>;
  auto [name, value] = choices.oneOf<Layout>({
      {"llvm.data_layout",
       R"("e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128")"},
      {"dlti.dl_spec", "#dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "
                       "\"dlti.endianness\" = \"little\">"},
      // The interpreter refuses these two, which only invariants check.
      {"llvm.data_layout", R"("e-i16:32-i32:64-i64:128-f32:64-f64:256")"},
      {"dlti.dl_spec", "#dlti.dl_spec<i32 = dense<64> : vector<2xi64>, i64 = "
                       "dense<128> : vector<2xi64>, f32 = dense<64> : "
                       "vector<2xi64>>"},
  });
  module->setAttr(name, parseAttribute(value, module.getContext()));
}

} // namespace assay::decoration
