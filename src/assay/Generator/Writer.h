// The state of one program while it is written, and what all emitters share.
//
// Programs are safe because any pooled value can stand in for any other of its
// type:
//   1. No pooled scalar or element is poison or uninitialised; otherwise it may
//      hold anything, so each use guards itself.
//   2. A pooled buffer lives until its scope ends, and is writable unless it is
//      marked. Only writable buffers are passed on.
//   3. Dynamic sizes are small, and positive unless EmptyShapes is on.
//   4. An unranked value has one of the ranked types of `originsOf`.
//   5. A function value names a finished function that returns no buffer.

#ifndef ASSAY_GENERATOR_WRITER_H
#define ASSAY_GENERATOR_WRITER_H

#include "assay/Generator/Emitter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>
#include <optional>

namespace assay::gen {

using namespace mlir;
using Values = SmallVector<Value, 4>;
using Shape = SmallVector<int64_t, 4>;

/// One position in a list of arguments, results or yielded values.
struct Slot {
  Type type;
  /// A fresh heap buffer, which the receiver must free.
  bool owned = false;
  /// The receiver ignores it.
  bool dead = false;
  /// An earlier position that is given the same value.
  std::optional<unsigned> sameAs;
};
using Slots = SmallVector<Slot, 4>;
SmallVector<Type, 4> typesOf(ArrayRef<Slot> slots);

/// Where a list of slots is used, which limits what it may hold.
enum class Passage { Branch, Loop, Parameters, EntryParameters, Results };

/// A value that later ops may use.
struct Entry {
  Value value;
  /// It must be observed when its scope ends: a buffer's contents in any case,
  /// and any other value if nothing used it.
  bool pending = true;
  /// Buffers: the depth of the scope at whose end it may die.
  unsigned lifetime = 0;
  /// Buffers: two with different roots are disjoint, unless one root is null.
  const void *root = nullptr;
  bool readOnly = false;
  /// Buffers: its scope frees it, or passes it on.
  bool owned = false;
};

/// An index that is known to lie in [low, high].
struct Counter {
  Value value;
  int64_t low, high;
  /// It is a valid affine dimension.
  bool affine;
};

struct Function {
  func::FuncOp op;
  Slots parameters, results;
  /// About how many ops a call executes.
  unsigned cost = 0;
  bool finished = false;
  /// A call or a return already depends on the result types.
  bool resultsFixed = false;
};

/// The state of one function's body.
struct Frame {
  Function *function = nullptr;
  SmallVector<Entry, 32> pool;
  SmallVector<Counter> counters;
  SmallVector<std::pair<Attribute, Value>, 16> constants;
  /// Where the innermost scope's part of the pool starts.
  size_t scopeStart = 0;
  unsigned depth = 0;
  /// How often, at most, a call runs the code being written.
  unsigned trips = 1;
  unsigned cost = 0, costLimit = 0;
  /// The number of functions being written around this one.
  unsigned nesting = 0;
};

class Writer;

/// A built-in emitter. One that finds nothing to work on adds nothing.
struct Row {
  std::optional<Feature> needs;
  unsigned weight;
  void (*emit)(Writer &);
};

class Writer final : public Site, private OpBuilder::Listener {
public:
  Writer(ModuleOp module, Choices &choices, Features features,
         ArrayRef<Emitter> extras);

