// The decorations of functions and calls.

#include "assay/Targets/Decoration.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay::decoration {

namespace {
/// An argument, as text.
struct ForeignArgument {
  std::string type, attribute;
};
} // namespace

static ForeignArgument drawLLVMArgument(Choices &choices) {
  return choices.oneOf<ForeignArgument>({{"i64"},
                                         {"i8", "llvm.signext"},
                                         {"i32", "llvm.inreg"},
                                         {"vector<8xf32>"},
                                         {"!llvm.ptr", "llvm.noalias"},
                                         {"!llvm.ptr", "llvm.byval = i64"}});
}

/// One that lowering has to convert, or of a type that `module` has already.
static ForeignArgument drawBuiltinArgument(ModuleOp module, Choices &choices) {
  SmallVector<Type> types;
  for (auto function : module.getOps<func::FuncOp>()) {
    llvm::append_range(types, function.getArgumentTypes());
    llvm::append_range(types, function.getResultTypes());
  }
  if (types.empty() || choices.chance(50))
    return choices.oneOf<ForeignArgument>({{"si8", "llvm.signext"},
                                           {"ui16", "llvm.zeroext"},
                                           {"index", "llvm.inreg"},
                                           {"memref<?xf32>"}});
  return {llvm::formatv("{0}", choices.among(types))};
}

/// Some of them have attributes that LLVM takes only in certain places.
static SmallVector<ForeignArgument>
drawForeignArguments(ModuleOp module, bool onlyLLVM, Choices &choices) {
  SmallVector<ForeignArgument> arguments;
  for (int64_t count = choices.between(1, 4); count > 0; --count) {
    if (!arguments.empty() && choices.chance(30))
      arguments.push_back(ForeignArgument(arguments.back()));
    else if (onlyLLVM || choices.chance(40))
      arguments.push_back(drawLLVMArgument(choices));
    else
      arguments.push_back(drawBuiltinArgument(module, choices));
  }
  if (choices.chance(40))
    arguments.insert(arguments.begin() + choices.below(2),
                     {"!llvm.ptr", "llvm.sret = i64"});
  else if (choices.chance(25))
    arguments.push_back({"!llvm.ptr", "llvm.inalloca = i64"});
  return arguments;
}

void addForeignSignature(ModuleOp module, Choices &choices) {
  bool isLLVM = choices.chance(20);
  auto arguments = drawForeignArguments(module, isLLVM, choices);
  bool returnsOne = llvm::none_of(arguments, [](const auto &argument) {
    return argument.attribute.starts_with("llvm.sret");
  });
  if (returnsOne && arguments[0].type == "i64" && choices.chance(50))
    arguments[0].attribute = "llvm.returned";
  std::vector<std::string> declared, passed, types;
  for (auto [i, argument] : llvm::enumerate(arguments)) {
    declared.push_back(llvm::formatv("%a{0}: {1} {{{2}}", i, argument.type,
                                     argument.attribute));
    bool repeats = i > 0 && argument.type == types.back() && choices.chance(70);
    passed.push_back(repeats ? passed.back() : "%a" + std::to_string(i));
    types.push_back(argument.type);
  }
  std::string result = returnsOne ? types[0] : "";
  addText(module,
          llvm::formatv(
              "{0}.func {1} @foreign({2}) -> ({3}) {{ {0}.return {4} }\n"
              "{0}.func {1} @foreign_caller({2}) -> ({3}) {{\n"
              "  {5} {0}.call @foreign({6}) : ({7}) -> ({3})\n"
              "  {0}.return {4}\n}",
              isLLVM ? "llvm" : "func", isLLVM ? "internal" : "private",
              llvm::join(declared, ", "), result,
              returnsOne ? "%a0 : " + result : "", returnsOne ? "%r =" : "",
              llvm::join(passed, ", "), llvm::join(types, ", "))
              .str(),
          choices);
}

void addUnlowerable(ModuleOp module, Choices &choices) {
  auto type = choices.oneOf<StringRef>(
      {"tensor<2xi8>", "tuple<i8>", "i0", "vector<2xi0>", "(tensor<i8>) -> ()",
       "() -> tuple<>", "memref<2xmemref<*xi8>>", "memref<2xi8, \"space\">",
       "memref<8xi8, affine_map<(i) -> (i floordiv 2, i mod 2)>>"});
  auto function = choices.oneOf<const char *>(
      {"func.func private @unlowerable({0})",
       "func.func private @unlowerable() {{ %x = ub.poison : {0} return }"});
  addText(module, llvm::formatv(function, type).str(), choices);
}

static void renameAnyPrivate(ModuleOp module, StringRef name,
                             Choices &choices) {
  auto own = llvm::filter_to_vector(
      module.getOps<func::FuncOp>(), [](func::FuncOp function) {
        return function.isPrivate() && !function.isExternal();
      });
  if (!own.empty())
    (void)SymbolTable(module).rename(choices.among(own), name);
}

void takeCoreName(ModuleOp module, Choices &choices) {
  renameAnyPrivate(module, "__dps_main", choices);
  if (choices.chance(30))
    renameAnyPrivate(module, "main_0", choices);
}

