// What an emitter writes with.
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

#include "assay/Generator/Grammar.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/Any.h"
#include "llvm/ADT/BitVector.h"

namespace assay::gen {

using Values = llvm::SmallVector<mlir::Value, 4>;
using Shape = llvm::SmallVector<int64_t, 4>;

/// A value that later ops may use.
struct Pooled {
  mlir::Value value;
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
  mlir::Value value;
  int64_t low = 0, high = 0;
  /// It is a valid affine dimension.
  bool affine = false;
};

/// The values that are visible at the insertion point, oldest first. What is
/// added belongs to the innermost `Scope`, and is forgotten with it.
class ValuePool {
public:
  /// A value that is made once for its key, such as a constant.
  using Shared = std::pair<mlir::Attribute, mlir::Value>;

  explicit ValuePool(Choices &choices) : choices(choices) {}

  Pooled add(const Pooled &pooled) { return pooledValues.emplace_back(pooled); }
  /// Adds a whole allocation, which dies with the innermost scope.
  Pooled addBuffer(mlir::Value buffer, bool owned);
  llvm::ArrayRef<Pooled> values() const { return pooledValues; }
  /// A value that `accept` takes, for choice one that is still unused.
  template <typename Accept>
  std::optional<Pooled> find(Accept accept) {
    llvm::SmallVector<const Pooled *, 32> candidates;
    for (const Pooled &pooled : llvm::reverse(pooledValues))
      if (accept(pooled))
        candidates.push_back(&pooled);
    return choose(candidates);
  }
  /// Has a buffer's allocation observed, because it may be about to change.
  void noteWrite(const Pooled &buffer);

  void addCounter(const Counter &counter) { loopCounters.push_back(counter); }
  llvm::ArrayRef<Counter> counters() const { return loopCounters; }

  /// Shared values are neither picked nor observed.
  void share(mlir::Attribute key, mlir::Value value) {
    sharedValues.emplace_back(key, value);
  }
  llvm::ArrayRef<Shared> shared() const { return sharedValues; }

  /// How many scopes are open in this function.
  unsigned depth() const { return openScopes; }
  /// Where the innermost scope's part of `values()` starts.
  size_t scopeStart() const { return firstOfScope; }

private:
  friend class Scope;
  friend class FunctionScope;

  std::optional<Pooled> choose(llvm::ArrayRef<const Pooled *> newestFirst);

  Choices &choices;
  llvm::SmallVector<Pooled, 32> pooledValues;
  llvm::SmallVector<Counter> loopCounters;
  llvm::SmallVector<Shared, 16> sharedValues;
  size_t firstOfScope = 0;
  unsigned openScopes = 0;
};

/// Keeps a program short, both to read and to run. It is told of every op that
/// the writer's builder inserts.
class Budget : public mlir::OpBuilder::Listener {
public:
  explicit Budget(unsigned opLimit) : mostOps(opLimit) {}

  unsigned opCount() const { return ops; }
  /// Past this no statement should start, though open ones still end.
  unsigned opLimit() const { return mostOps; }
  bool hasRoom() const { return ops < mostOps; }
  /// Counts ops that were made without the builder, and that do not run here.
  void addOps(unsigned count) { ops += count; }

  /// How often, at most, a call of this function runs the code being written.
  unsigned trips() const { return call.trips; }
  /// About how many ops a call of this function executes so far.
  unsigned cost() const { return call.cost; }
  /// Whether code that executes `cost` ops fits here.
  bool canAfford(unsigned cost) const {
    return call.cost + call.trips * cost <= call.costLimit;
  }
  /// Counts `cost` ops that execute each time that the code here does.
  void charge(unsigned cost) { call.cost += call.trips * cost; }

private:
  friend class Scope;
  friend class FunctionScope;

  struct CallCost {
    unsigned trips = 1, cost = 0;
    /// To begin with, that of an entry point.
    unsigned costLimit = 2000;
  };

  void notifyOperationInserted(mlir::Operation *,
                               mlir::OpBuilder::InsertPoint) override;

  unsigned ops = 0, mostOps;
  CallCost call;
};

/// Draws the builtin types that the program's features allow. It often repeats
/// itself, because ops can only meet on values of one type.
class TypeSource {
public:
  explicit TypeSource(Writer &writer) : w(writer) {}

  /// A signless integer type, or `index`.
  mlir::Type drawInteger();
  mlir::Type drawFloat();
  mlir::Type drawScalar();
  /// One of the program's one or two element types.
  mlir::Type drawElement();
  Shape drawShape(bool allowDynamic = true);
  mlir::RankedTensorType drawTensor(bool allowDynamic = true);
  /// A type that can be allocated.
  mlir::MemRefType drawBuffer();
  bool hasDrawn(mlir::MemRefType type) const {
    return llvm::is_contained(buffers, type);
  }
  /// A composition of transposes, tilings and paddings, for a positive rank.
  mlir::AffineMap drawOneToOneMap(unsigned rank);
  /// The one or two types, of different ranks, behind an unranked one.
  llvm::SmallVector<mlir::ShapedType, 2> originsOf(mlir::ShapedType unranked);

private:
  Writer &w;
  llvm::SmallVector<mlir::Type, 2> elements;
  llvm::SmallVector<Shape> shapes;
  llvm::SmallVector<mlir::MemRefType> buffers;
  llvm::SmallDenseMap<mlir::Type, llvm::SmallVector<mlir::ShapedType, 2>>
      origins;
};

/// Writes one program into a module.
class Writer {
public:
  /// `features` has a bit for each of the grammar's. All are borrowed.
  Writer(const Grammar &grammar, mlir::ModuleOp module, Choices &choices,
         const llvm::BitVector &features, unsigned opLimit);
  Writer(const Writer &) = delete;
  Writer &operator=(const Writer &) = delete;

