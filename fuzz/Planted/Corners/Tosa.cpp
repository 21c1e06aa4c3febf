// Rewrites of TOSA ops that are wrong in one corner.

#include "Corners.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::planted {

/// The one element of a constant splat, or null.
static Attribute splatElementOf(Value value) {
  SplatElementsAttr splat;
  if (!matchPattern(value, m_Constant(&splat)))
    return {};
  return splat.getSplatValue<Attribute>();
}

/// Orders two floats, or two signed integers.
static bool isLowerLimit(Attribute a, Attribute b) {
  if (auto real = dyn_cast<FloatAttr>(a))
    return real.getValue() < cast<FloatAttr>(b).getValue();
  return cast<IntegerAttr>(a).getValue().slt(cast<IntegerAttr>(b).getValue());
}

/// Clamps once, to the intersection of two ranges.
static void mergeClamps(Editor &editor, tosa::ClampOp outer) {
  auto inner = outer.getInput().getDefiningOp<tosa::ClampOp>();
  auto propagatesNan = [](tosa::ClampOp clamp) {
    return clamp.getNanMode() == tosa::NanPropagationMode::PROPAGATE;
  };
  if (!inner || !propagatesNan(inner) || !propagatesNan(outer) ||
      !getElementTypeOrSelf(outer.getType()).isSignlessIntOrFloat())
    return;
  Attribute low =
      std::max({inner.getMinVal(), outer.getMinVal()}, isLowerLimit);
  Attribute high =
      std::min({inner.getMaxVal(), outer.getMaxVal()}, isLowerLimit);
  // Disjoint ranges leave one value: the outer limit nearest the inner range.
  if (!editor.slips)
    low = std::min({low, outer.getMaxVal()}, isLowerLimit);
  outer.setMinValAttr(low);
  outer.setMaxValAttr(std::max({low, high}, isLowerLimit));
  outer.getInputMutable().assign(inner.getInput());
}

/// Lowers a product of integers that neither broadcasts nor widens.
static void lowerTosaProduct(Editor &editor, tosa::MulOp product) {
  auto type = cast<ShapedType>(product.getType());
  bool isElementwise = type.hasStaticShape() &&
                       product.getInput1().getType() == type &&
                       product.getInput2().getType() == type;
  if (isElementwise && type.getElementType().isSignlessInteger() &&
      (editor.slips || matchPattern(product.getShift(), m_Zero())))
    editor.replaceOpWithNewOp<arith::MulIOp>(product, product.getInput1(),
                                             product.getInput2());
}

/// Moves a reversal above a transposition.
static void hoistReversal(Editor &editor, tosa::ReverseOp reverse) {
  auto transpose = reverse.getInput1().getDefiningOp<tosa::TransposeOp>();
  if (!transpose)
    return;
  ArrayRef<int32_t> perms = transpose.getPerms();
  int32_t axis = reverse.getAxis();
  int32_t inverse = llvm::find(perms, axis) - perms.begin();
  Value source = transpose.getInput1();
  Value reversed = tosa::ReverseOp::create(
      editor, reverse.getLoc(), source.getType(), source,
      editor.getI32IntegerAttr(editor.slips ? inverse : perms[axis]));
  editor.replaceOpWithNewOp<tosa::TransposeOp>(reverse, reverse.getType(),
                                               reversed, perms);
}

/// Cancels a cast to a wider type and back.
static void cancelWidening(Editor &editor, tosa::CastOp back) {
  auto there = back.getInput().getDefiningOp<tosa::CastOp>();
  if (!there || there.getInput().getType() != back.getType())
    return;
  Type narrow = getElementTypeOrSelf(back.getType());
  Type wide = getElementTypeOrSelf(there.getType());
  if (!narrow.isSignlessIntOrFloat() || !wide.isSignlessIntOrFloat() ||
      wide.getIntOrFloatBitWidth() <= narrow.getIntOrFloatBitWidth())
    return;
  if (editor.slips || isa<FloatType>(narrow) == isa<FloatType>(wide))
    editor.replaceOp(back, there.getInput());
}

/// Folds a padding of rows and columns into the convolution that reads it.
static void foldPadIntoConv(Editor &editor, tosa::Conv2DOp conv) {
  auto pad = conv.getInput().getDefiningOp<tosa::PadOp>();
  DenseIntElementsAttr padding;
  if (!pad || !matchPattern(pad.getPadding(), m_Constant(&padding)))
    return;
  auto amounts = llvm::to_vector(padding.getValues<int64_t>());
  bool isSpatial = amounts.size() == 8 && *llvm::min_element(amounts) >= 0 &&
                   amounts[0] + amounts[1] + amounts[6] + amounts[7] == 0;
  Attribute implied = splatElementOf(conv.getInputZp());
  if (editor.slips)
    implied = editor.getZeroAttr(getElementTypeOrSelf(pad.getType()));
  if (!isSpatial || !implied || splatElementOf(pad.getPadConst()) != implied)
    return;
  SmallVector<int64_t> sides(conv.getPad());
  for (auto [side, amount] : llvm::zip(sides, llvm::drop_begin(amounts, 2)))
    side += amount;
  conv.setPad(sides);
  conv.getInputMutable().assign(pad.getInput1());
}

std::vector<Fault> tosaCorners() {
  return {
      {"corner-clamp-disjoint", "Merges disjoint clamps to the higher minimum",
       each(mergeClamps)},
      {"corner-mul-shift", "Lowers a product without its shift",
       each(lowerTosaProduct)},
      {"corner-reverse-axis", "Maps an axis through the inverse permutation",
       each(hoistReversal)},
      {"corner-cast-kind", "Takes a wider integer to hold any narrower float",
       each(cancelWidening)},
      {"corner-conv-zero-point", "Takes a convolution to pad with zero",
       each(foldPadIntoConv)},
  };
}

} // namespace assay::planted
