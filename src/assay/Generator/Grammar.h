// What programs are made of: features, emitters and types.

#ifndef ASSAY_GENERATOR_GRAMMAR_H
#define ASSAY_GENERATOR_GRAMMAR_H

#include "assay/Generator/Generator.h"
#include "llvm/ADT/StringMap.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace assay {
class KernelRules;
namespace gen {
class Writer;
enum class Boundary;
struct Port;
struct Primitives;
} // namespace gen

/// A feature, given as a `Feature` or by its name. The default is none.
class FeatureName {
public:
  FeatureName() = default;
  FeatureName(Feature feature) : name(nameOf(feature)) {}
  FeatureName(const char *name) : name(name) {}
  FeatureName(std::string name) : name(std::move(name)) {}

  /// Empty for none.
  llvm::StringRef str() const { return name; }

private:
  std::string name;
};

/// Something that each program either may or may not contain.
struct FeatureInfo {
  std::string name;
  /// Its chance in the general profile, and in any other that does not name it.
  uint8_t percent = 0;
  /// What it adds, in a few words for the manual.
  std::string summary;
  /// An earlier feature, without which this one is dropped.
  FeatureName needs;
};

/// One kind of statement.
struct EmitterInfo {
  /// The dialect that it is about, which is loaded for it.
  std::string dialect;
  /// Unique among the emitters of that dialect.
  std::string name;
  /// The feature without which it is never used.
  FeatureName needs;
  /// How often it is chosen. Integer arithmetic has 10.
  unsigned weight = 0;
  /// Adds ops, or none if it finds nothing to work on. It keeps the rules at
  /// the top of Writer.h, and leaves the builder at the end of a block that
  /// the code so far dominates.
  std::function<void(gen::Writer &)> emit;
  /// Whether it can be one of the kinds of statement that a program leans on.
  bool mayBeFavoured = true;
};

/// How the values of some types get into programs, and how they get out.
struct TypeHandler {
  std::string name;
  bool (*matches)(mlir::Type) = nullptr;
  /// A new value that is initialised and not poison.
  mlir::Value (*make)(gen::Writer &, mlir::Type) = nullptr;
  /// Hands `yield` simpler values that together depend on all of `value`. Those
  /// are observed in turn, down to scalars.
  void (*observe)(gen::Writer &, mlir::Value value,
                  llvm::function_ref<void(mlir::Value)> yield) = nullptr;
  /// Optional. Now and then, a port of such a type for a branch, a loop or a
  /// function to pass on. Any such value may then be asked of `make`.
  std::optional<gen::Port> (*drawPort)(gen::Writer &, gen::Boundary) = nullptr;
  /// Optional. Whether `make` works for a type that `matches`.
  bool (*canMake)(gen::Writer &, mlir::Type) = nullptr;
  /// How often a new value is made even though an old one, which is no scalar,
  /// is at hand.
  unsigned remakePercent = 0;
};

/// The tables that `generate` draws from. Choices refer to rows by position, so
/// two grammars give the same programs only if they were filled in one order.
///
/// A row that is malformed is left out, and every `generate` then reports it.
class Grammar {
public:
  /// Has the features of `Feature`, in that order, and nothing else.
  Grammar();

  void addFeature(FeatureInfo feature);
  /// The features that the emitters need must have been added.
  void addEmitters(llvm::ArrayRef<EmitterInfo> rows);
  /// A handler takes precedence over those that were added before it.
  void addType(TypeHandler handler);

  /// What kernels are made of; see KernelRules.h.
  KernelRules &kernels();
  const KernelRules &kernels() const { return *kernelRules; }

  /// Has dialects loaded even into a context that does not know them.
  template <typename... Dialects>
  void addDialects() {
    ((loaderOf(Dialects::getDialectNamespace()) = load<Dialects>), ...);
  }
  /// Has a dialect loaded if the context knows it, as those of emitters are.
  void addDialect(llvm::StringRef name);
  void loadDialects(mlir::MLIRContext &context) const;

  /// Borrows the ops that frame every program. The built-in dialects set them.
  void setPrimitives(const gen::Primitives &ops) { primitiveOps = &ops; }
  const gen::Primitives *primitives() const { return primitiveOps; }

  llvm::ArrayRef<FeatureInfo> features() const { return featureRows; }
  llvm::ArrayRef<EmitterInfo> emitters() const { return emitterRows; }
  llvm::ArrayRef<TypeHandler> types() const { return typeRows; }

  /// The position of a feature in `features()`.
  std::optional<unsigned> findFeature(llvm::StringRef name) const;
  /// The position of the feature that the one at `position` needs, if any.
  std::optional<unsigned> prerequisiteOf(unsigned position) const {
    return prerequisites[position];
  }
  /// The position of the feature that the emitter at `position` needs, if any.
  std::optional<unsigned> featureOfEmitter(unsigned position) const {
    return emitterFeatures[position];
  }
  /// Null if no handler matches.
  const TypeHandler *findType(mlir::Type type) const;

  /// What was wrong with the first row that was left out; empty if none was.
  llvm::StringRef error() const { return firstError; }

private:
  /// Null for a dialect that is loaded by its name.
  using Loader = void (*)(mlir::MLIRContext &);

  template <typename Dialect>
  static void load(mlir::MLIRContext &context) {
    context.loadDialect<Dialect>();
  }
  Loader &loaderOf(llvm::StringRef dialect);
  void addEmitter(const EmitterInfo &emitter);
  bool knows(const FeatureName &feature) const;
  void reject(const llvm::Twine &reason);

  std::vector<FeatureInfo> featureRows;
  llvm::StringMap<unsigned> featurePositions;
  std::vector<std::optional<unsigned>> prerequisites;
  std::vector<EmitterInfo> emitterRows;
  std::vector<std::optional<unsigned>> emitterFeatures;
  std::vector<TypeHandler> typeRows;
  std::vector<std::pair<std::string, Loader>> dialects;
  /// Copies of a grammar share these until one changes them.
  std::shared_ptr<KernelRules> kernelRules;
  const gen::Primitives *primitiveOps = nullptr;
  std::string firstError;
};

/// A Markdown table of the grammar's features.
std::string describeFeatures(const Grammar &grammar);

} // namespace assay

#endif // ASSAY_GENERATOR_GRAMMAR_H
