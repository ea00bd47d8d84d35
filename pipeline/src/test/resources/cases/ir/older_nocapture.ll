; nocapture, as LLVM 20 and older spell it, forbids only copies that outlive the call. %b is loaded from a local table, and is %a + 1.
; TARGET: avx2
; SIZES: 1
; ARM: fallback 1
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@cells = global [90008 x i32] zeroinitializer

define void @shift(ptr noalias nocapture %a, i64 %n, i64 %which) noinline {
entry:
  %views = alloca [2 x ptr]
  %one = getelementptr inbounds i32, ptr %a, i64 1
  %two = getelementptr inbounds i32, ptr %a, i64 2
  store ptr %one, ptr %views, align 8
  %second = getelementptr inbounds ptr, ptr %views, i64 1
  store ptr %two, ptr %second, align 8
  %chosen = getelementptr inbounds ptr, ptr %views, i64 %which
  %b = load ptr, ptr %chosen, align 8
  br label %column
column:
  %x = phi i64 [ 0, %entry ], [ %x1, %latch ]
  br label %row
row:
  %y = phi i64 [ 0, %column ], [ %y1, %row ]
  %start = mul nuw nsw i64 %y, %n
  %at = add nuw nsw i64 %start, %x
  %from = getelementptr inbounds i32, ptr %a, i64 %at
  %old = load i32, ptr %from, align 4
  %new = add i32 %old, 1
  %to = getelementptr inbounds i32, ptr %b, i64 %at
  store i32 %new, ptr %to, align 4
  %y1 = add nuw nsw i64 %y, 1
  %more.rows = icmp slt i64 %y1, %n
  br i1 %more.rows, label %row, label %latch
latch:
  %x1 = add nuw nsw i64 %x, 1
  %more.columns = icmp slt i64 %x1, %n
  br i1 %more.columns, label %column, label %exit
exit:
  ret void
}

declare void @keep(i64)

define void @setup(i32 %size) {
  ret void
}

define void @run(i32 %count) {
  %wide = sext i32 %count to i64
  %n = add i64 %wide, 299
  %which = add i64 %wide, -1
  call void @shift(ptr @cells, i64 %n, i64 %which)
  %last = getelementptr inbounds i32, ptr @cells, i64 89999
  %value = load i32, ptr %last, align 4
  %kept = sext i32 %value to i64
  call void @keep(i64 %kept)
  ret void
}
