#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "assay/Targets/Bufferized.h"
#include "assay/Targets/Counts.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Firing.h"
#include "assay/Targets/Hooks.h"
#include "assay/Targets/Invariants.h"
#include "assay/Targets/Survival.h"
#include "assay/Targets/Targets.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

static constexpr StringLiteral passName = "assay-dps-wrap";

static bool isHalf(Operation *function) {
  return function->hasAttr("assay.dps");
}

/// What a wrapper returns for a result of this type; null if nothing can do.
static Type bufferFor(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor)
    return type;
  Type element = tensor.getElementType();
  if (!BaseMemRefType::isValidElementType(element))
    return nullptr;
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return ranked.getEncoding() ? nullptr
                                : MemRefType::get(ranked.getShape(), element);
  return UnrankedMemRefType::get(element, Attribute());
}

namespace {
/// A function, and the two that it has become.
struct Split {
  FunctionOpInterface old, wrapper, core;
  /// For each old result, whether the wrapper passes it to the core.
  SmallVector<bool> isOut;

  /// The argument of the core for a result that is an out-parameter.
  Value outParameterOf(unsigned result) {
    return core.getArgument(
        old.getNumArguments() +
        llvm::count(ArrayRef(isOut).take_front(result), true));
  }
};
} // namespace

/// Reads from a wrapper how the function was split.
static std::optional<Split> readSplit(FunctionOpInterface old,
                                      FunctionOpInterface wrapper,
                                      SymbolTableCollection &tables) {
  auto calls = wrapper.getFunctionBody().getOps<func::CallOp>();
  if (!llvm::hasSingleElement(calls) ||
      wrapper.getNumResults() != old.getNumResults())
    return std::nullopt;
  func::CallOp call = *calls.begin();
  Split split{old, wrapper,
              dyn_cast_if_present<FunctionOpInterface>(tables.lookupSymbolIn(
                  wrapper->getParentOp(), call.getCalleeAttr().getAttr()))};
  for (Value returned : call->getBlock()->back().getOperands())
    split.isOut.push_back(returned.getDefiningOp() != call);
  return split.core ? std::optional(split) : std::nullopt;
}

/// An invariant that holds if `holds` finds nothing in any split function.
static Invariant ofEachSplit(std::string name,
                             Problem (*holds)(Split &, bool memrefs)) {
  return {std::move(name), [holds](const Transformation &done) -> Problem {
            bool memrefs = isSet(passOf(done), "memrefs", false);
            SymbolTableCollection tables;
            Functions after = functionsOf(done.after);
            for (auto &[path, old] : functionsOf(done.before)) {
              FunctionOpInterface now = after.lookup(path);
              if (!now || isHalf(old) || !isHalf(now))
                continue;
              std::optional<Split> split = readSplit(old, now, tables);
              if (Problem problem = split ? holds(*split, memrefs)
                                          : "it does not wrap one core")
                return "@" + path + ": " + *problem;
            }
            return std::nullopt;
          }};
}

static Problem checkSignatures(Split &split, bool memrefs) {
  SmallVector<Type> wrapped, returned, taken(split.old.getArgumentTypes());
  for (auto [type, isOut] : zip(split.old.getResultTypes(), split.isOut)) {
    auto tensor = dyn_cast<TensorType>(type);
    if (isOut && !tensor && !(memrefs && isa<MemRefType>(type)))
      return "a result that should be returned is an out-parameter";
    if (!isOut && tensor && tensor.hasStaticShape())
      return "a tensor of static shape has no out-parameter";
    wrapped.push_back(bufferFor(type));
    (isOut ? taken : returned).push_back(wrapped.back());
  }
  if (split.wrapper.getArgumentTypes() != split.old.getArgumentTypes() ||
      !llvm::equal(split.wrapper.getResultTypes(), wrapped))
    return "the wrapper has the wrong type";
  if (!llvm::equal(split.core.getArgumentTypes(), taken) ||
      !llvm::equal(split.core.getResultTypes(), returned))
    return "the core has the wrong type";
  if (!split.core.getName().starts_with(("__dps_" + split.old.getName()).str()))
    return "the core has the wrong name";
  if (split.core.getVisibility() != split.old.getVisibility() ||
      split.wrapper.getVisibility() != split.old.getVisibility())
    return "the visibility has changed";
  return std::nullopt;
}

static Problem checkCoreResults(Split &split, bool) {
  if (llvm::any_of(split.core.getResultTypes(), llvm::IsaPred<TensorType>))
    return "its core returns a tensor";
  return std::nullopt;
}

/// What is left of an attribute of a function that now writes to memory.
static Attribute withoutPromises(NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (name == "llvm.readnone" || name == "memory_effects")
    return nullptr;
  auto entries = dyn_cast<ArrayAttr>(attribute.getValue());
  if (!entries || name != "passthrough")
    return attribute.getValue();
  auto isKept = [](Attribute entry) {
    auto pair = dyn_cast<ArrayAttr>(entry);
    auto key = dyn_cast<StringAttr>(pair && !pair.empty() ? pair[0] : entry);
    return !key || !(key.strref().ends_with("only") ||
                     llvm::is_contained(
                         {"memory", "nofree", "readnone", "speculatable"},
                         key.strref()));
  };
  return ArrayAttr::get(entries.getContext(),
                        llvm::filter_to_vector(entries, isKept));
}

