; ModuleID = 'recurrence.c'
source_filename = "recurrence.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@step = dso_local local_unnamed_addr global [256 x float] zeroinitializer, align 16
@rate = dso_local local_unnamed_addr global [256 x float] zeroinitializer, align 16
@gain = dso_local local_unnamed_addr global [256 x float] zeroinitializer, align 16
@level = dso_local local_unnamed_addr global [256 x [256 x float]] zeroinitializer, align 16
@input = dso_local local_unnamed_addr global [256 x [256 x float]] zeroinitializer, align 16

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @column_recurrence(i32 noundef %0) local_unnamed_addr #0 !dbg !14 {
  %2 = icmp sgt i32 %0, 0, !dbg !17
  br i1 %2, label %3, label %5, !dbg !18

3:                                                ; preds = %1, %6
  %4 = phi i32 [ %7, %6 ], [ 0, %1 ]
  br label %9, !dbg !19

5:                                                ; preds = %6, %1
  ret void, !dbg !20

6:                                                ; preds = %19
  %7 = add nuw nsw i32 %4, 1, !dbg !21
  %8 = icmp eq i32 %7, %0, !dbg !22
  br i1 %8, label %5, label %3, !dbg !23, !llvm.loop !24

9:                                                ; preds = %3, %19
  %10 = phi i64 [ 0, %3 ], [ %20, %19 ]
  %11 = getelementptr inbounds nuw float, ptr @step, i64 %10, !dbg !28
  %12 = load float, ptr %11, align 4, !dbg !28, !tbaa !29
  %13 = getelementptr inbounds nuw float, ptr @rate, i64 %10, !dbg !31
  %14 = load float, ptr %13, align 4, !dbg !31, !tbaa !29
  %15 = getelementptr inbounds nuw float, ptr @gain, i64 %10, !dbg !32
  %16 = load float, ptr %15, align 4, !dbg !33, !tbaa !29
  %17 = tail call float @llvm.fmuladd.f32(float %12, float %14, float %16), !dbg !34
  store float %17, ptr %15, align 4, !dbg !35, !tbaa !29
  %18 = getelementptr inbounds nuw float, ptr @input, i64 %10, !dbg !36
  br label %22, !dbg !37

19:                                               ; preds = %22
  %20 = add nuw nsw i64 %10, 1, !dbg !38
  %21 = icmp eq i64 %20, 256, !dbg !39
  br i1 %21, label %6, label %9, !dbg !40, !llvm.loop !41

