passes:
  - peel: { count: 2 }
