#include "assay/Driver/OwnPipeline.h"

#include "assay/Check/Pipeline.h"
#include "assay/Driver/LitPipelines.h"
#include "assay/Support/Modules.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

std::vector<Chunk> OwnPipeline::chunksOf(const Source &source) const {
  return marker ? splitAtMarker(source, *marker) : source.chunks;
}

static std::string fromPipelineLine(StringRef text) {
  for (StringRef line : split(text, '\n')) {
    line = line.trim();
    if (!line.consume_front("//"))
      continue;
    line = line.ltrim();
    if (line.consume_front("PIPELINE:") && !line.empty())
      return line.trim().str();
  }
  return "";
}

/// MLIR's own parser reads the resource. `PassReproducerOptions` would too, but
/// gives no pipeline back unless every pass in it is known.
static std::string fromReproducer(StringRef text) {
  size_t start = text.rfind("{-#");
  if (start == StringRef::npos || !text.contains("mlir_reproducer"))
    return "";
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::ScopedDiagnosticHandler quiet(&context, [](mlir::Diagnostic &) {});
  mlir::ParserConfig config(&context);
  std::string pipeline;
  config.attachResourceParser("mlir_reproducer",
                              [&](mlir::AsmParsedResourceEntry &entry) {
                                if (entry.getKey() == "pipeline")
                                  pipeline = entry.parseAsString().value_or("");
                                return success();
                              });
  mlir::Block ignored;
  (void)mlir::parseSourceString(text.drop_front(start).str(), &ignored, config);
  return pipeline;
}

static OwnPipeline withUnknownPass(OwnPipeline own) {
  for (const std::string &pass : passNamesOf(own.pipeline))
    if (own.obstacle.empty() && !isRegisteredPass(pass))
      own.obstacle = "unknown pass '" + abbreviate(pass, 80) + "'";
  return own;
}

std::vector<OwnPipeline> findOwnPipelines(StringRef text, StringRef file) {
  for (auto read : {fromPipelineLine, fromReproducer})
    if (std::string pipeline = read(text); !pipeline.empty())
      return {withUnknownPass({pipeline})};

  auto isClear = [](const OwnPipeline &own) { return own.obstacle.empty(); };
  std::vector<OwnPipeline> usable, firstLine;
  for (std::vector<OwnPipeline> &line : followRunLines(text, file)) {
    transform(line, line.begin(), withUnknownPass);
    if (any_of(line, isClear))
      append_range(usable, line);
    if (firstLine.empty())
      firstLine = line;
  }
  if (!usable.empty())
    return usable;
  if (!firstLine.empty())
    return firstLine;
  return {{.obstacle = "no --pipeline was given, and the file has no RUN line "
                       "with a pass"}};
}

} // namespace assay