22:                                               ; preds = %9, %22
  %23 = phi i64 [ 1, %9 ], [ %32, %22 ]
  %24 = getelementptr [256 x float], ptr @level, i64 %23, !dbg !43
  %25 = getelementptr i8, ptr %24, i64 -1024, !dbg !43
  %26 = getelementptr inbounds nuw float, ptr %25, i64 %10, !dbg !43
  %27 = load float, ptr %26, align 4, !dbg !43, !tbaa !29
  %28 = getelementptr inbounds nuw [256 x float], ptr %18, i64 %23, !dbg !44
  %29 = load float, ptr %28, align 4, !dbg !44, !tbaa !29
  %30 = tail call float @llvm.fmuladd.f32(float %29, float %17, float %27), !dbg !45
  %31 = getelementptr inbounds nuw float, ptr %24, i64 %10, !dbg !46
  store float %30, ptr %31, align 4, !dbg !47, !tbaa !29
  %32 = add nuw nsw i64 %23, 1, !dbg !48
  %33 = icmp eq i64 %32, 256, !dbg !49
  br i1 %33, label %19, label %22, !dbg !50, !llvm.loop !51
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "recurrence.c", directory: ".", checksumkind: CSK_MD5, checksum: "27626ed9e6bde7c340234f71484e9a37")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 1, !"EnableSplitLTOUnit", i32 0}
!9 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = distinct !DISubprogram(name: "column_recurrence", scope: !1, file: !1, line: 7, type: !15, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!15 = !DISubroutineType(types: !16)
!16 = !{}
!17 = !DILocation(line: 8, column: 29, scope: !14, atomGroup: 23, atomRank: 1)
!18 = !DILocation(line: 8, column: 3, scope: !14, atomGroup: 24, atomRank: 1)
!19 = !DILocation(line: 9, column: 5, scope: !14, atomGroup: 22, atomRank: 1)
!20 = !DILocation(line: 14, column: 1, scope: !14, atomGroup: 18, atomRank: 1)
!21 = !DILocation(line: 8, column: 44, scope: !14, atomGroup: 16, atomRank: 2)
!22 = !DILocation(line: 8, column: 29, scope: !14, atomGroup: 2, atomRank: 1)
!23 = !DILocation(line: 8, column: 3, scope: !14, atomGroup: 3, atomRank: 1)
!24 = distinct !{!24, !25, !26, !27}
!25 = !DILocation(line: 8, column: 3, scope: !14)
!26 = !DILocation(line: 13, column: 5, scope: !14)
!27 = !{!"llvm.loop.mustprogress"}
!28 = !DILocation(line: 10, column: 20, scope: !14)
!29 = !{!30, !30, i64 0}
!30 = !{!"float", !12, i64 0}
!31 = !DILocation(line: 10, column: 32, scope: !14)
!32 = !DILocation(line: 10, column: 7, scope: !14)
!33 = !DILocation(line: 10, column: 17, scope: !14)
!34 = !DILocation(line: 10, column: 17, scope: !14, atomGroup: 7, atomRank: 2)
!35 = !DILocation(line: 10, column: 17, scope: !14, atomGroup: 7, atomRank: 1)
!36 = !DILocation(line: 11, column: 12, scope: !14)
!37 = !DILocation(line: 11, column: 7, scope: !14, atomGroup: 20, atomRank: 1)
!38 = !DILocation(line: 9, column: 38, scope: !14, atomGroup: 14, atomRank: 2)
!39 = !DILocation(line: 9, column: 27, scope: !14, atomGroup: 5, atomRank: 1)
!40 = !DILocation(line: 9, column: 5, scope: !14, atomGroup: 6, atomRank: 1)
!41 = distinct !{!41, !42, !26, !27}
!42 = !DILocation(line: 9, column: 5, scope: !14)
!43 = !DILocation(line: 12, column: 27, scope: !14)
!44 = !DILocation(line: 12, column: 49, scope: !14)
!45 = !DILocation(line: 12, column: 47, scope: !14, atomGroup: 11, atomRank: 2)
!46 = !DILocation(line: 12, column: 9, scope: !14)
!47 = !DILocation(line: 12, column: 25, scope: !14, atomGroup: 11, atomRank: 1)
!48 = !DILocation(line: 11, column: 40, scope: !14, atomGroup: 12, atomRank: 2)
!49 = !DILocation(line: 11, column: 29, scope: !14, atomGroup: 9, atomRank: 1)
!50 = !DILocation(line: 11, column: 7, scope: !14, atomGroup: 10, atomRank: 1)
!51 = distinct !{!51, !52, !53, !27}
!52 = !DILocation(line: 11, column: 7, scope: !14)
!53 = !DILocation(line: 12, column: 75, scope: !14)

^0 = module: (path: "[Regular LTO]", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "gain", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 709397967065044946
^2 = gv: (name: "step", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 1370195123845620775
^3 = gv: (name: "input", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 10379735721695722660
^4 = gv: (name: "column_recurrence", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), insts: 35, funcFlags: (readNone: 0, readOnly: 0, noRecurse: 1, returnDoesNotAlias: 0, noInline: 0, alwaysInline: 0, noUnwind: 1, mayThrow: 0, hasUnknownCall: 0, mustBeUnreachable: 0), refs: (^2, ^5, ^1, ^3, ^6)))) ; guid = 16594733828453928430
^5 = gv: (name: "rate", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 16652724307098965095
^6 = gv: (name: "level", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 1, constant: 0)))) ; guid = 16678809169367198153
^7 = blockcount: 0
