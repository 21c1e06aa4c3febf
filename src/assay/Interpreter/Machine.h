#ifndef ASSAY_INTERPRETER_MACHINE_H
#define ASSAY_INTERPRETER_MACHINE_H

#include "assay/Interpreter/Hazard.h"
#include "assay/Interpreter/Memory.h"
#include "assay/Interpreter/Program.h"
#include "assay/Interpreter/Roundings.h"
#include "assay/Interpreter/Trace.h"

#include <any>
#include <functional>
#include <map>

namespace assay {

/// Why a run ended early.
struct Fault {
  enum Kind {
    Undefined,
    /// The program asked to stop: a failed `cf.assert`, or `abort`.
    Aborted,
    OutOfFuel,
    /// Out of memory or stack.
    Exhausted,
    Unsupported,
  };

  enum class Limit { None, Memory, Recursion };

  Kind kind;
  std::string message;
  /// The op at fault, then the calls that led to it, innermost first.
  llvm::SmallVector<mlir::Operation *> stack;
  /// Where the buffer in question was allocated and released.
  mlir::Operation *allocatedAt = nullptr, *releasedAt = nullptr;
  /// Which limit was `Exhausted`.
  Limit limit = Limit::None;
  /// The name of the op, type or attribute that is unsupported, or else of the
  /// op at fault. Empty if the run ended outside any op.
  std::string subject;
  Hazard hazard = Hazard::Other;

  /// Makes `op` the one at fault, unless another already is.
  void blame(mlir::Operation *op);
  /// The message, followed by a line for each location.
  std::string describe() const;
};

struct Budget {
  uint64_t steps = UINT64_MAX;
  uint64_t bytes = uint64_t(1) << 30;
  uint64_t callDepth = UINT64_MAX;
};

/// One use of memory, which is within a live allocation.
struct MemoryAccess {
  enum Kind { Read, Write, Free };

  Kind kind;
  /// What the program used, which may be an alias, and what that stands for.
  uint64_t pointer, address;
  uint64_t size;
  const Allocation &allocation;
};

/// The state of one run.
///
/// Whatever can end the run returns false (or null, or nothing) if it did, and
/// `fault` then says why. Op semantics pass that false on.
class Machine {
public:
  /// Answers a call of a declaration that is not built in.
  using ExternalCall = std::function<bool(Machine &, mlir::FunctionOpInterface,
                                          llvm::ArrayRef<Datum>, Data &)>;

  explicit Machine(Program &program, Budget budget = {},
                   llvm::raw_ostream *output = nullptr);

  /// Calls `function` and appends its results. `site` is the calling op.
  bool call(mlir::FunctionOpInterface function, llvm::ArrayRef<Datum> arguments,
            Data &results, mlir::Operation *site = nullptr);
  /// Calls a declaration that a built-in library, such as C's, defines. Nothing
  /// if none does; otherwise whether the run goes on.
  std::optional<bool> callLibrary(mlir::FunctionOpInterface function,
                                  llvm::ArrayRef<Datum> arguments,
                                  Data &results, mlir::Operation *site);
  /// Runs the global constructors of `module` and of the modules in it. Call it
  /// once, before the entry point.
  bool runConstructors(mlir::Operation *module);

  /// Makes this a perturbed run: see `Roundings`. Only `Inexact` values, and
  /// what they steer, can then differ from those of an ordinary run.
  void perturbRoundings(uint64_t seed) { roundings.perturb(seed); }
  /// Treats the rounding of every float op as open, whatever its flags say.
  void openAllRoundings() { roundings.openAll(); }

  // Ending the run. Each returns false.
  bool stop(Fault::Kind kind, const llvm::Twine &message);
  bool undefined(const llvm::Twine &message,
                 const Allocation *buffer = nullptr);
  bool undefined(Hazard hazard, const llvm::Twine &message,
                 const Allocation *buffer = nullptr);
  bool unsupported(const llvm::Twine &what);
  /// For a type or an attribute, whose name is `subject`.
  bool unsupported(const llvm::Twine &what, llvm::StringRef subject);
  bool exhausted(Fault::Limit limit, const llvm::Twine &message);

  /// Takes fuel for `count` steps.
  bool spend(uint64_t count) {
    steps = llvm::SaturatingAdd(steps, count);
    return steps <= budget.steps || stop(Fault::OutOfFuel, "out of fuel");
  }
  /// Checks that there is fuel for `count` steps, and takes none if so.
  bool canSpend(uint64_t count) {
    return count <= budget.steps - steps || spend(count);
  }
  /// Checks that `bytes` more stay within the memory limit.
  bool reserve(uint64_t bytes);
  /// Makes sure that `value` may steer the run: that it is not poison or undef.
  bool steer(const Datum &value, const char *role) {
    return !value.taint || steerTainted(value, role);
  }

