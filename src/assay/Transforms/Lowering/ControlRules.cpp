// Calls, returns, branches and assertions.

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Branches.h"
#include "assay/Transforms/Common/ValueAttrs.h"
#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace assay::lowering {

/// Unpacks the results of `call`, and takes over their unranked descriptors.
static void defineResults(BodyLowering &body, Operation *op, LLVM::CallOp call,
                          Convention convention) {
  LLVMEmitter &emitter = body.emitter;
  for (OpResult result : op->getResults()) {
    Value value = call.getResult();
    if (op->getNumResults() > 1)
      value = body.build.extract(value, int64_t{result.getResultNumber()});
    if (auto type = dyn_cast<UnrankedMemRefType>(result.getType()))
      body.defineMemRef(result, {.unranked = emitter.moveToStack(
                                     type, emitter.unpackUnranked(value),
                                     body.getSlotRank())});
    else if (convention == Convention::Bare)
      body.receive(result, value, convention);
    else
      body.define(result, value);
  }
}

template <typename Call>
static void copyCallAttributes(BodyLowering &body, FunctionType type,
                               Convention convention, Call op,
                               LLVM::CallOp call, PassingAttrs callee = {}) {
  lowerPositionAttributes(
      body.emitter, type, convention,
      withPassingAttrs(op.getArgAttrsAttr(), callee.arguments),
      withPassingAttrs(op.getResAttrsAttr(), callee.results), call);
  if (op->getRawDictionaryAttrs().empty())
    return;
  copyDiscardableAttributes(op, call);
  dropStalePromises(type, convention, call);
  // `tail` promises that the callee reads nothing on the caller's stack, which
  // is where the descriptor of an unranked memref is.
  if (call.getTailCallKind() == LLVM::TailCallKind::Tail &&
      llvm::any_of(type.getInputs(), llvm::IsaPred<UnrankedMemRefType>))
    call.setTailCallKind(LLVM::TailCallKind::None);
}

/// LLVM lets a musttail call and its caller extend their arguments differently.
static ArrayAttr withoutExtensions(ArrayAttr passing) {
  return getPassingAttrs(
      withoutAttr(withoutAttr(passing, "llvm.signext"), "llvm.zeroext"));
}

/// One that is musttail has to pass its values as its caller does.
static PassingAttrs findAttrsToRepeat(BodyLowering &body, func::CallOp op) {
  const auto &stated = body.survey.passingAttrs;
  PassingAttrs callee = stated.lookup(op.getCalleeAttr().getAttr());
  if ((!callee.arguments && !callee.results) || !isMustTail(op))
    return callee;
  auto function = op->getParentOfType<func::FuncOp>();
  PassingAttrs caller =
      function ? stated.lookup(function.getSymNameAttr()) : PassingAttrs();
  if (withoutExtensions(caller.arguments) !=
      withoutExtensions(callee.arguments))
    callee.arguments = nullptr;
  if (caller.results != callee.results)
    callee.results = nullptr;
  return callee;
}

static void lowerCall(BodyLowering &body, func::CallOp op) {
  StringAttr callee = op.getCalleeAttr().getAttr();
  FunctionType type = op.getCalleeType();
  bool variadic = body.survey.variadicFunctions.contains(callee);
  Convention convention = body.survey.getConvention(callee);
  LLVM::CallOp call = body.build.call(
      body.symbols.convertSignature(type, convention, variadic),
      op.getCalleeAttr(), body.getFields(op.getOperands(), convention));
  PassingAttrs repeated = findAttrsToRepeat(body, op);
  if (repeated.convention)
    call.setCConvAttr(repeated.convention);
  call.setNoInlineAttr(op.getNoInlineAttr());
  copyCallAttributes(body, type, convention, op, call, repeated);
  defineResults(body, op, call, convention);
}

static void lowerIndirectCall(BodyLowering &body, func::CallIndirectOp op) {
  FunctionType type = op.getCallee().getType();
  Convention convention = body.survey.usualConvention;
  auto call = body.emitter.create<LLVM::CallOp>(
      body.symbols.convertSignature(type, convention),
      body.getFields(op->getOperands(), convention));
  copyCallAttributes(body, type, convention, op, call);
  defineResults(body, op, call, convention);
}

static void lowerFunctionAddress(BodyLowering &body, func::ConstantOp op) {
  body.define(op, body.emitter.create<LLVM::AddressOfOp>(
                      body.emitter.getPointerType(), op.getValueAttr()));
}

/// The descriptor of an unranked result goes on the heap, for the caller.
static Value getReturned(BodyLowering &body, Value value,
                         Convention convention) {
  if (convention == Convention::Bare)
    return body.getFields(value, convention).front();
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
  func::FuncOp function = op.getParentOp();
  Convention convention = body.survey.getConvention(function.getSymNameAttr());
  SmallVector<Value, 4> values;
  for (Value operand : op.getOperands())
    values.push_back(getReturned(body, operand, convention));
  if (values.size() > 1) {
    Type type =
        body.symbols.convertSignature(function.getFunctionType(), convention)
            .getReturnType();
    Value packed = emitter.getPoison(type);
    for (int64_t i : llvm::seq<int64_t>(values.size()))
      packed = body.build.insert(packed, values[i], i);
    values = {packed};
  }
  copyDiscardableAttributes(op, body.build.op<LLVM::ReturnOp>({}, values));
}

/// The pattern of an op with regions may have lowered the arguments of their
/// blocks, and not the branches.
static Fields getPassed(BodyLowering &body, ValueRange operands,
                        Block *target) {
  Fields fields;
  for (auto [operand, type] : llvm::zip(operands, target->getArgumentTypes())) {
    if (operand.getType() == type)
      fields.append(body.getFields(operand, Convention::Branch));
    else
      fields.push_back(body.getValue(operand));
  }
  return fields;
}

static void lowerBranch(BodyLowering &body, cf::BranchOp op) {
  copyDiscardableAttributes(
      op,
      body.build.branch(body.getBlock(op.getDest()),
                        getPassed(body, op.getDestOperands(), op.getDest())));
}

static void lowerConditionalBranch(BodyLowering &body, cf::CondBranchOp op) {
  Fields ifTrue = getPassed(body, op.getTrueDestOperands(), op.getTrueDest());
  Fields ifFalse =
      getPassed(body, op.getFalseDestOperands(), op.getFalseDest());
  LLVM::CondBrOp branch = body.build.branchIf(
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
    fields.push_back(getPassed(body, passed, block));
  }
  auto otherwise =
      getPassed(body, op.getDefaultOperands(), op.getDefaultDestination());
  // Translation to LLVM IR crashes on a switch that passes values and has no
  // case.
  if (cases.empty())
    return copyDiscardableAttributes(
        op, body.build.branch(body.getBlock(op.getDefaultDestination()),
                              otherwise));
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
  emitter.callRuntime(
      "puts", {}, body.symbols.createString("assert_msg_", op.getMsgAttr()));
  emitter.callRuntime("abort", {}, {});
  emitter.create<LLVM::UnreachableOp>();
  body.continueIn(holds);
}

void addControlRules(Rules &rules) {
  rules.add<lowerCall>();
  rules.add<lowerIndirectCall>();
  rules.add<lowerFunctionAddress>();
  rules.add<lowerReturn>();
  rules.add<lowerBranch>();
  rules.add<lowerConditionalBranch>();
  rules.add<lowerSwitch>();
  rules.addBranching<lowerAssert>();
}

} // namespace assay::lowering
