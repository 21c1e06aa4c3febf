// Small graphs of blocks. Those of `llvm` differ only in the names of the ops.

#include "assay/Dialects/Arith/KernelScalars.h"
#include "assay/Dialects/Common/KernelBodies.h"
#include "assay/Dialects/Common/KernelIndices.h"
#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Func/KernelCalls.h"

using namespace mlir;

namespace assay::gen {
namespace {

/// Writes the blocks of one region. Branches go forwards, but for one loop.
class Graph {
public:
  Graph(KernelWriter &k, ValueRange models)
      : k(k), models(models), isLlvm(dialectOf(k.name()) == "llvm"),
        flag(k.pick(
            Want{holder::scalar, element::i32 | element::i8 | element::i64})) {
    drawCondition(k);
  }

  void write(Region &region);

private:
  OpDraft op(StringRef name) {
    return k.op(((isLlvm ? "llvm." : "cf.") + name).str());
  }
  Block *drawTarget(size_t from) {
    return blocks[from + 1 + k.below(blocks.size() - from - 1)];
  }
  bool endsProgram() const {
    return k.name().ends_with("unreachable") || k.name().ends_with("trap");
  }
  void writeEnd();
  Values operandsFor(Block *target);
  void writeSwitch(size_t from);
  void writeBranch(size_t from, StringRef kind);
  void writeLoop(Region &region);
  void writeBlock(size_t position);

