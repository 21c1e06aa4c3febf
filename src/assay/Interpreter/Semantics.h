#ifndef ASSAY_INTERPRETER_SEMANTICS_H
#define ASSAY_INTERPRETER_SEMANTICS_H

#include "assay/Interpreter/Frame.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

/// One application of an elementwise op: to scalars, or to one element of
/// tensors or vectors.
struct Lane {
  /// What an op's flags promise or allow, whichever dialect spells them.
  enum Flag : unsigned {
    NoSignedWrap = 1,
    NoUnsignedWrap = 2,
    Exact = 4,
    NonNegative = 8,
    Disjoint = 16,
    NoNaNs = 32,
    NoInfinities = 64,
    Approximate = 128,
    /// Of `abs`, `ctlz` and `cttz`: the one awkward operand gives poison.
    EdgeIsPoison = 256,
  };

  llvm::APInt integer(unsigned i) const {
    return operands[i]->integer(types[i].width);
  }
  double real(unsigned i) const { return operands[i]->real(types[i]); }
  /// A result with the operands' taints, and poison too if `isPoison`.
  Datum give(const llvm::APInt &value, bool isPoison = false) const {
    return Datum::ofInteger(value, taint | (isPoison ? Poison : 0));
  }
  /// Ends the run; the result is ignored.
  Datum undefined(const llvm::Twine &message) const {
    machine->undefined(message);
    return {};
  }
  bool has(Flag flag) const { return flags & flag; }

  Machine *machine = nullptr;
  const Datum *operands[3] = {};
  ScalarType types[3], resultType;
  unsigned operandCount = 0;
  /// Which of the op's results is wanted.
  unsigned resultIndex = 0;
  unsigned flags = 0;
  /// A comparison's predicate, a rounding mode plus 1, or a class mask.
  unsigned mode = 0;
  /// All operands' taints.
  uint8_t taint = 0;
};

using Kernel = Datum (*)(const Lane &);

/// The table of what ops do. To give your own dialect a meaning, add rows to
/// `Semantics::global()` before anything runs:
///
///     static bool runNot(my::NotOp op, Frame &frame) {
///       const Datum &in = frame[op.getInput()];
///       frame[op.getResult()] = Datum::ofInteger(~in.integer(32), in.taint);
///       return true;
///     }
///     Semantics::global().add(runNot);
///
/// A terminator that leaves its region needs no row.
class Semantics {
public:
  using Decode = std::function<Step(mlir::Operation *, Decoder &)>;

  /// The table that every run uses. It starts with the built-in dialects.
  static Semantics &global();

  /// An op that is read anew each time it runs.
  template <typename Op>
  void add(bool (*run)(Op, Frame &)) {
    addRow(Op::getOperationName(), trampoline<Op>, erase(run), Row::Run);
  }

  /// The same, for an op that may be speculated: if it is given a poison
  /// memref, tensor or index, its results are poison and `run` is not called.
  template <typename Op>
  void addSpeculatable(bool (*run)(Op, Frame &)) {
    addRow(Op::getOperationName(), trampoline<Op>, erase(run), Row::Speculate);
  }

  /// An op that is decoded once, for speed.
  template <typename Op>
  void add(Step (*decode)(Op, Decoder &)) {
    add(Op::getOperationName(), [decode](mlir::Operation *op, Decoder &code) {
      return decode(mlir::cast<Op>(op), code);
    });
  }

  /// An op by name, for one that has no class or shares its semantics.
  void add(llvm::StringRef name, Decode decode);

  /// Ops of one meaning on up to three scalars, which also work elementwise.
  void add(std::initializer_list<const char *> names, Kernel kernel);

  /// Every op that `matches` and has no row of its own, such as those of an
  /// interface. `description` stands for them in `names()`.
  void addFamily(llvm::StringRef description,
                 bool (*matches)(mlir::Operation *), Decode decode);

  const Decode *find(mlir::Operation *op) const;
  /// The kernel that was added under `name`, or null.
  Kernel findKernel(llvm::StringRef name) const { return kernels.lookup(name); }
  /// Sorted.
  std::vector<std::string> names() const;

private:
  enum class Row { Run, Speculate };
  using Erased = void (*)();
  using Trampoline = bool (*)(Erased, mlir::Operation *, Frame &);
  struct Family {
    std::string description;
    bool (*matches)(mlir::Operation *);
    Decode decode;
  };

  template <typename Function>
  static Erased erase(Function *function) {
    return reinterpret_cast<Erased>(function);
  }
  template <typename Op>
  static bool trampoline(Erased run, mlir::Operation *op, Frame &frame) {
    return reinterpret_cast<bool (*)(Op, Frame &)>(run)(Op(op), frame);
  }
  void addRow(llvm::StringRef name, Trampoline call, Erased run, Row row);

  llvm::StringMap<Decode> rows;
  llvm::StringMap<Kernel> kernels;
  std::vector<Family> families;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_SEMANTICS_H
