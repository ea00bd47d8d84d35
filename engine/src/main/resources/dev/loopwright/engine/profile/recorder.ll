; The routines behind a profile's counters. Recorder fills the holes in angle brackets, picks the sections for the
; system, and puts its prefix on each name that starts with a dot.
;
; A nest's totals are { ticket, mask, cells }. A call is timed with a chance of 1 in mask + 1, and then counts so many times.
; The cells are doubles: the time with inner nests, the calls, the time without, and two for each ratio.

declare ptr @getenv(ptr)
declare ptr @fopen(ptr, ptr)
declare void @setbuf(ptr, ptr)
declare i32 @fputs(ptr, ptr)
declare i32 @fclose(ptr)
declare void @perror(ptr)
declare i32 @sprintf(ptr, ptr, ...)
declare <word> @strlen(ptr)
declare i64 @llvm.ctlz.i64(i64, i1)

@.nests = private constant [<count> x { ptr, ptr, i32 }] [<nests>]
@.file = private constant <file>
@.variable = private constant [24 x i8] c"LOOPWRIGHT_PROFILE_FILE\00"
@.append = private constant [3 x i8] c"ab\00"
@.number = private constant [7 x i8] c"%s%.0f\00"
@.text = private constant [3 x i8] c"%s\00"
@.buffer = internal global [<longest> x i8] zeroinitializer

; The time that this thread has spent in nests. All modules share it.
; if comdats
$.spent = comdat any
; end
@.spent = linkonce_odr thread_local global double 0.0<comdat>

; if posix
declare i32 @clock_gettime(i32, ptr)

define internal i64 @.now() nounwind {
  %time = alloca [2 x i64]
  %status = call i32 @clock_gettime(i32 <clock>, ptr %time)
  %whole = load <seconds>, ptr %time
  %second = getelementptr <seconds>, ptr %time, i32 1
  %part = load i32, ptr %second
  %low = sitofp <seconds> %whole to double
  %seconds = fptosi double %low to i64
  %scaled = mul i64 %seconds, 1000000000
  %nanoseconds = zext i32 %part to i64
  %now = add i64 %scaled, %nanoseconds
  ret i64 %now
}
; end
; if windows
declare i32 @QueryPerformanceCounter(ptr)
declare i32 @QueryPerformanceFrequency(ptr)

define internal i64 @.now() nounwind {
  %slot = alloca i64
  %counted = call i32 @QueryPerformanceCounter(ptr %slot)
  %ticks = load i64, ptr %slot
  %asked = call i32 @QueryPerformanceFrequency(ptr %slot)
  %frequency = load i64, ptr %slot
  %many = sitofp i64 %ticks to double
  %rate = sitofp i64 %frequency to double
  %scaled = fmul double %many, 1.0e9
  %exact = fdiv double %scaled, %rate
  %now = fptosi double %exact to i64
  ret i64 %now
}

define internal void @.open() nounwind {
  ret void
}
; end
; if glibc
declare i32 @__register_atfork(ptr, ptr, ptr, ptr)
@__dso_handle = external hidden global i8

define internal void @.open() nounwind {
  %status = call i32 @__register_atfork(ptr null, ptr null, ptr @.forget, ptr @__dso_handle)
  ret void
}
; end
; if otherPosix
declare i32 @pthread_atfork(ptr, ptr, ptr)

define internal void @.open() nounwind {
  %status = call i32 @pthread_atfork(ptr null, ptr null, ptr @.forget)
  ret void
}
; end

; Returns how many calls this one stands for, or 0.
define internal i64 @.enter(ptr %totals, ptr %frame) alwaysinline nounwind {
  ; Threads may draw the same ticket, which biases nothing, and costs far less than a locked instruction.
  %call = load atomic i64, ptr %totals monotonic, align 8
  %next = add i64 %call, 1
  store atomic i64 %next, ptr %totals monotonic, align 8
  %at = getelementptr i64, ptr %totals, i32 1
  %mask = load atomic i64, ptr %at monotonic, align 8
  %mixed = mul i64 %call, -7046029254386353131
  %dice = lshr i64 %mixed, 56
  %miss = and i64 %dice, %mask
  %timed = icmp eq i64 %miss, 0
  br i1 %timed, label %start, label %skip
start:
  %weight = add i64 %mask, 1
  call void @.start(ptr %totals, ptr %frame, i64 %weight)
  ret i64 %weight
skip:
  ret i64 0
}

