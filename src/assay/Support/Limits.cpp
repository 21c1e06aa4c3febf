#include "assay/Support/Limits.h"

#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

namespace assay {
namespace {
struct Extent {
  uint64_t depth = 0, nodes = 0;
};

/// Follows brackets, aliases and operators through text that may not be valid.
class Scanner {
public:
  Scanner(StringRef text, const Limits &limits) : rest(text), limits(limits) {}

  /// The limit that the text passes, if any. `rest` is then where.
  std::optional<std::string> scan();

  StringRef rest;

private:
  void skipString();
  void scanWord();
  void scanPunctuation();

  const Limits &limits;
  std::string brackets;
  llvm::StringMap<Extent> aliases;
  /// Of the alias being defined, or else of the current line.
  Extent line, *current = &line;
  uint64_t operators = 0;
  char previous = '\n';
  bool wasNumber = false;
};
} // namespace

static std::string over(const Twine &what, uint64_t limit, StringRef flag) {
  return (what + " is over the limit of " + Twine(limit) + "; --" + flag +
          " raises it")
      .str();
}

static bool isWordCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$';
}

void Scanner::skipString() {
  size_t end = 1;
  while ((end = rest.find_first_of("\"\\\n", end)) != StringRef::npos &&
         rest[end] == '\\')
    end += 2;
  rest = end == StringRef::npos ? "" : rest.substr(end + (rest[end] == '"'));
}

void Scanner::scanWord() {
  StringRef word =
      rest.take_front(rest.drop_front().take_while(isWordCharacter).size() + 1);
  rest = rest.drop_front(word.size());
  wasNumber = llvm::isDigit(word[0]) && !word.starts_with("0x");
  if (word == "mod" || word == "floordiv" || word == "ceildiv")
    ++operators;
  else if (word.starts_with("affine"))
    operators = 0;
  if (word[0] != '!' && word[0] != '#')
    return;
  if (brackets.empty() && rest.ltrim(" \t").starts_with("=")) {
    current = &(aliases[word] = {0, 1});
  } else if (auto used = aliases.find(word); used != aliases.end()) {
    Extent extent = used->second;
    current->depth = std::max(current->depth, brackets.size() + extent.depth);
    // A use outside a definition expands once, so only definitions multiply.
    if (current != &line)
      current->nodes += extent.nodes;
  }
}

void Scanner::scanPunctuation() {
  if (rest.consume_front("->"))
    return;
  char c = rest.front();
  rest = rest.drop_front();
  if (c == '(' || c == '[' || c == '{' ||
      (c == '<' && !rest.starts_with("="))) {
    brackets += c;
    current->depth = std::max<uint64_t>(current->depth, brackets.size());
  } else if (c == '>' && brackets.ends_with('<')) {
    brackets.pop_back();
  } else if (c == ')' || c == ']' || c == '}') {
    brackets.resize(std::max<size_t>(brackets.find_last_not_of('<') + 1, 1) -
                    1);
  } else if (c == '=' ||
             (c == '\n' && (brackets.empty() || brackets.ends_with('{')))) {
    operators = 0;
    current = c == '\n' && brackets.empty() ? &line : current;
  } else if (c == '+' || c == '*' || c == '-') {
    // Signs and exponents are not operators, nor is the * of `*xf32`.
    bool isExponent = wasNumber && llvm::toLower(previous) == 'e';
    operators += !isExponent && !StringRef("[,<(=:").contains(previous);
  }
}

std::optional<std::string> Scanner::scan() {
  while (!rest.empty()) {
    const char *start = rest.data();
    if (rest.starts_with("//"))
      rest = rest.drop_until([](char c) { return c == '\n'; });
    else if (rest[0] == '"')
      skipString();
    else if (isWordCharacter(rest[0]) || StringRef("!#%@^").contains(rest[0]))
      scanWord();
    else
      scanPunctuation();
    if (!rest.empty() && !llvm::isSpace(*start))
      previous = rest.data()[-1];
    if (current->depth > limits.nesting)
      return over("the depth of brackets", limits.nesting, "max-nesting");
    if (current->nodes > limits.expandedNodes)
      return over("the size of this alias, expanded,", limits.expandedNodes,
                  "max-expanded-nodes");
    if (operators > limits.affineOperators)
      return over("the number of affine operators", limits.affineOperators,
                  "max-affine-operators");
  }
  return std::nullopt;
}

