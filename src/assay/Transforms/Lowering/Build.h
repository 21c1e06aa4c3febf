// Builds the ops that the lowering makes most often. `OpTy::create` copies an
// op's properties to the heap and interns each of its attributes anew, which
// takes longer than to make the op.

#ifndef ASSAY_TRANSFORMS_LOWERING_BUILD_H
#define ASSAY_TRANSFORMS_LOWERING_BUILD_H

#include "assay/Transforms/Lowering/Emitter.h"

namespace assay::lowering {

template <typename OpTy>
using PropertiesOf = typename OpTy::template InferredProperties<OpTy>;

/// Emits where an emitter does, and keeps its attributes there. All types and
/// values are lowered ones.
class Build {
public:
  explicit Build(LLVMEmitter &emitter) : emitter(emitter) {}

  /// Any op with at most one region. It gets `fastmath` if it can have such
  /// flags.
  template <typename OpTy>
  OpTy op(mlir::TypeRange results, mlir::ValueRange operands,
          PropertiesOf<OpTy> properties = {},
          mlir::BlockRange successors = {}) {
    if constexpr (requires { properties.fastmathFlags; })
      properties.fastmathFlags = attr<mlir::LLVM::FastmathFlagsAttr>(fastmath);
    return OpTy(insert(mlir::TypeID::get<OpTy>(), results, operands,
                       &properties, successors,
                       OpTy::template hasTrait<mlir::OpTrait::OneRegion>()));
  }
  /// An op whose result has the type of its first operand.
  template <typename OpTy>
  mlir::Value same(mlir::ValueRange operands) {
    return op<OpTy>(operands.front().getType(), operands)->getResult(0);
  }
  /// An op of one operand, whose result has `type`.
  template <typename OpTy>
  mlir::Value convert(mlir::Value operand, mlir::Type type) {
    return op<OpTy>(type, operand)->getResult(0);
  }

  mlir::Value compare(mlir::LLVM::ICmpPredicate predicate, mlir::Value lhs,
                      mlir::Value rhs);
  mlir::Value compare(mlir::LLVM::FCmpPredicate predicate, mlir::Value lhs,
                      mlir::Value rhs);
  mlir::Value select(mlir::Value condition, mlir::Value ifTrue,
                     mlir::Value ifFalse);
  /// An `alignment` of zero is that of the type.
  mlir::LLVM::LoadOp load(mlir::Type type, mlir::Value address,
                          uint64_t alignment = 0);
  mlir::LLVM::StoreOp store(mlir::Value value, mlir::Value address,
                            uint64_t alignment = 0);
  /// `operands` are the base and the indices that `constants` leaves open.
  mlir::Value elementPointer(mlir::Type result, mlir::Type element,
                             mlir::ValueRange operands,
                             llvm::ArrayRef<int32_t> constants, bool inBounds);
  mlir::LLVM::CallOp call(mlir::LLVM::LLVMFunctionType type,
                          mlir::FlatSymbolRefAttr callee,
                          mlir::ValueRange arguments);
  mlir::LLVM::BrOp branch(mlir::Block *target, mlir::ValueRange passed = {});
  mlir::LLVM::CondBrOp branchIf(mlir::Value condition, mlir::Block *ifTrue,
                                mlir::ValueRange passedIfTrue,
                                mlir::Block *ifFalse,
                                mlir::ValueRange passedIfFalse);

  // Structs and arrays.

  mlir::Value extract(mlir::Value container, llvm::ArrayRef<int64_t> position);
  mlir::Value insert(mlir::Value container, mlir::Value value,
                     llvm::ArrayRef<int64_t> position);

  // Vectors of one dimension.

  mlir::Value extractLane(mlir::Value vector, IndexValue lane);
  mlir::Value insertLane(mlir::Value vector, mlir::Value value,
                         IndexValue lane);
  mlir::Value shuffle(mlir::Value first, mlir::Value second,
                      llvm::ArrayRef<int32_t> mask);
  mlir::Value splat(mlir::Value scalar, mlir::VectorType type);
  /// The lanes 0, 1, 2 and so on.
  mlir::Value steps(mlir::VectorType type);

  // Constants, of a scalar type or in each lane of a vector type.

  mlir::Value integer(mlir::Type type, int64_t value);
  mlir::Value real(mlir::Type type, double value);

  // Attributes and types.

  /// `AttrT::get(context, value)`, for an enumerator.
  template <typename AttrT, typename Enum>
  AttrT attr(Enum value) {
    return remember<AttrT>(static_cast<int64_t>(value),
                           [&] { return AttrT::get(getContext(), value); });
  }
  mlir::IntegerAttr integerAttr(mlir::IntegerType type, int64_t value);
  mlir::TypeAttr typeAttr(mlir::Type type);
  /// `type` with `element` for its lanes, or `element` if it is a scalar.
  static mlir::Type withElement(mlir::Type type, mlir::Type element);

  /// Has `callRuntime` leave the module alone, and tell `declare` of each
  /// function instead, the first time that it calls it.
  void declareRuntimeBy(LLVMEmitter::Declare declare) {
    emitter.declare = std::move(declare);
  }

  LLVMEmitter &emitter;
  mlir::LLVM::FastmathFlags fastmath = mlir::LLVM::FastmathFlags::none;

private:
  mlir::MLIRContext *getContext() const { return emitter.builder.getContext(); }
  mlir::Operation *insert(mlir::TypeID kind, mlir::TypeRange results,
                          mlir::ValueRange operands,
                          mlir::OpaqueProperties properties,
                          mlir::BlockRange successors, unsigned numRegions);
  mlir::Value materializeLane(IndexValue lane);
  template <typename Element>
  mlir::detail::DenseArrayAttrImpl<Element>
  arrayAttr(llvm::ArrayRef<Element> elements);

  /// The result of `make` when it was first called with `kind` and `key`.
  template <typename AttrT, typename Make>
  AttrT
  remember(int64_t key, Make make,
           const void *kind = mlir::TypeID::get<AttrT>().getAsOpaquePointer()) {
    mlir::Attribute &known = emitter.getTables().attributes[{kind, key}];
    if (!known)
      known = make();
    return AttrT(known.getImpl());
  }
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_BUILD_H