; The frame holds the time in nests so far, and two readings of the clock, whose difference is what a reading costs.
define internal void @.start(ptr %totals, ptr %frame, i64 %weight) cold noinline nounwind {
  %calls = uitofp i64 %weight to double
  %atCalls = getelementptr double, ptr %totals, i32 3
  %oldCalls = atomicrmw fadd ptr %atCalls, double %calls monotonic, align 8
  %spent = load double, ptr @.spent
  store double %spent, ptr %frame
  %first = call i64 @.now()
  %second = call i64 @.now()
  %atFirst = getelementptr i64, ptr %frame, i32 1
  %atSecond = getelementptr i64, ptr %frame, i32 2
  store i64 %first, ptr %atFirst
  store i64 %second, ptr %atSecond
  ret void
}

define internal double @.leave(ptr %totals, ptr %frame, i64 %weight) alwaysinline nounwind {
  %timed = icmp ne i64 %weight, 0
  br i1 %timed, label %stop, label %skip
stop:
  %time = call double @.stop(ptr %totals, ptr %frame, i64 %weight)
  ret double %time
skip:
  ret double 0.0
}

define internal double @.stop(ptr %totals, ptr %frame, i64 %weight) cold noinline nounwind {
  %end = call i64 @.now()
  %atFirst = getelementptr i64, ptr %frame, i32 1
  %atSecond = getelementptr i64, ptr %frame, i32 2
  %first = load i64, ptr %atFirst
  %second = load i64, ptr %atSecond
  %reading = sub i64 %second, %first
  %gross = sub i64 %end, %second
  %net = sub i64 %gross, %reading
  %some = icmp sgt i64 %net, 0
  %length = select i1 %some, i64 %net, i64 1
  %time = sitofp i64 %length to double
  %calls = uitofp i64 %weight to double

  %before = load double, ptr %frame
  %after = load double, ptr @.spent
  %inner = fsub double %after, %before
  %own = fsub double %time, %inner
  %allOwn = fmul double %own, %calls
  %spent = fadd double %after, %allOwn
  store double %spent, ptr @.spent
  %atOwn = getelementptr double, ptr %totals, i32 4
  %oldOwn = atomicrmw fadd ptr %atOwn, double %allOwn monotonic, align 8
  %allTime = fmul double %time, %calls
  %atTime = getelementptr double, ptr %totals, i32 2
  %oldTime = atomicrmw fadd ptr %atTime, double %allTime monotonic, align 8

  ; One call is timed in each 20 microseconds, but at least 1 in 256, and all of the first 1024.
  %atCalls = getelementptr double, ptr %totals, i32 3
  %counted = load atomic double, ptr %atCalls monotonic, align 8
  %total = fadd double %oldTime, %allTime
  %mean = fdiv double %total, %counted
  %short = fdiv double 2.0e4, %mean
  %often = fdiv double %counted, 1024.0
  %byLength = fcmp olt double %short, %often
  %wanted = select i1 %byLength, double %short, double %often
  %allowed = fcmp olt double %wanted, 255.0
  %capped = select i1 %allowed, double %wanted, double 255.0
  %skipped = fptoui double %capped to i64
  %zeros = call i64 @llvm.ctlz.i64(i64 %skipped, i1 false)
  %bits = sub i64 64, %zeros
  %period = shl i64 1, %bits
  %mask = sub i64 %period, 1
  %atMask = getelementptr i64, ptr %totals, i32 1
  store atomic i64 %mask, ptr %atMask monotonic, align 8
  ret double %time
}

define internal void @.add(ptr %totals, i32 %ratio, ptr %atSum, ptr %atOf, i64 %weight, double %time, i1 %byTime) alwaysinline nounwind {
  %timed = icmp ne i64 %weight, 0
  br i1 %timed, label %record, label %skip
record:
  %sum = load i64, ptr %atSum
  %of = load i64, ptr %atOf
  call void @.record(ptr %totals, i32 %ratio, i64 %sum, i64 %of, i64 %weight, double %time, i1 %byTime)
  br label %skip
skip:
  ret void
}

