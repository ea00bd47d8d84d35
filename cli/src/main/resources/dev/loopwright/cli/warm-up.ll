; WarmUp optimizes this file once, to learn which classes a usual run loads.
; ModuleID = 'warm-up.c'
source_filename = "warm-up.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @product(i32 noundef %0, ptr noundef writeonly captures(none) %1, ptr noundef readonly captures(none) %2, ptr noundef readonly captures(none) %3) local_unnamed_addr #0 !dbg !12 {
  %5 = icmp sgt i32 %0, 0, !dbg !15
  br i1 %5, label %6, label %19, !dbg !16

6:                                                ; preds = %4
  %7 = zext nneg i32 %0 to i64, !dbg !16
  %8 = zext nneg i32 %0 to i64, !dbg !16
  %9 = zext nneg i32 %0 to i64, !dbg !16
  %10 = zext nneg i32 %0 to i64, !dbg !17
  %11 = zext nneg i32 %0 to i64
  %12 = zext nneg i32 %0 to i64
  br label %13, !dbg !16

13:                                               ; preds = %6, %23
  %14 = phi i64 [ 0, %6 ], [ %24, %23 ]
  %15 = mul nuw nsw i64 %14, %8
  %16 = mul nuw nsw i64 %14, %9
  %17 = getelementptr inbounds float, ptr %2, i64 %15
  %18 = getelementptr inbounds float, ptr %1, i64 %16, !dbg !18
  br label %20, !dbg !18

19:                                               ; preds = %23, %4
  ret void, !dbg !19

20:                                               ; preds = %13, %26
  %21 = phi i64 [ 0, %13 ], [ %28, %26 ]
  %22 = getelementptr inbounds float, ptr %3, i64 %21, !dbg !20
  br label %30, !dbg !20

23:                                               ; preds = %26
  %24 = add nuw nsw i64 %14, 1, !dbg !21
  %25 = icmp eq i64 %24, %10, !dbg !17
  br i1 %25, label %19, label %13, !dbg !22, !llvm.loop !23

26:                                               ; preds = %30
  %27 = getelementptr inbounds float, ptr %18, i64 %21, !dbg !28
  store float %38, ptr %27, align 4, !dbg !29, !tbaa !30
  %28 = add nuw nsw i64 %21, 1, !dbg !32
  %29 = icmp eq i64 %28, %11, !dbg !33
  br i1 %29, label %23, label %20, !dbg !34, !llvm.loop !35

