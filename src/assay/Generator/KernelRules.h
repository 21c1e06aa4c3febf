// What kernels are made of. Each dialect adds its rows to `Grammar::kernels()`.
//
// A list of names is one string, with spaces between them. A word that has no
// dot is an op of the dialect that is given with the list.

#ifndef ASSAY_GENERATOR_KERNELRULES_H
#define ASSAY_GENERATOR_KERNELRULES_H

#include "assay/Generator/Grammar.h"

namespace assay {
namespace gen {
class KernelWriter;
} // namespace gen

/// What comes before the first dot.
inline llvm::StringRef dialectOf(llvm::StringRef op) {
  return op.split('.').first;
}

/// Writes one op, with all that it needs, and that op last. It may try what
/// the verifier rejects: the attempt is then undone.
struct KernelEmitter {
  /// That of the op, or `dialect.something` for a shape of several ops.
  std::string name;
  std::function<void(gen::KernelWriter &)> emit;
  /// How many cases a campaign gives it, for each that it gives a plain op.
  unsigned turns = 1;
};

/// Makes a value of a given type, whose sizes at run time are `extents`, or
/// gives null. An emitter works from its operands, and this from its result.
using KernelSupplier = mlir::Value (*)(gen::KernelWriter &, mlir::Type,
                                       llvm::ArrayRef<int64_t> extents);

/// Makes a constant, or gives null. That of a complex number is an array.
using KernelConstant = mlir::Value (*)(gen::KernelWriter &, mlir::Attribute,
                                       mlir::Type);

/// Draws an attribute, or gives null to leave it out.
using KernelAttribute = mlir::Attribute (*)(gen::KernelWriter &);

/// How the values of some types get out of a kernel, if not by being returned.
struct KernelObserver {
  bool (*matches)(mlir::Type) = nullptr;
  /// Gives the values to return in the place of one.
  llvm::SmallVector<mlir::Value, 4> (*observe)(gen::KernelWriter &,
                                               mlir::Value) = nullptr;
};

/// The function that holds a kernel.
struct KernelFrame {
  /// Adds a function without arguments, and gives its empty entry block.
  mlir::Block *(*open)(mlir::OpBuilder &) = nullptr;
  /// Returns `results`, and has the type of the function fit its block.
  void (*close)(mlir::OpBuilder &, mlir::ValueRange results) = nullptr;
  std::vector<std::string> ops = {};
};

class KernelRules {
public:
  using Names = std::vector<std::string>;

  /// One emitter for each of `names`; `KernelWriter::name` says which it is.
  void add(llvm::StringRef dialect, llvm::StringRef names,
           std::function<void(gen::KernelWriter &)> emit);
  /// Says that these emitters have many more forms than most, such as ops
  /// whose maps or bodies are free, and need that many `turns` to show them.
  void addTurns(llvm::StringRef dialect, llvm::StringRef names, unsigned turns);
  /// Says that rewrites match these ops together, so that each often feeds the
  /// others. An op may be in many families, and is in that of its dialect.
  void addFamily(llvm::StringRef dialect, llvm::StringRef names);
  /// The same one way: `names` often feed the op `name`, or take its results.
  void addRelatives(llvm::StringRef name, llvm::StringRef names);
  /// Suppliers and constants serve the emitters of `dialect`. Those of the
  /// empty name serve every dialect that has none of its own.
  void addSuppliers(llvm::StringRef dialect,
                    llvm::ArrayRef<KernelSupplier> rows);
  void addConstant(llvm::StringRef dialect, KernelConstant make);
  /// Draws the attribute `name` for every op of `dialect` that has one.
  void addAttribute(llvm::StringRef dialect, llvm::StringRef name,
                    KernelAttribute draw);
  void addObserver(KernelObserver row) { observerRows.push_back(row); }
  /// A feature that only kernels have.
  void addFeature(FeatureInfo row) { featureRows.push_back(std::move(row)); }
  /// Leaves ops out of kernels where `feature` is off. No names stand for the
  /// whole dialect.
  void require(const FeatureName &feature, llvm::StringRef dialect,
               llvm::StringRef names = {});
  void setFrame(KernelFrame frame) { frameOps = std::move(frame); }

  llvm::ArrayRef<KernelEmitter> emitters() const { return emitterRows; }
  llvm::ArrayRef<KernelObserver> observers() const { return observerRows; }
  llvm::ArrayRef<FeatureInfo> features() const { return featureRows; }
  const KernelFrame &frame() const { return frameOps; }
  const std::map<std::string, Names> &opsByFeature() const { return required; }
  /// The names of the emitters of each dialect.
  const std::map<std::string, Names, std::less<>> &dialects() const {
    return namesByDialect;
  }

  /// These give null if there is none.
  const KernelEmitter *find(llvm::StringRef name) const;
  const FeatureInfo *findFeature(llvm::StringRef name) const;
  KernelAttribute findAttribute(llvm::StringRef dialect,
                                llvm::StringRef name) const;
  llvm::ArrayRef<KernelSupplier> suppliersFor(llvm::StringRef dialect) const;
  /// Those of the dialect, and then the common ones.
  llvm::SmallVector<KernelConstant> constantsFor(llvm::StringRef dialect) const;
  /// The name itself, or that of one from its families.
  llvm::StringRef drawRelative(llvm::StringRef name, Choices &choices) const;

  /// What was wrong with the first row that was left out; empty if none was.
  llvm::StringRef error() const { return firstError; }

private:
  std::vector<KernelEmitter> emitterRows;
  llvm::StringMap<unsigned> positions;
  std::map<std::string, Names, std::less<>> namesByDialect;
  std::vector<Names> families;
  llvm::StringMap<llvm::SmallVector<unsigned>> familiesByName;
  llvm::StringMap<std::vector<KernelSupplier>> suppliers;
  llvm::StringMap<std::vector<KernelConstant>> constants;
  llvm::StringMap<llvm::StringMap<KernelAttribute>> attributes;
  std::vector<KernelObserver> observerRows;
  std::vector<FeatureInfo> featureRows;
  std::map<std::string, Names> required;
  KernelFrame frameOps;
  std::string firstError;
};

} // namespace assay

#endif // ASSAY_GENERATOR_KERNELRULES_H
