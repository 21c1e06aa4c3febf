#include "assay/Support/Walk.h"
#include "assay/Targets/Firing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;

namespace assay::firing {

bool dividesByVariable(Operation *op) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
             arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op) &&
         getConstantIntValue(op->getOperand(1)).value_or(0) <= 0;
}

/// Whether `op` itself, apart from its regions, plainly lets the program go on.
static bool isPlainlyNoGuard(Operation *op) {
  return isa<FunctionOpInterface, scf::ForOp, scf::IfOp, affine::AffineForOp,
             memref::AllocOp, memref::LoadOp, memref::StoreOp>(op) ||
         (op->getNumRegions() == 0 && isPure(op));
}

namespace {
/// Tells whether a size is a short expression of a function's arguments.
class SizeTracer {
public:
  explicit SizeTracer(FunctionOpInterface function) : function(function) {}
  bool followsShape(Value shaped);

private:
  bool followsNumber(Value number);
  bool followsOperands(Operation *op);
  bool isArgument(Value value) {
    return llvm::is_contained(function.getArguments(), value);
  }

  FunctionOpInterface function;
  /// Far under the 64 terms that the page promises.
  int stepsLeft = 16;
};
} // namespace

bool SizeTracer::followsNumber(Value number) {
  if (--stepsLeft < 0 || !number.getType().isIntOrIndex())
    return false;
  Operation *op = number.getDefiningOp();
  if (!op)
    return isArgument(number);
  if (auto dim = dyn_cast<tensor::DimOp>(op)) {
    auto type = dyn_cast<RankedTensorType>(dim.getSource().getType());
    uint64_t index = dim.getConstantIndex().value_or(-1);
    return type && index < type.getShape().size() &&
           followsShape(dim.getSource());
  }
  if (dividesByVariable(op) && findOp(function, std::not_fn(isPlainlyNoGuard)))
    return false;
  bool isArithmetic = isa_and_present<arith::ArithDialect>(op->getDialect()) &&
                      op->getNumResults() == 1;
  // Upstream takes a remainder or a signed division for one that may trap.
  return isArithmetic && (isSpeculatable(op) || dividesByVariable(op)) &&
         llvm::all_of(op->getOperands(),
                      [&](Value operand) { return followsNumber(operand); });
}

/// For an op whose shape depends on nothing but its indices and tensors.
bool SizeTracer::followsOperands(Operation *op) {
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    if (isa<TensorType>(operand.getType()))
      return followsShape(operand);
    return !operand.getType().isIndex() || followsNumber(operand);
  });
}

bool SizeTracer::followsShape(Value shaped) {
  auto type = cast<ShapedType>(shaped.getType());
  if (--stepsLeft < 0 || !type.hasRank())
    return false;
  if (type.hasStaticShape() || isArgument(shaped))
    return true;
  auto result = dyn_cast<OpResult>(shaped);
  if (!result)
    return false;
  Operation *op = result.getOwner();
  if (auto tied = dyn_cast<DestinationStyleOpInterface>(op))
    return followsShape(tied.getTiedOpOperand(result)->get());
  return isa<memref::AllocOp, tensor::EmptyOp, tensor::SplatOp, tensor::CastOp,
             tensor::GenerateOp, tensor::ExtractSliceOp, tensor::PadOp,
             tensor::ConcatOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
             op) &&
         followsOperands(op);
}

/// Whether `use` reads or writes its memref, and is done when it returns.
static bool isPlainAccess(OpOperand &use) {
  Operation *user = use.getOwner();
  for (Operation *around = user->getParentOp();
       !isa<FunctionOpInterface>(around); around = around->getParentOp())
    if (!isa<scf::ForOp, scf::IfOp, scf::WhileOp, affine::AffineForOp>(around))
      return false;
  if (isa<memref::StoreOp, affine::AffineStoreOp>(user))
    return use.getOperandNumber() == 1;
  return isa<memref::LoadOp, affine::AffineLoadOp, memref::CopyOp,
             memref::DimOp>(user);
}

static bool isPlainlyFresh(OpOperand &returned) {
  auto alloc = returned.get().getDefiningOp<memref::AllocOp>();
  return alloc && alloc.getType().getLayout().isIdentity() &&
         alloc.getType().getElementType().isIntOrIndexOrFloat() &&
         llvm::all_of(alloc->getUses(), [&](OpOperand &use) {
           return &use == &returned || isPlainAccess(use);
         });
}

bool mustBeOutParameter(FunctionOpInterface function, unsigned result,
                        bool memrefs) {
  SmallVector<Operation *> exits = exitsOf(function);
  if (exits.size() != 1)
    return false;
  OpOperand &returned = exits[0]->getOpOperand(result);
  bool isWanted = isa<TensorType>(returned.get().getType()) ||
                  (memrefs && isPlainlyFresh(returned));
  return isWanted && SizeTracer(function).followsShape(returned.get());
}

bool mustBeInPlace(FunctionOpInterface function, unsigned result) {
  Value returned = exitsOf(function)[0]->getOperand(result);
  auto runsOnce = [&](Operation *op) {
    return op->getBlock() == &function.front();
  };
  if (auto alloc = returned.getDefiningOp<memref::AllocOp>())
    return runsOnce(alloc) && !alloc.getAlignment() &&
           llvm::none_of(alloc->getUsers(), [](Operation *user) {
             return user->getAttr("alignment");
           });
  return llvm::count_if(function.getResultTypes(), llvm::IsaPred<TensorType>) ==
             1 &&
         !findOp(function, [&](Operation *op) {
           return isa<tensor::EmptyOp>(op) && !runsOnce(op);
         });
}

} // namespace assay::firing
