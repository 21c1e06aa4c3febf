// Every op of the tensor-level dialects has semantics, or a reason to lack
// them.

#include "props/Interpreter/Running.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace assay;
using namespace assay::test;
using namespace mlir;

namespace {
struct Exception {
  const char *names, *reason;
};
} // namespace

static constexpr StringLiteral coveredDialects[] = {
    "bufferization", "complex", "linalg", "llvm", "tensor", "tosa", "vector"};

static constexpr Exception exceptions[] = {
    {"linalg.winograd_.*",
     "their matrices are upstream's choice, and no definition gives them"},
    {"tosa..*_block_scaled", "an extension that is still a draft"},
    {"tosa.custom", "its meaning is the implementation's"},
    {"llvm.(inline_asm|call_intrinsic)", "their meaning is in a string"},
    {"llvm.intr.(experimental.)?vp.([a-z]+|strided..*)",
     "of the predicated intrinsics, lowerings emit only the reductions"},
    {"llvm.(invoke|landingpad|va_arg|indirectbr|block(address|tag)|mlir.none|"
     "intr.(coro..*|eh..*|va(start|copy|end)))",
     "exceptions, coroutines, variadic calls and computed jumps: no lowering "
     "of these dialects emits them"},
    {"llvm.(comdat.*|linker_options|module_flags|dso_local_equivalent|"
     "mlir.(alias|ifunc|global_dtors))",
     "they are about linking and unloading, and no lowering emits them"},
    {"llvm.intr.(.*annotation|.*invariant.*|"
     "is.constant|ptrmask|frexp|mem(cpy|set).inline|.*constrained.[su]itofp)",
     "only front ends emit them"}};

static bool covers(const Exception &exception, StringRef name) {
  return llvm::Regex("^(" + std::string(exception.names) + ")$").match(name);
}

/// Whether ops of this kind have a row, or need none.
static bool hasSemantics(RegisteredOperationName name) {
  OperationState state(UnknownLoc::get(&context()), name);
  OwningOpRef<Operation *> op = Operation::create(state);
  bool onlyYields = name.hasTrait<OpTrait::IsTerminator>() &&
                    !name.hasInterface<BranchOpInterface>();
  return onlyYields || builtInSemantics().unclassifiedAttributes(*op);
}

TEST_CASE("every op of the tensor-level dialects has semantics") {
  context().loadAllAvailableDialects();
  std::set<const Exception *> used;
  for (RegisteredOperationName name : context().getRegisteredOperations()) {
    if (!llvm::is_contained(coveredDialects, name.getDialectNamespace()))
      continue;
    const Exception *exception =
        llvm::find_if(exceptions, [&](const Exception &candidate) {
          return covers(candidate, name.getStringRef());
        });
    INFO(name.getStringRef().str());
    CHECK(hasSemantics(name) == (exception == std::end(exceptions)));
    used.insert(exception);
  }
  for (const Exception &exception : exceptions) {
    INFO(exception.names);
    CHECK(used.contains(&exception));
  }
}
