#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Firing.h"
#include "assay/Targets/Invariants.h"
#include "assay/Targets/Survival.h"
#include "assay/Targets/Targets.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace assay {

static constexpr StringLiteral flattenName = "assay-flatten-tuples";
static constexpr StringLiteral retupleName = "assay-retuple";

static bool holdsTuple(TypeRange types, bool inFunctionTypes) {
  return llvm::any_of(types, [&](Type type) {
    auto function = dyn_cast<FunctionType>(type);
    return isa<TupleType>(type) || (function && inFunctionTypes &&
                                    (holdsTuple(function.getInputs(), true) ||
                                     holdsTuple(function.getResults(), true)));
  });
}

/// The types of the values that cross the edges for which `op` answers.
static SmallVector<Type> edgeTypesOf(Operation *op, bool signatures) {
  SmallVector<Type> types;
  StringRef name = op->getName().getStringRef();
  bool isStructured = name.starts_with("scf.") && op->getNumRegions() != 0;
  if (isStructured || name == "arith.select" ||
      (signatures && name.starts_with("func."))) {
    llvm::append_range(types, op->getOperandTypes());
    llvm::append_range(types, op->getResultTypes());
  }
  if (auto function = dyn_cast<func::FuncOp>(op); function && signatures)
    types.push_back(function.getFunctionType());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (isStructured || !block.isEntryBlock())
        llvm::append_range(types, block.getArgumentTypes());
  return types;
}

static Problem checkNoTupleIsLeft(const Transformation &done) {
  if (!done.run.remarks.empty())
    return std::nullopt;
  bool signatures = isSet(passOf(done), "signatures", true);
  Problem problem;
  ModuleOp(done.after).walk([&](Operation *op) {
    if (!problem && holdsTuple(edgeTypesOf(op, signatures), signatures))
      problem = "'" + op->getName().getStringRef().str() +
                "' keeps a tuple, and no remark says why";
  });
  return problem;
}

static SmallVector<Type> flatten(TypeRange types) {
  SmallVector<Type> flat;
  for (Type type : types) {
    if (auto tuple = dyn_cast<TupleType>(type))
      flat.append(flatten(tuple.getTypes()));
    else if (auto function = dyn_cast<FunctionType>(type))
      flat.push_back(function.clone(flatten(function.getInputs()),
                                    flatten(function.getResults())));
    else
      flat.push_back(type);
  }
  return flat;
}

static Problem checkLeafOrder(const Transformation &done) {
  bool signatures = isSet(passOf(done), "signatures", true);
  Functions after = functionsOf(done.after);
  for (auto &[path, old] : functionsOf(done.before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now)
      return "@" + path + " has vanished";
    Type was = old.getFunctionType(), is = now.getFunctionType();
    if (was == is)
      continue;
    if (!signatures)
      return "@" + path + " has changed its type";
    // Both sides are flattened, since parts may have been declined.
    if (flatten(was) != flatten(is))
      return "@" + path + " does not have its old leaves, depth first";
  }
  return std::nullopt;
}

/// For each leaf of `types`, the position that it comes from.
static SmallVector<unsigned> ownersOf(ArrayRef<Type> types) {
  SmallVector<unsigned> owners;
  for (auto [position, type] : llvm::enumerate(types))
    owners.append(flatten(type).size(), position);
  return owners;
}

/// The part for each of `leaves` in an attribute that describes a tuple leaf by
/// leaf. Nothing for any other, or for one that is not written plainly.
static std::optional<SmallVector<Attribute>> partsOf(NamedAttribute attribute,
                                                     size_t leaves) {
  MLIRContext *context = attribute.getName().getContext();
  SmallVector<Attribute> parts;
  auto array = dyn_cast<ArrayAttr>(attribute.getValue());
  if (array && attribute.getName() == "mhlo.parameter_replication")
    for (Attribute flag : array)
      parts.push_back(ArrayAttr::get(context, flag));
  auto sharding = dyn_cast<StringAttr>(attribute.getValue());
  StringRef text = sharding ? sharding.strref() : "";
  if (attribute.getName() == "mhlo.sharding" && text == "{replicated}")
    parts.assign(leaves, sharding);
  else if (attribute.getName() == "mhlo.sharding" &&
           text.count('{') == leaves + 1 && text.consume_front("{{") &&
           text.consume_back("}}"))
    for (StringRef part : llvm::split(text, "}, {"))
      parts.push_back(StringAttr::get(context, "{" + part + "}"));
  if (parts.empty() || parts.size() != leaves)
    return std::nullopt;
  return parts;
}

