// From a chunk to a module, and back to text.

#include "assay/Support/Crashes.h"
#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "assay/Support/Validity.h"
#include "assay/Support/Walk.h"
#include "mlir/IR/AsmState.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace assay {

std::string abbreviate(StringRef text, size_t length) {
  if (text.size() <= length)
    return text.str();
  while (length > 0 && (text[length] & 0xC0) == 0x80) // Inside a character.
    --length;
  return text.take_front(length).str() + "...";
}

static std::string renamedOp(StringRef message) {
  static constexpr std::pair<const char *, const char *> renames[] = {
      {"bufferization.to_memref", "bufferization.to_buffer"},
      {"arith.maxf", "arith.maximumf"},
      {"arith.minf", "arith.minimumf"},
      {"math.abs", "math.absf"},
      {"linalg.init_tensor", "tensor.empty"},
      {"linalg.pad_tensor", "tensor.pad"},
      {"memref.tensor_load", "bufferization.to_tensor"},
      {"memref.buffer_cast", "bufferization.to_buffer"},
      {"memref.tensor_store", "bufferization.materialize_in_destination"},
      {"scf.foreach_thread", "scf.forall"},
      {"tensor.pack", "linalg.pack"},
      {"tensor.unpack", "linalg.unpack"},
      {"vector.extractelement", "vector.extract"},
      {"vector.insertelement", "vector.insert"},
      {"vector.splat", "vector.broadcast"},
      {"builtin.func", "func.func"},
      {"func", "func.func"},
      {"constant", "arith.constant"}};
  for (auto [from, to] : renames)
    if (message.contains("'" + std::string(from) + "'"))
      return std::string("MLIR has renamed ") + from + " to " + to;
  return "";
}

/// `here` is the rest of the line, from the error on.
static std::string remedy(StringRef message, StringRef here) {
  if (here.starts_with("\xC2\xA0") || here.starts_with("\xE2\x80\xAF"))
    return "this is a no-break space; replace it with a plain one";
  if (here.starts_with("\xE2\x80\x9C") || here.starts_with("\xE2\x80\x9D"))
    return "this is a curly quote; replace it with a plain one";
  if (message.contains("unexpected character"))
    return "MLIR is ASCII outside strings and comments, and this is read as "
           "UTF-8 or, after a byte-order mark, UTF-16";
  if (message.contains("not found for custom op"))
    return "print the module with --mlir-print-op-generic, or load the "
           "dialect with --load-dialect-plugin";
  if (!message.contains("is unknown") && !message.contains("unregistered op"))
    return "";
  std::string renamed = renamedOp(message);
  if (renamed.empty() && message.contains("hlo."))
    return "of this dialect only the tuple ops are known; print the module "
           "with --mlir-print-op-generic";
  return renamed;
}

/// `origin` is the number that `diagnostic` gives to the chunk's first line.
static std::string explain(const Chunk &chunk, const Diagnostic &diagnostic,
                           unsigned origin) {
  std::string message = abbreviate(diagnostic.str(), 400);
  auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  if (!place || place.getFilename() != chunk.file || place.getLine() < origin)
    return chunk.file + ": error: " + message;

  StringRef line = chunk.text;
  for (unsigned i = origin; i < place.getLine() && !line.empty(); ++i)
    line = line.split('\n').second;
  line = line.split('\n').first;
  size_t column =
      std::min<size_t>(std::max(place.getColumn(), 1U) - 1, line.size());
  size_t start = column > 60 ? column - 40 : 0;
  std::string shown = abbreviate(line.drop_front(start), 100);
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  unsigned number = chunk.firstLine + place.getLine() - origin;
  std::string text = (chunk.file + ":" + Twine(number) + ":" +
                      Twine(column + 1) + ": error: " + message + "\n" + shown +
                      "\n" + std::string(column - start, ' ') + "^")
                         .str();
  std::string hint = remedy(message, line.drop_front(column));
  return hint.empty() ? text : text + "\nnote: " + hint;
}

