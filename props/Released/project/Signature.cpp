#include "assay/Transforms/Signature/Signature.h"
#include "Expect.h"
#include "assay/Transforms/Signature/Passes.h"

using namespace assay;
using namespace mlir;

namespace released {

static constexpr const char *repeatedArguments = R"(
  func.func private @pair(%a: i32, %b: i32, %c: i8) -> (i32, i32) {
    return %a, %b : i32, i32
  }
  func.func @main(%x: i32, %y: i8) -> i32 {
    %r:2 = call @pair(%x, %x, %y) : (i32, i32, i8) -> (i32, i32)
    %s = arith.addi %r#0, %r#1 : i32
    return %s : i32
  })";

static void useRemaps() {
  IRRewriter rewriter(&context());
  SignatureMap map{{1, 0, SignatureMap::dropped}, {1, 0}};
  EXPECT(map.arguments.size() == 3 && map.results.size() == 2 &&
         SignatureMap::dropped == -1);
  Module whole = parse(repeatedArguments), parts = parse(repeatedArguments);
  EXPECT(failed(
      remapSignature(rewriter, *whole, function(whole, "pair"), {{5}, {}})));
  EXPECT(succeeded(
      remapSignature(rewriter, *whole, function(whole, "pair"), map)));
  EXPECT(function(whole, "pair").getNumArguments() == 2);

  EXPECT(succeeded(remapFunction(rewriter, function(parts, "pair"), map)));
  FailureOr<CallOpInterface> call = remapCall(
      rewriter, *function(parts, "main").getOps<func::CallOp>().begin(), map);
  EXPECT(succeeded(call) && print(*parts) == print(*whole));
}

static void useDedup() {
  IRRewriter rewriter(&context());
  Module module = parse(repeatedArguments);
  DedupOptions options{function(module, "pair"), true, false};
  EXPECT(options.function && options.unused && !options.includePublic);
  FailureOr<DedupStatistics> done = dedupArguments(rewriter, *module, options);
  EXPECT(succeeded(done) && done->mergedArguments == 1 &&
         done->mergedResults == 1 && done->droppedArguments == 1);
  EXPECT(dedupArguments(rewriter, *module)->mergedArguments == 0);
  DedupStatistics listed{1, 2, 3, 4};
  EXPECT(listed.mergedArguments == 1 && listed.mergedResults == 2 &&
         listed.droppedArguments == 3 && listed.droppedResults == 4);
}

static void useSignaturePasses() {
  RemapSignaturePassOptions remap{"pair", {0, 1, -1}, {1, 0}};
  EXPECT(remap.function == "pair" && remap.args.size() == 3 &&
         remap.results.size() == 2);
  DedupArgsPassOptions dedup{"pair", true, false};
  EXPECT(dedup.function == "pair" && dedup.unused && !dedup.includePublic);
  Module module = parse(repeatedArguments);
  EXPECT(runPass(createRemapSignaturePass(remap), module));
  EXPECT(function(module, "pair").getNumArguments() == 2);
  EXPECT(runPass(createDedupArgsPass(dedup), module));
  EXPECT(function(module, "pair").getNumArguments() == 1);
  EXPECT(createRemapSignaturePass()->getArgument() == "assay-remap-signature");
  EXPECT(createDedupArgsPass()->getArgument() == "assay-dedup-args");
  registerRemapSignaturePass();
  registerRemapSignaturePassPass();
  registerDedupArgsPass();
  registerDedupArgsPassPass();
  registerSignaturePasses();
  EXPECT(isRegistered("assay-remap-signature") &&
         isRegistered("assay-dedup-args"));
}

static void runSignatureProgram() {
  useRemaps();
  useDedup();
  useSignaturePasses();
}

static const Main mainOfSignature(runSignatureProgram);

} // namespace released
