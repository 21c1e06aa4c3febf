// The table of the ops that are lowered directly.

#ifndef ASSAY_TRANSFORMS_LOWERING_RULES_H
#define ASSAY_TRANSFORMS_LOWERING_RULES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace assay::lowering {

class BodyLowering;

class Rules {
public:
  using Lower = void (*)(BodyLowering &, mlir::Operation *);
  using Condition = bool (*)(mlir::Operation *);

  static const Rules &get();

  /// Adds `void Function(BodyLowering &, SomeOp)`. Ops that fail `condition`
  /// are left to upstream's patterns.
  template <auto Function>
  void add(Condition condition = nullptr) {
    using OpTy =
        typename llvm::function_traits<decltype(Function)>::template arg_t<1>;
    rows[mlir::TypeID::get<OpTy>()] = {
        [](BodyLowering &body, mlir::Operation *op) {
          Function(body, mlir::cast<OpTy>(op));
        },
        condition};
  }

  bool covers(mlir::Operation *op) const {
    Row row = rows.lookup(op->getName().getTypeID());
    return row.lower && (!row.condition || row.condition(op));
  }

  /// Null for an op without a rule. Does not look at the rule's condition.
  Lower find(mlir::Operation *op) const {
    return rows.lookup(op->getName().getTypeID()).lower;
  }

private:
  struct Row {
    Lower lower = nullptr;
    Condition condition = nullptr;
  };
  llvm::DenseMap<mlir::TypeID, Row> rows;
};

void addAccessRules(Rules &rules);
void addAllocationRules(Rules &rules);
void addControlRules(Rules &rules);
void addRegionRules(Rules &rules);
void addScalarRules(Rules &rules);
void addViewRules(Rules &rules);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_RULES_H
