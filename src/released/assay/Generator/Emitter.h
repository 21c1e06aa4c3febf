// How a driver teaches the generator the ops of its own dialect.
// Superseded by `Grammar::addEmitters`, whose emitters can do more.

#ifndef ASSAY_GENERATOR_EMITTER_H
#define ASSAY_GENERATOR_EMITTER_H

#include "assay/Generator/Choices.h"
#include "assay/Generator/Generator.h"
#include "mlir/IR/Builders.h"

#include <optional>

namespace assay {

/// The place in a program at which an emitter adds its ops.
class Site {
public:
  virtual ~Site() = default;

  /// Inserts at the site. An emitter leaves it at the end of the same block.
  virtual mlir::OpBuilder &getBuilder() = 0;
  virtual mlir::Location getLoc() const = 0;
  /// The only randomness that an emitter may use.
  virtual Choices &getChoices() = 0;
  virtual bool has(Feature feature) const = 0;

  /// An integer or float type that the program's features allow.
  virtual mlir::Type scalarType() = 0;
  /// A value, old or new, of a signless integer, index or float type, or of a
  /// small static tensor, vector or plain memref of those. It is initialised
  /// and not poison, and may hold anything. A memref may alias any other.
  virtual mlir::Value pick(mlir::Type type) = 0;
  /// Hands a scalar, tensor or vector of such a type to later ops, and sees to
  /// it that it is observed. It must be defined whatever the operands held.
  virtual void offer(mlir::Value value) = 0;
};

/// One kind of statement.
struct Emitter {
  /// The feature without which it is never used, if any.
  std::optional<Feature> needs;
  /// How often it is chosen. Integer arithmetic has 10.
  unsigned weight = 0;
  /// Adds ops, or none. It loads its own dialect.
  void (*emit)(Site &) = nullptr;
};

/// Adds an emitter to every later `generate`. Call it before any thread or
/// worker process starts generating.
void registerEmitter(const Emitter &emitter);

} // namespace assay

#endif // ASSAY_GENERATOR_EMITTER_H
