#include "assay/Transforms/Common/Branches.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "props/Support/Testing.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

TEST_CASE("a switch's operands are found again after each commit") {
  OwningOpRef<ModuleOp> module = parse(R"(
    func.func @f(%flag: i32, %a: i8, %b: i8) {
      cf.switch %flag : i32, [default: ^one(%a : i8), 1: ^other(%b : i8)]
    ^one(%x: i8):
      return
    ^other(%y: i8):
      return
    })");
  Block &entry = cast<func::FuncOp>(module->getBody()->front()).front();
  Operation *choice = entry.getTerminator();
  BlockOperand &first = choice->getBlockOperands()[0];
  BlockOperand &second = choice->getBlockOperands()[1];
  Value a = entry.getArgument(1), b = entry.getArgument(2);
  Branches branches;
  CHECK(!branches.getReceiver(choice->getOpOperand(0)));
  CHECK(branches.getReceiver(choice->getOpOperand(2)).getOwner() ==
        second.get());

  IRRewriter rewriter(&context());
  branches.pass(first, {b, a});
  branches.commit(rewriter);
  CHECK(llvm::equal(branches.getPassed(first), ValueRange{b, a}));
  CHECK(llvm::equal(branches.getPassed(second), ValueRange{b}));

  // What was committed once is not applied again.
  choice->setOperand(1, a);
  branches.pass(second, {});
  branches.commit(rewriter);
  CHECK(llvm::equal(branches.getPassed(first), ValueRange{a, a}));
  CHECK(branches.getPassed(second).empty());
}
