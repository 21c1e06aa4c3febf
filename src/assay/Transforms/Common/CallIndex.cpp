#include "assay/Transforms/Common/CallIndex.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/Mentions.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>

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

/// Reads each op once, and afterwards works on its notes alone.
class CallIndex::Scanner {
public:
  Scanner(CallIndex &index, Operation *root,
          function_ref<void(Operation *)> observe)
      : index(index), root(root), observe(observe) {}
  void run();

private:
  /// The nearest symbol table, and the home.
  struct Place {
    Operation *table = nullptr;
    unsigned home = noFunction;
  };
  /// A name, and the op that holds it.
  struct Mention {
    Operation *user;
    /// Null unless the name is the user's callee.
    CallOpInterface call;
    StringAttr outermost;
    ArrayRef<FlatSymbolRefAttr> nested;
    Place place;
  };
  struct Symbol {
    Operation *table;
    StringAttr name;
    Operation *op;
  };
  struct Function {
    FunctionOpInterface op;
    unsigned home;
    bool inSymbolTable, exported;
  };

  void scan(Operation *op, Place place, bool inSymbolTable);
  unsigned addFunction(FunctionOpInterface function, Place place,
                       bool inSymbolTable);
  void scanAttributes(Operation *op, Place place);
  void resolve(const Mention &mention);

  CallIndex &index;
  Operation *root;
  function_ref<void(Operation *)> observe;
  // A vector that doubles would touch up to three times the memory.
  std::deque<Mention> mentions;
  std::deque<Symbol> symbols;
  std::deque<Function> functions;
  DenseSet<Attribute> nameless;
};

static StringAttr getSymbolName(Operation *op) {
  if (auto function = dyn_cast<func::FuncOp>(op))
    return function.getSymNameAttr();
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

/// Gives the home of the function's body.
unsigned CallIndex::Scanner::addFunction(FunctionOpInterface function,
                                         Place place, bool inSymbolTable) {
  auto id = static_cast<unsigned>(functions.size());
  if (function->hasTrait<OpTrait::IsIsolatedFromAbove>())
    place.home = id;
  functions.push_back(
      {.op = function,
       .home = place.home,
       .inSymbolTable = inSymbolTable,
       .exported = isPublicFunction(function, root->getParentOp())});
  return place.home;
}

void CallIndex::Scanner::scan(Operation *op, Place place, bool inSymbolTable) {
  if (observe)
    observe(op);
  if (StringAttr name = inSymbolTable ? getSymbolName(op) : nullptr)
    symbols.push_back({place.table, name, op});
  if (op->getNumRegions() == 0)
    return scanAttributes(op, place);
  // A table's own attributes may name what is inside it or what is around it.
  bool isTable = op->hasTrait<OpTrait::SymbolTable>();
  if (isTable)
    place.table = op;
  scanAttributes(op, place);
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    place.home = addFunction(function, place, inSymbolTable);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &nested : block)
        scan(&nested, place, isTable);
}

void CallIndex::Scanner::scanAttributes(Operation *op, Place place) {
  bool hasCallee = false;
  auto note = [&](SymbolRefAttr name) {
    auto call = hasCallee ? nullptr : dyn_cast<CallOpInterface>(op);
    if (call &&
        dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee()) != name)
      call = nullptr;
    hasCallee |= call != nullptr;
    mentions.push_back(
        {op, call, name.getRootReference(), name.getNestedReferences(), place});
    return WalkResult::skip();
  };
  forEachPossibleMention(op, [&](Attribute attribute) {
    if (auto name = dyn_cast<SymbolRefAttr>(attribute))
      return (void)note(name);
    if (nameless.contains(attribute))
      return;
    size_t before = mentions.size();
    attribute.walk<WalkOrder::PreOrder>(note);
    if (mentions.size() == before)
      nameless.insert(attribute);
  });
}

