#ifndef ASSAY_DIALECT_TUPLEDIALECTS_H
#define ASSAY_DIALECT_TUPLEDIALECTS_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace assay {

/// Registers stand-ins for the `stablehlo` and `mhlo` dialects, which read and
/// print `tuple` and `get_tuple_element` and let any other op, type or
/// attribute pass in generic form.
///
/// Call it last: a name that `registry` already has is left to its owner,
/// because two dialects of one name abort. The op classes are private for the
/// same reason, so match and build these ops by name.
void registerTupleDialects(mlir::DialectRegistry &registry);

} // namespace assay

#endif // ASSAY_DIALECT_TUPLEDIALECTS_H
