; A job lies on the caller's stack, with these at their offsets:
;   0 the body, 8 its frame, 16 the iterations, 24 the steps of each (0 if they are independent), 32 errno,
;   64 the floating-point environment, 128 the next iteration, 192 the progress of the latest 256 iterations.

declare void @GOMP_parallel(ptr, ptr, i32, i32)
declare i32 @omp_in_parallel()
declare i32 @omp_get_max_threads()
declare i32 @omp_get_num_threads()
declare i32 @fegetenv(ptr)
declare i32 @fesetenv(ptr)
declare i32 @sched_yield()
declare ptr @__errno_location()

define internal void @loopwright.threads.share(ptr %body, ptr %frame, i64 %count, i64 %steps) noinline nounwind {
  %job = alloca [280 x i64], align 64
  store [280 x i64] zeroinitializer, ptr %job
  store ptr %body, ptr %job
  %frame.at = getelementptr i8, ptr %job, i64 8
  store ptr %frame, ptr %frame.at
  %count.at = getelementptr i8, ptr %job, i64 16
  store i64 %count, ptr %count.at
  %steps.at = getelementptr i8, ptr %job, i64 24
  store i64 %steps, ptr %steps.at
  %errno = call ptr @__errno_location()
  %before = load i32, ptr %errno
  %environment = getelementptr i8, ptr %job, i64 64
  %ignored = call i32 @fegetenv(ptr %environment)

  ; Iterations in a pipeline end in their order, so fewer threads than slots never share one.
  %inside = call i32 @omp_in_parallel()
  %nested = icmp ne i32 %inside, 0
  %wanted = call i32 @omp_get_max_threads()
  %many = icmp sgt i32 %wanted, 255
  %allowed = select i1 %many, i32 255, i32 %wanted
  %threads = select i1 %nested, i32 1, i32 %allowed
  call void @GOMP_parallel(ptr @loopwright.threads.work, ptr %job, i32 %threads, i32 0)

  %raised.at = getelementptr i8, ptr %job, i64 32
  %raised = load atomic i32, ptr %raised.at monotonic, align 4
  %none = icmp eq i32 %raised, 0
  %after = select i1 %none, i32 %before, i32 %raised
  store i32 %after, ptr %errno
  ret void
}

; The user's own OpenMP code may run on this thread later, so it gets its environment and its errno back.
define internal void @loopwright.threads.work(ptr %job) noinline nounwind {
entry:
  %own = alloca [8 x i64], align 16
  %errno = call ptr @__errno_location()
  %before = load i32, ptr %errno
  %saved = call i32 @fegetenv(ptr %own)
  %environment = getelementptr i8, ptr %job, i64 64
  %taken = call i32 @fesetenv(ptr %environment)
  %body = load ptr, ptr %job
  %frame.at = getelementptr i8, ptr %job, i64 8
  %frame = load ptr, ptr %frame.at
  %count.at = getelementptr i8, ptr %job, i64 16
  %count = load i64, ptr %count.at
  %steps.at = getelementptr i8, ptr %job, i64 24
  %steps = load i64, ptr %steps.at
  %next.at = getelementptr i8, ptr %job, i64 128
  %progress = getelementptr i8, ptr %job, i64 192

  ; Sixteen parts for each thread even out triangles, and cores that are busy with something else.
  %team = call i32 @omp_get_num_threads()
  %threads = zext i32 %team to i64
  %parts = mul i64 %threads, 16
  %share = udiv i64 %count, %parts
  %independent = icmp eq i64 %steps, 0
  %some = icmp ne i64 %share, 0
  %coarse = and i1 %independent, %some
  %grain = select i1 %coarse, i64 %share, i64 1
  store i32 0, ptr %errno
  br label %claim

claim:
  %from = atomicrmw add ptr %next.at, i64 %grain monotonic
  %left = icmp slt i64 %from, %count
  br i1 %left, label %claimed, label %done

claimed:
  %end = add i64 %from, %grain
  %past = icmp sgt i64 %end, %count
  %to = select i1 %past, i64 %count, i64 %end
  br i1 %independent, label %whole, label %pipeline

whole:
  call void %body(ptr %frame, i64 %from, i64 %to, i64 0, i64 0)
  br label %claim

  ; A slot counts the steps of all iterations up to its own, so it never falls.
pipeline:
  %mine.index = and i64 %from, 255
  %mine = getelementptr i64, ptr %progress, i64 %mine.index
  %previous = add i64 %from, -1
  %theirs.index = and i64 %previous, 255
  %theirs = getelementptr i64, ptr %progress, i64 %theirs.index
  %earlier = mul i64 %from, %steps
  br label %stage

stage:
  %step = phi i64 [ 0, %pipeline ], [ %next, %run ]
  %next = add i64 %step, 1
  %reached = add i64 %earlier, %next
  %needed = sub i64 %reached, %steps
  br label %await

await:
  %seen = load atomic i64, ptr %theirs acquire, align 8
  %ready = icmp sge i64 %seen, %needed
  br i1 %ready, label %run, label %yield

yield:
  %yielded = call i32 @sched_yield()
  br label %await

run:
  call void %body(ptr %frame, i64 %from, i64 %to, i64 %step, i64 %next)
  store atomic i64 %reached, ptr %mine release, align 8
  %more = icmp slt i64 %next, %steps
  br i1 %more, label %stage, label %claim

done:
  %raised = load i32, ptr %errno
  %raised.at = getelementptr i8, ptr %job, i64 32
  %merged = atomicrmw umax ptr %raised.at, i32 %raised monotonic
  %restored = call i32 @fesetenv(ptr %own)
  store i32 %before, ptr %errno
  ret void
}