static Problem checkAttributes(Split &split, bool) {
  unsigned nextOut = split.old.getNumArguments(), nextResult = 0;
  for (FunctionOpInterface half : {split.wrapper, split.core}) {
    for (NamedAttribute attribute : split.old->getDiscardableAttrs()) {
      StringRef name = attribute.getName();
      if (half->getAttr(name) != withoutPromises(attribute))
        return "a half has lost, or still promises, " + name.str();
    }
    for (unsigned i = 0; i < nextOut; ++i)
      if (!inherits(attrsAt(half.getArgAttrsAttr(), i),
                    attrsAt(split.old.getArgAttrsAttr(), i)))
        return "argument " + std::to_string(i) + " has lost an attribute";
  }
  for (auto [i, isOut] : llvm::enumerate(split.isOut)) {
    if (isOut && !split.core.getArgAttr(nextOut, "bufferize.result"))
      return "an out-parameter is not marked bufferize.result";
    auto old = attrsAt(split.old.getResAttrsAttr(), i);
    auto now = isOut ? attrsAt(split.core.getArgAttrsAttr(), nextOut++)
                     : attrsAt(split.core.getResAttrsAttr(), nextResult++);
    if (!inherits(now, old) ||
        !inherits(attrsAt(split.wrapper.getResAttrsAttr(), i), old))
      return "result " + std::to_string(i) + " has lost an attribute";
  }
  return std::nullopt;
}

/// The op that copies a result into the out-parameter `out` as its core ends.
static Operation *findFinalCopy(Value out) {
  if (!out.hasOneUse() || out.use_begin()->getOperandNumber() != 1)
    return nullptr;
  Operation *user = *out.user_begin();
  return isa<memref::CopyOp, bufferization::MaterializeInDestinationOp>(user)
             ? user
             : nullptr;
}

static bool isInUnknownRegion(Operation *op) {
  while ((op = op->getParentOp()))
    if (!op->isRegistered() || op->getName().getStringRef() == "async.execute")
      return true;
  return false;
}

static bool countsOnAlignment(Operation *user) {
  constexpr uint64_t widestScalar = 16;
  auto alignment = user->getAttrOfType<IntegerAttr>("alignment");
  return alignment && alignment.getValue().ugt(widestScalar);
}

/// What a caller that brings its own buffer for a memref has not promised.
static Problem checkOutParameters(Split &split, bool) {
  for (auto [i, type] : llvm::enumerate(split.old.getResultTypes())) {
    if (!split.isOut[i] || !isa<MemRefType>(type))
      continue;
    Value buffer = split.outParameterOf(i);
    if (llvm::any_of(buffer.getUsers(), countsOnAlignment))
      return "the core counts on the alignment of an out-parameter";
    for (Operation *exit : exitsOf(split.old))
      if (llvm::any_of(exit->getOperand(i).getUsers(), isInUnknownRegion))
        return "a result that may be written later is an out-parameter";
  }
  return std::nullopt;
}

static Problem checkNoEarlyTrap(Split &split, bool) {
  auto mayBeGuard = [](Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op)) {
      auto callee = dyn_cast_if_present<func::FuncOp>(call.resolveCallable());
      return !callee || callee.isExternal();
    }
    return !op->isRegistered() || isa<cf::AssertOp, func::CallIndirectOp>(op);
  };
  if (findOp(split.wrapper, firing::dividesByVariable) &&
      findOp(split.old, mayBeGuard))
    return "the wrapper divides ahead of an op that may be the guard";
  return std::nullopt;
}

static bool isComputedInPlace(Split &split, unsigned result) {
  Value out = split.outParameterOf(result);
  if (auto copy =
          dyn_cast_if_present<bufferization::MaterializeInDestinationOp>(
              findFinalCopy(out)))
    return copy.getRestrict();
  auto countAllocations = [](Operation *function) {
    return decoration::collect<memref::AllocOp>(function).size();
  };
  // The core makes a buffer for each tensor that it still returns.
  size_t ifCopied = countAllocations(split.old);
  for (auto [type, isOut] : zip(split.old.getResultTypes(), split.isOut))
    ifCopied += !isOut && isa<TensorType>(type);
  return countAllocations(split.core) < ifCopied || !findFinalCopy(out);
}

static bool readsVariableArguments(Operation *function) {
  return function->hasAttr("func.varargs") &&
         findOp(function, llvm::IsaPred<LLVM::VaStartOp>);
}

static bool mustKeepArguments(FunctionOpInterface function,
                              ArrayRef<Operation *> calls) {
  unsigned count = function.getNumArguments();
  return isEndOfMustTail(function, calls) || readsVariableArguments(function) ||
         (count != 0 && function.getArgAttr(count - 1, "llvm.inalloca"));
}