  OpBuilder &getBuilder() override { return builder; }
  Location getLoc() const override { return loc; }
  Choices &getChoices() override { return choices; }
  bool has(Feature feature) const override {
    return features[unsigned(feature)];
  }
  bool chance(unsigned percent) { return choices.chance(percent); }
  bool maybe(Feature feature, unsigned percent) {
    return has(feature) && chance(percent);
  }
  unsigned below(unsigned bound) { return choices.below(bound); }

  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(builder, loc, std::forward<Args>(args)...);
  }
  /// Makes a symbol named `stem` and a number at the start of the module.
  template <typename Op, typename... Args>
  Op declare(StringRef stem, Args &&...args) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(module.getBody());
    return make<Op>((stem + Twine(symbolCount++)).str(),
                    std::forward<Args>(args)...);
  }

  // Statements (Generator.cpp).

  /// Adds up to `most` statements, while the program has room.
  void statements(unsigned most);
  /// Whether loops and branches may nest any deeper here.
  bool canNest() const { return frame->depth < 4 && frame->trips <= 12; }
  bool canAfford(unsigned cost) const {
    return frame->cost + frame->trips * cost <= frame->costLimit;
  }

  // Types (Types.cpp).

  Type scalarType() override;
  Type integerType();
  Type floatType();
  Type elementType();
  Shape shape(bool allowDynamic = true);
  RankedTensorType tensorType(bool allowDynamic = true);
  /// A type that can be allocated.
  MemRefType bufferType();
  bool isBufferType(MemRefType type) const {
    return llvm::is_contained(bufferTypes, type);
  }
  Type tupleType(bool allowDynamic, bool allowTensors, unsigned depth = 0);
  /// The one or two types, of different ranks, behind an unranked one.
  SmallVector<ShapedType, 2> originsOf(ShapedType unranked);
  Slots slots(Passage passage, unsigned count);

  // Values (Values.cpp).

  Value constant(TypedAttr value);
  Value integer(Type type, int64_t value);
  Value index(int64_t value) { return integer(builder.getIndexType(), value); }
  Value real(Type type, double value);
  Value literal(Type type);
  DenseElementsAttr literals(ShapedType type);
  /// Converts between any two scalar types.
  Value convert(Value value, Type type);
  /// An entry that `accept` takes, for choice one that is still unused.
  std::optional<Entry> find(function_ref<bool(const Entry &)> accept);
  Value pick(Type type) override;
  /// Has a buffer's allocation observed, because it may be about to change.
  void noteWrite(const Entry &buffer);
  /// Whether `pick` has or can make a value of a type that the program uses.
  bool canPick(Type type);
  /// A new argument of `main`, while that is being written and has room for
  /// one. It hides a value, and is filled and observed at no cost in ops.
  std::optional<Entry> newArgument(Type type);
  Value pickInteger();
  Value condition();
  /// A value in [0, mask] that the pass cannot know.
  Value bounded(Type type, int64_t mask);
  void offer(Value value) override { frame->pool.push_back({value}); }

  // Scopes (Scopes.cpp).

  /// Values for slots, to be passed on from the middle of a scope.
  Values supply(ArrayRef<Slot> slots);
  /// Pools values that arrive through slots.
  void receive(ValueRange values, ArrayRef<Slot> slots);
  /// Ends the innermost scope: gives values for `slots`, folds into them what
  /// nothing has observed, and frees the scope's buffers.
  Values leave(ArrayRef<Slot> slots);
  /// Likewise for the whole function, whose results grow if they still can.
  Values leaveFunction();
  /// Fills a block's scope with statements, and leaves it.
  Values body(ArrayRef<Slot> slots);
  /// Folds `extra` into a scalar of the type of `into`.
  Value mix(Value into, Value extra);
  /// Makes a scalar observable by a side effect.
  void sink(Value value);

  OpBuilder builder;
  Location loc;
  Choices &choices;
  ModuleOp module;
  Frame *frame = nullptr;
  std::deque<Function> functions;
  SmallVector<memref::GlobalOp> globals;
  SmallVector<func::FuncOp> declarations;
  unsigned opCount = 0, opLimit = 0;

private:
  void notifyOperationInserted(Operation *, OpBuilder::InsertPoint) override;
  Slot slot(Passage passage);
  std::optional<Slot> bufferSlot(Passage passage);
  Value makeValue(Type type);

  Features features;
  SmallVector<Row, 64> rows;
  SmallVector<Emitter, 0> extras;
  unsigned totalWeight = 0, symbolCount = 0;
  /// What the program has used so far; reuse makes types meet.
  SmallVector<Type, 2> elementTypes;
  SmallVector<Type> tupleTypes;
  SmallVector<Shape> shapes;
  SmallVector<MemRefType> bufferTypes;
  llvm::SmallDenseMap<Type, SmallVector<ShapedType, 2>> origins;
  llvm::SmallDenseMap<Type, memref::GlobalOp> sinks;
};

/// Writes into an emptied block, which runs `trips` times. Afterwards the
/// builder is back where it was and the block's values are forgotten.
class Scope {
public:
  Scope(Writer &writer, Block *block, unsigned trips = 1);
  Scope(const Scope &) = delete;
  Scope &operator=(const Scope &) = delete;
  ~Scope();

private:
  OpBuilder::InsertionGuard guard;
  Frame &frame;
  size_t outerStart, counters, constants;
  unsigned outerTrips;
};

inline bool isScalar(Type type) { return type.isIntOrIndexOrFloat(); }

inline unsigned widthOf(Type scalar) {
  return scalar.isIndex() ? 64 : scalar.getIntOrFloatBitWidth();
}

/// A small or edge value of a scalar type.
TypedAttr drawLiteral(Choices &choices, Type type);

/// A composition of transposes, tilings and paddings, for a positive rank.
AffineMap drawOneToOneMap(Writer &w, unsigned rank);

Features drawFeatures(Choices &choices, const Profile &profile);

} // namespace assay::gen

#endif // ASSAY_GENERATOR_WRITER_H
