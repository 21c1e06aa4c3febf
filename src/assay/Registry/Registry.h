// Everything that Assay knows of particular dialects and passes.

#ifndef ASSAY_REGISTRY_REGISTRY_H
#define ASSAY_REGISTRY_REGISTRY_H

#include "assay/Check/Facts.h"
#include "assay/Generator/Grammar.h"
#include "assay/Interpreter/Semantics.h"
#include "assay/Registry/Target.h"
#include "mlir/IR/DialectRegistry.h"

#include <deque>
#include <memory>

namespace assay {

class Oracle;
class Schedules;
class TermTable;

/// A driver fills one of these and passes it down. It must not change once
/// anything runs, since workers are forks that keep what it held then.
class Registry {
public:
  /// An empty one. `addBuiltIns` in Registration.h adds all that Assay has.
  Registry();
  Registry(Registry &&) noexcept;
  ~Registry();

  /// What ops do.
  Semantics &semantics();
  const Semantics &semantics() const;
  /// What they do to the terms of a proof.
  TermTable &terms();
  const TermTable &terms() const;
  /// What generated programs may contain.
  Grammar &grammar();
  const Grammar &grammar() const;
  /// What else is known of ops and passes.
  Facts &facts();
  const Facts &facts() const;
  /// What random transform scripts may contain.
  Schedules &schedules();
  const Schedules &schedules() const;
  /// The transforms that have profiles and invariants of their own.
  std::deque<Target> &targets();
  const std::deque<Target> &targets() const;
  /// The dialects that files may use.
  mlir::DialectRegistry &dialects();
  const mlir::DialectRegistry &dialects() const;

  /// Gives verdicts by these tables, which must outlive it.
  Oracle oracle() const;

  /// Adds a dialect that every context has loaded from the start. What a pass
  /// does can depend on which are, and must not depend on earlier cases.
  template <typename Dialect>
  void addDialect() {
    dialects().insert<Dialect>();
    preload(Dialect::getDialectNamespace());
  }
  /// Loads those dialects.
  void loadDialects(mlir::MLIRContext &context) const;

private:
  void preload(llvm::StringRef dialect);

  struct Tables;
  std::unique_ptr<Tables> tables;
};

} // namespace assay

#endif // ASSAY_REGISTRY_REGISTRY_H
