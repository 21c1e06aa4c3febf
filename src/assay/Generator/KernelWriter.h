// What a kernel emitter writes with.
//
// An emitter asks `pick` for its main operand, fits attributes and further
// operands to what it gets, and builds its op. What it gets may be the result
// of a relative, which is how chains of ops come about.
//
// A kernel is written for one *nominal* run, in which every dynamic size of an
// argument and every index argument is `nominalSize`. The writer knows the
// *extents* of each value, which are its sizes in that run. An op that fits
// those is defined on some inputs, with no guard.

#ifndef ASSAY_GENERATOR_KERNELWRITER_H
#define ASSAY_GENERATOR_KERNELWRITER_H

#include "assay/Generator/KernelRules.h"
#include "assay/Generator/Writer.h"

namespace assay::gen {

/// That of the first inputs that a check draws.
constexpr int64_t nominalSize = 3;

/// What holds the elements of a value. They combine with `|`.
namespace holder {
constexpr unsigned scalar = 1, vector = 2, tensor = 4, buffer = 8;
constexpr unsigned value = scalar | vector | tensor, array = tensor | buffer;
} // namespace holder

/// Kinds of element. They combine with `|`.
namespace element {
constexpr unsigned i32 = 1, i64 = 2, index = 4, i8 = 8, i16 = 16, i1 = 32;
/// Such as i4 and i128.
constexpr unsigned odd = 64;
/// `half` is f16 and bf16, and `tiny` the floats of 8 bits or fewer.
constexpr unsigned f32 = 128, f64 = 256, half = 512, tiny = 1024;
constexpr unsigned complex = 2048;
constexpr unsigned integer = i32 | i64 | i8 | i16 | i1 | odd;
constexpr unsigned real = f32 | f64 | half;
constexpr unsigned number = integer | index | real;
} // namespace element

/// The `holder` of a type and the `element` of its elements; 0 if it has none.
unsigned holderOf(mlir::Type type);
unsigned elementOf(mlir::Type type);

/// The values that an operand may be.
struct Want {
  unsigned holders = holder::scalar, elements = element::number;
  unsigned minRank = 0, maxRank = 4;
  /// No dynamic sizes, and no scalable ones.
  bool isStatic = false;
  /// Buffers: the identity layout.
  bool isDense = false;
  bool mayBeUnranked = false;
  /// Those of these that are set take the place of what they fix.
  mlir::Type element = {};
  std::optional<Shape> extents = {};
  mlir::Type type = {};
};

/// What an integer holds in the nominal run: one number, or all that a counter
/// takes.
struct Span {
  int64_t low = 0, high = 0;
  bool isCounter = false;
};

/// A value that is visible at the insertion point.
struct Known {
  mlir::Value value;
  Shape extents = {};
  std::optional<Span> span = {};
};

/// An op that is being put together. Each `with` adds one group of operands, in
/// the order of the op's definition, and a null value or attribute is left out.
class OpDraft {
public:
  OpDraft(KernelWriter &writer, llvm::StringRef name);

  OpDraft &with(mlir::Value operand);
  OpDraft &with(mlir::ValueRange operands);
  /// A group of the values in `list`, and an array `name` of its numbers.
  OpDraft &mixed(llvm::StringRef name, llvm::ArrayRef<mlir::OpFoldResult> list);
  OpDraft &set(llvm::StringRef name, mlir::Attribute attribute);
  OpDraft &array(llvm::StringRef name, llvm::ArrayRef<int64_t> numbers);
  OpDraft &integer(llvm::StringRef name, int64_t number, unsigned width = 64);
  /// These draw a unit attribute, and a boolean one.
  OpDraft &flag(llvm::StringRef name, unsigned percent);
  OpDraft &boolean(llvm::StringRef name, unsigned percent);
  OpDraft &regions(unsigned count);
  OpDraft &successors(mlir::BlockRange blocks);

  /// Builds the op, with the attributes that its dialect draws by name.
  mlir::Operation *make(mlir::TypeRange results = {});
  /// Builds an op of one result. `extents` are needed if it has dynamic sizes.
  mlir::Value give(mlir::Type type, llvm::ArrayRef<int64_t> extents = {});
  /// Builds an op whose results have the types and extents of `models`.
  mlir::Operation *makeLike(mlir::ValueRange models);
  mlir::Value giveLike(mlir::Value model);

private:
  KernelWriter &k;
  mlir::OperationState state;
  llvm::SmallVector<int32_t> groups;
};

/// Writes one kernel into a module.
class KernelWriter : private mlir::OpBuilder::Listener {
public:
  /// All are borrowed.
  KernelWriter(const Grammar &grammar, const Profile &profile,
               mlir::ModuleOp module, Choices &choices);
  KernelWriter(const KernelWriter &) = delete;
  KernelWriter &operator=(const KernelWriter &) = delete;

  /// Writes the function around `name`. False if no attempt at it verified.
  bool write(llvm::StringRef name);

  const KernelRules &rules() const { return grammar.kernels(); }
  mlir::ModuleOp module() const { return root; }
  mlir::MLIRContext *context() { return opBuilder.getContext(); }
  /// It is at the end of a block. The results of what it builds are known.
  mlir::OpBuilder &builder() { return opBuilder; }
  /// The name under which the running emitter was added.
  llvm::StringRef name() const { return step.name; }

  // Drawing.

