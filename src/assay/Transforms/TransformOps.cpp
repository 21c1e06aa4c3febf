#include "assay/Transforms/TransformOps.h"

#include "assay/Transforms/Dps/Dps.h"
#include "assay/Transforms/Dps/Passes.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Passes.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "assay/Transforms/MemRefUses/Passes.h"
#include "assay/Transforms/Signature/Signature.h"
#include "assay/Transforms/Tuples/Tuples.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

#include <thread>

using namespace mlir;

#define GET_OP_CLASSES
#include "assay/Transforms/TransformOps.h.inc"
#define GET_OP_CLASSES
#include "assay/Transforms/TransformOps.cpp.inc"

namespace assay::transformops {

/// Runs `transform` on `target`, which must be a `Root`. A transform that fails
/// has changed nothing, so its errors become a failure that can be silenced.
template <typename Root>
static DiagnosedSilenceableFailure
applyTo(Operation *op, Operation *target,
        transform::ApplyToEachResultList &results,
        function_ref<LogicalResult(Root)> transform) {
  Root root;
  if constexpr (std::is_pointer_v<Root>)
    root = target;
  else
    root = dyn_cast<Root>(target);
  if (!root)
    return emitSilenceableFailure(op)
           << "cannot be applied to '" << target->getName() << "'";
  // MLIR would take a misspelt option for anybody's attribute.
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (!attribute.getName().strref().contains('.'))
      return emitDefiniteFailure(op) << "has no option " << attribute.getName();
  if (target->isAncestor(op))
    return emitDefiniteFailure(op)
           << "cannot be applied to an op that holds the script";

  SmallVector<Diagnostic> errors;
  // The handler is the context's, so it lets other threads' diagnostics by.
  ScopedDiagnosticHandler collect(
      op->getContext(),
      [&, own = std::this_thread::get_id()](Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
            std::this_thread::get_id() != own)
          return failure();
        errors.push_back(std::move(diagnostic));
        return success();
      });
  if (failed(transform(root)))
    return DiagnosedSilenceableFailure::silenceableFailure(std::move(errors));
  results.push_back(target);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
DpsWrapOp::applyToOne(transform::TransformRewriter &rewriter, Operation *target,
                      transform::ApplyToEachResultList &results,
                      transform::TransformState &state) {
  return applyTo<ModuleOp>(*this, target, results, [&](ModuleOp root) {
    wrapInDps(rewriter, root, {getMemrefs(), getFreeCopied()});
    return success();
  });
}

DiagnosedSilenceableFailure
RemapSignatureOp::applyToOne(transform::TransformRewriter &rewriter,
                             Operation *target,
                             transform::ApplyToEachResultList &results,
                             transform::TransformState &state) {
  return applyTo<FunctionOpInterface>(
      *this, target, results, [&](FunctionOpInterface root) {
        return remapSignature(
            rewriter, state.getTopLevel(), root,
            {llvm::to_vector(getArgsMap()), llvm::to_vector(getResultsMap())});
      });
}

DiagnosedSilenceableFailure
DedupArgsOp::applyToOne(transform::TransformRewriter &rewriter,
                        Operation *target,
                        transform::ApplyToEachResultList &results,
                        transform::TransformState &state) {
  return applyTo<ModuleOp>(*this, target, results, [&](ModuleOp root) {
    return dedupArguments(
        rewriter, root,
        {.unused = getUnused(), .includePublic = getIncludePublic()});
  });
}

DiagnosedSilenceableFailure
FlattenTuplesOp::applyToOne(transform::TransformRewriter &rewriter,
                            Operation *target,
                            transform::ApplyToEachResultList &results,
                            transform::TransformState &state) {
  return applyTo<ModuleOp>(*this, target, results, [&](ModuleOp root) {
    flattenTuples(rewriter, root,
                  {.signatures = getSignatures(), .record = getRecord()});
    return success();
  });
}

DiagnosedSilenceableFailure
RetupleOp::applyToOne(transform::TransformRewriter &rewriter, Operation *target,
                      transform::ApplyToEachResultList &results,
                      transform::TransformState &state) {
  return applyTo<ModuleOp>(*this, target, results, [&](ModuleOp root) {
    retuple(rewriter, root);
    return success();
  });
}

DiagnosedSilenceableFailure
RemapMemRefOp::applyToOne(transform::TransformRewriter &rewriter,
                          Operation *target,
                          transform::ApplyToEachResultList &results,
                          transform::TransformState &state) {
  return applyTo<Operation *>(*this, target, results, [&](Operation *root) {
    MemRefCounts counts = remapMemRefs(rewriter, root, getBestEffort());
    return success(getBestEffort() || counts.declined == 0);
  });
}

DiagnosedSilenceableFailure
NormalizeMemRefsOp::applyToOne(transform::TransformRewriter &rewriter,
                               Operation *target,
                               transform::ApplyToEachResultList &results,
                               transform::TransformState &state) {
  return applyTo<ModuleOp>(*this, target, results, [&](ModuleOp root) {
    normalizeMemRefs(rewriter, root, getIncludePublic());
    return success();
  });
}

DiagnosedSilenceableFailure
DoubleBufferOp::applyToOne(transform::TransformRewriter &rewriter,
                           Operation *target,
                           transform::ApplyToEachResultList &results,
                           transform::TransformState &state) {
  return applyTo<Operation *>(*this, target, results, [&](Operation *root) {
    doubleBuffer(rewriter, root);
    return success();
  });
}

/// The case of `Enum` that is spelt `word`. If none is, an error lists them.
template <typename Enum>
static std::optional<Enum> readChoice(Operation *op, StringRef option,
                                      StringRef word, unsigned last) {
  SmallVector<StringRef> words;
  for (unsigned value : llvm::seq_inclusive(0U, last)) {
    words.push_back(stringifyEnum(static_cast<Enum>(value)));
    if (words.back() == word)
      return static_cast<Enum>(value);
  }
  op->emitError() << "knows no " << option << " \"" << word << "\"; there are "
                  << llvm::join(words, ", ");
  return std::nullopt;
}

DiagnosedSilenceableFailure
LowerToLLVMOp::applyToOne(transform::TransformRewriter &rewriter,
                          Operation *target,
                          transform::ApplyToEachResultList &results,
                          transform::TransformState &state) {
  auto contraction = readChoice<vector::VectorContractLowering>(
      *this, getVectorContractLoweringAttrName(), getVectorContractLowering(),
      vector::getMaxEnumValForVectorContractLowering());
  auto transposition = readChoice<vector::VectorTransposeLowering>(
      *this, getVectorTransposeLoweringAttrName(), getVectorTransposeLowering(),
      vector::getMaxEnumValForVectorTransposeLowering());
  if (!contraction || !transposition)
    return DiagnosedSilenceableFailure::definiteFailure();
  return applyTo<ModuleOp>(*this, target, results, [&](ModuleOp root) {
    return lowerToLLVM(
        rewriter, root,
        {getIndexBitwidth(), getUseAlignedAlloc(), getEmitCInterface(),
         getPartial(), getUseBarePtrMemrefCallConv(), getUseGenericFunctions(),
         getReassociateFpReductions(), getForce_32bitVectorIndices(),
         getUseVectorAlignment(), *contraction, *transposition});
  });
}

namespace {
struct AssayExtension : transform::TransformDialectExtension<AssayExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AssayExtension)

  void init() {
    registerTransformOps<
#define GET_OP_LIST
#include "assay/Transforms/TransformOps.cpp.inc"
        >();
  }
};
} // namespace

/// The ops build what the passes build, and no dialect may be loaded later.
static void loadBuiltDialects(MLIRContext *context,
                              transform::TransformDialect *) {
  DialectRegistry built;
  for (const auto &pass :
       {createDpsWrapPass(), createLowerToLLVMPass(), createDoubleBufferPass()})
    pass->getDependentDialects(built);
  for (StringRef name : built.getDialectNames())
    built.getDialectAllocator(name)(context);
  for (const TupleOpFamily &family : getDefaultTupleOpFamilies())
    context->getOrLoadDialect(StringRef(family.make).split('.').first);
}

} // namespace assay::transformops

void assay::registerTransformOps(DialectRegistry &registry) {
  registry.addExtensions<transformops::AssayExtension>();
  registry.addExtension(transformops::loadBuiltDialects);
}
