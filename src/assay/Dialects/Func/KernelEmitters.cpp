#include "assay/Dialects/Common/KernelBodies.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Func/KernelCalls.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace assay::gen {

static Block *openKernel(OpBuilder &b) {
  return func::FuncOp::create(b, b.getUnknownLoc(), "main",
                              b.getFunctionType({}, {}))
      .addEntryBlock();
}

static void closeKernel(OpBuilder &b, ValueRange results) {
  Block *entry = b.getBlock();
  func::ReturnOp::create(b, b.getUnknownLoc(), results);
  cast<func::FuncOp>(entry->getParentOp())
      .setType(
          b.getFunctionType(entry->getArgumentTypes(), results.getTypes()));
}

static func::FuncOp declare(KernelWriter &k, TypeRange inputs,
                            TypeRange results) {
  Block *symbols = k.module().getBody();
  auto atStart = OpBuilder::atBlockBegin(symbols);
  auto function = func::FuncOp::create(
      atStart, k.module().getLoc(),
      "callee" + std::to_string(symbols->getOperations().size()),
      atStart.getFunctionType(inputs, results));
  function.setPrivate();
  return function;
}

static Attribute drawNotes(KernelWriter &k, size_t count) {
  if (count == 0 || !k.has(Feature::SignatureAttributes))
    return nullptr;
  Builder &b = k.builder();
  SmallVector<Attribute> notes(count, b.getDictionaryAttr({}));
  notes[k.below(count)] =
      b.getDictionaryAttr(b.getNamedAttr("test.note", b.getUnitAttr()));
  return b.getArrayAttr(notes);
}

static void call(KernelWriter &k, func::FuncOp callee, ValueRange operands,
                 ValueRange models) {
  auto name = SymbolRefAttr::get(callee);
  bool isIndirect =
      k.name() == "func.call_indirect" || k.name() == "func.constant";
  OpDraft draft = k.op(isIndirect ? "func.call_indirect" : "func.call");
  if (isIndirect)
    draft.with(k.op("func.constant")
                   .set("value", name)
                   .give(callee.getFunctionType()));
  else
    draft.set("callee", name).flag("no_inline", 8);
  draft.with(operands)
      .set("arg_attrs", drawNotes(k, operands.size()))
      .set("res_attrs", drawNotes(k, models.size()))
      .makeLike(models);
  callee.setNoInline(k.chance(8));
}

void outline(KernelWriter &k, Operation *op) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegion(0), captured);
  Values operands(captured.getArrayRef());
  func::FuncOp callee =
      declare(k, TypeRange(ValueRange(operands)), op->getResultTypes());
  Region &body = callee.getBody();
  body.takeBody(op->getRegion(0));
  for (Value operand : operands)
    replaceAllUsesInRegionWith(
        operand, body.front().addArgument(operand.getType(), op->getLoc()),
        body);
  for (Block &block : body) {
    if (auto yield = dyn_cast<scf::YieldOp>(block.back())) {
      OpBuilder before(yield);
      func::ReturnOp::create(before, op->getLoc(), yield.getOperands());
      yield.erase();
    }
  }
  call(k, callee, operands, op->getResults());
  for (Value result : op->getResults())
    k.forget(result);
  op->erase();
}

static void emitCall(KernelWriter &k) {
  drawArrays(k);
  Values models = drawCarried(k);
  Operation *region = k.op("scf.execute_region").regions(1).makeLike(models);
  k.body(region->getRegion(0), {}, [&](ValueRange) {
    k.op("scf.yield").with(drawBody(k, models)).make();
  });
  outline(k, region);
  auto first = dyn_cast<func::CallOp>(k.builder().getBlock()->back());
  if (!first || !k.chance(35))
    return;
  // A second call, which agrees with the first on some operands.
  Values operands = first.getOperands();
  for (Value &operand : operands)
    if (!operand.getType().isIndex() && k.chance(40))
      operand = k.like(operand);
  k.op("func.call")
      .with(operands)
      .set("callee", first.getCalleeAttr())
      .makeLike(models);
}

static void emitExternal(KernelWriter &k) {
  Values operands = {k.pick(Want{holder::scalar | holder::buffer})};
  if (k.chance(50))
    operands.push_back(k.pick(Want{holder::buffer}));
  SmallVector<Type> results;
  if (k.chance(50))
    results.push_back(k.drawElement(element::number));
  k.make<func::CallOp>(declare(k, TypeRange(ValueRange(operands)), results),
                       operands);
}

void addFuncKernels(KernelRules &rules) {
  rules.setFrame({openKernel,
                  closeKernel,
                  {"builtin.module", "func.func", "func.return"}});
  rules.require(Feature::Calls, "func", "call call_indirect constant external");
  rules.require(Feature::AddressTaken, "func", "call_indirect constant");
  rules.require(Feature::Declarations, "func", "external");
  rules.add("func", "call call_indirect constant", emitCall);
  rules.add("func", "external", emitExternal);
  rules.addFamily("func",
                  "call external memref.load memref.store scf.for scf.if");
}

} // namespace assay::gen
