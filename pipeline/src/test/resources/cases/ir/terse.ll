; Written as in LLVM's own tests: no alignment, which means that of the ABI, and a CPU that implies its features.
; RUN: no
; IR: @llvm.vp.load.{{\w+}}.p0(ptr align 4
target triple = "riscv64-unknown-linux-gnu"

define void @bump(ptr noalias %a, i64 %n) "target-cpu"="sifive-p670" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %old = load i32, ptr %at
  %new = add i32 %old, 1
  store i32 %new, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
