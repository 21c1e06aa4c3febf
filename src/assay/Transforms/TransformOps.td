#ifndef ASSAY_TRANSFORMS_TRANSFORMOPS_TD
#define ASSAY_TRANSFORMS_TRANSFORMOPS_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Each consumes its handle, which invalidates those to the ops inside, and
// gives a new one to the same op.
class AssayTransformOp<string name, string pass, dag options = (ins)>
    : Op<Transform_Dialect, "assay." # name,
         [FunctionalStyleTransformOpTrait, MemoryEffectsOpInterface,
          TransformOpInterface, TransformEachOpTrait]> {
  let cppNamespace = "::assay::transformops";
  let summary = "Does what `--" # pass # "` does";
  let arguments = !con((ins TransformHandleTypeInterface:$target), options);
  let results = (outs TransformHandleTypeInterface:$transformed);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
  let extraClassDeclaration = [{
    ::mlir::DiagnosedSilenceableFailure applyToOne(
        ::mlir::transform::TransformRewriter &rewriter, ::mlir::Operation *target,
        ::mlir::transform::ApplyToEachResultList &results,
        ::mlir::transform::TransformState &state);
  }];
}

class Flag<string byDefault> : DefaultValuedAttr<BoolAttr, byDefault>;

def DpsWrapOp : AssayTransformOp<"dps_wrap", "assay-dps-wrap",
    (ins Flag<"false">:$memrefs, Flag<"true">:$free_copied)>;

def RemapSignatureOp : AssayTransformOp<"remap_signature", "assay-remap-signature",
    (ins DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$args_map,
         DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$results_map)>;

def DedupArgsOp : AssayTransformOp<"dedup_args", "assay-dedup-args",
    (ins Flag<"false">:$unused, Flag<"false">:$include_public)>;

def FlattenTuplesOp : AssayTransformOp<"flatten_tuples", "assay-flatten-tuples",
    (ins Flag<"true">:$signatures, Flag<"false">:$record)>;

def RetupleOp : AssayTransformOp<"retuple", "assay-retuple">;

def RemapMemRefOp : AssayTransformOp<"remap_memref", "assay-remap-memref",
    (ins Flag<"false">:$best_effort)>;

def NormalizeMemRefsOp : AssayTransformOp<"normalize_memrefs", "assay-normalize-memrefs",
    (ins Flag<"true">:$include_public)>;

def DoubleBufferOp : AssayTransformOp<"double_buffer", "assay-double-buffer">;

def LowerToLLVMOp : AssayTransformOp<"lower_to_llvm", "assay-lower-to-llvm",
    (ins DefaultValuedAttr<I32Attr, "0">:$index_bitwidth,
         Flag<"false">:$use_aligned_alloc, Flag<"false">:$emit_c_interface,
         Flag<"false">:$partial, Flag<"false">:$use_bare_ptr_memref_call_conv,
         Flag<"false">:$use_generic_functions,
         Flag<"false">:$reassociate_fp_reductions,
         Flag<"false">:$force_32bit_vector_indices,
         Flag<"false">:$use_vector_alignment,
         DefaultValuedStrAttr<StrAttr, "dot">:$vector_contract_lowering,
         DefaultValuedStrAttr<StrAttr, "eltwise">:$vector_transpose_lowering)>;

#endif // ASSAY_TRANSFORMS_TRANSFORMOPS_TD