  KernelWriter &k;
  Values models;
  bool isLlvm;
  /// What every switch looks at, so that one knows the way of another.
  Value flag;
  SmallVector<Block *> blocks;
};

} // namespace

Values Graph::operandsFor(Block *target) {
  Values operands;
  for (Value model : ArrayRef(models).take_front(target->getNumArguments()))
    operands.push_back(
        k.find({.extents = k.extentsOf(model), .type = model.getType()}));
  return operands;
}

void Graph::writeSwitch(size_t from) {
  SmallVector<Block *> targets = {drawTarget(from)};
  SmallVector<APInt> labels;
  SmallVector<int32_t> counts;
  Values defaults = operandsFor(targets[0]), operands;
  for (int64_t label : {0, 1, -1, 3}) {
    if (!k.chance(50))
      continue;
    labels.emplace_back(widthOf(flag.getType()), label, /*isSigned=*/true);
    targets.push_back(drawTarget(from));
    operands.append(operandsFor(targets.back()));
    counts.push_back(targets.back()->getNumArguments());
  }
  OpDraft draft = op("switch");
  if (!labels.empty())
    draft.set("case_values",
              DenseElementsAttr::get(
                  VectorType::get(std::ssize(labels), flag.getType()), labels));
  draft.with(flag).with(defaults).with(operands).set(
      "case_operand_segments", k.builder().getDenseI32ArrayAttr(counts));
  if (isLlvm && k.chance(15))
    draft.set("branch_weights", k.builder().getDenseI32ArrayAttr(
                                    SmallVector<int32_t>(targets.size(), 1)));
  draft.successors(targets).make();
}

void Graph::writeBranch(size_t from, StringRef kind) {
  if (kind == "switch")
    return writeSwitch(from);
  Block *first = drawTarget(from);
  if (kind == "br") {
    op("br").with(operandsFor(first)).successors(first).make();
    return;
  }
  Block *second = drawTarget(from);
  OpDraft draft = op("cond_br");
  if (k.chance(10))
    draft.set("branch_weights", k.builder().getDenseI32ArrayAttr({3, 1}));
  draft.with(drawCondition(k))
      .with(operandsFor(first))
      .with(operandsFor(second))
      .successors({first, second})
      .make();
}

/// Ends the entry block with a counted loop, which leaves to the next one.
void Graph::writeLoop(Region &region) {
  Trips trips = drawTrips(k);
  Type type = k.builder().getI32Type();
  Values inits = models;
  inits.insert(inits.begin(), numberOf(k, type, trips.lower));
  Value limit = k.chance(50) ? convertTo(k, smallIndex(k), type)
                             : numberOf(k, type, trips.upper);
  auto fill = [&](ValueRange arguments) {
    Values next = drawBody(k, arguments.drop_front());
    next.insert(next.begin(), k.make<arith::AddIOp>(
                                  arguments[0], numberOf(k, type, trips.step)));
    Value goesOn =
        k.make<arith::CmpIOp>(arith::CmpIPredicate::slt, next[0], limit);
    op("cond_br")
        .with(goesOn)
        .with(next)
        .with(operandsFor(blocks[1]))
        .successors({&region.back(), blocks[1]})
        .make();
  };
  k.body(region, {}, fill, inits);
  op("br").with(inits).successors(&region.back()).make();
}

void Graph::writeEnd() {
  OpDraft draft = k.op();
  if (k.name().ends_with("ubsantrap"))
    draft.integer("failureKind", 1, 8);
  draft.make();
  if (k.name().ends_with("trap"))
    op("unreachable").make();
}

void Graph::writeBlock(size_t position) {
  for (auto [argument, model] :
       llvm::zip(blocks[position]->getArguments(), models))
    k.setExtents(argument, k.extentsOf(model));
  bool isLast = position + 1 == blocks.size();
  Values given = operandsFor(blocks.back());
  // An empty block only passes control on, and is there to be removed.
  if (k.chance(55))
    given = drawBody(k, given);
  if (endsProgram() && position == 1)
    writeEnd();
  else if (isLast || (k.has(Feature::SeveralExits) && k.chance(30)))
    k.op("scf.yield").with(given).make();
  else
    writeBranch(position, k.choices().oneOf<StringRef>(
                              {"br", "cond_br", "br",
                               k.name() == "cf.switch" ? "switch" : "cond_br",
                               "switch"}));
}

void Graph::write(Region &region) {
  for (unsigned left = 3 + k.below(3); left > 0; --left) {
    Block *block = blocks.emplace_back(&region.emplaceBlock());
    size_t count = left == 1 ? models.size() : k.below(models.size() + 1);
    for (Value model :
         ArrayRef(models).take_front(blocks.size() == 1 ? 0 : count))
      block->addArgument(model.getType(), model.getLoc());
  }
  k.inside(blocks[0], [&] {
    StringRef kind = k.name().split('.').second;
    if (kind == "loop")
      writeLoop(region);
    else
      writeBranch(0, endsProgram() ? "cond_br" : kind);
    for (size_t position = 1; position < blocks.size(); ++position)
      k.inside(blocks[position], [&] { writeBlock(position); });
  });
}

static void emitGraph(KernelWriter &k) {
  if (k.depth() > 0)
    return k.reject();
  drawArrays(k, 20);
  Values models = drawCarried(k);
  Graph graph(k, models);
  Operation *region = k.op("scf.execute_region").regions(1).makeLike(models);
  graph.write(region->getRegion(0));
  if (!k.chance(20))
    outline(k, region);
}

static void emitAssert(KernelWriter &k) {
  k.op()
      .with(drawCondition(k))
      .set("msg", k.builder().getStringAttr("broken"))
      .make();
}

void addBranchKernels(KernelRules &rules) {
  const char *graphs = "br cond_br switch loop ub.unreachable llvm.br "
                       "llvm.cond_br llvm.switch llvm.unreachable "
                       "llvm.intr.trap llvm.intr.debugtrap llvm.intr.ubsantrap";
  rules.require(Feature::Branches, "cf", graphs);
  rules.require(Feature::BranchLoops, "cf", "loop");
  rules.add("cf", graphs, emitGraph);
  rules.add("cf", "assert", emitAssert);
  rules.addFamily("cf", "cond_br switch assert arith.cmpi arith.addi");
}

} // namespace assay::gen