static Problem findKeptResult(FunctionOpInterface old, FunctionOpInterface now,
                              bool memrefs, SymbolTableCollection &tables) {
  std::optional<Split> split;
  if (isHalf(now))
    split = readSplit(old, now, tables);
  for (unsigned i = 0; i < old.getNumResults(); ++i) {
    if (!firing::mustBeOutParameter(old, i, memrefs))
      continue;
    if (!split || !split->isOut[i])
      return "result " + std::to_string(i) + " is no out-parameter";
    if (firing::mustBeInPlace(old, i) && !isComputedInPlace(*split, i))
      return "result " + std::to_string(i) + " is not computed in place";
  }
  return std::nullopt;
}

static Problem checkDpsFires(const Transformation &done) {
  bool memrefs = isSet(passOf(done), "memrefs", false);
  auto plain = findPlainFunctions(done.before);
  Functions after = functionsOf(done.after);
  SymbolTableCollection tables;
  for (auto &[path, old] : functionsOf(done.before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now || isHalf(old) || !plain.contains(old) ||
        mustKeepArguments(old, plain[old]) ||
        !llvm::all_of(old.getResultTypes(), bufferFor))
      continue;
    if (Problem problem = findKeptResult(old, now, memrefs, tables))
      return "@" + path + ": " + *problem;
  }
  return std::nullopt;
}

static Problem checkSplitOrDeclined(const Transformation &done) {
  auto plain = findPlainFunctions(done.before);
  Functions after = functionsOf(done.after);
  for (auto &[path, old] : functionsOf(done.before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now)
      return "@" + path + " has vanished";
    if (isHalf(now) && !isHalf(old) && readsVariableArguments(old))
      return "@" + path + " is split, and its core gets no variable arguments";
    if (isHalf(now))
      continue;
    if (now->getAttrDictionary() != old->getAttrDictionary())
      return "@" + path + " is not split, but has changed";
    ArrayRef<Type> results = old.getResultTypes();
    if (!isa<func::FuncOp>(*old) ||
        llvm::none_of(results, llvm::IsaPred<TensorType>))
      continue;
    if (plain.contains(old) && !mustKeepArguments(old, plain[old]) &&
        llvm::all_of(results, bufferFor))
      return "@" + path + " could be split, and is not";
    if (done.run.remarks.empty())
      return "@" + path + " is not split, and no remark says why";
  }
  return std::nullopt;
}

static std::string choosePipeline(ModuleOp, Choices &choices) {
  PassText pass(passName);
  if (choices.chance(50)) {
    pass.options.emplace_back("memrefs=true");
    // Without frees, a program that had no leak has one.
    if (choices.chance(20))
      pass.options.emplace_back("free-copied=false");
  }
  return pass.str();
}

Target dpsTarget() {
  using enum Feature;
  Target target{"dps", {passName.str()}};
  target.profile.set({Calls, Tensors, TensorResults}, 100)
      .set({FreshResults, DynamicShapes, SeveralExits, Linalg}, 55)
      .set({SignatureAttributes, SeveralEntries, AliasingResults}, 30)
      .set({AddressTaken}, 15);
  target.choosePipeline = choosePipeline;
  using namespace decoration;
  decorateWith(target, {{mutateFreely, 12},
                        {addTensorKernels, 40},
                        {addComputedResult, 40},
                        {addForeignSignature, 15},
                        {takeCoreName, 6},
                        {addTailRelay, 8},
                        {addProperties, 30},
                        {addPassingAttributes, 15},
                        {addPositionalAttributes, 30},
                        {addOddFunctions, 20},
                        {addOddResults, 35},
                        {addTags, 30},
                        {addAlignedAccesses, 40},
                        {addOpaqueOps, 35},
                        {addDebugScopes, 20}});
  target.invariants = {refusalKeepsIR(),     secondRunChangesNothing(),
                       locationsSurvive(),   staysValidForLLVM(),
                       attributesSurvive(),  mentionedFunctionsStay(),
                       callsKeepStep(),      callsPassAsDeclared(),
                       namedResultsFollow(), pinnedSignaturesStay(),
                       dpsCountsAgree()};
  for (const Invariant &invariant :
       {dpsHooksAgree(), Invariant{"split-or-declined", checkSplitOrDeclined},
        ofEachSplit("no-core-returns-a-tensor", checkCoreResults),
        ofEachSplit("signatures-as-predicted", checkSignatures),
        ofEachSplit("attributes-follow-results", checkAttributes),
        ofEachSplit("out-parameters-need-no-promise", checkOutParameters),
        ofEachSplit("wrapper-does-not-trap-early", checkNoEarlyTrap),
        Invariant{"fires-where-promised", checkDpsFires},
        Invariant{"right-after-bufferization", checkBufferized}})
    target.invariants.push_back(onlyFor(passName, invariant));
  return target;
}

} // namespace assay