static bool leavesHaveTheirParts(ArrayRef<Type> types, ArrayAttr now,
                                 ArrayAttr old) {
  size_t first = 0;
  for (auto [position, type] : llvm::enumerate(types)) {
    size_t leaves = flatten(type).size();
    for (NamedAttribute whole : attrsAt(old, position)) {
      auto parts = partsOf(whole, leaves);
      // What is no tuple has nothing to divide.
      if (!isa<TupleType>(type) &&
          whole.getName().strref().starts_with("mhlo."))
        parts.emplace(1, whole.getValue());
      for (size_t leaf = 0; parts && leaf < leaves; ++leaf)
        if (!llvm::is_contained(
                attrsAt(now, first + leaf),
                NamedAttribute(whole.getName(), (*parts)[leaf])))
          return false;
    }
    first += leaves;
  }
  return true;
}

static bool leavesInherit(ArrayRef<unsigned> owners, ArrayAttr now,
                          ArrayAttr old) {
  return llvm::all_of(llvm::seq(owners.size()), [&](size_t leaf) {
    auto has = attrsAt(now, leaf), had = attrsAt(old, owners[leaf]);
    return has.size() <= had.size() && inherits(has, had);
  });
}

static Problem checkLeafAttributes(const Transformation &done) {
  if (!done.changed)
    return std::nullopt;
  OwningOpRef<ModuleOp> before = withDistinctLocations(done.before);
  OwningOpRef<ModuleOp> flat = runOnCopy(*before, done.pipeline);
  Functions after = flat ? functionsOf(*flat) : Functions();
  for (auto &[path, old] : functionsOf(*before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now || now.getFunctionType() == old.getFunctionType() ||
        holdsTuple(now.getFunctionType(), true))
      continue;
    SmallVector<unsigned> owners = ownersOf(old.getArgumentTypes());
    if (!leavesInherit(owners, now.getArgAttrsAttr(), old.getArgAttrsAttr()) ||
        !leavesInherit(ownersOf(old.getResultTypes()), now.getResAttrsAttr(),
                       old.getResAttrsAttr()))
      return "a leaf of @" + path + " does not have its tuple's attributes";
    if (!leavesHaveTheirParts(old.getArgumentTypes(), now.getArgAttrsAttr(),
                              old.getArgAttrsAttr()) ||
        !leavesHaveTheirParts(old.getResultTypes(), now.getResAttrsAttr(),
                              old.getResAttrsAttr()))
      return "a leaf of @" + path + " does not have its part of a sharding";
    for (auto [leaf, owner] : llvm::zip(now.getArguments(), owners))
      if (leaf.getLoc() != old.getArgument(owner).getLoc())
        return "a leaf of @" + path + " does not have its tuple's location";
  }
  return std::nullopt;
}

/// Whether XLA's attributes on `types` plainly have a part for each leaf.
static bool canDivide(ArrayRef<Type> types, ArrayAttr attrs) {
  for (auto [position, type] : llvm::enumerate(types))
    for (NamedAttribute attribute : attrsAt(attrs, position))
      if (isa<TupleType>(type) &&
          attribute.getName().strref().starts_with("mhlo.") &&
          !partsOf(attribute, flatten(type).size()))
        return false;
  return true;
}

/// Whether a leaf of `types` would have an attribute of `op`, a function or a
/// call, where LLVM rejects it.
static bool wouldMisplace(Operation *op, ArrayRef<Type> types) {
  ArrayAttr attrs = cast<ArgAndResultAttrsOpInterface>(op).getArgAttrsAttr();
  SmallVector<unsigned> owners = ownersOf(types);
  llvm::StringSet<> seen;
  for (auto [leaf, owner] : llvm::enumerate(owners))
    for (NamedAttribute attribute : attrsAt(attrs, owner)) {
      StringRef name = attribute.getName();
      if ((isPlaced(attribute) && !seen.insert(name).second) ||
          (name == "llvm.sret" && leaf > 1) ||
          (name == "llvm.inalloca" && leaf + 1 != owners.size()))
        return true;
    }
  return false;
}

