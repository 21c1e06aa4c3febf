#include "assay/Transforms/Tuples/Passes.h"

#include "assay/Transforms/Tuples/Tuples.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectRegistry.h"
#include "llvm/ADT/StringMap.h"

#include <mutex>

using namespace mlir;

namespace assay {

#define GEN_PASS_DEF_FLATTENTUPLESPASS
#define GEN_PASS_DEF_RETUPLEPASS
#include "assay/Transforms/Tuples/Passes.h.inc"

namespace {

/// Loads dialects that are known only by name, if the context has them. A pass
/// may not do that once it runs.
struct LoadByName : DialectExtension<LoadByName, BuiltinDialect> {
  explicit LoadByName(std::vector<TupleOpFamily> families)
      : families(std::move(families)) {}

  void apply(MLIRContext *context, BuiltinDialect *) const override {
    for (const TupleOpFamily &family : families)
      for (StringRef name : {StringRef(family.make), StringRef(family.get)})
        context->getOrLoadDialect(name.split('.').first);
  }

  std::vector<TupleOpFamily> families;
};

/// A context takes only one extension of each identity, and may run the passes
/// with different names.
TypeID identify(ArrayRef<TupleOpFamily> families) {
  static std::mutex guard;
  static llvm::StringMap<SelfOwningTypeID> identities;
  std::string names;
  for (const TupleOpFamily &family : families)
    names += family.make + " " + family.get + " ";
  std::scoped_lock lock(guard);
  return identities[names];
}

/// The options that name the ops, which both passes have.
template <typename Generated>
struct WithOpNames : Generated {
  using Generated::Generated;

  std::vector<TupleOpFamily> getFamilies() const {
    std::vector<TupleOpFamily> families;
    for (auto [make, get] : llvm::zip(this->tupleOps, this->getOps))
      families.push_back({make, get, this->indexAttr});
    return families.empty() ? getDefaultTupleOpFamilies() : families;
  }

  std::vector<TuplePassingOp> getPassingOps() const {
    using enum TuplePassingOp::Kind;
    std::vector<TuplePassingOp> ops = getDefaultTuplePassingOps();
    for (auto [names, kind] : {std::pair(&this->loopOps, Loop),
                               std::pair(&this->conditionalOps, Conditional),
                               std::pair(&this->identityOps, Identity)})
      for (const std::string &name : *names)
        ops.push_back({name, kind});
    return ops;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.addExtension(identify(getFamilies()),
                          std::make_unique<LoadByName>(getFamilies()));
  }

  LogicalResult initialize(MLIRContext *context) override {
    auto isOpName = [](StringRef name) {
      auto [dialect, rest] = name.split('.');
      return !dialect.empty() && !rest.empty();
    };
    if (this->tupleOps.size() == this->getOps.size() &&
        llvm::all_of(this->tupleOps, isOpName) &&
        llvm::all_of(this->getOps, isOpName) && !this->indexAttr.empty())
      return success();
    return emitError(UnknownLoc::get(context))
           << this->getArgument() << " needs one get-op for each tuple-op, "
           << "each as DIALECT.NAME, and an index-attr";
  }
};

struct FlattenTuplesPass
    : WithOpNames<impl::FlattenTuplesPassBase<FlattenTuplesPass>> {
  using WithOpNames::WithOpNames;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    numFlattened +=
        flattenTuples(rewriter, getOperation(),
                      {getFamilies(), signatures, record, getPassingOps()});
  }
};

struct RetuplePass : WithOpNames<impl::RetuplePassBase<RetuplePass>> {
  using WithOpNames::WithOpNames;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    numRestored +=
        retuple(rewriter, getOperation(), getFamilies(), getPassingOps());
  }
};

} // namespace
} // namespace assay
