#ifndef ASSAY_PROVE_TRANSLATION_H
#define ASSAY_PROVE_TRANSLATION_H

#include "assay/Terms/TermGraph.h"
#include "llvm/ADT/ArrayRef.h"

#include <z3.h>

namespace assay {

/// Turns terms into bit-vectors of Z3.
class Translation {
public:
  /// Unless `isExact`, float arithmetic is taken for functions of which nothing
  /// is known. What holds even so holds of real floats, and is quick to show.
  Translation(Z3_context z3, const TermGraph &graph, bool isExact)
      : z3(z3), graph(graph), isExact(isExact) {}

  /// Translates `parts`, as `TermGraph::partsOf` gives them. Returns formulas:
  /// that the last one holds, and what is known of the functions among them.
  std::vector<Z3_ast> translate(llvm::ArrayRef<uint32_t> parts);
  /// Of a node that has been translated.
  Z3_ast operator[](uint32_t id) const { return known.lookup(id); }

  /// Whether `op` is one that only an exact translation spells out.
  static bool isFloatArithmetic(TermOp op);

private:
  bool isOpaque(TermOp op) const;
  void addCongruences(llvm::ArrayRef<uint32_t> alike,
                      std::vector<Z3_ast> &facts);
  Z3_ast translateNode(uint32_t id);
  Z3_ast translateFloat(const TermNode &node);
  Z3_ast openNaN(uint32_t id);

  Z3_ast constant(const llvm::APInt &value);
  Z3_ast unknown(uint32_t id);
  Z3_ast holds(Z3_ast bit);
  Z3_ast asBit(Z3_ast formula);

  Z3_context z3;
  const TermGraph &graph;
  bool isExact;
  llvm::DenseMap<uint32_t, Z3_ast> known;
};

} // namespace assay

#endif // ASSAY_PROVE_TRANSLATION_H
