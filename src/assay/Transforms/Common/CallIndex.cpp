#include "assay/Transforms/Common/CallIndex.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace {
struct CallNode {
  assay::FunctionUses *uses = nullptr;
  SmallVector<CallNode *, 2> callees;
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are LLVM's.
template <>
struct llvm::GraphTraits<CallNode *> {
  using NodeRef = CallNode *;
  using ChildIteratorType = CallNode **;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static CallNode **child_begin(NodeRef node) { return node->callees.begin(); }
  static CallNode **child_end(NodeRef node) { return node->callees.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace assay {

CallIndex::CallIndex(Operation *root) : root(root) {
  scan(root, nullptr);
  byFunction.reserve(entries.size());
  for (FunctionUses &entry : entries) {
    Operation *op = entry.function;
    byFunction[op] = &entry;
    entry.inSymbolTable =
        op != root && op->getParentOp()->hasTrait<OpTrait::SymbolTable>();
    SymbolTable::Visibility visibility = entry.function.getVisibility();
    entry.exported =
        visibility == SymbolTable::Visibility::Public ||
        (visibility == SymbolTable::Visibility::Nested && root->getParentOp());
  }
  byCall.reserve(mentions.size());
  for (const Mention &mention : std::exchange(mentions, {}))
    resolve(mention);
}

void CallIndex::scan(Operation *op, Operation *scope) {
  if (op->getNumRegions() == 0)
    return scanAttributes(op, scope);
  // A table's own attributes may name what is inside it or what is around it.
  if (op->hasTrait<OpTrait::SymbolTable>())
    scope = op;
  scanAttributes(op, scope);
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    entries.push_back({function, static_cast<unsigned>(entries.size())});
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &nested : block)
        scan(&nested, scope);
}

/// `SymbolTable::getSymbolUses` interns a dictionary for each op that has
/// properties, which alone would cost about as much as parsing.
void CallIndex::scanAttributes(Operation *op, Operation *scope) {
  SymbolRefAttr callee;
  if (auto call = dyn_cast<CallOpInterface>(op))
    callee = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee());

  auto note = [&](SymbolRefAttr name) {
    mentions.push_back({op, name, scope, name == callee});
    if (name == callee)
      callee = nullptr;
    return WalkResult::skip();
  };
  auto search = [&](Attribute attribute) {
    if (!attribute || isa<StringAttr, IntegerAttr, FloatAttr>(attribute))
      return;
    if (auto name = dyn_cast<SymbolRefAttr>(attribute))
      return (void)note(name);
    if (nameless.contains(attribute))
      return;
    size_t before = mentions.size();
    attribute.walk<WalkOrder::PreOrder>(note);
    if (mentions.size() == before)
      nameless.insert(attribute);
  };

  if (!op->isRegistered()) {
    search(op->getPropertiesAsAttribute());
  } else if (op->getPropertiesStorageSize()) {
    NamedAttrList inherent;
    op->getName().populateInherentAttrs(op, inherent);
    for (NamedAttribute attribute : inherent)
      search(attribute.getValue());
  }
  for (NamedAttribute attribute : op->getRawDictionaryAttrs())
    search(attribute.getValue());
}

void CallIndex::resolve(const Mention &mention) {
  // Some ops look further out than the nearest table.
  for (Operation *scope = mention.scope; scope;
       scope = scope->getParentWithTrait<OpTrait::SymbolTable>()) {
    Operation *symbol = tables.lookupSymbolIn(scope, mention.name);
    FunctionUses *entry = lookup(symbol);
    if (entry && mention.isCallee) {
      entry->calls.push_back(cast<CallOpInterface>(mention.user));
      byCall[mention.user] = entry;
    } else if (entry) {
      entry->references.push_back(mention.user);
    }
    // Tables above the root may be changing on other threads.
    if ((symbol && scope != mention.user) || scope == root)
      return;
  }
}

void CallIndex::replaceCall(FunctionUses &callee, unsigned position,
                            CallOpInterface call) {
  byCall.erase(callee.calls[position]);
  byCall[call] = &callee;
  callee.calls[position] = call;
}

void CallIndex::forEachComponent(
    function_ref<void(ArrayRef<FunctionUses *>)> visit) {
  std::vector<CallNode> nodes(entries.size());
  CallNode top;
  for (auto [entry, node] : llvm::zip_equal(entries, nodes)) {
    node.uses = &entry;
    top.callees.push_back(&node);
    for (Operation *call : entry.calls)
      if (FunctionUses *caller =
              lookup(call->getParentOfType<FunctionOpInterface>()))
        nodes[caller->id].callees.push_back(&node);
  }
  for (auto it = llvm::scc_begin(&top); it->front() != &top; ++it)
    visit(llvm::map_to_vector(*it, [](CallNode *node) { return node->uses; }));
}

FunctionOpInterface findFunction(Operation *root, StringRef path) {
  auto lookupIn = [](Operation *table, StringRef name) -> Operation * {
    name.consume_front("@");
    if (!table || !table->hasTrait<OpTrait::SymbolTable>())
      return nullptr;
    return SymbolTable::lookupSymbolIn(table, name);
  };
  // A name may itself hold "::", as demangled ones do.
  Operation *found = lookupIn(root, path);
  if (!found) {
    found = root;
    for (StringRef name : llvm::split(path, "::"))
      found = lookupIn(found, name);
  }
  auto function = dyn_cast_if_present<FunctionOpInterface>(found);
  if (!function)
    emitError(root->getLoc()) << "there is no function named '" << path << "'";
  return function;
}

} // namespace assay