; Trip counts are weighted by time, so that many short calls do not hide the long ones.
define internal void @.record(ptr %totals, i32 %ratio, i64 %sum, i64 %of, i64 %weight, double %time, i1 %byTime) cold noinline nounwind {
  %reached = icmp sgt i64 %of, 0
  br i1 %reached, label %add, label %skip
add:
  %above = sitofp i64 %sum to double
  %below = sitofp i64 %of to double
  %calls = uitofp i64 %weight to double
  %each = fdiv double %time, %below
  %factor = select i1 %byTime, double %each, double 1.0
  %scale = fmul double %factor, %calls
  %moreAbove = fmul double %above, %scale
  %moreBelow = fmul double %below, %scale
  %ratios = getelementptr double, ptr %totals, i32 5
  %atAbove = getelementptr [2 x double], ptr %ratios, i32 %ratio, i32 0
  %atBelow = getelementptr [2 x double], ptr %ratios, i32 %ratio, i32 1
  %oldAbove = atomicrmw fadd ptr %atAbove, double %moreAbove monotonic, align 8
  %oldBelow = atomicrmw fadd ptr %atBelow, double %moreBelow monotonic, align 8
  br label %skip
skip:
  ret void
}

; A forked process must not report again what its parent has counted.
define internal void @.forget() nounwind {
entry:
  br label %nest
nest:
  %index = phi i32 [ 0, %entry ], [ %nextIndex, %cleared ]
  %atTotals = getelementptr { ptr, ptr, i32 }, ptr @.nests, i32 %index, i32 0
  %atCells = getelementptr { ptr, ptr, i32 }, ptr @.nests, i32 %index, i32 2
  %totals = load ptr, ptr %atTotals
  %cells = load i32, ptr %atCells
  %words = add i32 %cells, 2
  br label %clear
clear:
  %word = phi i32 [ 0, %nest ], [ %nextWord, %clear ]
  %at = getelementptr i64, ptr %totals, i32 %word
  store i64 0, ptr %at
  %nextWord = add i32 %word, 1
  %moreWords = icmp ult i32 %nextWord, %words
  br i1 %moreWords, label %clear, label %cleared
cleared:
  %nextIndex = add i32 %index, 1
  %more = icmp ult i32 %nextIndex, <count>
  br i1 %more, label %nest, label %done
done:
  ret void
}

; The file is unbuffered and each line is one write, so the lines of several processes do not mix.
define internal void @.close() nounwind {
entry:
  %named = call ptr @getenv(ptr @.variable)
  %unset = icmp eq ptr %named, null
  %path = select i1 %unset, ptr @.file, ptr %named
  %file = call ptr @fopen(ptr %path, ptr @.append)
  %failed = icmp eq ptr %file, null
  br i1 %failed, label %complain, label %opened
complain:
  call void @perror(ptr %path)
  ret void
opened:
  call void @setbuf(ptr %file, ptr null)
  br label %nest
nest:
  %index = phi i32 [ 0, %opened ], [ %nextIndex, %written ]
  %at = getelementptr { ptr, ptr, i32 }, ptr @.nests, i32 %index
  %entryOfNest = load { ptr, ptr, i32 }, ptr %at
  %totals = extractvalue { ptr, ptr, i32 } %entryOfNest, 0
  %line = extractvalue { ptr, ptr, i32 } %entryOfNest, 1
  %cells = extractvalue { ptr, ptr, i32 } %entryOfNest, 2
  %count = load atomic i64, ptr %totals monotonic, align 8
  %firstCell = getelementptr double, ptr %totals, i32 2
  %ran = icmp ne i64 %count, 0
  br i1 %ran, label %number, label %written
number:
  %cell = phi i32 [ 1, %nest ], [ %nextCell, %number ]
  %piece = phi ptr [ %line, %nest ], [ %nextPiece, %number ]
  %end = phi ptr [ @.buffer, %nest ], [ %nextEnd, %number ]
  %atValue = getelementptr double, ptr %firstCell, i32 %cell
  %value = load atomic double, ptr %atValue monotonic, align 8
  %printed = call i32 (ptr, ptr, ...) @sprintf(ptr %end, ptr @.number, ptr %piece, double %value)
  %nextEnd = getelementptr i8, ptr %end, i32 %printed
  %length = call <word> @strlen(ptr %piece)
  %endOfPiece = getelementptr i8, ptr %piece, <word> %length
  %nextPiece = getelementptr i8, ptr %endOfPiece, i32 1
  %nextCell = add i32 %cell, 1
  %moreCells = icmp ult i32 %nextCell, %cells
  br i1 %moreCells, label %number, label %write
write:
  %last = call i32 (ptr, ptr, ...) @sprintf(ptr %nextEnd, ptr @.text, ptr %nextPiece)
  %put = call i32 @fputs(ptr @.buffer, ptr %file)
  br label %written
written:
  %nextIndex = add i32 %index, 1
  %more = icmp ult i32 %nextIndex, <count>
  br i1 %more, label %nest, label %done
done:
  %closed = call i32 @fclose(ptr %file)
  ret void
}
