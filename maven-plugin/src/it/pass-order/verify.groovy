List<String> builds = new File(basedir, 'build.log').text.split('BUILD SUCCESS') as List<String>
assert builds[0].contains('distributed the loop into 2 loops')
assert builds[0].contains('interchanged ')

String miss = 'recurrence.c:9:5: remark: @column_recurrence: loops not interchanged: the store to gain['
assert builds[1].contains(miss)
assert builds[1].contains('(distribute 1)')

// The stored remarks are replayed.
assert builds[2].contains('Nothing to do: 1 file up to date')
assert builds[2].contains(miss)

assert new File(basedir, 'target/loopwright/comparison.md').text.contains('interchange,distribute')
assert builds[4].contains('loopwright:optimize')
