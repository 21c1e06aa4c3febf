#ifndef ASSAY_TERMS_TERMGRAPH_H
#define ASSAY_TERMS_TERMGRAPH_H

#include "assay/Terms/Term.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"

#include <array>
#include <map>
#include <vector>

namespace assay {

enum class TermOp : uint8_t {
  Constant,
  Variable,
  /// Of which it is known only that equal operands give equal results.
  Function,
  Add,
  Subtract,
  Multiply,
  UnsignedDivide,
  SignedDivide,
  UnsignedRemainder,
  SignedRemainder,
  And,
  Or,
  Xor,
  Not,
  ShiftLeft,
  LogicalShiftRight,
  ArithmeticShiftRight,
  Equal,
  UnsignedLess,
  SignedLess,
  Choose,
  Concat,
  Extract,
  ZeroExtend,
  SignExtend,

  // These take and give the bits of IEEE floats.
  /// Its operand, unless that is a NaN: then any NaN.
  OpenNaN,
  FloatAdd,
  FloatMultiply,
  FloatDivide,
  FloatConvert,
  FloatFromSigned,
  FloatFromUnsigned,
};

/// The formats of a float operation's operands and result, and how it rounds.
struct FloatDetail {
  uint32_t pack() const;
  static FloatDetail unpack(uint32_t detail);

  const llvm::fltSemantics *from, *to;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
};

struct TermNode {
  TermOp op;
  uint32_t width;
  /// The ids of earlier nodes, and then zeros.
  std::array<uint32_t, 3> operands = {};
  /// Which constant, variable or function it is, the lowest bit that is
  /// extracted, or a `FloatDetail`.
  uint32_t detail = 0;
};

/// Holds terms, each of them once. So two programs that compute the same in
/// another order, or through other memory, end with the very same terms.
class TermGraph {
public:
  /// What tells one `Function` from another.
  using FunctionName = std::array<uintptr_t, 5>;

  TermGraph() : nodes(1) {}
  TermGraph(const TermGraph &) = delete;

  Term constant(const llvm::APInt &value);
  Term truth(bool holds) { return constant(llvm::APInt(1, holds)); }
  /// A new one on each call.
  Term variable(unsigned width);
  /// The term for `node`, or a simpler one that is equal to it.
  Term make(TermNode node);
  /// The `detail` of the function `name`.
  uint32_t functionNamed(const FunctionName &name);

  const TermNode &operator[](uint32_t id) const { return nodes[id]; }
  /// Null unless the node is a constant.
  const llvm::APInt *valueOf(uint32_t id) const;
  size_t size() const { return nodes.size(); }
  /// The nodes that `root` is built from, in an order that ends with itself.
  std::vector<uint32_t> partsOf(Term root) const;

private:
  Term intern(const TermNode &node);
  Term simplify(const TermNode &node);
  Term simplifyByConstant(const TermNode &node, const llvm::APInt &right);
  bool areOpposite(uint32_t one, uint32_t other) const;

  std::vector<TermNode> nodes;
  llvm::DenseMap<std::tuple<uint64_t, uint64_t, uint64_t>, uint32_t> known;
  std::vector<llvm::APInt> values;
  llvm::DenseMap<llvm::APInt, uint32_t> constants;
  std::map<FunctionName, uint32_t> functions;
  uint32_t variables = 0;
};

} // namespace assay

#endif // ASSAY_TERMS_TERMGRAPH_H
