passes:
  - distribute
  - interchange
  - vplan

# The build fails if the kernel stops being optimized.
functions:
  column_recurrence:
    expect: [distribute, interchange]
