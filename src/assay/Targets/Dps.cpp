#include "assay/Targets/Bufferized.h"
#include "assay/Targets/Invariants.h"
#include "assay/Targets/Targets.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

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

static Problem checkAttributes(Split &split, bool) {
  unsigned nextOut = split.old.getNumArguments(), nextResult = 0;
  for (FunctionOpInterface half : {split.wrapper, split.core}) {
    for (NamedAttribute attribute : split.old->getDiscardableAttrs()) {
      StringRef name = attribute.getName();
      bool isBroken = name == "llvm.readnone" || name == "memory_effects";
      if (half->getAttr(name) != (isBroken ? nullptr : attribute.getValue()))
        return (isBroken ? "a half still promises "
                         : "a half has lost the attribute ") +
               name.str();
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

static Problem checkSplitOrDeclined(const Transformation &done) {
  auto plain = findPlainFunctions(done.before);
  Functions after = functionsOf(done.after);
  for (auto &[path, old] : functionsOf(done.before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now)
      return "@" + path + " has vanished";
    if (isHalf(now))
      continue;
    if (now->getAttrDictionary() != old->getAttrDictionary())
      return "@" + path + " is not split, but has changed";
    ArrayRef<Type> results = old.getResultTypes();
    if (!isa<func::FuncOp>(*old) ||
        llvm::none_of(results, llvm::IsaPred<TensorType>))
      continue;
    if (plain.contains(old) && llvm::all_of(results, bufferFor))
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
  target.invariants = {refusalKeepsIR(), secondRunChangesNothing(),
                       locationsSurvive()};
  for (const Invariant &invariant :
       {Invariant{"split-or-declined", checkSplitOrDeclined},
        ofEachSplit("no-core-returns-a-tensor", checkCoreResults),
        ofEachSplit("signatures-as-predicted", checkSignatures),
        ofEachSplit("attributes-follow-results", checkAttributes),
        Invariant{"right-after-bufferization", checkBufferized}})
    target.invariants.push_back(onlyFor(passName, invariant));
  return target;
}

} // namespace assay
