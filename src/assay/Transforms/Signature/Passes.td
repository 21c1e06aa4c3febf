#ifndef ASSAY_TRANSFORMS_SIGNATURE_PASSES_TD
#define ASSAY_TRANSFORMS_SIGNATURE_PASSES_TD

include "mlir/Pass/PassBase.td"

def RemapSignaturePass : Pass<"assay-remap-signature", "::mlir::ModuleOp"> {
  let summary = "Permute, merge or drop the arguments and results of a function";
  let description = [{
    A map gives each old position its new one. Two positions with one target
    are merged, and -1 drops a position. The function, its returns and all its
    calls change together. The pass fails, and changes nothing, if a map is
    malformed or the program contradicts it.
  }];
  let options = [
    Option<"function", "function", "std::string", "",
           "The function to change, public or not, as f or inner::f">,
    ListOption<"args", "args", "int64_t",
               "The new position of each argument; the identity if omitted">,
    ListOption<"results", "results", "int64_t",
               "The new position of each result; the identity if omitted">,
  ];
  let statistics = [
    Statistic<"numRemapped", "functions", "Functions remapped">,
  ];
}

def DedupArgsPass : Pass<"assay-dedup-args", "::mlir::ModuleOp"> {
  let summary = "Merge the arguments and results that are always equal";
  let description = [{
    Merges the arguments that are equal at every call and the results that are
    equal at every return, through any recursion.
  }];
  let options = [
    Option<"function", "function", "std::string", "",
           "Change only this function, and fail if it cannot be changed">,
    Option<"unused", "unused", "bool", "false",
           "Also drop the arguments and results that nothing needs">,
    Option<"includePublic", "public", "bool", "false",
           "Change public functions too, as if the module held all their calls">,
  ];
  let statistics = [
    Statistic<"numMergedArguments", "merged-arguments", "Arguments merged away">,
    Statistic<"numMergedResults", "merged-results", "Results merged away">,
    Statistic<"numDroppedArguments", "dropped-arguments", "Arguments dropped">,
    Statistic<"numDroppedResults", "dropped-results", "Results dropped">,
  ];
}

#endif // ASSAY_TRANSFORMS_SIGNATURE_PASSES_TD
