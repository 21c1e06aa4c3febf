// What the linker, LLVM and frameworks read from a function and its calls.

#ifndef ASSAY_TRANSFORMS_COMMON_ABI_H
#define ASSAY_TRANSFORMS_COMMON_ABI_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

inline constexpr llvm::StringLiteral alignName = "llvm.align";
inline constexpr llvm::StringLiteral cInterfaceName = "llvm.emit_c_interface";
inline constexpr llvm::StringLiteral linkageName = "llvm.linkage";
inline constexpr llvm::StringLiteral conventionName = "CConv";
inline constexpr llvm::StringLiteral returnedName = "llvm.returned";
inline constexpr llvm::StringLiteral shardingName = "mhlo.sharding";

/// The linkage of an `llvm.func`, or what another function gives as its own
/// under either of the names that lowering knows. Null if it gives none.
mlir::Attribute findLinkage(mlir::Operation *function);

/// Whether code that a transform cannot see may call `function`. Every
/// transform means this by "public". A `nested` function is so only if the
/// transform's root `hasSurroundings`.
bool isPublicFunction(mlir::Operation *function, bool hasSurroundings = false);

/// Whether the linker may put another body in the place of this one.
bool isInterposable(mlir::Operation *function);

/// What relies on the positions of the arguments or results of `function`, and
/// cannot be kept in step with them; empty if nothing does.
llvm::StringRef findPositionalUse(mlir::FunctionOpInterface function);

/// Takes the entries with these `keys` from the `passthrough` of `op`.
void dropFromPassthrough(mlir::Operation *op,
                         llvm::ArrayRef<llvm::StringLiteral> keys);

/// Takes from a function or a call all that it promises about memory.
void dropMemoryPromises(mlir::Operation *op);

/// LLVM requires both ends of such a call to have one signature, and the call
/// to be the last thing that its function does.
bool isMustTail(mlir::Operation *op);
bool makesMustTailCall(mlir::FunctionOpInterface function);

/// Which of LLVM's rules an `arg_attrs` array breaks by where its attributes
/// stand; empty if none. The array may be null.
llvm::StringRef findMisplacedAttr(mlir::ArrayAttr arguments);

/// Whether `sharding`, which may be null, lists one for each leaf or result.
/// XLA writes that as `{{replicated}, {maximal device=1}}`.
bool isShardingList(mlir::Attribute sharding);

/// The result that an argument's attribute names by its position, as
/// `tf.aliasing_output` does.
std::optional<int64_t> getNamedResult(mlir::NamedAttribute attribute);

/// Updates such attributes in an `arg_attrs` array, which may be null.
/// `renumber` is given the argument and the result that it names, and gives the
/// result's new position, or nothing to remove the attribute.
mlir::ArrayAttr renumberResults(
    mlir::ArrayAttr arguments,
    llvm::function_ref<std::optional<int64_t>(size_t, int64_t)> renumber);

/// `loc` without its debug scopes. A `DISubprogram` belongs to one function, so
/// a new function, and whatever is in it, must not share another's.
mlir::Location withoutDebugScopes(mlir::Location loc);

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_ABI_H
