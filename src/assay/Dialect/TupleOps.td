// Stand-ins for the StableHLO and MHLO dialects, which have no package. They
// define the two tuple ops and let everything else pass in generic form.

#ifndef ASSAY_DIALECT_TUPLEOPS_TD
#define ASSAY_DIALECT_TUPLEOPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class TupleDialect<string dialectName> : Dialect {
  let name = dialectName;
  let cppNamespace = "::assay::" # dialectName;
  let extraClassDeclaration = [{
    ::mlir::Attribute parseAttribute(::mlir::DialectAsmParser &parser,
                                     ::mlir::Type type) const override;
  }];
}

multiclass TupleOps<Dialect dialect> {
  def _TupleOp : Op<dialect, "tuple", [Pure]> {
    let summary = "Makes a tuple of its operands";
    let arguments = (ins Variadic<AnyType>:$elements);
    let results = (outs AnyTuple:$result);
    let assemblyFormat = [{
      $elements attr-dict `:` custom<TupleType>(type($elements), type($result))
    }];
    let hasVerifier = 1;
    let extraClassDefinition = [{
      ::llvm::LogicalResult $cppClass::verify() { return verifyMake(*this); }
    }];
  }

  def _GetTupleElementOp : Op<dialect, "get_tuple_element", [Pure]> {
    let summary = "Gives one element of a tuple";
    let arguments = (ins AnyTuple:$tuple, I32Attr:$index);
    let results = (outs AnyType:$result);
    let assemblyFormat = [{
      $tuple `[` $index `]` attr-dict `:` functional-type(operands, results)
    }];
    let hasVerifier = 1;
    let extraClassDefinition = [{
      ::llvm::LogicalResult $cppClass::verify() {
        return verifyGet(*this, getIndex());
      }
    }];
  }
}

def StablehloDialect : TupleDialect<"stablehlo">;
defm Stablehlo : TupleOps<StablehloDialect>;

def MhloDialect : TupleDialect<"mhlo">;
defm Mhlo : TupleOps<MhloDialect>;

#endif // ASSAY_DIALECT_TUPLEOPS_TD
