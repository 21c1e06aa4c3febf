#ifndef ASSAY_INTERPRETER_SEMANTICS_H
#define ASSAY_INTERPRETER_SEMANTICS_H

#include "assay/Interpreter/Lane.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

/// What becomes of each attribute of an op: lists of names, split at spaces.
struct Attributes {
  /// The op's semantics give them their meaning.
  llvm::StringRef modelled;
  /// They cannot change what a run does.
  llvm::StringRef ignored;
  /// They have a meaning that is not modelled: an op with one is unsupported.
  llvm::StringRef refused;
};

/// The table of what ops do. To give your own dialect a meaning, add rows to a
/// registry's `semantics()` before anything runs:
///
///     static bool runNot(my::NotOp op, Frame &frame) {
///       const Datum &in = frame[op.getInput()];
///       frame[op.getResult()] = Datum::ofInteger(~in.integer(32), in.taint);
///       return true;
///     }
///     registry.semantics().add(runNot);
///
/// A terminator that leaves its region needs no row.
class Semantics {
public:
  using Decode = std::function<Step(mlir::Operation *, Decoder &)>;
  /// Completes a lane that has an op's types and flags from its attributes.
  using DecodeLane = std::function<void(mlir::Operation *, Lane &)>;
  /// Runs a declared function if it is one that the library defines. Nothing if
  /// it is not; otherwise whether the run goes on.
  using Library = std::optional<bool> (*)(Machine &, mlir::FunctionOpInterface,
                                          llvm::ArrayRef<Datum> arguments,
                                          Data &results, mlir::Operation *site);

  /// The table of a driver that has no registry of its own. It starts with the
  /// built-in dialects.
  static Semantics &global();

  /// An op that is read anew each time it runs.
  template <typename Op>
  void add(bool (*run)(Op, Frame &), Attributes attributes = {}) {
    add(Op::getOperationName(), rereading(trampoline<Op>, erase(run), false),
        attributes);
  }

  /// The same, for an op that may be speculated: if it is given a poison
  /// memref, tensor or index, its results are poison and `run` is not called.
  template <typename Op>
  void addSpeculatable(bool (*run)(Op, Frame &), Attributes attributes = {}) {
    add(Op::getOperationName(), rereading(trampoline<Op>, erase(run), true),
        attributes);
  }

  /// An op that is decoded once, for speed.
  template <typename Op>
  void add(Step (*decode)(Op, Decoder &), Attributes attributes = {}) {
    add(Op::getOperationName(), taking<Op>(decode), attributes);
  }

  /// An op that shares its semantics with others.
  template <typename Op>
  void add(Step (*decode)(mlir::Operation *, Decoder &),
           Attributes attributes = {}) {
    add(Op::getOperationName(), decode, attributes);
  }

  /// An op by name, for one that has no class.
  void add(llvm::StringRef name, Decode decode, Attributes attributes = {});

  /// An op on any number of scalars, which also works elementwise. The flags
  /// that `flagsOf` reads count as modelled.
  template <typename Op>
  void addKernel(Kernel kernel) {
    addKernel(Op::getOperationName(), kernel);
  }

  /// The same, for one with other attributes, which `decode` puts in the lane.
  template <typename Op>
  void addKernel(Kernel kernel, void (*decode)(Op, Lane &),
                 Attributes attributes) {
    addKernel(Op::getOperationName(), kernel, taking<Op>(decode), attributes);
  }

  void addKernel(llvm::StringRef name, Kernel kernel,
                 DecodeLane decode = nullptr, Attributes attributes = {});

  /// Kernels whose `mode` and flags come from attributes that are named as in
  /// `arith` and `llvm`. Prefer `addKernel`, which does not go by names.
  void add(std::initializer_list<const char *> names, Kernel kernel);

  /// Every op that `matches` and has no row of its own, such as those of an
  /// interface. `description` stands for them in `names()`.
  void addFamily(llvm::StringRef description,
                 bool (*matches)(mlir::Operation *), Decode decode,
                 Attributes attributes = {});

  /// A kind of function. `decode` gives what checks its promises on each call,
  /// or null if it makes none.
  template <typename Op>
  void addFunction(CallGuard (*decode)(Op, Program &), Attributes attributes) {
    define(Op::getOperationName(), attributes).guard = taking<Op>(decode);
  }

  /// A kind of global. At its first use, `setUp` gives its address.
  template <typename Op>
  void addGlobal(std::optional<uint64_t> (*setUp)(Op, Machine &),
                 Attributes attributes) {
    define(Op::getOperationName(), attributes).setUp = taking<Op>(setUp);
  }

  /// An op of a module that acts before the entry point is called.
  template <typename Op>
  void addConstructor(bool (*run)(Op, Machine &), Attributes attributes) {
    define(Op::getOperationName(), attributes).construct = taking<Op>(run);
  }

  void addLibrary(Library library) { libraries.push_back(library); }

  const Decode *find(mlir::Operation *op) const;
  /// The kernel that was added under `name`, or null.
  Kernel findKernel(llvm::StringRef name) const;
  /// Of the ops that run within functions. Sorted.
  std::vector<std::string> names() const;
  /// The attributes and properties that an op of this kind can have, and that
  /// its row does not list. Nothing if it has no row.
  std::optional<std::vector<std::string>>
  unclassifiedAttributes(mlir::Operation *op) const;

private:
  friend Decoder;
  friend Machine;
  friend Program;

  using Erased = void (*)();
  using Trampoline = bool (*)(Erased, mlir::Operation *, Frame &);
  struct Row {
    /// The name of an attribute of `op` that is refused, if it has one.
    llvm::StringRef refusedOn(mlir::Operation *op) const;
    void classify(Attributes attributes);

    Decode decode;
    Kernel kernel = nullptr;
    std::function<CallGuard(mlir::Operation *, Program &)> guard;
    std::function<std::optional<uint64_t>(mlir::Operation *, Machine &)> setUp;
    std::function<bool(mlir::Operation *, Machine &)> construct;
    std::vector<std::string> accepted, refused;
  };
  struct Family {
    std::string description;
    bool (*matches)(mlir::Operation *);
    Row row;
  };

  template <typename Function>
  static Erased erase(Function *function) {
    return reinterpret_cast<Erased>(function);
  }
  template <typename Op>
  static bool trampoline(Erased run, mlir::Operation *op, Frame &frame) {
    return reinterpret_cast<bool (*)(Op, Frame &)>(run)(Op(op), frame);
  }
  /// `function`, for a caller that has only an `Operation`.
  template <typename Op, typename Result, typename Other>
  static auto taking(Result (*function)(Op, Other &)) {
    return [function](mlir::Operation *op, Other &other) {
      return function(Op(op), other);
    };
  }
  static Decode rereading(Trampoline call, Erased run, bool isSpeculatable);
  /// An empty row, in the place of any that `name` had.
  Row &define(llvm::StringRef name, Attributes attributes);
  const Row *rowOf(mlir::Operation *op) const;

  llvm::StringMap<Row> rows;
  std::vector<Family> families;
  std::vector<Library> libraries;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_SEMANTICS_H
