// What the transforms make of each oddity, and each input in `edges/`. The
// oracle says that an output is right, and the files in `outputs/` that it is
// still the one that was read and accepted: as precise, as lean, and with the
// same messages.

#include "assay/Execute/Target.h"
#include "assay/Support/Diff.h"
#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

static constexpr StringLiteral separator = "// -----\n";

/// What follows `// KEY: ` on each line of `text` that starts so.
static SmallVector<StringRef> valuesOf(StringRef key, StringRef text) {
  SmallVector<StringRef> values;
  for (StringRef line : llvm::split(text, '\n'))
    if (line.consume_front(("// " + key + ": ").str()))
      values.push_back(line);
  return values;
}

/// With its locations, if they are names.
static std::string printAlone(Operation &op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op.print(stream, OpPrintingFlags().useLocalScope().enableDebugInfo(
                       isa<NameLoc>(op.getLoc())));
  return text + "\n";
}

/// The messages of `pipeline`, and the children of `module` that it changes.
static std::string describeRun(ModuleOp module, StringRef pipeline) {
  llvm::StringSet<> before;
  for (Operation &op : module.getOps())
    before.insert(printAlone(op));
  OwningOpRef<ModuleOp> after = module.clone();
  Transformed run = transform(*after, pipeline);
  std::string text;
  for (StringRef message : llvm::split(run.diagnostics, '\n'))
    if (!message.empty())
      text += ("// " + message + "\n").str();
  if (!run.succeeded)
    text += "// The pass fails.\n";
  for (Operation &op : after->getOps())
    if (std::string child = printAlone(op); !before.contains(child))
      text += child;
  return text;
}

/// The first symbol of an oddity, which unlike its line outlasts other edits.
static std::string titleOf(ModuleOp module) {
  for (auto symbol : module.getOps<SymbolOpInterface>())
    if (auto name = symbol->getAttrOfType<StringAttr>("sym_name"))
      return "@" + name.str();
  return "No symbol";
}

static std::string describeFile(const std::string &path) {
  Source source = llvm::cantFail(readSource(path));
  std::string text;
  for (const Chunk &chunk : source.chunks) {
    OwningOpRef<ModuleOp> module = parse(chunk.text);
    SmallVector<StringRef> pipelines = valuesOf("PIPELINE", chunk.text);
    if (pipelines.empty())
      pipelines = valuesOf("USUALLY", source.text);
    CAPTURE(path, chunk.firstLine);
    REQUIRE(!pipelines.empty());
    for (StringRef pipeline : pipelines) {
      Outcome outcome = check(registry(), *module, pipeline,
                              withTarget(registry(), {}, pipeline, *module));
      INFO(pipeline.str() << ": " << outcome.describe());
      CHECK(!outcome.isFinding());
      if (std::string run = describeRun(*module, pipeline); !run.empty())
        text += (separator + "// " + titleOf(*module) + ": " + pipeline + "\n" +
                 run)
                    .str();
    }
  }
  return text;
}

TEST_CASE("each oddity gives the output that was accepted") {
  std::string path = GENERATE(
      from_range(findMlirFiles({ASSAY_SOURCE_DIR "/src/assay/Targets/oddities",
                                ASSAY_SOURCE_DIR "/props/Transforms/edges"})));
  std::string now = describeFile(path);
  std::string stored =
      ("props/Transforms/outputs/" + llvm::sys::path::stem(path) + ".txt")
          .str();
  if (llvm::sys::Process::GetEnv("ASSAY_ACCEPT"))
    llvm::cantFail(writeFileAtomically(ASSAY_SOURCE_DIR "/" + stored, now));
  std::string accepted = readProjectFile(stored);
  INFO(stored << " differs; if it should, run this with ASSAY_ACCEPT=1");
  for (auto [old, run] : llvm::zip_longest(llvm::split(accepted, separator),
                                           llvm::split(now, separator)))
    if (old != run)
      FAIL(diffLines(old.value_or(""), run.value_or("")));
}