void CallIndex::Scanner::resolve(const Mention &mention) {
  // Some ops look further out than the nearest table.
  for (Operation *table = mention.place.table; table;
       table = table->getParentWithTrait<OpTrait::SymbolTable>()) {
    Operation *symbol = index.symbols.lookup({table, mention.outermost});
    for (FlatSymbolRefAttr inner : mention.nested)
      symbol = index.symbols.lookup({symbol, inner.getAttr()});
    FunctionUses *entry = index.lookup(symbol);
    if (entry && mention.call) {
      entry->calls.push_back(mention.call);
      entry->callers.push_back(mention.place.home);
      index.byCall[mention.user] = entry;
    } else if (entry) {
      entry->references.push_back(mention.user);
    }
    // Tables above the root may be changing on other threads.
    if ((symbol && table != mention.user) || table == root)
      return;
  }
}

void CallIndex::Scanner::run() {
  scan(root, {}, /*inSymbolTable=*/false);
  index.entries.resize(functions.size());
  index.byFunction.reserve(functions.size());
  for (auto [id, found, entry] : llvm::enumerate(functions, index.entries)) {
    entry.function = found.op;
    entry.id = id;
    entry.home = found.home;
    entry.inSymbolTable = found.inSymbolTable;
    entry.exported = found.exported;
    index.byFunction[found.op] = &entry;
  }
  index.symbols.reserve(symbols.size());
  for (const Symbol &symbol : symbols)
    index.symbols[{symbol.table, symbol.name}] = symbol.op;
  index.byCall.reserve(mentions.size());
  for (const Mention &mention : mentions)
    resolve(mention);
}

CallIndex::CallIndex(Operation *root, function_ref<void(Operation *)> observe) {
  Scanner(*this, root, observe).run();
}

void CallIndex::replaceCall(FunctionUses &callee, unsigned position,
                            CallOpInterface call) {
  byCall.erase(callee.calls[position]);
  byCall[call] = &callee;
  callee.calls[position] = call;
}

/// A large module has left the cache since it was scanned. So this asks for the
/// functions that come soon, one link at each distance: the op, its entry
/// block, that block's ends, and what its last op uses and follows.
static void prefetch(ArrayRef<FunctionUses *> coming) {
  if (coming.size() <= 3)
    return;
  auto entryOf = [&](size_t distance) {
    Operation *op = coming[distance]->function;
    Region &body = op->getRegion(0);
    return body.empty() ? nullptr : &body.front();
  };
  const char *bytes =
      reinterpret_cast<const char *>(coming[3]->function.operator->());
  for (int offset : {0, 64, 128})
    __builtin_prefetch(bytes + offset);
  __builtin_prefetch(entryOf(2));
  if (Block *entry = entryOf(1); entry && !entry->empty())
    for (Operation *end : {&entry->front(), &entry->back()})
      for (int offset : {-16, 48, 112})
        __builtin_prefetch(reinterpret_cast<const char *>(end) + offset);
  if (Block *entry = entryOf(0); entry && !entry->empty()) {
    __builtin_prefetch(entry->back().getPrevNode());
    for (Value operand : entry->back().getOperands())
      __builtin_prefetch(operand.getImpl());
  }
}

void CallIndex::forEachComponent(
    function_ref<void(ArrayRef<FunctionUses *>)> visit) {
  std::vector<CallNode> nodes(entries.size());
  CallNode top;
  for (auto [entry, node] : llvm::zip_equal(entries, nodes)) {
    node.uses = &entry;
    top.callees.push_back(&node);
    for (unsigned caller : entry.callers)
      if (caller != noFunction)
        nodes[caller].callees.push_back(&node);
  }
  std::vector<FunctionUses *> order;
  std::vector<unsigned> sizes;
  order.reserve(entries.size());
  for (auto it = llvm::scc_begin(&top); it->front() != &top; ++it) {
    sizes.push_back(it->size());
    for (CallNode *node : *it)
      order.push_back(node->uses);
  }
  nodes = std::vector<CallNode>();
  ArrayRef<FunctionUses *> rest = order;
  for (unsigned size : sizes) {
    prefetch(rest.drop_front(size));
    visit(rest.take_front(size));
    rest = rest.drop_front(size);
  }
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
