// FORMAT: 1
// A subprogram belongs to one function. LLVM rejects the module if a runtime
// declaration, a C interface or a wrapper takes it along with a location.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 7
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal>
#make = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "make", file = #file, subprogramFlags = Definition, type = #type>
#main = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "main", file = #file, subprogramFlags = Definition, type = #type>
#inMake = loc(fused<#make>["a.c":1:1])
#inMain = loc(fused<#main>["a.c":5:1])
func.func @make(%x: i64 loc(#inMake)) -> memref<i64> {
  %m = memref.alloc() : memref<i64> loc(#inMake)
  memref.store %x, %m[] : memref<i64> loc(#inMake)
  return %m : memref<i64> loc(#inMake)
} loc(#inMake)
func.func @main() -> i64 {
  %c = arith.constant 7 : i64 loc(#inMain)
  %m = call @make(%c) : (i64) -> memref<i64> loc(#inMain)
  %v = memref.load %m[] : memref<i64> loc(#inMain)
  memref.dealloc %m : memref<i64> loc(#inMain)
  return %v : i64 loc(#inMain)
} loc(#inMain)
