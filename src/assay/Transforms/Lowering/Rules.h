// The table of the ops that are lowered directly.

#ifndef ASSAY_TRANSFORMS_LOWERING_RULES_H
#define ASSAY_TRANSFORMS_LOWERING_RULES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace assay::lowering {

class BodyLowering;

struct Rule {
  using Condition = bool (*)(mlir::Operation *);

  void (*lower)(BodyLowering &, mlir::Operation *) = nullptr;
  /// Ops that fail it are left to upstream's patterns.
  Condition condition = nullptr;
  /// Whether it may add blocks for an op that has no regions.
  bool mayBranch = false;
};

class Rules {
public:
  static const Rules &get();

  /// Adds `void Function(BodyLowering &, SomeOp)`.
  template <auto Function>
  Rule &add(Rule::Condition condition = nullptr) {
    using OpTy =
        typename llvm::function_traits<decltype(Function)>::template arg_t<1>;
    auto lower = [](BodyLowering &body, mlir::Operation *op) {
      Function(body, mlir::cast<OpTy>(op));
    };
    return rows[mlir::TypeID::get<OpTy>()] = {lower, condition};
  }
  template <auto Function>
  void addBranching(Rule::Condition condition = nullptr) {
    add<Function>(condition).mayBranch = true;
  }

  bool covers(mlir::Operation *op) const {
    Rule rule = find(op->getName());
    return rule.lower && (!rule.condition || rule.condition(op));
  }

  /// One without `lower` if there is none.
  Rule find(mlir::OperationName name) const {
    return rows.lookup(name.getTypeID());
  }

private:
  llvm::DenseMap<mlir::TypeID, Rule> rows;
};

void addAccessRules(Rules &rules);
void addAllocationRules(Rules &rules);
void addArithmeticRules(Rules &rules);
void addComplexRules(Rules &rules);
void addControlRules(Rules &rules);
void addHintRules(Rules &rules);
void addMathRules(Rules &rules);
void addPrintRules(Rules &rules);
void addReductionRules(Rules &rules);
void addRegionRules(Rules &rules);
void addValueRules(Rules &rules);
void addVectorAccessRules(Rules &rules);
void addVectorRules(Rules &rules);
void addViewRules(Rules &rules);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_RULES_H