llvm::Error checkLimits(StringRef text, StringRef file, unsigned firstLine,
                        const Limits &limits) {
  Scanner scanner(text, limits);
  auto problem = scanner.scan();
  if (!problem)
    return llvm::Error::success();
  size_t line = firstLine + text.drop_back(scanner.rest.size()).count('\n');
  return makeError(file + ":" + Twine(line) + ": error: " + *problem);
}

namespace {
/// Measures types and attributes, each once however often it is shared.
class Measurer {
public:
  explicit Measurer(const Limits &limits) : limits(limits) {}

  template <typename Element>
  Extent measure(Element element, uint64_t level = 0);
  void measure(Operation *op, uint64_t depth);

  std::optional<std::string> problem;
  Operation *culprit = nullptr;

private:
  void check(Type type, Extent extent);
  void check(Attribute attribute, Extent);

  const Limits &limits;
  DenseMap<const void *, Extent> known;
};
} // namespace

void Measurer::check(Type type, Extent extent) {
  if (isa<TupleType>(type) && extent.depth > limits.tupleDepth)
    problem =
        over("the depth of a tuple", limits.tupleDepth, "max-tuple-depth");
  else if (isa<TupleType>(type) && extent.nodes > limits.expandedNodes)
    problem = over("the size of a tuple, expanded,", limits.expandedNodes,
                   "max-expanded-nodes");
}

void Measurer::check(Attribute attribute, Extent) {
  auto map = dyn_cast<AffineMapAttr>(attribute);
  if (!map)
    return;
  uint64_t operators = 0;
  for (AffineExpr result : map.getValue().getResults())
    result.walk([&](AffineExpr part) {
      operators += isa<AffineBinaryOpExpr>(part);
      // Subtraction is stored as two operators.
      return operators > 2 * limits.affineOperators ? WalkResult::interrupt()
                                                    : WalkResult::advance();
    });
  if (operators > 2 * limits.affineOperators)
    problem = over("the number of affine operators", limits.affineOperators,
                   "max-affine-operators");
}

/// The depth counts tuples only; `level` counts everything around `element`.
template <typename Element>
Extent Measurer::measure(Element element, uint64_t level) {
  if (level > limits.nesting)
    problem = over("the depth of brackets", limits.nesting, "max-nesting");
  auto [entry, isNew] = known.try_emplace(element.getAsOpaquePointer());
  if (!isNew || problem)
    return entry->second;
  Extent extent{0, 1};
  auto add = [&](auto part) {
    Extent inner = measure(part, level + 1);
    extent.depth = std::max(extent.depth, inner.depth);
    extent.nodes = llvm::SaturatingAdd(extent.nodes, inner.nodes);
  };
  element.walkImmediateSubElements([&](Attribute part) { add(part); },
                                   [&](Type part) { add(part); });
  if constexpr (std::is_same_v<Element, Type>)
    extent.depth += isa<TupleType>(element);
  check(element, extent);
  return known[element.getAsOpaquePointer()] = extent;
}

void Measurer::measure(Operation *op, uint64_t depth) {
  culprit = op;
  if (depth > limits.nesting)
    problem = over("the depth of regions", limits.nesting, "max-nesting");
  for (Type type : op->getResultTypes())
    measure(type);
  for (NamedAttribute attribute : op->getAttrDictionary())
    measure(attribute.getValue());
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      for (Type type : block.getArgumentTypes())
        measure(type);
      for (Operation &inner : block)
        if (!problem)
          measure(&inner, depth + 1);
    }
}

llvm::Error checkLimits(ModuleOp module, StringRef file, const Limits &limits) {
  Measurer measurer(limits);
  measurer.measure(module.getOperation(), 0);
  if (!measurer.problem)
    return llvm::Error::success();
  auto place = dyn_cast<FileLineColLoc>(measurer.culprit->getLoc());
  return makeError(file + (place ? ":" + std::to_string(place.getLine()) : "") +
                   ": error: " + *measurer.problem);
}

} // namespace assay
