// Calls, returns and branches, and the ops that show a string.

#include "assay/Transforms/Common/Branches.h"
#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay::lowering {

/// Unpacks the results of `call`, and takes over their unranked descriptors.
static void defineResults(BodyLowering &body, Operation *op,
                          LLVM::CallOp call) {
  LLVMEmitter &emitter = body.emitter;
  for (OpResult result : op->getResults()) {
    Value value = call.getResult();
    if (op->getNumResults() > 1)
      value = emitter.create<LLVM::ExtractValueOp>(
          value, int64_t{result.getResultNumber()});
    if (auto type = dyn_cast<UnrankedMemRefType>(result.getType()))
      body.defineMemRef(result, {.unranked = emitter.moveToStack(
                                     type, emitter.unpackUnranked(value),
                                     body.getSlotRank())});
    else
      body.define(result, value);
  }
}

static void copyCallAttributes(BodyLowering &body, FunctionType type,
                               Operation *op, LLVM::CallOp call) {
  lowerPositionAttributes(body.emitter, type, op, call);
  copyDiscardableAttributes(op, call);
  // `tail` promises that the callee reads nothing on the caller's stack, which
  // is where the descriptor of an unranked memref is.
  if (call.getTailCallKind() == LLVM::TailCallKind::Tail &&
      llvm::any_of(type.getInputs(), llvm::IsaPred<UnrankedMemRefType>))
    call.setTailCallKind(LLVM::TailCallKind::None);
}

static void lowerCall(BodyLowering &body, func::CallOp op) {
  StringAttr callee = op.getCalleeAttr().getAttr();
  FunctionType type = op.getCalleeType();
  bool variadic = body.survey.variadicFunctions.contains(callee);
  auto call = body.emitter.create<LLVM::CallOp>(
      body.symbols.convertSignature(type, variadic), op.getCalleeAttr(),
      body.getFields(op.getOperands(), Convention::Call));
  if (LLVM::CConvAttr convention = body.survey.conventions.lookup(callee))
    call.setCConvAttr(convention);
  call.setNoInlineAttr(op.getNoInlineAttr());
  copyCallAttributes(body, type, op, call);
  defineResults(body, op, call);
}

static void lowerIndirectCall(BodyLowering &body, func::CallIndirectOp op) {
  auto call = body.emitter.create<LLVM::CallOp>(
      body.symbols.convertSignature(op.getCallee().getType()),
      body.getFields(op->getOperands(), Convention::Call));
  copyCallAttributes(body, op.getCallee().getType(), op, call);
  defineResults(body, op, call);
}

static void lowerFunctionAddress(BodyLowering &body, func::ConstantOp op) {
  body.define(op, body.emitter.create<LLVM::AddressOfOp>(
                      body.emitter.getPointerType(), op.getValueAttr()));
}

/// The descriptor of an unranked result goes on the heap, for the caller.
static Value getReturned(BodyLowering &body, Value value) {
  auto type = dyn_cast<UnrankedMemRefType>(value.getType());
  if (!type)
    return body.getValue(value);
  LLVMEmitter &emitter = body.emitter;
  const MemRefValue &memref = body.getMemRef(value);
  return emitter.pack(
      type, memref.rankedType
                ? emitter.storeOnHeap(memref.rankedType, memref.ranked)
                : emitter.copyToHeap(type, memref.unranked));
}

static void lowerReturn(BodyLowering &body, func::ReturnOp op) {
  LLVMEmitter &emitter = body.emitter;
  SmallVector<Value, 4> values;
  for (Value operand : op.getOperands())
    values.push_back(getReturned(body, operand));
  if (values.size() > 1) {
    Type type =
        body.symbols.convertSignature(op.getParentOp().getFunctionType())
            .getReturnType();
    Value packed = emitter.getPoison(type);
    for (int64_t i : llvm::seq<int64_t>(values.size()))
      packed = emitter.create<LLVM::InsertValueOp>(type, packed, values[i],
                                                   ArrayRef(i));
    values = {packed};
  }
  copyDiscardableAttributes(op, emitter.create<LLVM::ReturnOp>(values));
}

static void lowerBranch(BodyLowering &body, cf::BranchOp op) {
  copyDiscardableAttributes(
      op, body.emitter.create<LLVM::BrOp>(
              body.getFields(op.getDestOperands(), Convention::Branch),
              body.getBlock(op.getDest())));
}

static void lowerConditionalBranch(BodyLowering &body, cf::CondBranchOp op) {
  auto ifTrue = body.getFields(op.getTrueDestOperands(), Convention::Branch);
  auto ifFalse = body.getFields(op.getFalseDestOperands(), Convention::Branch);
  auto branch = body.emitter.create<LLVM::CondBrOp>(
      body.getValue(op.getCondition()), body.getBlock(op.getTrueDest()), ifTrue,
      body.getBlock(op.getFalseDest()), ifFalse);
  branch.setBranchWeightsAttr(op.getBranchWeightsAttr());
  copyDiscardableAttributes(op, branch);
}

static void lowerSwitch(BodyLowering &body, cf::SwitchOp op) {
  SmallVector<APInt> values;
  SmallVector<Block *> cases;
  SmallVector<Fields> fields;
  // The first of two equal cases is taken, and LLVM rejects the second.
  DenseSet<APInt> seen;
  Branches branches;
  for (auto [i, block] : llvm::enumerate(op.getCaseDestinations())) {
    APInt value = op.getCaseValuesAttr().getValues<APInt>()[i];
    if (!seen.insert(value).second)
      continue;
    values.push_back(value);
    cases.push_back(body.getBlock(block));
    OperandRange passed = branches.getPassed(op->getBlockOperands()[i + 1]);
    fields.push_back(body.getFields(passed, Convention::Branch));
  }
  auto otherwise = body.getFields(op.getDefaultOperands(), Convention::Branch);
  copyDiscardableAttributes(
      op, body.emitter.create<LLVM::SwitchOp>(
              body.getValue(op.getFlag()),
              body.getBlock(op.getDefaultDestination()), otherwise, values,
              cases, SmallVector<ValueRange>(fields.begin(), fields.end())));
}

static void lowerAssert(BodyLowering &body, cf::AssertOp op) {
  LLVMEmitter &emitter = body.emitter;
  Block *holds = body.addBlock(), *fails = body.addBlock();
  emitter.create<LLVM::CondBrOp>(body.getValue(op.getArg()), holds, fails);
  body.continueIn(fails);
  emitter.callRuntime("puts", {},
                      body.symbols.createString("assert_msg_", op.getMsg()));
  emitter.callRuntime("abort", {}, {});
  emitter.create<LLVM::UnreachableOp>();
  body.continueIn(holds);
}

/// Upstream's pattern searches the whole module for a name for each string.
static void lowerStringPrint(BodyLowering &body, vector::PrintOp op) {
  body.emitter.callRuntime(
      "printString", {},
      body.symbols.createString("vector_print_str_", *op.getStringLiteral()));
}

static bool printsOnlyString(Operation *op) {
  auto print = cast<vector::PrintOp>(op);
  return print.getStringLiteral() && !print.getSource();
}

void addControlRules(Rules &rules) {
  rules.add<lowerCall>();
  rules.add<lowerIndirectCall>();
  rules.add<lowerFunctionAddress>();
  rules.add<lowerReturn>();
  rules.add<lowerBranch>();
  rules.add<lowerConditionalBranch>();
  rules.add<lowerSwitch>();
  rules.add<lowerAssert>();
  rules.add<lowerStringPrint>(printsOnlyString);
}

} // namespace assay::lowering