static Problem findKeptSignature(const Transformation &done) {
  auto plain = findPlainFunctions(done.before);
  Functions after = functionsOf(done.after);
  for (auto &[path, old] : functionsOf(done.before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now || !(holdsTuple(now.getArgumentTypes(), false) ||
                  holdsTuple(now.getResultTypes(), false)))
      continue;
    auto misplaces = [types = old.getArgumentTypes()](Operation *op) {
      return wouldMisplace(op, types);
    };
    if (plain.contains(old) && !isEndOfMustTail(old, plain[old]) &&
        !misplaces(old) && llvm::none_of(plain[old], misplaces) &&
        canDivide(old.getArgumentTypes(), old.getArgAttrsAttr()) &&
        canDivide(old.getResultTypes(), old.getResAttrsAttr()))
      return "@" + path + " keeps a tuple, and has no reason to";
  }
  return std::nullopt;
}

/// Whether `op` is a get of a make, with no change of type on the way.
static bool isCancellable(Operation *op) {
  if (!op->isRegistered() ||
      op->getName().stripDialect() != "get_tuple_element")
    return false;
  Operation *make = op->getOperand(0).getDefiningOp();
  auto index = op->getAttrOfType<IntegerAttr>("index");
  if (!make || make->getName().stripDialect() != "tuple" || !index ||
      !llvm::equal(make->getOperandTypes(),
                   cast<TupleType>(op->getOperand(0).getType()).getTypes()))
    return false;
  Value element = make->getOperand(index.getInt());
  return element.getType() == op->getResult(0).getType() &&
         element != op->getResult(0);
}

/// Whether `op` is one of XLA's that pass tuples on, in the form that its own
/// verifier asks for.
static bool passesTuplesOn(Operation *op) {
  auto [dialect, name] = op->getName().getStringRef().split('.');
  if (dialect != "stablehlo" && dialect != "mhlo")
    return false;
  TypeRange types = op->getResultTypes();
  auto takes = [](Region &region, TypeRange arguments) {
    return region.hasOneBlock() && !region.front().empty() &&
           llvm::equal(region.getArgumentTypes(), arguments);
  };
  auto yields = [&](Region &region) {
    Operation &last = region.front().back();
    return last.getName().stripDialect() == "return" &&
           last.getNumResults() + last.getNumRegions() == 0 &&
           llvm::equal(last.getOperandTypes(), types);
  };
  if (name == "if" || name == "case")
    return op->getNumRegions() != 0 &&
           llvm::all_of(op->getRegions(), [&](Region &region) {
             return takes(region, {}) && yields(region);
           });
  if (!llvm::equal(op->getOperandTypes(), types))
    return false;
  if (name == "optimization_barrier")
    return op->getNumRegions() == 0;
  return name == "while" && op->getNumRegions() == 2 &&
         takes(op->getRegion(0), types) && takes(op->getRegion(1), types) &&
         yields(op->getRegion(1));
}

static Problem checkFlatteningFires(const Transformation &done) {
  PassText pass = passOf(done);
  // A user's own ops may be such that none can be built.
  if (pass.option("tuple-op"))
    return std::nullopt;
  DominanceInfo dominance;
  if (findOp(done.after, [&](Operation *op) {
        return isCancellable(op) && firing::isReachable(op, dominance);
      }))
    return "a get of a make is left";
  if (findOp(done.after, [](Operation *op) {
        return isa<scf::ForOp, scf::IfOp, scf::WhileOp>(op) &&
               holdsTuple(edgeTypesOf(op, false), false);
      }))
    return "a loop or a conditional keeps a tuple";
  if (findOp(done.after, [](Operation *op) {
        return holdsTuple(op->getResultTypes(), false) && passesTuplesOn(op);
      }))
    return "an op that only passes tuples on keeps one";
  return isSet(pass, "signatures", true) ? findKeptSignature(done) : Problem();
}

/// The types of all functions, calls, regions and blocks, in order.
static SmallVector<Type> boundaryTypesOf(ModuleOp module) {
  SmallVector<Type> types;
  module.walk([&](Operation *op) {
    // A select is not put together again.
    if (op->getName().getStringRef() != "arith.select")
      types.append(edgeTypesOf(op, true));
  });
  return types;
}

