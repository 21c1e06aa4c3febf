// Each dialect's rows, and the pieces that one dialect's emitters lend to
// another's.

#ifndef ASSAY_GENERATOR_EMITTERS_EMITTERS_H
#define ASSAY_GENERATOR_EMITTERS_EMITTERS_H

#include "assay/Generator/Writer.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace assay::gen {

ArrayRef<Row> accessRows();
ArrayRef<Row> affineRows();
ArrayRef<Row> arithRows();
ArrayRef<Row> branchRows();
ArrayRef<Row> callRows();
ArrayRef<Row> expressionRows();
ArrayRef<Row> identityRows();
ArrayRef<Row> linalgRows();
ArrayRef<Row> mathRows();
ArrayRef<Row> memRefRows();
ArrayRef<Row> nestRows();
ArrayRef<Row> parallelRows();
ArrayRef<Row> scfRows();
ArrayRef<Row> stagingRows();
ArrayRef<Row> tensorRows();
ArrayRef<Row> tupleRows();
ArrayRef<Row> vectorRows();
ArrayRef<Row> viewRows();

inline mlir::ShapedType shapedTypeOf(mlir::Value shaped) {
  return llvm::cast<mlir::ShapedType>(shaped.getType());
}
inline mlir::MemRefType memRefTypeOf(mlir::Value buffer) {
  return llvm::cast<mlir::MemRefType>(buffer.getType());
}

/// Builds one of `Ops` on `operands`.
template <typename... Ops, typename... Operands>
Value makeOneOf(Writer &w, Operands... operands) {
  unsigned wanted = w.below(sizeof...(Ops)), position = 0;
  Value result;
  ((position++ == wanted ? void(result = w.make<Ops>(Value(operands)...))
                         : void()),
   ...);
  return result;
}

// Arith.cpp

/// A binary op that is defined on all scalars or vectors of one type.
Value combine(Writer &w, Value lhs, Value rhs);
Value compare(Writer &w, Value lhs, Value rhs);
/// A division or remainder, and a shift. The caller sees that they are defined.
Value divide(Writer &w, bool isSigned, Value lhs, Value rhs);
Value shift(Writer &w, Value value, Value amount);

// Scf.cpp

using LoopBody = function_ref<Values(Value counter, ValueRange carried)>;
struct Range {
  int64_t low, high, step = 1;
};
Range drawRange(Writer &w);
/// Statements for a loop that carries `slots`.
Values loopBody(Writer &w, Value counter, ValueRange carried,
                ArrayRef<Slot> slots);
/// A condition that is false once `counter` reaches `end`, or sooner.
Value keepGoing(Writer &w, Value counter, Value end);
/// An affine.for or scf.for over [low, high).
Values countedLoop(Writer &w, bool affine, Range range, ValueRange inits,
                   LoopBody body);
/// An scf.for from 0 to an `end` that is no more than a dynamic size.
Values loopUpTo(Writer &w, Value end, ValueRange inits, LoopBody body);
/// An scf.if. `otherwise` may be null if there are no results.
Values ifElse(Writer &w, Value condition, TypeRange types,
              function_ref<Values()> then, function_ref<Values()> otherwise);

// Affine.cpp

/// A map of `operands`, which are loop counters, into a static shape.
AffineMap subscripts(Writer &w, ArrayRef<int64_t> shape, Values &operands,
                     bool onlyAffine = true);
/// Subscripts of any loop counters into a static buffer, computed by arith ops.
Values computedSubscripts(Writer &w, Value buffer);
/// An affine.for over `range`, or by chance up to an outer counter or a symbol.
Values affineLoop(Writer &w, Range range, unsigned variablePercent,
                  ValueRange inits, LoopBody body);
/// An affine.if, where there is a counter or a symbol to test.
void affineIf(Writer &w, ArrayRef<Slot> slots, function_ref<Values()> arm);

// Branches.cpp

/// Returns under a condition, where the function's own region is being written.
void emitEarlyExit(Writer &w);

// Calls.cpp

