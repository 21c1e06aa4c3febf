#ifndef ASSAY_TRANSFORMS_TUPLES_PASSES_TD
#define ASSAY_TRANSFORMS_TUPLES_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar opNameOptions = [
  ListOption<"tupleOps", "tuple-op", "std::string",
             "The ops that make a tuple; stablehlo's and mhlo's if omitted">,
  ListOption<"getOps", "get-op", "std::string",
             "For each of those, the op that gets an element">,
  Option<"indexAttr", "index-attr", "std::string", [{"index"}],
         "The attribute that holds the element's position">,
  ListOption<"loopOps", "loop-op", "std::string",
             "More ops that pass tuples on as stablehlo.while does">,
  ListOption<"conditionalOps", "conditional-op", "std::string",
             "More ops that pass tuples on as stablehlo.case does">,
  ListOption<"identityOps", "identity-op", "std::string",
             "More ops whose results are their operands">,
];

def FlattenTuplesPass : Pass<"assay-flatten-tuples", "::mlir::ModuleOp"> {
  let summary = "Replace nested tuples by their leaves";
  let description = [{
    Tuples become their leaves, depth first, in signatures, function-typed
    values, calls, returns, block arguments, structured control flow and
    selects. An op that really needs a tuple gets one rebuilt beside it.
  }];
  let options = [
    Option<"signatures", "signatures", "bool", "true",
           "Flatten the types of functions too">,
    Option<"record", "record", "bool", "false",
           "Keep the old types in attributes, for assay-retuple">,
  ] # opNameOptions;
  let statistics = [
    Statistic<"numFlattened", "flattened", "Functions, ops and blocks changed">,
  ];
}

def RetuplePass : Pass<"assay-retuple", "::mlir::ModuleOp"> {
  let summary = "Restore the types that assay-flatten-tuples recorded";
  let options = opNameOptions;
  let statistics = [
    Statistic<"numRestored", "restored", "Functions, ops and blocks changed">,
  ];
}

#endif // ASSAY_TRANSFORMS_TUPLES_PASSES_TD