static bool hasRecords(ModuleOp module) {
  auto isRecord = [](NamedAttribute attribute) {
    return attribute.getName().strref().starts_with("assay.tuple_");
  };
  return findOp(module, [&](Operation *op) {
    return llvm::any_of(op->getDiscardableAttrs(), isRecord);
  });
}

static Problem checkRoundTrip(const Transformation &done) {
  // Older records would restore older types.
  if (!done.changed || hasRecords(done.before))
    return std::nullopt;
  PassText record = passOf(done), retuple = record;
  auto remove = [](PassText &pass, StringRef key) {
    std::erase_if(pass.options, [&](StringRef option) {
      return option.split('=').first == key;
    });
  };
  remove(record, "record");
  record.options.emplace_back("record=true");
  retuple.name = retupleName;
  remove(retuple, "record");
  remove(retuple, "signatures");

  std::string errors;
  OwningOpRef<ModuleOp> restored =
      runOnCopy(done.before, record.str() + "," + retuple.str(), &errors);
  if (!restored)
    return "flatten and retuple fail\n" + errors;
  if (boundaryTypesOf(*restored) != boundaryTypesOf(done.before) ||
      hasRecords(*restored))
    return "retuple does not restore every type";
  if (Outcome run = done.compareWith(*restored, done.options); run.isFinding())
    return "after retuple, " + run.describe();
  OwningOpRef<ModuleOp> again = runOnCopy(*restored, done.pipeline, &errors);
  if (!again || fingerprint(*again) != fingerprint(done.after))
    return "flattening again gives another module\n" + errors;
  return std::nullopt;
}

static std::string choosePipeline(ModuleOp module, Choices &choices) {
  PassText pass(flattenName);
  if (choices.chance(12))
    pass.options.emplace_back("signatures=false");
  if (choices.chance(25))
    pass.options.emplace_back("record=true");
  // The ops of the other families are then ones that really need a tuple.
  auto keepTo = [&](const std::string &make, const std::string &get) {
    llvm::append_values(pass.options, "tuple-op=" + make, "get-op=" + get,
                        "index-attr=index");
  };
  if (findOp(module, [](Operation *op) {
        return op->getName().getStringRef() == "other.pack";
      })) {
    keepTo("other.pack", "other.unpack");
  } else if (choices.chance(15)) {
    std::string dialect = choices.chance(30) ? "mhlo" : "stablehlo";
    keepTo(dialect + ".tuple", dialect + ".get_tuple_element");
  }
  if (findOp(module, [](Operation *op) { return !op->isRegistered(); }) &&
      choices.chance(50)) {
    pass.options.emplace_back("conditional-op=assay.region");
    pass.options.emplace_back("identity-op=assay.identity");
  }
  return pass.str();
}

Target tuplesTarget() {
  using enum Feature;
  Target target{"tuples", {flattenName.str(), retupleName.str()}};
  target.profile.set({Tuples}, 100)
      .set({Calls}, 85)
      .set({WhileLoops, Branches, AddressTaken, SignatureAttributes}, 45)
      .set({MhloTuples, MemRefs, Affine}, 30);
  target.choosePipeline = choosePipeline;
  using namespace decoration;
  decorateWith(target, {{mutateFreely, 12},
                        {addForeignSignature, 20},
                        {addTailRelay, 8},
                        {addProperties, 15},
                        {addPositionalAttributes, 40},
                        {addOddFunctions, 20},
                        {addOddTuples, 35},
                        {addTags, 30},
                        {addOpaqueOps, 40},
                        {addDebugScopes, 8}});
  target.invariants = {
      refusalKeepsIR(),    secondRunChangesNothing(), locationsSurvive(),
      staysValidForLLVM(), attributesSurvive(),       mentionedFunctionsStay(),
      callsKeepStep(),     namedResultsFollow(),      pinnedSignaturesStay()};
  for (const Invariant &invariant :
       {Invariant{"no-tuple-is-left", checkNoTupleIsLeft},
        Invariant{"leaves-are-depth-first", checkLeafOrder},
        Invariant{"attributes-go-to-leaves", checkLeafAttributes},
        Invariant{"fires-where-promised", checkFlatteningFires},
        Invariant{"retuple-round-trips", checkRoundTrip}})
    target.invariants.push_back(onlyFor(flattenName, invariant));
  return target;
}

} // namespace assay