/// Adds `lines` to every location in `file`. Leading blank lines would do the
/// same, but in time that grows with the square of the number of chunks.
static void shiftLocations(ModuleOp module, StringRef file, unsigned lines) {
  if (lines == 0)
    return;
  auto shifted = [&](Location location) -> Location {
    auto place = dyn_cast<FileLineColLoc>(location);
    if (!place || place.getFilename() != file || place.getLine() == 0)
      return location;
    return FileLineColLoc::get(place.getFilename(), place.getLine() + lines,
                               place.getColumn());
  };
  module.walk([&](Operation *op) {
    op->setLoc(shifted(op->getLoc()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          argument.setLoc(shifted(argument.getLoc()));
  });
}

llvm::Expected<OwningOpRef<ModuleOp>> parseChunk(const Chunk &chunk,
                                                 MLIRContext &context,
                                                 const Limits &limits,
                                                 bool verifies) {
  if (!StringRef(chunk.text).starts_with("ML\xEFR"))
    if (auto error =
            checkLimits(chunk.text, chunk.file, chunk.firstLine, limits))
      return error;

  std::string problem;
  // Until they are shifted, locations count from the start of the chunk.
  unsigned origin = 1;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (problem.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      problem = explain(chunk, diagnostic, origin);
  });
  auto refuse = [&](StringRef otherwise) {
    return makeError(problem.empty()
                         ? chunk.file + ":" + std::to_string(chunk.firstLine) +
                               ": error: " + otherwise.str()
                         : problem);
  };
  FallbackAsmResourceMap otherResources;
  ParserConfig config(&context, /*verifyAfterParse=*/false, &otherResources);
  OwningOpRef<ModuleOp> module;
  if (!survives([&] {
        module = parseSourceString<ModuleOp>(chunk.text, config, chunk.file);
      }))
    return refuse("MLIR's parser crashed on this module");
  if (!module)
    return refuse("not a module");
  shiftLocations(*module, chunk.file, chunk.firstLine - 1);
  origin = chunk.firstLine;
  if (auto error = checkLimits(*module, chunk.file, limits))
    return error;
  bool isValid = !verifies;
  if (verifies &&
      !survives([&] { isValid = succeeded(verifyWithScopes(*module)); }))
    return refuse("MLIR's verifier crashed on this module");
  if (!isValid)
    return refuse("the module is not valid");
  return module;
}

/// Whether MLIR prints `op` in a form that it cannot parse: a switch that
/// passes on `%x#1` or has a case of 64 bits, and a `scf.reduce`, a
/// `memref.prefetch` or a `memref.dma_start` with attributes of its user's.
static bool isMisprinted(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name == "scf.reduce" || name == "memref.prefetch" ||
      name == "memref.dma_start")
    return !op->getRawDictionaryAttrs().empty();
  if (name != "cf.switch")
    return false;
  auto isOneOfSeveral = [](Value value) {
    Operation *producer = value.getDefiningOp();
    return producer && producer->getNumResults() > 1;
  };
  auto isWide = [](const APInt &number) { return !number.isIntN(63); };
  auto cases = op->getAttrOfType<DenseIntElementsAttr>("case_values");
  return llvm::any_of(op->getOperands().drop_front(), isOneOfSeveral) ||
         (cases && llvm::any_of(cases, isWide));
}

/// A location with metadata, such as a debug scope, can decide what a pass
/// does.
static bool hasLocationMetadata(Operation *root) {
  return findOp(root, [](Operation *op) {
    auto fused = dyn_cast<FusedLoc>(op->getLoc());
    return fused && fused.getMetadata();
  });
}

std::string printIR(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags()
                        .assumeVerified()
                        .enableDebugInfo(hasLocationMetadata(op))
                        .printGenericOpForm(findOp(op, isMisprinted)));
  if (!text.ends_with('\n'))
    text += '\n';
  return text;
}

uint64_t countOps(Operation *root) {
  uint64_t count = 0;
  root->walk([&](Operation *) { ++count; });
  return count - 1;
}

} // namespace assay
