// FORMAT: 1
// out-params-hoist-two-exits padded to 97 ops with unrelated work: an input for a reducer.
// PIPELINE: buffer-results-to-out-params{hoist-static-allocs}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: buffer-results-to-out-params
// RESULT: 4702825953175133811
func.func private @pick(%first: i1) -> memref<i64> {
  %u = arith.constant 13 : i64
  %v = arith.constant 47 : i64
  %a = memref.alloc() : memref<i64>
  %b = memref.alloc() : memref<i64>
  memref.store %u, %a[] : memref<i64>
  memref.store %v, %b[] : memref<i64>
  cf.cond_br %first, ^left, ^right
^left:
  return %a : memref<i64>
^right:
  return %b : memref<i64>
}
func.func @main() -> i64 {
  %t = arith.constant true
  %f = arith.constant false
  %h = arith.constant 100 : i64
  %p = call @pick(%t) : (i1) -> memref<i64>
  %q = call @pick(%f) : (i1) -> memref<i64>
  %a = memref.load %p[] : memref<i64>
  %b = memref.load %q[] : memref<i64>
  %m = arith.muli %a, %h : i64
  %r = arith.addi %m, %b : i64
%v1 = memref.alloc() : memref<24xi64>
affine.for %v2 = 0 to 24 {
%v3 = arith.index_cast %v2 : index to i64
%v4 = arith.constant 1 : i64
%v5 = arith.addi %v3, %v4 : i64
affine.store %v5, %v1[%v2] : memref<24xi64>
}
%v6 = memref.alloc() : memref<24xi64>
affine.for %v7 = 0 to 24 {
%v8 = arith.index_cast %v7 : index to i64
%v9 = arith.constant 101 : i64
%v10 = arith.addi %v8, %v9 : i64
affine.store %v10, %v6[%v7] : memref<24xi64>
}
%v11 = memref.alloc() : memref<24xi64>
affine.for %v12 = 0 to 24 {
%v13 = arith.index_cast %v12 : index to i64
%v14 = arith.constant 201 : i64
%v15 = arith.addi %v13, %v14 : i64
affine.store %v15, %v11[%v12] : memref<24xi64>
}
%v16 = affine.load %v11[2] : memref<24xi64>
%v17 = arith.constant 0 : index
%v18 = arith.constant 1 : index
%v19 = arith.constant 3 : index
%v20 = arith.constant -1 : index
%v21 = memref.alloca() : memref<i64>
%v22 = arith.constant 2 : i64
memref.store %v22, %v21[] : memref<i64>
%v23 = memref.alloca() : memref<2xi64>
memref.store %v16, %v23[%v17] : memref<2xi64>
memref.store %v16, %v23[%v18] : memref<2xi64>
%v24 = memref.load %v23[%v18] : memref<2xi64>
%v25 = arith.constant 0 : i64
%v26 = arith.constant 3 : i64
%v27 = arith.constant 1 : i64
%v28, %v29 = scf.while (%v30 = %v25, %v31 = %v24) : (i64, i64) -> (i64, i64) {
%v34 = arith.cmpi slt, %v30, %v26 : i64
scf.condition(%v34) %v30, %v31 : i64, i64
} do {
^bb0(%v32: i64, %v33: i64):
%v35 = arith.constant 7 : i64
%v36 = arith.ori %v35, %v24 : i64
%v37 = arith.addi %v32, %v27 : i64
scf.yield %v37, %v36 : i64, i64
}
%v38 = arith.constant 0 : i64
%v39 = arith.constant 31 : i64
%v40 = arith.muli %v38, %v39 : i64
%v41 = arith.addi %v40, %v16 : i64
%v42 = arith.constant 31 : i64
%v43 = arith.muli %v41, %v42 : i64
%v44 = arith.addi %v43, %v24 : i64
%v45 = arith.constant 31 : i64
%v46 = arith.muli %v44, %v45 : i64
%v47 = arith.addi %v46, %v28 : i64
%v48 = arith.constant 31 : i64
%v49 = arith.muli %v47, %v48 : i64
%v50 = arith.addi %v49, %v29 : i64
%v51 = affine.for %v52 = 0 to 24 iter_args(%v53 = %v50) -> (i64) {
%v54 = affine.load %v1[%v52] : memref<24xi64>
%v55 = arith.constant 31 : i64
%v56 = arith.muli %v53, %v55 : i64
%v57 = arith.addi %v56, %v54 : i64
affine.yield %v57 : i64
}
%v58 = affine.for %v59 = 0 to 24 iter_args(%v60 = %v51) -> (i64) {
%v61 = affine.load %v6[%v59] : memref<24xi64>
%v62 = arith.constant 31 : i64
%v63 = arith.muli %v60, %v62 : i64
%v64 = arith.addi %v63, %v61 : i64
affine.yield %v64 : i64
}
%v65 = affine.for %v66 = 0 to 24 iter_args(%v67 = %v58) -> (i64) {
%v68 = affine.load %v11[%v66] : memref<24xi64>
%v69 = arith.constant 31 : i64
%v70 = arith.muli %v67, %v69 : i64
%v71 = arith.addi %v70, %v68 : i64
affine.yield %v71 : i64
}
%fin = arith.addi %r, %v65 : i64
return %fin : i64
}
