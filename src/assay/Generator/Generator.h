// Random programs that are valid, terminate and are defined on every input.

#ifndef ASSAY_GENERATOR_GENERATOR_H
#define ASSAY_GENERATOR_GENERATOR_H

#include "assay/Generator/Choices.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace assay {

class Grammar;

/// The standard features, which every `Grammar` starts with: the table in
/// docs/generator.md says what each adds. Further ones are rows of a grammar,
/// and go by their names. Each program draws its own subset.
enum class Feature : unsigned {
  NarrowIntegers,
  Floats,
  Division,
  Identities,
  IndexDialect,
  Math,
  Vectors,
  Prints,
  Conditionals,
  ForLoops,
  WhileLoops,
  Switches,
  ParallelLoops,
  Branches,
  BranchLoops,
  SeveralExits,
  DeadCode,
  Affine,
  Calls,
  Recursion,
  AddressTaken,
  Declarations,
  UncalledFunctions,
  RepeatedValues,
  DeadArguments,
  SignatureAttributes,
  SeveralEntries,
  MemRefs,
  Allocas,
  Deallocs,
  Globals,
  Copies,
  Views,
  NegativeStrides,
  StridedLayouts,
  MapLayouts,
  RemapAttributes,
  MemorySpaces,
  Reallocs,
  Atomics,
  ScratchBuffers,
  Dma,
  BufferFlow,
  FreshResults,
  AliasingResults,
  DynamicShapes,
  EmptyShapes,
  Unranked,
  Tensors,
  TensorResults,
  LoopCarriedTensors,
  Linalg,
  Tuples,
  MhloTuples,
  HalfFloats,
  OddIntegers,
  GuardedPoison,
  ApproximateMath,
  LongLoops,
  UnreachableBlocks,
  NestedModules,
  Count
};

/// The feature's name in reports, such as `several-exits`.
llvm::StringRef nameOf(Feature feature);

/// A set of standard features, indexed by their numbers.
using Features = std::bitset<64>;

/// The kind of program wanted.
struct Profile {
  /// The chance that a program has each standard feature: 0 never, 100 always.
  /// A feature is dropped where the one that it needs was not drawn; at 100 it
  /// brings that one along, unless that one is at 0.
  std::array<uint8_t, 64> percent = {};
  /// About the mean number of ops.
  unsigned size = 95;
  /// Likewise for further features. One that is not here has the chance that
  /// its row gives.
  std::map<std::string, uint8_t> percentByName = {};
  /// What `--enable` and `--disable` said. No module has an op or a dialect
  /// that is disabled, unless that very op is enabled. If any op or dialect is
  /// enabled, kernels are drawn around those alone.
  std::vector<std::string> enabled = {}, disabled = {};

  /// Everything that stock MLIR knows: no tuples and no `assay.remap`.
  static Profile general();

  Profile &set(std::initializer_list<Feature> features, uint8_t percent);
  /// Sets any feature, standard or not.
  Profile &setByName(llvm::StringRef feature, uint8_t percent);
  /// The chance of the feature at `position` among those of `grammar`.
  uint8_t chanceOf(const Grammar &grammar, unsigned position) const;
};

struct Generated {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The standard features that were drawn; a short program need not use them
  /// all.
  Features features;
  /// The names of the further features that were drawn.
  std::vector<std::string> furtherFeatures = {};
  /// Empty, unless the grammar or the profile is at fault: a row is malformed,
  /// a feature is unknown, or no handler can make or observe some type. There
  /// is still a module then, but it keeps no promise.
  std::string error = {};
};

/// Builds a module whose public functions are defined for any scalar arguments
/// and any contents of distinct buffer arguments. Loads the dialects it needs.
/// Tuple ops are built by name, so for them the context must know `stablehlo`
/// and `mhlo`, or allow unregistered dialects.
Generated generate(const Grammar &grammar, mlir::MLIRContext &context,
                   Choices &choices, const Profile &profile);

/// The same, with the built-in dialects and what `registerEmitter` has added.
Generated generate(mlir::MLIRContext &context, Choices &choices,
                   const Profile &profile);

} // namespace assay

#endif // ASSAY_GENERATOR_GENERATOR_H
