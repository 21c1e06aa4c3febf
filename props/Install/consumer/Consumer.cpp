// Exits with 0 if the transform merges two arguments that are always equal.

#include "assay/Transforms/Signature/Signature.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

static constexpr const char *program = R"(
  func.func private @pair(%a: i32, %b: i32) -> (i32, i32) {
    return %a, %b : i32, i32
  }
  func.func @main(%x: i32) -> i32 {
    %r:2 = call @pair(%x, %x) : (i32, i32) -> (i32, i32)
    return %r#1 : i32
  })";

int main() {
  MLIRContext context;
  context.loadDialect<func::FuncDialect>();
  auto module = parseSourceString<ModuleOp>(program, &context);
  IRRewriter rewriter(&context);
  if (!module || failed(assay::dedupArguments(rewriter, *module)))
    return 1;
  return module->lookupSymbol<func::FuncOp>("pair").getNumArguments() != 1;
}
