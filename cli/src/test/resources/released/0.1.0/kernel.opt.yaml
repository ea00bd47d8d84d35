--- !Missed
Pass: 'interchange'
Name: 'StatementBetweenLoops'
DebugLoc: { File: 'recurrence.c', Line: 9, Column: 5 }
Function: 'column_recurrence'
Args:
  - String: 'loops not interchanged: '
  - Statement: 'the store to gain[j] (line 10)'
    DebugLoc: { File: 'recurrence.c', Line: 10, Column: 17 }
  - String: ' stands between this loop and the one inside it; distribute can split it off, if it runs first'
...
--- !Passed
Pass: 'distribute'
Name: 'Distributed'
DebugLoc: { File: 'recurrence.c', Line: 9, Column: 5 }
Function: 'column_recurrence'
Args:
  - String: 'distributed the loop into '
  - Count: '2'
  - String: ' loops; scalars that pass between them through the stack: '
  - Expanded: '1'
...
--- !Passed
Pass: 'interchange'
Name: 'Interchanged'
DebugLoc: { File: 'recurrence.c', Line: 9, Column: 5 }
Function: 'column_recurrence'
Args:
  - String: 'interchanged '
  - Depth: '2'
  - String: ' loops; counting from the outermost, they now run in the order '
  - Order: '2, 1'
...
--- !Missed
Pass: 'flatten'
Name: 'WorkBetweenLoops'
DebugLoc: { File: 'recurrence.c', Line: 8, Column: 3 }
Function: 'column_recurrence'
Args:
  - String: 'loops not flattened: '
  - Statement: 'the condition (line 9)'
    DebugLoc: { File: 'recurrence.c', Line: 9, Column: 5 }
  - String: ' stands between the loops'
...
--- !Missed
Pass: 'flatten'
Name: 'CounterUsedAlone'
DebugLoc: { File: 'recurrence.c', Line: 11, Column: 7 }
Function: 'column_recurrence'
Args:
  - String: 'loops not flattened: '
  - Statement: 'the load of scratch[j] (line 12)'
    DebugLoc: { File: 'recurrence.c', Line: 12, Column: 27 }
  - String: ' uses the '
  - Counter: 'inner'
  - String: ' counter on its own'
...
