// Regions and blocks, and the values that go into and come out of them. An op
// with one region that yields its results is written like this:
//
//     Ports ports = drawPorts(w, Boundary::Branch, 1);
//     auto op = w.make<my::RegionOp>(typesOf(ports));
//     {
//       Scope scope(w, &op.getRegion().emplaceBlock());
//       w.make<my::YieldOp>(fillScope(w, ports));
//     }
//     receive(w, op.getResults(), ports);

#ifndef ASSAY_GENERATOR_SCOPES_H
#define ASSAY_GENERATOR_SCOPES_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

/// One position in a list of arguments, results or yielded values.
struct Port {
  mlir::Type type;
  /// A fresh heap buffer, which the receiver must free.
  bool owned = false;
  /// The receiver ignores it.
  bool dead = false;
  /// An earlier position that is given the same value.
  std::optional<unsigned> sameAs = std::nullopt;
};
using Ports = llvm::SmallVector<Port, 4>;
llvm::SmallVector<mlir::Type, 4> typesOf(llvm::ArrayRef<Port> ports);

/// What a list of ports crosses, which limits what it may hold.
enum class Boundary {
  /// Into a block, or out of a region that runs at most once.
  Branch,
  /// From one iteration to the next.
  Loop,
  /// Into a function that the program calls.
  Parameters,
  /// Into `main`, so a check must be able to draw such values.
  EntryParameters,
  /// Out of any function, so a check must be able to compare such values.
  Results,
};

/// `count` ports of any types, some perhaps twice, and where values come out,
/// mostly a scalar into which `leave` can fold what nothing else observes.
Ports drawPorts(Writer &w, Boundary boundary, unsigned count);

/// Values for ports, to be passed on from the middle of a scope.
Values supply(Writer &w, llvm::ArrayRef<Port> ports);
/// Pools values that arrive through ports.
void receive(Writer &w, mlir::ValueRange values, llvm::ArrayRef<Port> ports);
/// Ends the innermost scope: gives values for `ports`, folds into them what
/// nothing has observed, and frees the scope's buffers. A scope in which
/// anything was offered must be left.
Values leave(Writer &w, llvm::ArrayRef<Port> ports);
/// Likewise for a return from the function. After the values for `results` come
/// up to `spare` more scalars, which would otherwise be folded.
Values leaveFunction(Writer &w, llvm::ArrayRef<Port> results, unsigned spare);
/// Adds a few statements to the innermost scope, and leaves it.
Values fillScope(Writer &w, llvm::ArrayRef<Port> ports);

/// Writes into an emptied block, which runs `trips` times. Afterwards the
/// builder is back where it was and the block's values are forgotten.
class Scope {
public:
  Scope(Writer &writer, mlir::Block *block, unsigned trips = 1);
  Scope(const Scope &) = delete;
  Scope &operator=(const Scope &) = delete;
  ~Scope();

private:
  mlir::OpBuilder::InsertionGuard guard;
  ValuePool &pool;
  Budget &budget;
  size_t outerStart, outerCounters, outerShared;
  unsigned outerTrips;
};

/// The scope of a function's body, which sees nothing but its `parameters`, and
/// may cost what its caller can still afford.
class FunctionScope {
public:
  FunctionScope(Writer &writer, mlir::Block *entry,
                llvm::ArrayRef<Port> parameters, unsigned trips = 1);
  FunctionScope(const FunctionScope &) = delete;
  FunctionScope &operator=(const FunctionScope &) = delete;
  ~FunctionScope();

private:
  Writer &w;
  Writer::OpenFunction caller;
  Budget::CallCost callerCost;
  ValuePool pool;
  std::optional<Scope> scope;
};

} // namespace assay::gen

#endif // ASSAY_GENERATOR_SCOPES_H