30:                                               ; preds = %20, %30
  %31 = phi i64 [ 0, %20 ], [ %39, %30 ]
  %32 = phi float [ 0.000000e+00, %20 ], [ %38, %30 ]
  %33 = getelementptr inbounds float, ptr %17, i64 %31, !dbg !37
  %34 = load float, ptr %33, align 4, !dbg !37, !tbaa !30
  %35 = mul nuw nsw i64 %31, %7, !dbg !38
  %36 = getelementptr inbounds float, ptr %22, i64 %35, !dbg !39
  %37 = load float, ptr %36, align 4, !dbg !39, !tbaa !30
  %38 = tail call float @llvm.fmuladd.f32(float %34, float %37, float %32), !dbg !40
  %39 = add nuw nsw i64 %31, 1, !dbg !41
  %40 = icmp eq i64 %39, %12, !dbg !42
  br i1 %40, label %26, label %30, !dbg !43, !llvm.loop !44
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @smooth(i32 noundef %0, ptr noundef captures(none) %1, ptr noundef readonly captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #0 !dbg !47 {
  %5 = icmp sgt i32 %0, 0, !dbg !48
  br i1 %5, label %6, label %12, !dbg !49

6:                                                ; preds = %4
  %7 = icmp eq i32 %0, 1
  %8 = zext nneg i32 %0 to i64, !dbg !49
  %9 = zext nneg i32 %0 to i64, !dbg !49
  %10 = zext nneg i32 %0 to i64, !dbg !50
  %11 = zext nneg i32 %0 to i64
  br label %13, !dbg !49

12:                                               ; preds = %18, %4
  ret void, !dbg !51

13:                                               ; preds = %6, %18
  %14 = phi i64 [ 0, %6 ], [ %19, %18 ]
  %15 = getelementptr inbounds nuw float, ptr %3, i64 %14, !dbg !52
  store float 0.000000e+00, ptr %15, align 4, !dbg !53, !tbaa !30
  br i1 %7, label %18, label %16, !dbg !54

16:                                               ; preds = %13
  %17 = getelementptr float, ptr %1, i64 %14, !dbg !55
  br label %21, !dbg !55

18:                                               ; preds = %34, %13
  %19 = add nuw nsw i64 %14, 1, !dbg !56
  %20 = icmp eq i64 %19, %10, !dbg !50
  br i1 %20, label %12, label %13, !dbg !57, !llvm.loop !58

21:                                               ; preds = %16, %34
  %22 = phi i64 [ 1, %16 ], [ %39, %34 ]
  %23 = mul nuw nsw i64 %22, %9, !dbg !61
  %24 = add nuw nsw i64 %23, %14, !dbg !62
  %25 = getelementptr inbounds nuw float, ptr %2, i64 %24, !dbg !63
  %26 = load float, ptr %25, align 4, !dbg !63, !tbaa !30
  %27 = fcmp ogt float %26, 0.000000e+00, !dbg !64
  br i1 %27, label %28, label %34, !dbg !65

28:                                               ; preds = %21
  %29 = add nsw i64 %22, -1, !dbg !66
  %30 = mul nsw i64 %29, %8, !dbg !67
  %31 = getelementptr float, ptr %17, i64 %30, !dbg !68
  %32 = load float, ptr %31, align 4, !dbg !68, !tbaa !30
  %33 = fadd float %26, %32, !dbg !69
  br label %34, !dbg !63

34:                                               ; preds = %21, %28
  %35 = phi float [ %33, %28 ], [ 0.000000e+00, %21 ], !dbg !70
  %36 = getelementptr inbounds nuw float, ptr %1, i64 %24, !dbg !71
  store float %35, ptr %36, align 4, !dbg !72, !tbaa !30
  %37 = load float, ptr %15, align 4, !dbg !73, !tbaa !30
  %38 = fadd float %35, %37, !dbg !74
  store float %38, ptr %15, align 4, !dbg !75, !tbaa !30
  %39 = add nuw nsw i64 %22, 1, !dbg !76
  %40 = icmp eq i64 %39, %11, !dbg !77
  br i1 %40, label %18, label %21, !dbg !78, !llvm.loop !79
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "warm-up.c", directory: ".", checksumkind: CSK_MD5, checksum: "88d7166c334a30bf6e56fd2b1b90cbb3")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "product", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 2, column: 21, scope: !12, atomGroup: 24, atomRank: 1)
!16 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 25, atomRank: 1)
!17 = !DILocation(line: 2, column: 21, scope: !12, atomGroup: 2, atomRank: 1)
!18 = !DILocation(line: 3, column: 5, scope: !12, atomGroup: 23, atomRank: 1)
!19 = !DILocation(line: 8, column: 1, scope: !12, atomGroup: 19, atomRank: 1)
!20 = !DILocation(line: 5, column: 7, scope: !12, atomGroup: 21, atomRank: 1)
!21 = !DILocation(line: 2, column: 27, scope: !12, atomGroup: 17, atomRank: 2)
!22 = !DILocation(line: 2, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!23 = distinct !{!23, !24, !25, !26, !27}
!24 = !DILocation(line: 2, column: 3, scope: !12)
!25 = !DILocation(line: 7, column: 5, scope: !12)
!26 = !{!"llvm.loop.mustprogress"}
!27 = !{!"llvm.loop.unroll.disable"}
!28 = !DILocation(line: 6, column: 7, scope: !12)
!29 = !DILocation(line: 6, column: 20, scope: !12, atomGroup: 14, atomRank: 1)
!30 = !{!31, !31, i64 0}
!31 = !{!"float", !10, i64 0}
!32 = !DILocation(line: 3, column: 29, scope: !12, atomGroup: 15, atomRank: 2)
!33 = !DILocation(line: 3, column: 23, scope: !12, atomGroup: 5, atomRank: 1)
!34 = !DILocation(line: 3, column: 5, scope: !12, atomGroup: 6, atomRank: 1)
!35 = distinct !{!35, !36, !25, !26, !27}
!36 = !DILocation(line: 3, column: 5, scope: !12)
!37 = !DILocation(line: 5, column: 42, scope: !12)
!38 = !DILocation(line: 5, column: 61, scope: !12)
!39 = !DILocation(line: 5, column: 57, scope: !12)
!40 = !DILocation(line: 5, column: 39, scope: !12, atomGroup: 11, atomRank: 2)
!41 = !DILocation(line: 5, column: 31, scope: !12, atomGroup: 12, atomRank: 2)
!42 = !DILocation(line: 5, column: 25, scope: !12, atomGroup: 9, atomRank: 1)
!43 = !DILocation(line: 5, column: 7, scope: !12, atomGroup: 10, atomRank: 1)
!44 = distinct !{!44, !45, !46, !26, !27}
!45 = !DILocation(line: 5, column: 7, scope: !12)
!46 = !DILocation(line: 5, column: 68, scope: !12)
!47 = distinct !DISubprogram(name: "smooth", scope: !1, file: !1, line: 9, type: !13, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!48 = !DILocation(line: 10, column: 21, scope: !47, atomGroup: 28, atomRank: 1)
!49 = !DILocation(line: 10, column: 3, scope: !47, atomGroup: 29, atomRank: 1)
!50 = !DILocation(line: 10, column: 21, scope: !47, atomGroup: 2, atomRank: 1)
!51 = !DILocation(line: 17, column: 1, scope: !47, atomGroup: 15, atomRank: 1)
!52 = !DILocation(line: 11, column: 5, scope: !47)
!53 = !DILocation(line: 11, column: 15, scope: !47, atomGroup: 4, atomRank: 1)
!54 = !DILocation(line: 12, column: 5, scope: !47, atomGroup: 27, atomRank: 1)
!55 = !DILocation(line: 12, column: 5, scope: !47)
!56 = !DILocation(line: 10, column: 27, scope: !47, atomGroup: 13, atomRank: 2)
!57 = !DILocation(line: 10, column: 3, scope: !47, atomGroup: 3, atomRank: 1)
!58 = distinct !{!58, !59, !60, !26, !27}
!59 = !DILocation(line: 10, column: 3, scope: !47)
!60 = !DILocation(line: 16, column: 3, scope: !47)
!61 = !DILocation(line: 13, column: 26, scope: !47)
!62 = !DILocation(line: 13, column: 30, scope: !47)
!63 = !DILocation(line: 13, column: 22, scope: !47)
!64 = !DILocation(line: 13, column: 35, scope: !47, atomGroup: 9, atomRank: 2)
!65 = !DILocation(line: 13, column: 22, scope: !47, atomGroup: 9, atomRank: 1)
!66 = !DILocation(line: 13, column: 46, scope: !47)
!67 = !DILocation(line: 13, column: 51, scope: !47)
!68 = !DILocation(line: 13, column: 41, scope: !47)
!69 = !DILocation(line: 13, column: 60, scope: !47)
!70 = !DILocation(line: 13, column: 22, scope: !47, atomGroup: 8, atomRank: 2)
!71 = !DILocation(line: 13, column: 7, scope: !47)
!72 = !DILocation(line: 13, column: 20, scope: !47, atomGroup: 8, atomRank: 1)
!73 = !DILocation(line: 14, column: 17, scope: !47)
!74 = !DILocation(line: 14, column: 17, scope: !47, atomGroup: 10, atomRank: 2)
!75 = !DILocation(line: 14, column: 17, scope: !47, atomGroup: 10, atomRank: 1)
!76 = !DILocation(line: 12, column: 29, scope: !47, atomGroup: 11, atomRank: 2)
!77 = !DILocation(line: 12, column: 23, scope: !47, atomGroup: 6, atomRank: 1)
!78 = !DILocation(line: 12, column: 5, scope: !47, atomGroup: 7, atomRank: 1)
!79 = distinct !{!79, !55, !80, !26, !27}
!80 = !DILocation(line: 15, column: 5, scope: !47)
