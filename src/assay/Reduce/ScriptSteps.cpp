#include "assay/Reduce/ScriptSteps.h"

#include "assay/Execute/Script.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace assay {

static Block *bodyOfScript(ModuleOp module) {
  Operation *entry = module ? findScriptEntry(module) : nullptr;
  return entry ? &entry->getRegion(0).front() : nullptr;
}

OwningOpRef<ModuleOp> ScriptSteps::parse(const std::string &text) const {
  OwningOpRef<ModuleOp> parsed;
  llvm::consumeError(
      parseChunk({.text = text}, context, limits).moveInto(parsed));
  return parsed;
}

ScriptSteps::ScriptSteps(const std::string &text, MLIRContext &context,
                         const Limits &limits)
    : context(context), limits(limits), module(parse(text)) {
  Block *body = bodyOfScript(*module);
  if (!body || body->getTerminator()->getNumOperands() > 0)
    return;
  // The last op that needs a handle of those seen so far.
  Operation *lastUser = &body->front();
  for (Operation &op : body->without_terminator()) {
    ops.push_back(&op);
    for (Operation *user : op.getUsers())
      if (Operation *outer = body->findAncestorOpInBlock(*user);
          lastUser->isBeforeInBlock(outer))
        lastUser = outer;
    if (!op.isBeforeInBlock(lastUser))
      ends.push_back(ops.size());
  }
}

std::string ScriptSteps::textWith(const std::string &text, size_t first,
                                  size_t end) const {
  OwningOpRef<ModuleOp> other = parse(text);
  Block *body = bodyOfScript(*other);
  if (!body)
    return text;
  while (Operation *last = body->getTerminator()->getPrevNode())
    last->erase();
  IRMapping values;
  values.map(ops[0]->getBlock()->getArguments(), body->getArguments());
  auto builder = OpBuilder::atBlockTerminator(body);
  for (size_t at = first == 0 ? 0 : ends[first - 1]; at < ends[end - 1]; ++at)
    builder.clone(*ops[at], values);
  return printIR(*other);
}

} // namespace assay
