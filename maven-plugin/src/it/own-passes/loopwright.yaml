passes:
  - flatten
  - peel: { count: 2 }
