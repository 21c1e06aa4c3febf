// The functions, calls, branches and globals of `llvm`.

#include "assay/Dialects/Common/Branching.h"
#include "assay/Dialects/Common/Calling.h"
#include "assay/Dialects/Llvm/Semantics.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay::dialects {

static std::optional<Datum> initialValue(Machine &machine,
                                         LLVM::GlobalOp global) {
  if (Attribute value = global.getValueOrNull())
    return machine.constant(value, global.getType());
  const Format &format = machine.program.formats[global.getType()];
  if (!global.getInitializerBlock()) {
    if (!machine.reserve(llvm::SaturatingMultiply(format.size, sizeof(Datum))))
      return std::nullopt;
    return machine.declaredValue(global.getSymName(), format.filledWith({}),
                                 format);
  }
  Decoder code(machine.program, global.getInitializerRegion());
  Frame frame(machine, code);
  const DecodedBlock *last =
      frame.run(code.body(global.getInitializerRegion()));
  return last ? std::optional(frame[last->yielded[0]]) : std::nullopt;
}

static std::optional<uint64_t> setUpGlobal(LLVM::GlobalOp global,
                                           Machine &machine) {
  const Format &format = machine.program.formats[global.getType()];
  uint64_t alignment = global.getAlignment().value_or(0);
  auto address =
      machine.allocate(format.size, alignment ? alignment : format.alignment,
                       Allocation::Global, global);
  if (!address)
    return std::nullopt;
  bool isInitialized = global.getValueOrNull() || global.getInitializerBlock();
  bool isDefinedElsewhere =
      llvm::is_contained({LLVM::Linkage::External, LLVM::Linkage::ExternWeak},
                         global.getLinkage());
  if (isInitialized || isDefinedElsewhere) {
    auto value = initialValue(machine, global);
    if (!value || !machine.store(*address, format, regroup(*value, format)))
      return std::nullopt;
  }
  machine.memory.find(*address)->isConstant = global.getConstant();
  return address;
}

static Step decodeAddressOf(LLVM::AddressOfOp op, Decoder &code) {
  return decodeAddress(op, code, op.getGlobalNameAttr());
}

/// Calls the constructors, those of the lowest priority first.
static bool runGlobalConstructors(LLVM::GlobalCtorsOp op, Machine &machine) {
  std::multimap<uint64_t, FlatSymbolRefAttr> order;
  for (auto [priority, name] :
       llvm::zip(op.getPriorities().getAsValueRange<IntegerAttr>(),
                 op.getCtors().getAsRange<FlatSymbolRefAttr>()))
    order.emplace(priority.getLimitedValue(), name);
  return llvm::all_of(
      llvm::make_second_range(order), [&](FlatSymbolRefAttr name) {
        auto function =
            machine.program.symbols
                .lookupNearestSymbolFrom<FunctionOpInterface>(op, name);
        if (!function || function.getNumArguments() != 0)
          return machine.unsupported("a constructor that takes arguments",
                                     op->getName().getStringRef());
        Data ignored;
        return machine.call(function, {}, ignored, op);
      });
}

/// Whether an entry of `passthrough` only steers optimisation or code
/// generation.
static bool isHarmless(Attribute entry) {
  if (auto pair = dyn_cast<ArrayAttr>(entry); pair && !pair.empty())
    entry = pair[0];
  auto name = dyn_cast<StringAttr>(entry);
  return name && llvm::is_contained<StringRef>({"noinline",
                                                "nobuiltin",
                                                "no-builtins",
                                                "alwaysinline",
                                                "inlinehint",
                                                "optnone",
                                                "optsize",
                                                "minsize",
                                                "cold",
                                                "hot",
                                                "nounwind",
                                                "uwtable",
                                                "ssp",
                                                "sspstrong",
                                                "frame-pointer",
                                                "target-cpu",
                                                "target-features",
                                                "tune-cpu",
                                                "prefer-vector-width",
                                                "min-legal-vector-width",
                                                "no-trapping-math",
                                                "stack-protector-buffer-size"},
                                               name.getValue());
}

static CallGuard decodeFunction(LLVM::LLVMFuncOp op, Program &program) {
  if (op.getPassthrough() && !llvm::all_of(*op.getPassthrough(), isHarmless))
    return [name = op.getPassthroughAttrName()](Machine &machine, auto &&...) {
      return machine.unsupported("a function with this " + name.strref(), name);
    };
  return decodePromises(op, Effects::of(op.getMemoryEffectsAttr()), program);
}

