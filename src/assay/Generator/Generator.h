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

namespace assay {

/// What a program may contain. Each program draws its own subset. Integer
/// arithmetic is always there, and so are the scf loops and guards that fill
/// and read shaped values.
enum class Feature : unsigned {
  /// i1, i8 and i16 arithmetic.
  NarrowIntegers,
  /// f32 and f64.
  Floats,
  /// Guarded divisions, remainders and shifts.
  Division,
  /// Algebraic identities and near misses; repeated ops.
  Identities,
  /// The index dialect.
  IndexDialect,
  /// The math ops whose results are exact.
  Math,
  /// Vector values, loads and stores.
  Vectors,
  /// vector.print.
  Prints,
  /// scf.if, and guards that are control flow.
  Conditionals,
  /// scf.for.
  ForLoops,
  /// scf.while.
  WhileLoops,
  /// scf.index_switch and scf.execute_region.
  Switches,
  /// scf.parallel, scf.forall and affine.parallel.
  ParallelLoops,
  /// cf.br, cf.cond_br and cf.switch, forwards only.
  Branches,
  /// Loops made of cf branches. Needs Branches.
  BranchLoops,
  /// Functions with more than one return.
  SeveralExits,
  /// Constant conditions, and values that nothing uses.
  DeadCode,
  /// Affine loops, conditions, maps and accesses.
  Affine,
  /// Private functions and calls.
  Calls,
  /// Direct and mutual recursion. Needs Calls.
  Recursion,
  /// Function values and indirect calls. Needs Calls.
  AddressTaken,
  /// Calls of external functions.
  Declarations,
  /// Private functions that nothing calls. Needs Calls.
  UncalledFunctions,
  /// One value in several arguments or results.
  RepeatedValues,
  /// Arguments and results that nothing uses.
  DeadArguments,
  /// Attributes on arguments and results.
  SignatureAttributes,
  /// Public functions besides `main`. Needs Calls.
  SeveralEntries,
  /// Heap buffers and buffer arguments.
  MemRefs,
  /// Stack buffers. Needs MemRefs.
  Allocas,
  /// Every heap buffer is freed or returned; else none is freed.
  Deallocs,
  /// Constant and mutable globals. Needs MemRefs.
  Globals,
  /// memref.copy. Needs MemRefs.
  Copies,
  /// Every view op and cast. Needs MemRefs.
  Views,
  /// Views that walk backwards. Needs Views.
  NegativeStrides,
  /// Allocations with padded or permuted strides. Needs MemRefs.
  StridedLayouts,
  /// Allocations with tiling, transposing or padding maps. Needs MemRefs.
  MapLayouts,
  /// `assay.remap` on allocations. Needs MemRefs.
  RemapAttributes,
  /// Buffers in memory space 1. Needs MemRefs.
  MemorySpaces,
  /// memref.realloc. Needs MemRefs.
  Reallocs,
  /// Atomic read-modify-writes, and prefetches. Needs MemRefs.
  Atomics,
  /// Buffers that each iteration rewrites, or nearly. Needs MemRefs.
  ScratchBuffers,
  /// DMA transfers through staging buffers. Needs MemRefs.
  Dma,
  /// Buffers through branches, loops and selects. Needs MemRefs.
  BufferFlow,
  /// Functions that return a buffer they allocated. Needs MemRefs.
  FreshResults,
  /// Functions that return a buffer they were given. Needs MemRefs.
  AliasingResults,
  /// Dynamic sizes, offsets and strides.
  DynamicShapes,
  /// Sizes of zero.
  EmptyShapes,
  /// Unranked buffers and tensors.
  Unranked,
  /// The tensor dialect.
  Tensors,
  /// Functions that return tensors. Needs Tensors.
  TensorResults,
  /// Tensors that loops carry. Needs Tensors.
  LoopCarriedTensors,
  /// linalg on tensors and buffers; shared tensor.empty.
  Linalg,
  /// Nested and empty stablehlo tuples.
  Tuples,
  /// The mhlo tuple ops as well. Needs Tuples.
  MhloTuples,
  /// f16 and bf16. Needs Floats.
  HalfFloats,
  /// i24 and i128 arithmetic.
  OddIntegers,
  /// Poison that a select discards.
  GuardedPoison,
  /// The approximated math ops, whose results are printed. Needs Prints.
  ApproximateMath,
  /// Loops of up to 33 trips, and sizes of up to 65.
  LongLoops,
  /// Blocks that no branch reaches. Needs Branches.
  UnreachableBlocks,
  /// A second program in a module of its own, with the same names.
  NestedModules,
  Count
};

/// The feature's name in reports, such as `several-exits`.
llvm::StringRef nameOf(Feature feature);

/// A set of features, indexed by their numbers.
using Features = std::bitset<64>;

/// The kind of program wanted.
struct Profile {
  /// The chance that a program has each feature: 0 never, 100 always. A feature
  /// is dropped where the one that it needs was not drawn; at 100 it brings
  /// that one along, unless that one is at 0.
  std::array<uint8_t, 64> percent = {};
  /// About the mean number of ops.
  unsigned size = 95;

  /// Everything that stock MLIR knows: no tuples and no `assay.remap`.
  static Profile general();

  Profile &set(std::initializer_list<Feature> features, uint8_t percent);
};

struct Generated {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The features that were drawn; a short program need not use them all.
  Features features;
};

/// Builds a module whose public functions are defined for any scalar arguments
/// and any contents of distinct buffer arguments. Loads the dialects it needs.
/// Tuple ops are built by name, so for them the context must know `stablehlo`
/// and `mhlo`, or allow unregistered dialects.
Generated generate(mlir::MLIRContext &context, Choices &choices,
                   const Profile &profile);

} // namespace assay

#endif // ASSAY_GENERATOR_GENERATOR_H