void writeMain(Writer &w);
/// Calls an external function on a scalar.
void callExternal(Writer &w, Value argument);
/// Passes a buffer to a new function, whose statements `write` adds.
void callOn(Writer &w, Value buffer, function_ref<void(Value)> write);
Value makeFunctionValue(Writer &w, FunctionType type);

// Elements.cpp: what tensors and buffers have in common.

bool mayBeEmpty(Writer &w, ShapedType type);
Value sizeOf(Writer &w, Value shaped, unsigned dimension);
/// New sizes for the dynamic dimensions of `type`, or those of `shaped`.
Values drawSizes(Writer &w, ShapedType type);
Values dynamicSizesOf(Writer &w, Value shaped);
/// An index in [0, size).
Value indexBelow(Writer &w, int64_t size);
/// Indices of an element of something that is not empty.
Values indicesInto(Writer &w, Value shaped);
Value loadAt(Writer &w, Value shaped, ValueRange indices);
void storeAt(Writer &w, Value value, Value buffer, ValueRange indices);
/// Reads or writes some element, under a guard if there may be none.
Value readElement(Writer &w, Value shaped);
void writeElement(Writer &w, Value value, Value buffer);
Value castTo(Writer &w, Value shaped, Type type);
/// Flattens a static, dense matrix that has elements, and splits it again into
/// the same or other sizes, all of which only the run knows.
Value refold(Writer &w, Value matrix);
/// Loops over every element.
Values sweep(Writer &w, Value shaped, ValueRange inits,
             function_ref<Values(ValueRange indices, ValueRange carried)> body);
/// A scalar that differs from one element to the next.
Value elementFor(Writer &w, Type type, ValueRange indices);
/// A scalar that depends on every element and its place.
Value checksum(Writer &w, Value shaped);

struct Slice {
  SmallVector<OpFoldResult> offsets, sizes, strides;
};
/// A slice that lies within a ranked value that is not empty.
Slice drawSlice(Writer &w, Value shaped);

// MemRef.cpp

bool canAllocate(Writer &w, MemRefType type);
/// Uninitialised heap memory, which the caller sees to.
Value allocate(Writer &w, MemRefType type, ValueRange sizes);
void release(Writer &w, Value buffer);
void initialise(Writer &w, Value buffer);
/// An initialised heap buffer, ranked or not, which is not pooled.
Value freshBuffer(Writer &w, Type type);
/// Pools a whole allocation in the innermost scope.
Entry adoptBuffer(Writer &w, Value buffer, bool owned);
/// An initialised and pooled buffer: on the heap or the stack, or an argument.
Entry newBuffer(Writer &w, MemRefType type);
/// A pooled ranked buffer of a type that `accept` takes.
std::optional<Entry> findBuffer(Writer &w, bool forWriting,
                                function_ref<bool(MemRefType)> accept);
/// A pooled ranked buffer, which is made if there is none.
Entry anyBuffer(Writer &w, bool forWriting);
/// Offers the contents of the mutable globals that no caller can see.
void observePrivateGlobals(Writer &w);

// Views.cpp

/// Pools `view` as another name for `source`, and mostly uses it at once.
void addView(Writer &w, Entry source, Value view);
int64_t drawDivisor(Writer &w, int64_t size);
/// Groups `rank` dimensions singly, but for `first` and the one after it.
SmallVector<ReassociationIndices> mergeAt(unsigned rank, unsigned first);

// Tensor.cpp, Linalg.cpp, Tuples.cpp

Value makeTensor(Writer &w, TensorType type);
/// An uninitialised tensor, often one that is in use already.
Value emptyTensor(Writer &w, RankedTensorType type, ValueRange sizes);
Value anyTensor(Writer &w);
/// Fills a buffer, or gives a filled tensor.
Value fill(Writer &w, Value destination);
Value makeTuple(Writer &w, TupleType type);
Value tupleElement(Writer &w, Value tuple, unsigned position);

} // namespace assay::gen

#endif // ASSAY_GENERATOR_EMITTERS_EMITTERS_H