  const Grammar &grammar() const { return rules; }
  mlir::OpBuilder &builder() { return opBuilder; }
  mlir::Location loc() const { return location; }
  /// The only randomness that an emitter may use.
  Choices &choices() { return source; }
  /// That of the function being written.
  ValuePool &pool() { return *function.pool; }
  Budget &budget() { return limits; }
  TypeSource &types() { return typeSource; }
  /// The program's one `State`, in which a dialect keeps what it has declared.
  template <typename State>
  State &state() {
    for (llvm::Any &any : states)
      if (auto *found = llvm::any_cast<State>(&any))
        return *found;
    return *llvm::any_cast<State>(&states.emplace_back(State()));
  }

  bool has(Feature feature) const { return features[unsigned(feature)]; }
  /// It is an error if the grammar has no such feature.
  bool has(llvm::StringRef feature);
  bool chance(unsigned percent) { return source.chance(percent); }
  unsigned below(unsigned bound) { return source.below(bound); }
  /// A chance that only programs with the feature get.
  template <typename FeatureOrName>
  bool maybe(FeatureOrName feature, unsigned percent) {
    return has(feature) && chance(percent);
  }

  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(opBuilder, location, std::forward<Args>(args)...);
  }
  /// Makes a symbol named `stem` and a number at the start of the module.
  template <typename Op, typename... Args>
  Op declare(llvm::StringRef stem, Args &&...args) {
    mlir::OpBuilder::InsertionGuard guard(opBuilder);
    opBuilder.setInsertionPointToStart(module.getBody());
    return make<Op>((stem + llvm::Twine(symbolCount++)).str(),
                    std::forward<Args>(args)...);
  }

  /// A value, old or new, that may hold anything. A buffer may alias any other.
  /// It is an error if none is at hand and no handler matches the type.
  mlir::Value pick(mlir::Type type);
  /// Whether `pick` has or can make a value of `type`.
  bool canPick(mlir::Type type);
  /// Hands a value that is no buffer to later ops, and sees to it that it is
  /// observed. It must be defined whatever its operands held.
  void offer(mlir::Value value) { pool().add({value}); }
  /// A new argument of `main`, while that is being written and has room for
  /// one. It hides a value, and is filled and observed at no cost in ops.
  std::optional<Pooled> newArgument(mlir::Type type);

  /// Adds up to `most` statements, while the program has room.
  void statements(unsigned most);
  /// Whether loops and branches may nest any deeper here.
  bool canNest() const {
    return function.pool->depth() < 4 && limits.trips() <= 12;
  }
  /// How many functions are being written: 1 in `main`, 2 in its callees.
  unsigned callDepth() const { return function.callDepth; }

  /// Reports a fault of the grammar. The first becomes `Generated::error`.
  void fail(const llvm::Twine &reason);
  llvm::StringRef error() const { return firstError; }

private:
  friend class FunctionScope;

  struct OpenFunction {
    ValuePool *pool = nullptr;
    mlir::Block *entry = nullptr;
    unsigned callDepth = 0;
  };
  struct WeightedEmitter {
    const EmitterInfo *emitter;
    unsigned weight;
  };

  void weighEmitters();
  void emitStatement();

  const Grammar &rules;
  mlir::ModuleOp module;
  Choices &source;
  const llvm::BitVector &features;
  Budget limits;
  mlir::OpBuilder opBuilder;
  mlir::Location location;
  TypeSource typeSource;
  /// Empty: it stands in until `main` is started.
  ValuePool modulePool;
  OpenFunction function;
  llvm::SmallVector<WeightedEmitter, 64> emitters;
  llvm::SmallVector<llvm::Any, 4> states;
  unsigned totalWeight = 0, symbolCount = 0;
  std::string firstError;
};

inline bool isScalar(mlir::Type type) {
  if (auto integer = llvm::dyn_cast<mlir::IntegerType>(type))
    return integer.isSignless();
  return llvm::isa<mlir::IndexType, mlir::FloatType>(type);
}

/// Cheaper than `isa<FloatType>`, which looks an interface up.
inline bool isFloat(mlir::Type scalar) {
  return !llvm::isa<mlir::IntegerType, mlir::IndexType>(scalar);
}

inline unsigned widthOf(mlir::Type scalar) {
  return scalar.isIndex() ? 64 : scalar.getIntOrFloatBitWidth();
}

/// A small or edge value of a scalar type.
mlir::TypedAttr drawLiteral(Choices &choices, mlir::Type type);
/// The contents of a tensor, vector or buffer of a static shape.
mlir::DenseElementsAttr drawLiterals(Choices &choices, mlir::ShapedType type);

/// Builds one of `Ops` on `operands`.
template <typename... Ops, typename... Operands>
mlir::Value makeOneOf(Writer &w, Operands... operands) {
  unsigned wanted = w.below(sizeof...(Ops)), position = 0;
  mlir::Value result;
  auto makeIfWanted = [&]<typename Op>() {
    if (position++ == wanted)
      result = w.make<Op>(mlir::Value(operands)...);
  };
  (makeIfWanted.template operator()<Ops>(), ...);
  return result;
}

} // namespace assay::gen

#endif // ASSAY_GENERATOR_WRITER_H