  Choices &choices() { return source; }
  bool chance(unsigned percent) { return source.chance(percent); }
  unsigned below(unsigned bound) { return source.below(bound); }
  int64_t oneOf(std::initializer_list<int64_t> all) {
    return source.oneOf(all);
  }
  /// Whether this kernel has a feature, which is drawn when it is first asked.
  bool has(const FeatureName &feature);
  /// Has a feature that is not yet drawn come most of the time, unless it is
  /// off.
  void favour(const FeatureName &feature);
  /// An element type of those kinds, often one that the kernel already has.
  mlir::Type drawElement(unsigned kinds);
  /// A small size, which is positive.
  int64_t drawSize();
  Shape drawExtents(unsigned rank);
  /// Often the last one of that rank, or its inverse.
  Shape drawPermutation(unsigned rank);
  /// The numbers that were last drawn under `key`, or nearly those, if they
  /// still fit; or new ones. So an op meets another on the same slice or place.
  Shape echo(llvm::StringRef key,
             llvm::function_ref<bool(llvm::ArrayRef<int64_t>)> fits,
             llvm::function_ref<Shape()> draw);
  /// A number that is drawn once for the kernel, for choices that ops share.
  unsigned habit(llvm::StringRef key, unsigned bound);

  // Operands.

  /// An argument, a constant, an earlier value or the result of a relative.
  mlir::Value pick(const Want &want);
  mlir::Value pick(mlir::Type type);
  /// One with the type and extents of `model`, but for `element` if it is set.
  mlir::Value like(mlir::Value model, mlir::Type element = {});
  /// One of those extents, with any sizes hidden and any layout.
  mlir::Value pickShaped(unsigned holder, llvm::ArrayRef<int64_t> extents,
                         mlir::Type element);
  /// A value that is visible already, or null.
  mlir::Value find(const Want &want);
  /// A new argument of the kernel.
  mlir::Value argument(mlir::Type type);
  mlir::Value constant(mlir::Attribute value, mlir::Type type);
  /// A constant of small or edge values, or null if `type` can have none.
  mlir::Value drawConstant(mlir::Type type);

  // What is known of values.

  /// Oldest first.
  llvm::ArrayRef<Known> values() const { return known; }
  Shape extentsOf(mlir::Value value) const;
  /// These give back `value`.
  mlir::Value setExtents(mlir::Value value, llvm::ArrayRef<int64_t> extents);
  mlir::Value setSpan(mlir::Value value, Span span);
  /// Keeps later ops from using `value`, and the kernel from returning it.
  void forget(mlir::Value value);

  // Ops.

  /// Starts an op by its name; by default, the one that is being emitted.
  OpDraft op(llvm::StringRef name = {});
  /// Builds an op by its class, and draws nothing for it.
  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(opBuilder, root.getLoc(), std::forward<Args>(args)...);
  }
  /// Runs the emitter `name`, which must use `from` if that is set. Gives the
  /// op that it wrote last, or null if the attempt was undone.
  mlir::Operation *add(llvm::StringRef name, mlir::Value from = {});
  /// A value like `from`, which one of `names` computes from it; or null.
  mlir::Value update(mlir::Value from, llvm::ArrayRef<llvm::StringRef> names);
  /// Has the running emitter undone, once it returns.
  void reject() { step.isRejected = true; }

  /// Runs `fill` at the end of `block`, whose values are known only meanwhile.
  void inside(mlir::Block *block, llvm::function_ref<void()> fill);
  /// The same, for a new block of `region` with arguments like `models`.
  void body(mlir::Region &region, mlir::TypeRange types,
            llvm::function_ref<void(mlir::ValueRange)> fill,
            mlir::ValueRange models = {});
  /// How many blocks are open around the insertion point; 0 in the function's.
  unsigned depth() const { return openBlocks; }

private:
  /// The run of one emitter.
  struct Step {
    llvm::StringRef name;
    /// The value that it has to use, until it has.
    mlir::Value pending = {};
    /// What is wanted of its result, until its first `pick`.
    const Want *hint = nullptr;
    bool isRejected = false;
  };

  void notifyOperationInserted(mlir::Operation *op,
                               mlir::OpBuilder::InsertPoint) override;
  Known &know(mlir::Value value);
  bool isVisible(mlir::Value value) const;
  bool fits(mlir::Value value, const Want &want) const;

  bool attempt(Step next, llvm::function_ref<bool()> write);
  mlir::Operation *run(Step next,
                       llvm::function_ref<bool(mlir::Operation *)> accept);
  bool isAllowed(llvm::StringRef op) const;
  bool isAllowed(mlir::Type type) const;
  bool isSound(mlir::Operation *op);
  Values outputsOf(mlir::Operation *op) const;
  void addConsumers(mlir::Operation *last, unsigned count);
  void eraseUnusedConstants();
  void finish();

  uint8_t chanceOf(const FeatureName &feature) const;
  mlir::Value produce(const Want &want);
  mlir::Value supply(mlir::Type type, llvm::ArrayRef<int64_t> extents);
  mlir::Value makeNew(const Want &want);
  mlir::Type drawType(const Want &want, Shape &extents);
  unsigned drawHolder(unsigned holders);

  const Grammar &grammar;
  const Profile &profile;
  mlir::ModuleOp root;
  Choices &source;
  mlir::OpBuilder opBuilder;
  mlir::Block *entry = nullptr, *block = nullptr;
  std::vector<std::string> opsWithoutFeature;
  llvm::SmallVector<Known, 32> known;
  /// What an inner attempt has found sound, so that outer ones need not ask.
  llvm::SmallPtrSet<mlir::Operation *, 32> checked;
  llvm::StringMap<Shape> echoes;
  llvm::StringMap<unsigned> habits;
  Step step;
  /// How many more relatives may be written to make operands.
  unsigned producersLeft = 0;
  unsigned openBlocks = 0, constantPercent = 0;
};

/// A small or edge value of a scalar, vector or static tensor type; or null.
mlir::Attribute drawEdgeLiteral(Choices &choices, mlir::Type type);

} // namespace assay::gen

#endif // ASSAY_GENERATOR_KERNELWRITER_H
