// A module decoded for execution. A function is decoded at its first call:
// each value gets a slot and each op a step, so that running it looks nothing
// up.

#ifndef ASSAY_INTERPRETER_PROGRAM_H
#define ASSAY_INTERPRETER_PROGRAM_H

#include "assay/Interpreter/Format.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

class Frame;
class Machine;
class Program;
class Semantics;

using Data = llvm::SmallVector<Datum, 4>;

/// Checks the promises that attributes make about a call. It makes the call
/// with `proceed`, which fills `results`. Both return whether the run goes on.
using CallGuard = std::function<bool(
    Machine &, llvm::ArrayRef<Datum> arguments, Data &results,
    llvm::function_ref<bool(llvm::ArrayRef<Datum>)> proceed)>;

/// Where a frame keeps an SSA value.
struct Slot {
  uint32_t index : 31;
  /// Set by `Decoder::operand` if nothing reads the value after this use.
  uint32_t isLastUse : 1;
};
using Slots = llvm::SmallVector<Slot, 4>;

/// An op, decoded: any callable that takes a `Frame &` and returns whether the
/// run goes on.
class Step {
public:
  template <typename Callable>
    requires std::is_invocable_r_v<bool, Callable &, Frame &>
  Step(Callable callable)
      : state(new Callable(std::move(callable)),
              [](void *held) { delete static_cast<Callable *>(held); }),
        invoke([](void *held, Frame &frame) -> bool {
          return (*static_cast<Callable *>(held))(frame);
        }) {}

  bool operator()(Frame &frame) const { return invoke(state.get(), frame); }

private:
  std::unique_ptr<void, void (*)(void *)> state;
  bool (*invoke)(void *, Frame &);
};

struct DecodedBlock {
  struct Instruction {
    Step step;
    mlir::Operation *op;
  };

  Slots arguments;
  std::vector<Instruction> instructions;
  /// The terminator, if it leaves the region, and its operands. The op that
  /// owns the region gives them their meaning.
  mlir::Operation *exit = nullptr;
  Slots yielded;
};

/// Holds a function's decoded form, and helps ops to decode themselves.
class Decoder {
public:
  Decoder(Program &program, mlir::Region &body);

  Slot operator[](mlir::Value value);
  Slots operator[](mlir::ValueRange values);
  /// Like `[]`, but lets `Frame::take` move a tensor out at its last use.
  Slot operand(mlir::OpOperand &use);
  Slots operands(mlir::OperandRange uses);

  /// These may be asked for at any time, but are complete only at run time.
  const DecodedBlock &block(mlir::Block *block) { return entry(block); }
  const DecodedBlock &body(mlir::Region &region) {
    return entry(&region.front());
  }

  const Format &format(mlir::Type type);
  /// Like `ScalarType::of`, with the width that the data layout gives `index`.
  ScalarType scalarType(mlir::Type type) const;
  unsigned indexWidth() const { return indexBits; }
  unsigned slotCount() const { return slots.size(); }

  /// A step that ends the run as unsupported; `what` completes "OP with ...".
  static Step unsupported(mlir::Operation *op, const llvm::Twine &what = "");
  /// The same, for the type or attribute of `op` whose name is `subject`.
  static Step unsupported(mlir::Operation *op, const llvm::Twine &what,
                          llvm::StringRef subject);

  Program &program;

private:
  DecodedBlock &entry(mlir::Block *block);
  void decode(mlir::Region &region);
  void decode(mlir::Operation *op, DecodedBlock &into);
  std::optional<Step> refuse(mlir::Operation *op);

  llvm::DenseMap<mlir::Value, uint32_t> slots;
  llvm::DenseMap<mlir::Block *, std::unique_ptr<DecodedBlock>> blocks;
  unsigned indexBits = 64;
};

/// What all runs of a module share. The module must verify, and must not
/// change while this lives.
class Program {
public:
  /// `semantics` must outlive this.
  explicit Program(const Semantics &semantics) : table(&semantics) {}
  /// With `Semantics::global()`.
  Program();

  Decoder &decoded(mlir::FunctionOpInterface function);
  /// What checks the promises of `function` itself; null if it makes none.
  const CallGuard *guardOf(mlir::FunctionOpInterface function);
  const Semantics &semantics() const { return *table; }

  Formats formats;
  mlir::SymbolTableCollection symbols;

private:
  const Semantics *table;
  llvm::DenseMap<mlir::Operation *, std::unique_ptr<Decoder>> functions;
  llvm::DenseMap<mlir::Operation *, std::unique_ptr<CallGuard>> guards;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_PROGRAM_H
