// Calls of functions that have no body: recording them and answering them.

#ifndef ASSAY_CHECK_EXTERNALCALLS_H
#define ASSAY_CHECK_EXTERNALCALLS_H

#include "assay/Check/Bridge.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

/// All that the answer of an external function depends on, besides its name. So
/// it is the same in every calling convention.
struct Question {
  uint64_t key = 0;
  /// The dynamic sizes of an answer are these, if it has as many dimensions.
  Shape sizes = {};
  int64_t otherSize = 4;
};

/// Result leaf `position` of the function `callee`.
std::optional<Datum> drawAnswer(Machine &machine, llvm::StringRef callee,
                                const Question &question, mlir::Type type,
                                uint64_t position);

/// Answers a call of the function behind `bridge`, which has been given the
/// leaves `arguments`.
bool giveAnswer(Machine &machine, const Bridge &bridge,
                llvm::ArrayRef<Datum> arguments, const Question &question,
                Data &results);

/// What each external function was asked in a run, in order.
using Questions = llvm::StringMap<std::vector<Question>>;

/// Stands in for the functions that have no body, during one run. They record
/// their calls, and answer by their arguments.
class ExternalWorld {
public:
  struct Setup {
    /// Makes the answers differ from one input to the next.
    uint64_t seed = 0;
    /// The dynamic size of an answer that no argument gives a shape to.
    int64_t size = 4;
    bool writesBuffers = false;
    /// If not, the calls are recorded at the end, in an order of their own.
    bool ordersCalls = true;
    /// Of the run that this one is compared with. An argument may be rounded or
    /// refined in another way here, and must get the same answer.
    const Questions *reference = nullptr;
  };

  ExternalWorld(Machine &machine, Setup setup)
      : machine(machine), setup(setup) {}

  /// `bridge` leads from `declared`, in the original, to what is being called.
  bool call(mlir::FunctionOpInterface declared, const Bridge &bridge,
            llvm::ArrayRef<Datum> arguments, Data &results);
  /// The same through its C interface, which takes each descriptor by address.
  bool callCInterface(mlir::FunctionOpInterface declared, const Bridge &bridge,
                      llvm::ArrayRef<Datum> given, Data &results);
  /// Records the calls whose order is open.
  void finish();

  Questions questions;
  /// Whether a function was given a buffer that it may write to.
  bool wasGivenBuffer = false;

private:
  struct Call {
    const Bridge *bridge;
    Data leaves;
    uint64_t key;
  };

  Question ask(const Call &call);
  void record(const Call &call);
  bool overwriteBuffers(mlir::FunctionOpInterface declared, const Call &call,
                        llvm::ArrayRef<Datum> arguments,
                        const Question &question);

  Machine &machine;
  Setup setup;
  std::vector<Call> unordered;
};

} // namespace assay

#endif // ASSAY_CHECK_EXTERNALCALLS_H
