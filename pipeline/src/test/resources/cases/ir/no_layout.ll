; A file names a triple but no datalayout. LLVM then takes the layout of the triple, where an i64 is aligned to 8.
; TARGET: avx2
; SIZES: 1
; REMARK: applied Interchanged
target triple = "x86_64-pc-linux-gnu"
%rec = type { i32, i64 }
@m = global [256 x [256 x %rec]] zeroinitializer
define void @fill(ptr %a) noinline {
entry:
  br label %outer
outer:
  %j = phi i64 [ 0, %entry ], [ %j1, %latch ]
  br label %inner
inner:
  %i = phi i64 [ 0, %outer ], [ %i1, %inner ]
  %p = getelementptr inbounds [256 x %rec], ptr %a, i64 %i, i64 %j, i32 1
  store i64 7, ptr %p
  %i1 = add nsw i64 %i, 1
  %ci = icmp slt i64 %i1, 256
  br i1 %ci, label %inner, label %latch
latch:
  %j1 = add nsw i64 %j, 1
  %cj = icmp slt i64 %j1, 256
  br i1 %cj, label %outer, label %exit
exit:
  ret void
}
declare void @keep(i64)

define void @setup(i32 %size) {
  ret void
}

define void @run(i32 %count) {
  call void @fill(ptr @m)
  %p = getelementptr inbounds [256 x %rec], ptr @m, i64 255, i64 255, i32 1
  %v = load i64, ptr %p
  call void @keep(i64 %v)
  ret void
}