void takeRuntimeName(ModuleOp module, Choices &choices) {
  if (choices.chance(20))
    return addText(module, "func.func @free(%p: !llvm.ptr) { return }",
                   choices);
  renameAnyPrivate(
      module,
      choices.oneOf<StringRef>({"free", "malloc", "aligned_alloc", "abort",
                                "memmove", "printI64", "llvm.trap"}),
      choices);
}

static void setTailCallKind(func::CallOp call, LLVM::TailCallKind kind) {
  call->setAttr("TailCallKind",
                LLVM::TailCallKindAttr::get(call.getContext(), kind));
}

void addTailRelay(ModuleOp module, Choices &choices) {
  SmallVector<Callee> callees = findCallees(module);
  llvm::erase_if(callees, [](Callee &callee) {
    return callee.calls.empty() || callee.function.getArgAttrsAttr();
  });
  if (callees.empty())
    return;
  Callee callee = choices.among(callees);
  OpBuilder builder(callee.function);
  Location loc = callee.function.getLoc();
  auto relay = func::FuncOp::create(builder, loc, "tail_relay",
                                    callee.function.getFunctionType());
  relay.setPrivate();
  builder.setInsertionPointToEnd(relay.addEntryBlock());
  auto call =
      func::CallOp::create(builder, loc, callee.function, relay.getArguments());
  setTailCallKind(call, LLVM::TailCallKind::MustTail);
  func::ReturnOp::create(builder, loc, call.getResults());
  choices.among(callee.calls).setCallee(relay.getName());
}

/// LLVM wants both ends of a `musttail` call to pass their values alike.
static SmallVector<Callee> findUntiedCallees(ModuleOp module) {
  auto isRelay = [](func::FuncOp function) {
    return function.getName() == "tail_relay";
  };
  SmallVector<Callee> callees = findCallees(module);
  llvm::erase_if(callees, [&](const Callee &callee) {
    return isRelay(callee.function) ||
           llvm::any_of(callee.calls, [&](func::CallOp call) {
             return isRelay(call->getParentOfType<func::FuncOp>());
           });
  });
  return callees;
}

/// A direct call need not repeat the convention of its callee.
static void addConvention(const Callee &callee, Choices &choices) {
  using enum LLVM::CConv;
  auto convention = LLVM::CConvAttr::get(callee.function->getContext(),
                                         choices.oneOf({Fast, Cold, Win64}));
  callee.function->setAttr("CConv", convention);
  for (func::CallOp call : callee.calls)
    if (choices.chance(60))
      call->setAttr("CConv", convention);
}

/// What the linker and the code generator read.
static void addSymbolProperties(func::FuncOp function, Choices &choices) {
  using enum LLVM::Linkage;
  Builder builder(function.getContext());
  if (function.isPrivate() && !function.isExternal() && choices.chance(30))
    function->setAttr(choices.oneOf<StringRef>({"llvm.linkage", "linkage"}),
                      builder.getAttr<LLVM::LinkageAttr>(choices.oneOf(
                          {Internal, Private, Weak, LinkonceODR, External})));
  if (choices.chance(30))
    function->setAttr("llvm.emit_c_interface", builder.getUnitAttr());
  else if (function.isExternal() && choices.chance(20))
    function->setAttr("func.varargs", builder.getBoolAttr(true));
  if (choices.chance(30))
    function->setAttr("target_features", LLVM::TargetFeaturesAttr::get(
                                             function.getContext(), "+avx"));
  if (choices.chance(15))
    function->setAttr("visibility_",
                      builder.getI64IntegerAttr(choices.between(1, 2)));
  if (!function.isExternal() && choices.chance(15))
    function->setAttr("section", builder.getStringAttr("hot"));
  function.setNoInline(choices.chance(15));
}

void addProperties(ModuleOp module, Choices &choices) {
  using enum LLVM::TailCallKind;
  auto isNumber = [](Type type) { return type.isIntOrIndexOrFloat(); };
  for (Callee &callee : findUntiedCallees(module)) {
    if (!callee.isAddressTaken && choices.chance(35))
      addConvention(callee, choices);
    addSymbolProperties(callee.function, choices);
    // `tail` promises that the callee is shown nothing on the caller's stack.
    for (func::CallOp call : callee.calls)
      if (llvm::all_of(call.getOperandTypes(), isNumber) && choices.chance(30))
        setTailCallKind(call, choices.oneOf({Tail, NoTail}));
  }
}

void addPassingAttributes(ModuleOp module, Choices &choices) {
  auto unit = UnitAttr::get(module.getContext());
  auto drawName = [&] {
    return choices.oneOf<StringRef>(
        {"llvm.signext", "llvm.zeroext", "llvm.inreg"});
  };
  for (Callee &callee : findUntiedCallees(module)) {
    func::FuncOp function = callee.function;
    for (auto [i, type] : llvm::enumerate(function.getArgumentTypes()))
      if (type.isSignlessInteger() &&
          function_interface_impl::getArgAttrs(function, i).empty() &&
          choices.chance(40))
        function.setArgAttr(i, drawName(), unit);
    for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
      if (type.isSignlessInteger() && choices.chance(40))
        function.setResultAttr(i, drawName(), unit);
  }
}

} // namespace assay::decoration
