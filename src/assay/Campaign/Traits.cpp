#include "assay/Campaign/Traits.h"

#include "assay/Check/FailureSignature.h"

using namespace mlir;

namespace assay {

static void addOddities(Type type, OpSet &oddities) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return;
  if (!shaped.hasRank())
    oddities.insert("unranked");
  else if (!shaped.hasStaticShape())
    oddities.insert("dynamic");
  else if (shaped.getNumElements() == 0)
    oddities.insert("empty");
  if (auto buffer = dyn_cast<MemRefType>(type);
      buffer && !buffer.getLayout().isIdentity())
    oddities.insert("layout");
}

static bool computes(AffineMap map) {
  return llvm::any_of(map.getResults(), llvm::IsaPred<AffineBinaryOpExpr>);
}

static void addOddities(Operation *op, OpSet &oddities) {
  for (TypeRange types :
       {TypeRange(op->getOperands()), TypeRange(op->getResults())})
    for (Type type : types)
      addOddities(type, oddities);
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (auto map = dyn_cast<AffineMapAttr>(attribute.getValue());
        map && computes(map.getValue()))
      oddities.insert("map");
}

Traits::Traits(const Failure &original, const Failure &reduced,
               const Environment &environment) {
  for (const std::string &element : splitPipeline(reduced.subject.pipeline))
    for (StringRef option : PassText(element).options)
      oddities.insert(option.split('=').first.str());
  if (Kind kind = reduced.outcome.kind;
      kind == Kind::UndefinedBehavior || kind == Kind::InvalidIR)
    oddities.insert(FailureSignature(reduced.outcome).reason);
  if (givesPoison(reduced.outcome))
    oddities.insert("poison");

  auto context = environment.makeContext();
  auto parse = [&](const Failure &failure) {
    return llvm::expectedToOptional(
        parseChunk({.text = failure.text}, *context, environment.limits));
  };
  auto whole = parse(original), rest = parse(reduced);
  if (!whole || !rest)
    return;
  (*rest)->walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !op->hasTrait<OpTrait::IsTerminator>())
      ops.insert(op->getName().getStringRef().str());
  });
  constexpr uint64_t small = 10;
  ModuleOp surveyed = countOps(**whole) <= small ? **whole : **rest;
  surveyed.walk([&](Operation *op) { addOddities(op, oddities); });
}

} // namespace assay
