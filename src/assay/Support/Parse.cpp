// From a chunk to a module, and back to text.

#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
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
  if (here.starts_with("\x1B"))
    return "this is a terminal's colour code; save the text without colours";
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

static std::string explain(const Chunk &chunk, const Diagnostic &diagnostic) {
  std::string message = abbreviate(diagnostic.str(), 400);
  auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  if (!place || place.getFilename() != chunk.file ||
      place.getLine() < chunk.firstLine)
    return chunk.file + ": error: " + message;

  StringRef line = chunk.text;
  for (unsigned i = chunk.firstLine; i < place.getLine(); ++i)
    line = line.split('\n').second;
  line = line.split('\n').first;
  size_t column =
      std::min<size_t>(std::max(place.getColumn(), 1U) - 1, line.size());
  size_t start = column > 60 ? column - 40 : 0;
  std::string shown = abbreviate(line.drop_front(start), 100);
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  std::string text = (chunk.file + ":" + Twine(place.getLine()) + ":" +
                      Twine(column + 1) + ": error: " + message + "\n" + shown +
                      "\n" + std::string(column - start, ' ') + "^")
                         .str();
  std::string hint = remedy(message, line.drop_front(column));
  return hint.empty() ? text : text + "\nnote: " + hint;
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
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (problem.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      problem = explain(chunk, diagnostic);
  });
  // Leading blank lines make every location a true line of the file.
  std::string text = std::string(chunk.firstLine - 1, '\n') + chunk.text;
  FallbackAsmResourceMap otherResources;
  auto module = parseSourceString<ModuleOp>(
      text, ParserConfig(&context, /*verifyAfterParse=*/false, &otherResources),
      chunk.file);
  if (module)
    if (auto error = checkLimits(*module, chunk.file, limits))
      return error;
  if (!module || (verifies && failed(verify(*module))))
    return makeError(problem.empty() ? chunk.file + ": error: not a module"
                                     : problem);
  return module;
}

/// MLIR prints, but cannot parse, a switch that passes on `%x#1`.
static bool needsGenericForm(Operation *root) {
  return root
      ->walk([](Operation *op) {
        bool isAffected =
            op->getName().getStringRef() == "cf.switch" &&
            llvm::any_of(op->getOperands().drop_front(), [](Value value) {
              Operation *producer = value.getDefiningOp();
              return producer && producer->getNumResults() > 1;
            });
        return isAffected ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

std::string printIR(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags().assumeVerified().printGenericOpForm(
                        needsGenericForm(op)));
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
