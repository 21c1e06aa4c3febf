#include "assay/Generator/Generator.h"

#include "assay/Generator/Emitter.h"
#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <vector>

namespace assay {
namespace gen {

Writer::Writer(ModuleOp module, Choices &choices, Features features,
               ArrayRef<Emitter> registered)
    : builder(module.getContext(), this), loc(module.getLoc()),
      choices(choices), module(module), features(features) {
  auto isEnabled = [&](const auto &row) {
    return !row.needs || has(*row.needs);
  };
  for (ArrayRef<Row> table :
       {arithRows(), identityRows(), expressionRows(), mathRows(), scfRows(),
        parallelRows(), branchRows(), callRows(), memRefRows(), accessRows(),
        viewRows(), affineRows(), nestRows(), stagingRows(), tensorRows(),
        linalgRows(), vectorRows(), tupleRows()})
    llvm::copy_if(table, std::back_inserter(rows), isEnabled);
  llvm::copy_if(registered, std::back_inserter(extras), isEnabled);

  // Most faults need two of a kind, which an even mix seldom gives.
  for (unsigned favourites = below(3); favourites > 0; --favourites)
    rows[below(rows.size())].weight *= 6;
  for (const Row &row : rows)
    totalWeight += row.weight;
  for (const Emitter &emitter : extras)
    totalWeight += emitter.weight;
}

void Writer::notifyOperationInserted(Operation *, OpBuilder::InsertPoint) {
  ++opCount;
  if (frame)
    frame->cost += frame->trips;
}

void Writer::statements(unsigned most) {
  auto emitOne = [&] {
    unsigned ticket = below(totalWeight);
    for (const Row &row : rows) {
      if (ticket < row.weight)
        return row.emit(*this);
      ticket -= row.weight;
    }
    for (const Emitter &emitter : extras) {
      if (ticket < emitter.weight)
        return emitter.emit(*this);
      ticket -= emitter.weight;
    }
  };
  // A zero byte ends the list, so that deleting choices deletes statements.
  for (unsigned count = 0; count < most && chance(100); ++count) {
    bool isFull = opCount >= opLimit || !canAfford(0);
    if (isFull && (count > 0 || opCount >= opLimit + 20))
      return;
    emitOne();
  }
}

} // namespace gen

static std::vector<Emitter> &registeredEmitters() {
  static std::vector<Emitter> emitters;
  return emitters;
}

void registerEmitter(const Emitter &emitter) {
  registeredEmitters().push_back(emitter);
}

Generated generate(mlir::MLIRContext &context, Choices &choices,
                   const Profile &profile) {
  using namespace mlir;
  context.loadDialect<affine::AffineDialect, arith::ArithDialect,
                      cf::ControlFlowDialect, func::FuncDialect,
                      index::IndexDialect, linalg::LinalgDialect,
                      math::MathDialect, memref::MemRefDialect, scf::SCFDialect,
                      tensor::TensorDialect, vector::VectorDialect>();
  Generated generated{ModuleOp::create(UnknownLoc::get(&context)),
                      gen::drawFeatures(choices, profile)};
  if (generated.features[unsigned(Feature::Tuples)]) {
    context.getOrLoadDialect("stablehlo");
    context.getOrLoadDialect("mhlo");
  }
  auto write = [&](ModuleOp module, unsigned opLimit) {
    gen::Writer writer(module, choices, generated.features,
                       registeredEmitters());
    writer.opLimit = opLimit;
    gen::writeMain(writer);
  };
  // Closing the open scopes adds about a third as much again.
  unsigned opLimit = uint64_t(profile.size) * choices.between(40, 110) / 100;
  bool isNested = generated.features[unsigned(Feature::NestedModules)];
  write(*generated.module, isNested ? opLimit / 2 : opLimit);
  if (isNested) {
    auto builder = OpBuilder::atBlockEnd(generated.module->getBody());
    write(ModuleOp::create(builder, builder.getUnknownLoc(), "inner"),
          opLimit / 2);
  }
  return generated;
}

} // namespace assay
