define i32 @broken(i32 %x) {
  %y = add i32 %x, %nowhere
  ret i32 %y
}