/// A tail call promises that the callee leaves the caller's stack buffers
/// alone.
static Step asTailCall(LLVM::CallOp op, Step call) {
  auto copiesArgument = [](Attribute list) {
    return cast<DictionaryAttr>(list).contains(
        LLVM::LLVMDialect::getByValAttrName());
  };
  if (op.getArgAttrs() && llvm::any_of(*op.getArgAttrs(), copiesArgument))
    return Decoder::unsupported(op, "a byval argument of a tail call",
                                op.getTailCallKindAttrName());
  return [call = std::move(call),
          caller = op->getParentOfType<FunctionOpInterface>()](Frame &frame) {
    Machine &machine = frame.machine;
    auto allows = [&, firstOwn = machine.memory.nextNumber()](
                      const MemoryAccess &access) {
      auto origin =
          dyn_cast_if_present<LLVM::AllocaOp>(access.allocation.origin);
      uint64_t number = Memory::numberOf(access.address);
      if (!origin || number >= firstOwn || !caller->isAncestor(origin))
        return true;
      if (number != Memory::numberOf(frame[origin.getResult()].bits))
        return machine.unsupported(
            "a tail call that may use its caller's stack");
      return machine.undefined(
          "broken promise: a tail call uses its caller's stack",
          &access.allocation);
    };
    if (machine.stackMark() == 0)
      return call(frame);
    return machine.watch(allows, [&] { return call(frame); });
  };
}

static Step decodeLlvmCall(LLVM::CallOp op, Decoder &code) {
  using enum LLVM::TailCallKind;
  auto refuse = [&](StringAttr name) {
    return Decoder::unsupported(op, name.strref(), name);
  };
  if (op.getFastmathFlags() != LLVM::FastmathFlags::none)
    return refuse(op.getFastmathFlagsAttrName());
  if (FlatSymbolRefAttr name = op.getCalleeAttr()) {
    auto callee =
        code.program.symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(op,
                                                                       name);
    if (callee && callee.getCConv() != op.getCConv())
      return [](Frame &frame) {
        return frame.machine.undefined(Hazard::BadCall,
                                       "call by another calling convention");
      };
  } else if (op.getCConv() != LLVM::CConv::C) {
    return refuse(op.getCConvAttrName());
  }
  Step call =
      decodeCallWithEffects(op, code, Effects::of(op.getMemoryEffectsAttr()));
  if (op.getTailCallKind() == Tail || op.getTailCallKind() == MustTail)
    return asTailCall(op, std::move(call));
  return call;
}

// Nothing unwinds, and a run that does not return has no result to compare, so
// `no_unwind` and `will_return` cannot be broken in one that has.
static constexpr Attributes functionAttributes = {
    .modelled = "sym_name function_type arg_attrs res_attrs memory_effects "
                "CConv passthrough",
    .ignored =
        "no_unwind will_return convergent sym_visibility linkage visibility_ "
        "dso_local comdat section alignment unnamed_addr always_inline "
        "inline_hint no_inline optimize_none personality garbageCollector "
        "uwtable_kind frame_pointer function_entry_count target_cpu tune_cpu "
        "target_features prefer_vector_width vec_type_hint "
        "work_group_size_hint reqd_work_group_size intel_reqd_sub_group_size "
        "arm_streaming arm_locally_streaming arm_streaming_compatible "
        "arm_new_za arm_in_za arm_out_za arm_inout_za arm_preserves_za",
    .refused = "no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math "
               "denormal_fp_math denormal_fp_math_f32 fp_contract "
               "reciprocal_estimates vscale_range instrument_function_entry "
               "instrument_function_exit"};

void addLlvmControlSemantics(Semantics &table) {
  table.addFunction(decodeFunction, functionAttributes);
  table.add(
      decodeLlvmCall,
      {.modelled = "callee var_callee_type arg_attrs res_attrs memory_effects "
                   "CConv TailCallKind fastmathFlags",
       .ignored = "no_unwind will_return convergent always_inline inline_hint "
                  "no_inline op_bundle_sizes",
       .refused =
           "op_bundle_tags access_groups alias_scopes noalias_scopes tbaa"});
  table.add<LLVM::BrOp>(decodeBranch, {.ignored = "loop_annotation"});
  table.add<LLVM::CondBrOp>(decodeConditionalBranch,
                            {.ignored = "loop_annotation branch_weights"});
  table.add(decodeSwitch<LLVM::SwitchOp>,
            {.modelled = "case_values case_operand_segments",
             .ignored = "branch_weights"});
  table.add<LLVM::UnreachableOp>(decodeUnreachable);
  table.add(decodeAddressOf, {.modelled = "global_name"});
  table.addGlobal(
      setUpGlobal,
      {.modelled = "sym_name global_type value constant alignment linkage",
       .ignored = "addr_space visibility_ dso_local comdat section "
                  "unnamed_addr thread_local_ dbg_exprs target_specific_attrs",
       .refused = "externally_initialized"});
  table.addConstructor(runGlobalConstructors,
                       {.modelled = "ctors priorities", .ignored = "data"});
}

} // namespace assay::dialects