  /// A tensor or vector whose every element is `fill`.
  std::optional<Datum> makeAggregate(llvm::ArrayRef<int64_t> shape,
                                     const Datum &fill);
  /// Poison of `type`: in each element, where the type says how many.
  Datum poisonOf(mlir::Type type);
  /// The value that an attribute of `type` stands for.
  std::optional<Datum> constant(mlir::Attribute attribute, mlir::Type type);
  /// What a global that is defined elsewhere holds: `blank`, whose scalars are
  /// of `format`, with small positive numbers that depend only on `name`, their
  /// order and `globalSeed`.
  Datum declaredValue(llvm::StringRef name, Datum blank,
                      const Format &format) const;

  // Memory, by address.
  /// The address is a multiple of `alignment`, and not of twice that.
  std::optional<uint64_t> allocate(uint64_t size, uint64_t alignment,
                                   Allocation::Kind kind,
                                   mlir::Operation *origin);
  bool free(uint64_t address, mlir::Operation *by);
  bool load(uint64_t address, const Format &format, Datum &value);
  bool store(uint64_t address, const Format &format, const Datum &value);
  bool copy(uint64_t to, uint64_t from, uint64_t size, bool mayOverlap);
  /// Makes sure that `address` is a multiple of `alignment`, if that is not 0.
  bool checkAlignment(uint64_t address, uint64_t alignment) {
    return alignment == 0 || (address & (alignment - 1)) == 0 ||
           misaligned(address, alignment);
  }
  /// The same, for a program that cannot have worked out where its buffers are.
  /// So the alignment of the allocation has to be enough.
  bool checkPromisedAlignment(uint64_t address, uint64_t alignment);
  /// Runs `body`, and shows `watcher` each access first, so that it can end the
  /// run at one that breaks a promise.
  bool watch(llvm::function_ref<bool(const MemoryAccess &)> watcher,
             llvm::function_ref<bool()> body);

  /// Stack allocations die in reverse order, back to a mark.
  size_t stackMark() const { return stack.size(); }
  void unwindStack(size_t mark, mlir::Operation *by);

  /// The address of a function or global, which is set up at its first use.
  std::optional<uint64_t> addressOf(mlir::Operation *symbol);
  /// Those that have been set up, in no order.
  auto usedSymbols() const { return llvm::make_first_range(symbolAddresses); }
  /// The function at `pointer`, for an indirect call.
  mlir::FunctionOpInterface functionAt(const Datum &pointer);

  /// What a dialect keeps for the length of a run: one value of each type.
  template <typename State>
  State &state() {
    std::any &held = states[mlir::TypeID::get<State>().getAsOpaquePointer()];
    return held.has_value() ? *std::any_cast<State>(&held)
                            : held.emplace<State>();
  }

  Program &program;
  Memory memory;
  Trace trace;
  ExternalCall externalCall;
  std::optional<Fault> fault;
  uint64_t steps = 0;
  /// The most bytes that stack allocations have held at once.
  uint64_t peakStackBytes = 0;
  /// Whether a tainted value has decided a branch or an address.
  bool steeredByInexact = false;
  /// Whether the program has read an address as a number, or let a tensor take
  /// over a buffer. What follows from either may differ in a correct program.
  bool sawAddress = false;
  /// Whether an op has given a tensor from a bad slice, shape or cast.
  bool madeBadTensor = false;
  /// The taints of all values that have decided a branch or an address.
  uint8_t steeringTaints = 0;
  /// Varies what declared globals hold. Set it before the run.
  uint64_t globalSeed = 0;
  Roundings roundings;

private:
  bool steerTainted(const Datum &value, const char *role);
  bool misaligned(uint64_t address, uint64_t alignment);
  /// The allocation that holds `size` bytes at `address`, if they may be used.
  /// Resolves `address` if it is an alias.
  Allocation *access(uint64_t &address, uint64_t size, MemoryAccess::Kind kind);
  Allocation *accessSlowly(uint64_t &address, uint64_t size,
                           MemoryAccess::Kind kind);
  bool callUnguarded(mlir::FunctionOpInterface function,
                     llvm::ArrayRef<Datum> arguments, Data &results,
                     mlir::Operation *site);
  std::optional<uint64_t> setUpGlobal(mlir::Operation *global);
  bool runBody(mlir::FunctionOpInterface function,
               llvm::ArrayRef<Datum> arguments, Data &results);

  Budget budget;
  uint64_t aggregateBytesAtStart;
  uint64_t callDepth = 0, stackBytes = 0;
  std::vector<uint64_t> stack;
  llvm::DenseMap<mlir::Operation *, uint64_t> symbolAddresses;
  std::vector<llvm::function_ref<bool(const MemoryAccess &)>> watchers;
  std::map<const void *, std::any> states;
};

/// `file:line:column`, or nothing for an op that has no place in a file.
std::string formatLocation(mlir::Location location);

} // namespace assay

#endif // ASSAY_INTERPRETER_MACHINE_H
