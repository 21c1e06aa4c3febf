#include "assay/Transforms/Lowering/Extension.h"

#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"

using namespace mlir;

namespace assay::lowering {

/// Null also if the dialect has promised an interface that nobody registered.
template <typename Interface>
static Interface *findInterface(Dialect *dialect) {
  if (dialect->hasPromisedInterface(dialect->getTypeID(),
                                    Interface::getInterfaceID()))
    return nullptr;
  return dialect->getRegisteredInterface<Interface>();
}

/// Whether the lowering itself sees to the ops of `dialect`.
static bool isOurs(Dialect *dialect) {
  static constexpr StringLiteral names[] = {
      "affine", "arith", "builtin", "cf",  "complex", "func",  "index",
      "llvm",   "math",  "memref",  "scf", "ub",      "vector"};
  return dialect && llvm::is_contained(names, dialect->getNamespace());
}

bool isTranslatable(Dialect *dialect) {
  // A tool need not register their translations. Of `gpu`, few ops have one.
  static constexpr StringLiteral known[] = {"acc", "nvvm", "omp", "ptr",
                                            "rocdl"};
  if (!dialect || isOurs(dialect) || dialect->getNamespace() == "gpu")
    return false;
  return llvm::is_contained(known, dialect->getNamespace()) ||
         findInterface<LLVMTranslationDialectInterface>(dialect);
}

static void addMemorySpaces(LLVMTypeConverter &converter,
                            const LoweringOptions &options) {
  using Result = TypeConverter::AttributeConversionResult;
  converter.addTypeAttributeConversion(
      [map = options.mapMemorySpace](BaseMemRefType, Attribute space) {
        std::optional<unsigned> number = space ? map(space) : std::nullopt;
        if (!number)
          return Result::na();
        return Result::result(
            Builder(space.getContext()).getI64IntegerAttr(*number));
      });
}

void Extension::addInterfaces(MLIRContext *context) {
  for (Dialect *dialect : context->getLoadedDialects()) {
    auto *interface = findInterface<ConvertToLLVMPatternInterface>(dialect);
    if (!interface || isOurs(dialect))
      continue;
    interface->populateConvertToLLVMConversionPatterns(target, converter,
                                                       patterns);
    dialects.insert(dialect);
  }
}

void Extension::claimRootOf(const Pattern &pattern) {
  if (std::optional<OperationName> name = pattern.getRootKind())
    names.insert(*name);
  else if (std::optional<TypeID> interface = pattern.getRootInterfaceID())
    interfaces.push_back(*interface);
  else if (std::optional<TypeID> trait = pattern.getRootTraitID())
    traits.push_back(*trait);
  else
    claimsAll = true;
}

Extension::Extension(LLVMTypeConverter &converter,
                     const LoweringOptions &options)
    : converter(converter), target(converter.getContext()),
      patterns(&converter.getContext()) {
  addInterfaces(&converter.getContext());
  if (options.mapMemorySpace)
    addMemorySpaces(converter, options);
  if (options.addTypeConversions)
    options.addTypeConversions(converter);
  if (!options.addPatterns)
    return;
  size_t ofDialects = patterns.getNativePatterns().size();
  options.addPatterns(converter, patterns, target);
  for (const auto &pattern :
       llvm::drop_begin(patterns.getNativePatterns(), ofDialects))
    claimRootOf(*pattern);
}

bool Extension::claims(Operation *op) const {
  OperationName name = op->getName();
  return claimsAll || dialects.contains(op->getDialect()) ||
         names.contains(name) ||
         llvm::any_of(interfaces,
                      [&](TypeID id) { return name.hasInterface(id); }) ||
         llvm::any_of(traits, [&](TypeID id) { return name.hasTrait(id); });
}

bool Extension::accepts(Operation *op) const {
  if (isOurs(op->getDialect()))
    return false;
  if (target.isLegal(op))
    return true;
  // The dialects of processors have these beside ops that need lowering.
  bool isIntrinsic =
      op->isRegistered() && op->getName().stripDialect().starts_with("intr.");
  return (isIntrinsic || isTranslatable(op->getDialect())) &&
         !target.isIllegal(op) && converter.isLegal(op) &&
         llvm::all_of(op->getRegions(), [&](Region &region) {
           return converter.isLegal(&region);
         });
}

LogicalResult Extension::apply(RewriterBase &rewriter,
                               ArrayRef<Operation *> roots) {
  DenseSet<Operation *> claimed;
  for (Operation *root : roots)
    root->walk([&](Operation *op) {
      if (claims(op))
        claimed.insert(op);
    });
  // The driver tries the patterns on an op whose legality is unknown. A pattern
  // may make any op that a later step lowers or keeps.
  ConversionTarget tolerant(target);
  tolerant.markUnknownOpDynamicallyLegal(
      [&](Operation *op) -> std::optional<bool> {
        bool isDone = isOurs(op->getDialect()) ||
                      isTranslatable(op->getDialect()) || !claims(op);
        if (isDone && !claimed.contains(op))
          return true;
        return std::nullopt;
      });
  ConversionConfig config;
  config.listener =
      dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener());
  config.buildMaterializations = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(roots, tolerant, std::move(patterns), config);
}

} // namespace assay::lowering
