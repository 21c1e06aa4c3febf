// The harnesses whose inputs are text that a user might write.

#include "Session.h"
#include "assay/Check/Oracle.h"
#include "assay/Driver/OwnPipeline.h"
#include "assay/Support/Header.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay::fuzz {

/// Whether `result` is an error, which must then say something.
template <typename T>
static bool isRefused(llvm::Expected<T> &result) {
  if (result)
    return false;
  if (llvm::toString(result.takeError()).empty())
    fail("the input was refused without a message");
  return true;
}

void testText(Session &session, StringRef input) {
  // Past its magic number, bytecode would test upstream's reader alone.
  if (input.starts_with("ML\xefR"))
    return;
  auto source = splitSource(input, "input");
  if (isRefused(source))
    return;
  Oracle oracle(session.registry.semantics(), session.registry.facts());
  CheckOptions options;
  options.runs = 2;
  options.fuel = 20'000;
  options.memoryBytes = 1 << 22;
  for (const Chunk &chunk : source->chunks) {
    auto module = parseChunk(chunk, session.nextContext());
    if (isRefused(module))
      continue;
    OwningOpRef<ModuleOp> copy = (*module)->clone();
    if (Outcome outcome = oracle.compare(**module, *copy, options);
        outcome.isFinding())
      fail("a module does not refine itself: " + outcome.describe());
  }
}

/// Gives each of our passes, and each of their options, something to act on.
static constexpr const char *sampleModule = R"mlir(
func.func private @f(%a: i32, %b: i32, %unused: index) -> (i32, i32) {
  %sum = arith.addi %a, %b : i32
  return %sum, %sum : i32, i32
}
func.func @main(%x: i32, %i: index) -> i32 {
  %m = memref.alloc() {assay.remap = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>
  %r:2 = func.call @f(%x, %x, %i) : (i32, i32, index) -> (i32, i32)
  affine.store %r#1, %m[1, 2] : memref<2x3xi32>
  %y = affine.load %m[1, 2] : memref<2x3xi32>
  memref.dealloc %m : memref<2x3xi32>
  %t = stablehlo.tuple %y, %r#0 : tuple<i32, i32>
  %e = stablehlo.get_tuple_element %t[0] : (tuple<i32, i32>) -> i32
  return %e : i32
}
func.func private @splat(%x: i32) -> tensor<2xi32> {
  %t = tensor.splat %x : tensor<2xi32>
  return %t : tensor<2xi32>
})mlir";

void testSyntax(Session &session, StringRef input) {
  bool isOurs = true;
  for (const std::string &element : splitPipeline(input)) {
    PassText pass(element);
    for (StringRef given : pass.options)
      if (!pass.option(given.split('=').first))
        fail("an option cannot be looked up in " + pass.str());
    // Upstream's passes do not all survive bad options, and some write files.
    isOurs &= pass.name.starts_with("assay-");
  }
  if (!isOurs)
    return;
  MLIRContext &context = session.nextContext();
  auto pipeline = Pipeline::parse(input, context);
  if (isRefused(pipeline))
    return;
  auto module = llvm::cantFail(parseChunk({"sample", sampleModule}, context));
  // Not refinement: an option may rightly change what a function means.
  PipelineRun run = pipeline->run(*module);
  if (run.status == PipelineRun::LeftInvalidIR)
    fail(run.pass + " left invalid IR: " + run.errors);
  if (run.status == PipelineRun::Failed && run.errors.empty())
    fail(run.pass + " failed without a message");
}

static std::string reprint(StringRef printed) {
  auto header = Header::parse(printed, "printed");
  if (!header)
    fail("a printed header is refused: " + llvm::toString(header.takeError()));
  return header->print();
}

void testHeader(Session &session, StringRef input) {
  for (const OwnPipeline &own : findOwnPipelines(input, "input"))
    if (own.pipeline.empty() && own.obstacle.empty())
      fail("there is no pipeline, and no reason why");
  if (withoutHeader(input).size() > input.size() + 1)
    fail("removing the header made the text longer");
  auto header = Header::parse(input, "input");
  if (isRefused(header))
    return;
  // A finding quotes the output of crashes, which may be any bytes.
  header->set("DETAILS", input);
  std::string printed = header->print();
  auto module =
      parseChunk({"printed", printed + "module {}\n"}, session.nextContext());
  if (!module)
    fail("a value escaped from its comment: " +
         llvm::toString(module.takeError()));
  // The first reading drops blanks at the ends of lines.
  std::string settled = reprint(printed);
  if (reprint(settled) != settled)
    fail("a header changes each time it is read:\n" + settled);
}

} // namespace assay::fuzz
